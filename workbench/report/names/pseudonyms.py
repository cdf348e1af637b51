"""Replacing names: exactly in the program's own words, and after a search in the examiner's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from workbench.report.names.identities import (
    RECORDING_KIND,
    SPEAKER_KIND,
    Identity,
    identities_in,
    without_folders,
)
from workbench.report.names.searching import NameSearch
from workbench.scores.catalogue import SPEAKER
from workbench.study.model.case import Case, CaseRecording, Details
from workbench.study.model.notes import NOTE_TITLES, details_of
from workbench.study.record.document import Document
from workbench.study.record.history import entries_about

_QUOTED_OR_WORD = re.compile(r"“[^”]*”|[^\s“”(),;]+")
_EXCLUSION = re.compile(r"(.*?Exclude the \w+ “[^”]*” from .*?: )(.*)", re.DOTALL)
_AFTER_CRITERIA = r"; known: |; foils: |; with(?:out)? “|; \d+ drawn|; study |\) and without"
_NAMES_FILES = re.compile(" (from|in|table) ")
_RENAMING = re.compile("(Undo: |Redo: )?Rename ")
_HIDDEN = "(values not printed)"
_CONTEXT = 30


@dataclass(frozen=True)
class Place:
    """A stretch of the examiner's `text` that may be a name. It is `replaced` unless overruled."""

    where: str
    text: str
    start: int
    end: int
    replacement: str
    replaced: bool

    @property
    def key(self) -> tuple[str, int]:
        return self.text, self.start

    @property
    def description(self) -> str:
        before, after = self.text[: self.start], self.text[self.end :]
        if len(before) > _CONTEXT:
            before = f"…{before[-_CONTEXT:]}"
        if len(after) > _CONTEXT:
            after = f"{after[:_CONTEXT]}…"
        found = self.text[self.start : self.end]
        return " ".join(f"{self.where}: {before}[{found} → {self.replacement}]{after}".split())


@dataclass(frozen=True)
class Naming:
    """`overruled` holds the keys of the places where the examiner chose the opposite."""

    real_names: bool = False
    overruled: frozenset[tuple[str, int]] = frozenset()


class Pseudonyms:
    """Numbers names as they are first met, so that a number says nothing of a name.

    The reported cells' recordings and suspects keep their names. `places` are all the places in
    the examiner's own words that may hold another.
    """

    def __init__(
        self, document: Document, cells: Sequence[Case], naming: Naming | None = None
    ) -> None:
        self._naming = naming or Naming()
        self._known = known = identities_in(document, cells)
        self._numbers: dict[str, dict[str, int]] = {}
        names = sorted(known.by_name, key=lambda name: name in known.own)
        people = [name for name in names if known.by_name[name].kind != RECORDING_KIND]
        self._search = NameSearch(names, people)
        found = {
            place.key: place
            for where, text in _examiners_words(document, cells)
            for place in self._places(where, text)
        }
        self.places = list(found.values())

    @property
    def real_names(self) -> bool:
        return self._naming.real_names

    def name(self, name: str) -> str:
        identity = self._known.by_name.get(name, Identity("Name", name))
        if self.real_names or name in self._known.own:
            return name if identity.kind == SPEAKER_KIND else without_folders(name)
        called = identity.called or identity.kind
        numbers = self._numbers.setdefault(called, {})
        return f"{called} {numbers.setdefault(identity.name, len(numbers) + 1)}"

    def names(self, names: Iterable[str]) -> list[str]:
        return [self.name(name) for name in names]

    def block(self, block: CaseRecording) -> str:
        return " + ".join(self.names(block.names))

    def note(self, text: str) -> str:
        """Replace the names in the examiner's own words."""
        if self.real_names:
            return text
        for place in reversed(self._places("", text)):
            if place.replaced != (place.key in self._naming.overruled):
                text = text[: place.start] + place.replacement + text[place.end :]
        return text

    def text(self, text: str) -> str:
        """Replace the names in the program's words, where any that could be a word is quoted."""
        text = self._without_private_criteria(text)
        for name in self._known.own:
            if name != without_folders(name):
                text = text.replace(name, self.name(name))

        def replaced(found: re.Match[str]) -> str:
            word, before = found[0], text[: found.start()]
            name = word[1:-1] if word.startswith("“") else word.rstrip(".:")
            is_value = before.endswith((" is ", " method ", " ending "))
            is_distinctive = not name.isalpha() and any(map(str.isalpha, name))
            is_name = not is_value if word.startswith("“") else is_distinctive
            return (
                word.replace(name, self.name(name))
                if is_name and name in self._known.by_name
                else word
            )

        return _QUOTED_OR_WORD.sub(replaced, text)

    def entry(self, text: str) -> str:
        """Replace the names in a line of the history. An exclusion's reason is the examiner's."""
        if found := _EXCLUSION.fullmatch(text):
            return self.text(found[1]) + self.note(self._without_private_criteria(found[2]))
        if _RENAMING.match(text):
            return self.note(text)
        if _NAMES_FILES.search(text):
            return re.sub(r"\S+\.\w+", lambda file: self.note(file[0]), self.text(text))
        return self.text(text)

    def _places(self, where: str, text: str) -> list[Place]:
        places = []
        for match in self._search.matches(text):
            if match.name not in self._known.own:
                replacement = self.name(match.name)
                places.append(
                    Place(where, text, match.start, match.end, replacement, not match.doubtful)
                )
        return places

    def _without_private_criteria(self, text: str) -> str:
        """Hide the values of a criterion, unless its column is known to name nobody."""
        if self.real_names:
            return text
        safe = "|".join(map(re.escape, [SPEAKER, *self._known.safe_columns]))
        ending = re.compile(rf"{_AFTER_CRITERIA}|, (?:{safe}) (?:=|≥|≤|from) |$")
        pieces, done = [], 0
        for sign in re.finditer(" = ", text):
            is_safe = re.search(rf"(?:^|[:,] |to |has )(?:{safe})$", text[: sign.start()])
            if sign.start() >= done and not is_safe:
                end = ending.search(text, sign.end())
                assert end
                pieces += [text[done : sign.end()], _HIDDEN]
                done = end.start()
        return "".join(pieces) + text[done:]


def _examiners_words(document: Document, cells: Sequence[Case]) -> Iterator[tuple[str, str]]:
    """Yield each text of the examiner's that a report prints, with where it is from."""
    study = replace(document.study, cases=tuple(cells[:1]))
    exclusions = study.exclusions
    for case in study.cases:
        for details, (name, title) in product(map(details_of, cells), NOTE_TITLES.items()):
            if getattr(details, name) != getattr(Details(), name):
                yield title, getattr(details, name)
        for entry in entries_about(document.history, document.study, cells):
            if entry.kind == "sign-off":
                yield "Reviewer's remarks", entry.text
            if found := _EXCLUSION.fullmatch(entry.text):
                yield "Reason for an exclusion", found[2]
        suspects = {cell.suspect.label for cell in cells}
        for response in case.responses:
            if response.suspect in suspects:
                yield response.title, response.text
        exclusions += case.cohort.exclusions
    words = study.validation
    for text in () if cells else (words.scope, words.population, words.data, words.conclusion):
        yield "Validation details", text
    for note in study.system_notes:
        yield f"Settings of {note.system}", note.settings
    for exclusion in exclusions:
        yield "Reason for an exclusion", exclusion.reason
    for file in study.files():
        yield "File name", file.name
