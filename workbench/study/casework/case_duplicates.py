"""Copies of recordings that would distort a case, found by their scores or their sound."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from workbench.core.memory import remembered
from workbench.scores.catalogue import Catalogue
from workbench.stats.arrays import BoolArray
from workbench.stats.score_distance import FEWEST_SHARED, close_pairs, improbable_ties, is_telling
from workbench.study.casework.case_recordings import describe
from workbench.study.casework.case_scores import case_scores, cell_scores
from workbench.study.casework.grid import Grid, GridCell
from workbench.study.data.dataset import Dataset
from workbench.study.data.duplicate_recordings import (
    duplicate_recordings,
    recordings_like,
    signatures,
)
from workbench.study.data.scope import Scope
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES


@dataclass(frozen=True)
class Duplicates:
    """Numbers in the catalogue. `of_the_case` are copies of the case's own recordings.

    `among_others` pairs each further copy with the other speaker's recording that it repeats.
    """

    of_the_case: tuple[int, ...] = ()
    among_others: tuple[tuple[int, int], ...] = ()
    compared_with_itself: bool = False

    def __add__(self, other: "Duplicates") -> "Duplicates":
        return Duplicates(
            self.of_the_case + other.of_the_case,
            self.among_others + other.among_others,
            self.compared_with_itself or other.compared_with_itself,
        )

    def marked(self, catalogue: Catalogue) -> BoolArray:
        """Mark the copies. A copy of the case's own recording takes its whole speaker along."""
        marked = catalogue.of_speakers([catalogue.speaker[number] for number in self.of_the_case])
        marked[[*self.of_the_case, *(duplicate for duplicate, _ in self.among_others)]] = True
        return marked


@remembered
def _like_the_cases_recordings(grid: Grid) -> list[int]:
    dataset = grid.dataset
    numbers: set[int] = set()
    every_pair = [pair for cell in grid.case.cells() for pair in cell.pairs()]
    for recording in grid.case.every_recording():
        if examination := grid.case.examination(recording.name):
            same_sound = map(dataset.catalogue.find, examination.duplicates)
            numbers.update(number for number in same_sound if number is not None)
    for system, pair in product(dataset.tables, every_pair):
        scores = case_scores(dataset, pair, system)
        numbers.update(recordings_like(dataset, system, "questioned", scores.of_questioned))
        numbers.update(recordings_like(dataset, system, "known", scores.of_suspect))
    return sorted(numbers)


def duplicates_in_validation(scope: Scope, cell: GridCell) -> Duplicates:
    of_the_grid = _duplicates_of_the_grid(cell.grid, scope)
    with_itself = any(_is_one_recording(scope.dataset, pair) for pair in cell.case.pairs())
    return replace(of_the_grid, compared_with_itself=with_itself)


@remembered
def _duplicates_of_the_grid(grid: Grid, scope: Scope) -> Duplicates:
    dataset, catalogue = scope.dataset, scope.catalogue
    present = catalogue.scored.copy()
    present[list(scope.left_out)] = False
    case_duplicates = Duplicates(
        tuple(number for number in _like_the_cases_recordings(grid) if present[number])
    )

    # The speaker with more recordings is taken for the original, on both sides alike.
    speaker = catalogue.speaker.codes
    recordings_of = Counter(speaker[catalogue.scored].tolist())
    among_others: dict[int, int] = {}
    for side in SIDES:
        if not duplicate_recordings(dataset, side):
            continue
        admitted = scope.admits(side) & ~case_duplicates.marked(catalogue)
        for pair in duplicate_recordings(dataset, side):
            original, duplicate = sorted(
                pair, key=lambda at: (-recordings_of[speaker[at]], speaker[at])
            )
            if (
                admitted[original]
                and admitted[duplicate]
                and speaker[original] != speaker[duplicate]
            ):
                among_others.setdefault(duplicate, original)
    return Duplicates(case_duplicates.of_the_case, tuple(among_others.items()))


def _is_one_recording(dataset: Dataset, case: Case) -> bool:
    numbers = [
        describe(dataset, case, recording).number for recording in (case.questioned, case.suspect)
    ]
    if None not in numbers:
        pairs = [set(pair) for side in SIDES for pair in duplicate_recordings(dataset, side)]
        if numbers[0] == numbers[1] or set(numbers) in pairs:
            return True
    for system in dataset.tables:
        scores = case_scores(dataset, case, system)
        rows = np.array([scores.of_questioned, scores.of_suspect])
        tolerance = signatures(dataset, system, "known").tolerance
        if is_telling(rows).all() and close_pairs(rows, tolerance):
            return True
    return False


def duplicates_among_foils(scope: Scope, case: Case, foils: Sequence[int]) -> Duplicates:
    """Find copies among the recordings whose only scores are against the questioned one."""
    dataset, count = scope.dataset, len(scope.catalogue.names)
    members = np.array([count + 1, *foils])
    by_system = [cell_scores(scope, case, system) for system in dataset.tables]
    columns = [scores.at(np.array([count]), members) for scores in by_system]
    columns = [
        column_scores
        for column_scores in columns
        if np.isfinite(column_scores).sum() >= FEWEST_SHARED
    ]
    if not columns:
        return Duplicates()
    complete = np.isfinite(columns).all(axis=0)
    members, scores = members[complete], np.transpose(columns)[complete]
    suspect_is_known = any(
        is_telling(system_scores.of_suspect[None])[0] for system_scores in by_system
    )
    has_signature = np.append(dataset.catalogue.scored, (False, suspect_is_known))
    of_the_case, among_others = [], []
    for group in improbable_ties(scores):
        original, *others = sorted(
            members[group].tolist(), key=lambda at: (at < count, not has_signature[at])
        )
        for duplicate in others:
            if has_signature[original] and has_signature[duplicate]:
                continue  # their other scores have shown that they differ
            if original > count:
                of_the_case.append(duplicate)
            else:
                among_others.append((duplicate, original))
    return Duplicates(tuple(of_the_case), tuple(among_others))
