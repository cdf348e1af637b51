"""Giving a format 1 history what it lacks: whom each entry is about, and the chain."""

import re
from collections.abc import Iterable
from dataclasses import replace

from workbench.study.history.chain import extended
from workbench.study.history.entry import NOBODY, Subject
from workbench.study.history.older_entry import OlderEntry
from workbench.study.history.queries import History
from workbench.study.model.study import Study

_TYPED = r"(?: \((?:speaker “(?P<speaker>[^”]*)”)?.*?\))?"
_NAMING = re.compile(
    rf"(?:^|\. |Redo: )(?:Add (?P<added>[^“]+?):|Set (?P<set>[^“]+?) to) “[^”]*”(?: \(.*?\))? "
    rf"against “(?P<suspect>[^”]*)”{_TYPED}"
)
_RENAMING = re.compile(
    r"(?:^|\. |Redo: )Rename (?!the system )(?P<old>.+?) to (?P<new>.+?)(?:\. |$)"
)


def with_subjects(history: Iterable[OlderEntry], study: Study) -> tuple[OlderEntry, ...]:
    # Until an entry says otherwise, a case is taken to have had its present suspect.
    suspects = {case.name: Subject(case.suspect.name, case.suspect.speaker) for case in study.cases}
    before: dict[str, list[dict[str, Subject]]] = {}
    entries = []
    for entry in history:
        earlier, text = dict(suspects), entry.text
        if text.startswith("Undo: ") and (undone := before.get(text.removeprefix("Undo: "))):
            suspects = undone.pop()
        else:
            before.setdefault(text.removeprefix("Redo: "), []).append(earlier)
            suspects = suspects | _named_in(text, suspects)
        known = earlier if text.startswith("Undo: ") else suspects
        entries.append(replace(entry, about=_subjects(entry, known)))
    return tuple(entries)


def _named_in(text: str, suspects: dict[str, Subject]) -> dict[str, Subject]:
    named = {}
    for match in _RENAMING.finditer(text):
        if match["old"] in suspects:
            named[match["new"]] = suspects[match["old"]]
    for match in _NAMING.finditer(text):
        case = (match["added"] or match["set"]).rpartition(". Add ")[2]
        named[case] = Subject(match["suspect"], match["speaker"] or "")
    return named


def _subjects(entry: OlderEntry, suspects: dict[str, Subject]) -> tuple[Subject, ...]:
    if entry.computation:
        return (suspects.get(entry.computation.case, NOBODY),)
    named = [name for name in suspects if re.search(rf" {re.escape(name)}(?!\w)", entry.text)]
    if not named and re.match("(Undo: |Redo: )?(Add|Remove) the point ", entry.text):
        return (NOBODY,)
    return tuple(dict.fromkeys(suspects[name] for name in named))


def chained(history: tuple[OlderEntry, ...], state: str) -> History:
    """Format 1 had no chain, so the entries are taken as they stand. The last gets the `state`."""
    entries: History = ()
    for number, entry in enumerate(history, start=1):
        entries = extended(entries, replace(entry, state=state if number == len(history) else ""))
    return entries
