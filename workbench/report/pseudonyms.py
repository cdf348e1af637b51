"""Keeping foil and validation speakers' names, and local paths, out of a report."""

import re
from collections.abc import Iterable

from workbench.study.dataset import load_dataset
from workbench.study.document import Document
from workbench.study.matching import describe
from workbench.study.model import Case

_WORD = re.compile(r"[^\W_]+")
_QUOTED = re.compile("“([^“”]*)”")
_FOLDERS = re.compile(r"^(?:[A-Za-z]:[\\/]|[\\/~]|\.\.?[\\/])(?:.*[\\/])?")


class Pseudonyms:
    """Numbers names as the report first meets them, so that a number says nothing of a name.

    The reported case's own recordings and speakers keep their names.
    """

    def __init__(self, document: Document, case: Case | None, *, real_names: bool) -> None:
        self.real_names = real_names
        study = document.study
        catalogue = load_dataset(study.inputs).catalogue
        self._kinds = {name: "Name" for entry in document.history for name in entry.names}
        for entry in document.history:
            foils = entry.computation.foils if entry.computation else ()
            self._kinds |= dict.fromkeys(foils, "Recording")
        self._kinds |= dict.fromkeys(catalogue.numbers, "Recording")
        self._kinds |= dict.fromkeys(catalogue.speaker.values, "Speaker")
        self._own: set[str] = set()
        for other in study.cases:
            for recording in (other.questioned, other.suspect):
                speakers = describe(study.inputs, other, recording).speakers
                self._kinds |= {recording.name: "Recording", **dict.fromkeys(speakers, "Speaker")}
                self._own |= {recording.name, *speakers} if other == case else set()
        self._given: dict[str, dict[str, int]] = {}
        # Looking names up by their first word keeps the search quick among very many of them.
        self._by_first_word: dict[str, list[str]] = {}
        for name in self._kinds:
            if word := _WORD.search(name):
                self._by_first_word.setdefault(word[0].casefold(), []).append(name)

    def name(self, name: str) -> str:
        if self.real_names or name in self._own:
            return _FOLDERS.sub("", name)
        kind = self._kinds.get(name, "Name")
        given = self._given.setdefault(kind, {})
        return f"{kind} {given.setdefault(name, len(given) + 1)}"

    def names(self, names: Iterable[str]) -> list[str]:
        return [self.name(name) for name in names]

    def text(self, text: str, *, numbers_too: bool = False) -> str:
        """Replace every name in a text. A bare number counts as a name only inside quotation marks."""
        pieces = _QUOTED.split(text)
        return "".join(
            f"“{self._replaced(piece, piece in self._kinds or numbers_too)}”"
            if at % 2
            else self._replaced(piece, numbers_too)
            for at, piece in enumerate(pieces)
        )

    def _replaced(self, text: str, numbers_too: bool) -> str:
        pieces, done = [], 0
        for word in _WORD.finditer(text):
            for name in sorted(
                self._by_first_word.get(word[0].casefold(), ()), key=len, reverse=True
            ):
                start = word.start() - name.casefold().index(word[0].casefold())
                end = start + len(name)
                found = text[start:end]
                # A short name such as AN or K would otherwise take the place of ordinary words.
                alike = found == name or (len(name) > 3 and found.casefold() == name.casefold())
                is_name = numbers_too or not (name.isdigit() and len(name) < 5)
                if start >= done and alike and is_name and not text[end : end + 1].isalnum():
                    pieces += [text[done:start], self.name(name)]
                    done = end
                    break
        return "".join(pieces) + text[done:]
