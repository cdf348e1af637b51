"""Keeping foil and validation speakers' names, and local paths, out of a report."""

import re
from collections.abc import Iterable

from workbench.core.wording import quoted
from workbench.scores.joining import stem_of
from workbench.study.casework.recordings import describe
from workbench.study.data.dataset import dataset_of
from workbench.study.model.study import Case, Study
from workbench.study.record.document import Document

_WORD = re.compile(r"[^\W_]+")
# A shorter number is a name only in quotation marks: it may as well be a rank or a year.
_LONGEST_PLAIN_NUMBER = 4
_FOLDERS = re.compile(r".*[\\/]")


class Pseudonyms:
    """Numbers names as the report first meets them, so that a number says nothing of a name.

    The reported case's recordings and its suspect keep their names.
    """

    def __init__(self, document: Document, case: Case | None, *, real_names: bool) -> None:
        self.real_names = real_names
        self._kinds = _kinds_of_names(document)
        self._own = set(_spellings(_own_names(document.study, case))) if case else set()
        self._given: dict[str, dict[str, int]] = {}
        # Looking names up by their first word keeps the search quick among very many of them.
        self._by_first_word: dict[str, list[str]] = {}
        for name in self._kinds:
            if word := _WORD.search(name):
                self._by_first_word.setdefault(word[0].lower(), []).append(name)

    def name(self, name: str) -> str:
        if self.real_names or name in self._own:
            return name if self._kinds.get(name) == "Speaker" else _FOLDERS.sub("", name)
        kind = self._kinds.get(name, "Name")
        given = self._given.setdefault(kind, {})
        return f"{kind} {given.setdefault(stem_of(name), len(given) + 1)}"

    def names(self, names: Iterable[str]) -> list[str]:
        return [self.name(name) for name in names]

    def text(self, text: str) -> str:
        """Replace every name in a text."""
        pieces, done = [], 0
        for word in _WORD.finditer(text):
            candidates = self._by_first_word.get(word[0].lower(), ())
            for name in sorted(candidates, key=len, reverse=True):
                start = word.start() - name.lower().index(word[0].lower())
                if start >= done and _stands_at(text, start, name):
                    found, shown = text[start : start + len(name)], self.name(name)
                    pieces += [text[done:start], found if shown == name else shown]
                    done = start + len(name)
                    break
        return "".join(pieces) + text[done:]


def _stands_at(text: str, start: int, name: str) -> bool:
    end = start + len(name)
    if text[end : end + 1].isalnum():
        return False
    if name.isdigit() and len(name) <= _LONGEST_PLAIN_NUMBER:
        return text[start - 1 : end + 1] == quoted(name)
    # A name that is all letters may be an ordinary word when it is spelt otherwise.
    return text[start:end] == name or (
        not name.isalpha() and text[start:end].lower() == name.lower()
    )


def _names_in(study: Study, case: Case) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for recording in (case.questioned, case.suspect):
        speakers = describe(dataset_of(study), case, recording).speakers
        kinds |= {recording.name: "Recording", **dict.fromkeys(speakers, "Speaker")}
    return kinds


def _own_names(study: Study, case: Case) -> list[str]:
    """The suspect's other recordings count too. A questioned speaker who is known does not."""
    catalogue = dataset_of(study).catalogue
    suspect = describe(dataset_of(study), case, case.suspect).speakers
    others = [catalogue.names[number] for number in catalogue.of_speakers(suspect).nonzero()[0]]
    return [case.questioned.name, case.suspect.name, *suspect, *others]


def _spellings(recordings: list[str]) -> list[str]:
    """Add each name without its folders, and without its extension."""
    names = [*recordings, *(_FOLDERS.sub("", name) for name in recordings)]
    return [*names, *map(stem_of, names)]


def _kinds_of_names(document: Document) -> dict[str, str]:
    """Gather every name, those of scores and cases that have since been removed too."""
    catalogue = dataset_of(document.study).catalogue
    foils = [
        name for entry in document.history if entry.computation for name in entry.computation.foils
    ]

    kinds = {name: "Name" for entry in document.history for name in entry.names}
    kinds |= dict.fromkeys(_spellings([*foils, *catalogue.numbers]), "Recording")
    kinds |= dict.fromkeys(catalogue.speaker.values, "Speaker")
    for case in document.study.cases:
        kinds |= _names_in(document.study, case)
    return kinds
