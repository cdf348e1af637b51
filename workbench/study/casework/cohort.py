"""Choosing a case's foils. Nothing here looks at the value of a score."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from workbench.core.memory import remembered
from workbench.scores.tables.text import fold
from workbench.stats.arrays import BoolArray
from workbench.study.casework.case_recordings import Described, case_tables, describe
from workbench.study.casework.grid import Grid
from workbench.study.casework.matching import Matching
from workbench.study.data.dataset import Dataset
from workbench.study.data.scope import Scope, excluded, meeting
from workbench.study.model.case import Case
from workbench.study.model.findings import Finding
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Candidate:
    """A speaker in the foil pool, the recording that stands for them, and their other ones."""

    speaker: str
    number: int
    alternatives: tuple[int, ...]
    excluded_for: str | None
    drawn: bool

    @property
    def is_foil(self) -> bool:
        return self.excluded_for is None and self.drawn


def candidates(study: Study, case: Case, matching: Matching) -> list[Candidate]:
    """Return the pool's speakers in the order of their names."""
    return _candidates(study, case, matching.scope, matching.held_out)


@remembered
def chosen_foils(grid: Grid, scope: Scope, held_out: BoolArray) -> tuple[int, ...]:
    pool = _candidates(grid.study, grid.case, scope, held_out)
    return tuple(one.number for one in pool if one.is_foil)


def _candidates(study: Study, case: Case, scope: Scope, held_out: BoolArray) -> list[Candidate]:
    dataset, catalogue, cohort = scope.dataset, scope.catalogue, case.cohort
    pool = (
        catalogue.can_be_foil
        & (catalogue.speaker.codes >= 0)
        & meeting(catalogue, scope.conditions.known + cohort.criteria)
        & ~held_out
        & ~excluded(catalogue, study.exclusions)
        & ~of_cases_in(dataset, study.other_cases(case))
    )
    if blocks := scope.blocks:
        pool = blocks.leads("known") & pool[blocks.known].all(axis=1)
    by_speaker: dict[str, list[int]] = {}
    for number in np.flatnonzero(pool).tolist():
        by_speaker.setdefault(catalogue.speaker[number], []).append(number)

    picked = set(map(catalogue.find, cohort.picks))
    in_a_file = in_a_score_file(dataset, case)
    reasons = {exclusion.name: exclusion.reason for exclusion in cohort.exclusions}
    eligible = [speaker for speaker in by_speaker if speaker not in reasons]
    drawn = set(sorted(eligible, key=lambda speaker: _lot(cohort.seed, speaker))[: cohort.draw])
    return [
        Candidate(
            speaker,
            min(numbers, key=lambda number: (number not in picked, not in_a_file[number])),
            tuple(numbers),
            reasons.get(speaker),
            speaker in drawn,
        )
        for speaker, numbers in sorted(by_speaker.items())
    ]


def _lot(seed: int, speaker: str) -> bytes:
    """A hash gives the same draw on every machine, and one exclusion does not reshuffle it."""
    return hashlib.sha256(f"{seed}:{speaker}".encode()).digest()


def of_cases_in(dataset: Dataset, others: Iterable[Case]) -> BoolArray:
    """Mark these cases' recordings, and their speakers' others that no validation set has."""
    catalogue = dataset.catalogue
    described = [
        describe(dataset, other, recording)
        for other in others
        for recording in other.every_recording()
    ]
    speakers = [speaker for one in described for speaker in one.speakers]
    marked = catalogue.of_speakers(speakers) & ~catalogue.scored
    marked[[one.number for one in described if one.number is not None]] = True
    return marked


def in_a_score_file(dataset: Dataset, case: Case) -> BoolArray:
    """A recordings table may list more than was ever scored. Those recordings come last."""
    marked = dataset.catalogue.scored.copy()
    for table in case_tables(dataset, case):
        numbers = dataset.catalogue.numbers_of(table)
        marked[numbers[numbers >= 0]] = True
    return marked


def mismatches(matching: Matching, foils: tuple[int, ...]) -> tuple[Finding, ...]:
    """Find the matched columns on which foils differ from the suspect, or may."""
    return foils_differ(matching.scope, matching.suspect, foils, matching.scope.matched)


def foils_differ(
    scope: Scope, suspect: list[Described], foils: tuple[int, ...], columns: Iterable[str]
) -> tuple[Finding, ...]:
    findings = []
    for column in columns:
        given = list(dict.fromkeys(filter(None, (one.values[column] for one in suspect))))
        of_foils = _values_of_foils(scope, foils, column)
        if given and (differing := len(foils) - of_foils[frozenset(map(fold, given))]):
            findings.append(Finding.of("foils_differ", column=column, value=given, count=differing))
        elif not given and len(of_foils) > 1:
            findings.append(Finding.of("foils_vary", column=column))
    return tuple(findings)


@remembered
def _values_of_foils(scope: Scope, foils: tuple[int, ...], column: str) -> Counter[frozenset[str]]:
    cells = scope.catalogue.columns[column]
    folded, members = [*map(fold, cells.values), ""], scope.members("known", foils).tolist()
    return Counter(frozenset(folded[cells.codes[at]] for at in block) for block in members)
