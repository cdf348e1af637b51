"""Hashes that show whether a study's history is as it was, and as a report described it.

They are no signature. What they do and do not prove is in `WHAT_IT_PROVES`.
"""

import re
from dataclasses import replace

from workbench.study.history.hashing import ENTRY, as_stored, digest, essentials
from workbench.study.history.queries import AnyEntry, History

WHAT_IT_PROVES = (
    "The hashes show damage and careless changes. They are no signature: whoever can change the "
    "file can also make new hashes, and the names and times in the history are only what the "
    "computer was told. A fingerprint from a report that you hold on paper does show that the "
    "study had those inputs, choices and history when the report was written. Nothing here shows "
    "that the scores came from the recordings, or what was tried in another study."
)
_FINGERPRINT_DIGITS = 24


def _head(history: History) -> str:
    return history[-1].link if history else ""


def extended(history: History, entry: AnyEntry) -> History:
    stored = essentials(as_stored(replace(entry, link="")), ENTRY)
    return (*history, replace(entry, link=digest(_head(history), stored)))


def broken_links(history: History) -> list[str]:
    return [
        f"History: entry {at + 1} was changed, or an entry before it was removed or added."
        for at, entry in enumerate(history)
        if extended(history[max(at - 1, 0) : at], entry)[-1] != entry
    ]


def fingerprint(history: History, state: str) -> str:
    digits = digest(_head(history), state)[:_FINGERPRINT_DIGITS].upper()
    return "-".join(digits[at : at + 4] for at in range(0, len(digits), 4))


def moment_of(text: str, history: History, state: str) -> tuple[int, str] | None:
    """Return how many entries the history had, and the study's state, at a fingerprint's time."""
    wanted = re.sub(r"[\W_]", "", text).upper()
    moments = [(len(history), state)]
    moments += [(at + 1, entry.state) for at, entry in enumerate(history)]
    for length, then in moments:
        if fingerprint(history[max(length - 1, 0) : length], then).replace("-", "") == wanted:
            return length, then
    return None
