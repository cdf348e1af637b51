"""Who may review a study, and which reviews still stand. No name is authenticated."""

import re
import unicodedata
from itertools import dropwhile, takewhile

from workbench.core.errors import UserError
from workbench.study.history.entry import Entry
from workbench.study.history.events.of_the_work import SignedOff
from workbench.study.history.queries import AnyEntry, History
from workbench.study.model.study import Study

_TITLES = "dr drs prof mr mrs ms mx ir ing dipl phd msc herr frau dhr mevr".split()  # noqa: SIM905


def standing_sign_offs(history: History) -> list[AnyEntry]:
    """Return the sign-offs after which nothing was edited, computed or returned."""
    latest = takewhile(lambda entry: entry.kind not in ("edit", "return"), reversed(history))
    return [entry for entry in latest if entry.kind == "sign-off"][::-1]


def open_return(history: History) -> AnyEntry | None:
    """Return the latest review, if it sent the study back."""
    reviews = [entry for entry in history if entry.kind in ("sign-off", "return")]
    return reviews[-1] if reviews and reviews[-1].kind == "return" else None


def editors(history: History) -> list[str]:
    """Name all who edited or computed since the first case. Before it, the work was the lab's."""
    edits = [entry for entry in history if entry.kind == "edit"]
    of_cases = list(dropwhile(lambda entry: not entry.about, edits))
    return list(dict.fromkeys(entry.user for entry in of_cases or edits))


def require_independent(reviewer: str, study: Study, history: History) -> None:
    if not _name_parts(reviewer):
        raise UserError("Give the reviewer's name.")
    involved = dict.fromkeys(editors(history), "edited or computed this study")
    involved |= {case.details.examiner: "is an examiner in this study" for case in study.cases}
    for name, how in involved.items():
        if may_be_one_person(reviewer, name):
            raise UserError(
                f"{name} {how}, so someone else must review it.",
                advice="If you are someone else, give your full name.",
            )


def is_by_an_editors_user(entry: AnyEntry) -> bool:
    events = entry.events if isinstance(entry, Entry) else ()
    return any(isinstance(event, SignedOff) and event.by_an_editors_user for event in events)


def may_be_one_person(one: str, other: str) -> bool:
    """See through titles, initials, the order of names, and a login such as jsmith."""
    shorter, longer = sorted(map(_name_parts, (one, other)), key=len)
    if not shorter:
        return False
    first, last = longer[0], longer[-1]
    if "".join(shorter) in ("".join(longer), first + last, first[0] + last):
        return True
    unmatched = [part for part in shorter if part not in longer]
    rest = [part for part in longer if part not in shorter]
    return len(unmatched) < len(shorter) and all(
        any(part == name[0] or name == part[0] for name in rest) for part in unmatched
    )


def _name_parts(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    parts = re.findall(r"[^\W_]+", unaccented)
    return [part for part in parts if part not in _TITLES] or parts
