"""Replacing names: exactly in the program's own words, and after a search in the examiner's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from workbench.core.name_marking import Names
from workbench.report.redaction.identities import (
    RECORDING_KIND,
    SPEAKER_KIND,
    Identity,
    identities_in,
    without_folders,
)
from workbench.report.redaction.older_entries import reason_in, without_names
from workbench.report.redaction.searching import NameSearch
from workbench.scores.catalogue import same_column
from workbench.scores.tables.text import fold
from workbench.study.casework.phrasebook import check_title
from workbench.study.casework.responses import check_of
from workbench.study.history.queries import entries_about
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.notes import NOTE_TITLES, details_of
from workbench.study.storage.document import Document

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
        matched_text = self.text[self.start : self.end]
        return " ".join(
            f"{self.where}: {before}[{matched_text} → {self.replacement}]{after}".split()
        )


@dataclass(frozen=True)
class Naming:
    """`overruled` holds the keys of the places where the examiner chose the opposite."""

    real_names: bool = False
    overruled: frozenset[tuple[str, int]] = frozenset()


class Pseudonyms(Names):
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
        names = sorted(known.by_name, key=lambda name: name in known.of_this_case)
        people = [name for name in names if known.by_name[name].kind != RECORDING_KIND]
        self._search = NameSearch(names, people)
        by_key = {
            place.key: place
            for where, text in _examiners_words(document, cells)
            for place in self._places(where, text)
        }
        self.places = list(by_key.values())

    @property
    def real_names(self) -> bool:
        return self._naming.real_names

    def name(self, name: str) -> str:
        identity = self._known.by_name.get(name, Identity("Name", name))
        if self.real_names or name in self._known.of_this_case:
            return name if identity.kind == SPEAKER_KIND else without_folders(name)
        called = identity.called or identity.kind
        numbers = self._numbers.setdefault(called, {})
        return f"{called} {numbers.setdefault(identity.name, len(numbers) + 1)}"

    def names(self, names: Iterable[str]) -> list[str]:
        return [self.name(name) for name in names]

    def block(self, block: CaseRecording) -> str:
        return block.worded(self)

    def words(self, text: str, where: str = "") -> str:
        """Replace the names in the examiner's own words."""
        if self.real_names:
            return text
        for place in reversed(self._places("", text)):
            if place.replaced != (place.key in self._naming.overruled):
                text = text[: place.start] + place.replacement + text[place.end :]
        return text

    def hides(self, column: str) -> bool:
        is_safe = any(same_column(column, safe) for safe in self._known.safe_columns)
        return not (is_safe or self.real_names)

    def values(self, column: str, values: Sequence[str]) -> str | None:
        return None if self.hides(column) else super().values(column, values)

    def label(self, column: str, value: str) -> str:
        """Write a column's value or, where it may be a name, a number that tells it apart."""
        if not value or not self.hides(column):
            return value
        numbers = self._numbers.setdefault(f"column {column}", {})
        return f"{column} {numbers.setdefault(fold(value), len(numbers) + 1)}"

    def older_entry(self, text: str) -> str:
        return without_names(text, self, self._known, keeps_values=self.real_names)

    def _places(self, where: str, text: str) -> list[Place]:
        places = []
        for match in self._search.matches(text):
            if match.name not in self._known.of_this_case:
                replacement = self.name(match.name)
                places.append(
                    Place(where, text, match.start, match.end, replacement, not match.doubtful)
                )
        return places


def _examiners_words(document: Document, cells: Sequence[Case]) -> Iterator[tuple[str, str]]:
    """Yield each text of the examiner's that a report prints, with where it is from."""
    study = replace(document.study, cases=tuple(cells[:1]))
    exclusions = study.exclusions
    for case in study.cases:
        for details, (name, title) in product(map(details_of, cells), NOTE_TITLES.items()):
            if text := getattr(details, name):
                yield title, text
        reported = {name for cell in cells for name in cell.questioned.names + cell.suspect.names}
        for exhibit in (one for one in case.exhibits if one.name in reported):
            yield "Reference of an exhibit", exhibit.reference
            yield "Description of an exhibit", exhibit.description
            yield "Listening notes", exhibit.notes
            yield "Name of a voice", exhibit.compared
        typed = _TypedWords()
        for entry in entries_about(document.history, document.study, cells):
            entry.worded(typed)
        yield from typed.texts
        suspects = {cell.suspect.label for cell in cells}
        for response in case.responses:
            if response.suspect in suspects:
                yield check_title(check_of(response)), response.text
        exclusions += case.cohort.exclusions
    words = study.validation
    of_the_validation_report = () if cells else (words.scope, words.conclusion)
    for text in (words.population, words.data, *of_the_validation_report):
        yield "Validation details", text
    for note in study.system_notes:
        yield f"Settings of {note.system}", note.settings
    for exclusion in exclusions:
        yield "Reason for an exclusion", exclusion.reason
    for file in study.files():
        yield "File name", file.name


class _TypedWords(Names):
    """Collects what people typed, by having the entries worded."""

    def __init__(self) -> None:
        self.texts: list[tuple[str, str]] = []

    def words(self, text: str, where: str = "") -> str:
        self.texts.append((where, text))
        return text

    def older_entry(self, text: str) -> str:
        return self.words(reason_in(text), "Reason for an exclusion")
