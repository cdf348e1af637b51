"""Which comparisons a result rests on: the conditions, less what is excluded or held out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent
from workbench.core.wording import listed, quoted
from workbench.scores.catalogue import Catalogue
from workbench.scores.tables.numbers import is_number, to_number
from workbench.scores.tables.text import fold
from workbench.scores.vocabulary import gives_sex
from workbench.stats.arrays import BoolArray, IntArray
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.data.duplicate_recordings import duplicate_recordings, duplicates_across_sides
from workbench.study.data.recording_blocks import Blocks, BlockShape, form_blocks
from workbench.study.model.choices import SIDES, Conditions, Criterion, Exclusion, Side
from workbench.study.model.findings import Finding
from workbench.study.model.study import Inputs, Matched, Study


@dataclass(frozen=True)
class Scope:
    """`left_out` numbers recordings in the catalogue. Foils share the `matched` columns, but for
    the `unmatched` ones. A group of a split has `only` some questioned and some known recordings.

    With a `shape`, recordings are compared in blocks. In a `normalised` scope, every system's
    scores are its normalised ones. Unless it keeps `all_pairs`, it lacks those that no case
    would compare. `sex` is the column that gives the sex, if there is one. On the
    `simulated` sides and columns the lab has nothing like the case, and copies stand in.
    """

    dataset: Dataset
    conditions: Conditions
    left_out: frozenset[int]
    matched: tuple[str, ...]
    shape: BlockShape | None = None
    normalised: bool = False
    unmatched: tuple[str, ...] = ()
    only: tuple[frozenset[int], frozenset[int]] | None = None
    sex: str = ""
    all_pairs: bool = False
    simulated: tuple[tuple[Side, str], ...] = ()

    @cached_property
    def memory(self) -> Memory:
        # The key is a copy, since one that held its own Memory would keep it in use for ever.
        return self.dataset.of_scopes.recall(replace(self), Memory)

    @property
    def catalogue(self) -> Catalogue:
        return self.dataset.catalogue

    @property
    def inputs(self) -> Inputs:
        return self.dataset.inputs

    @property
    def strata(self) -> tuple[str, ...]:
        """The columns in which a validation comparison's foils are like its known recording."""
        return tuple(column for column in self.matched if column not in self.unmatched)

    def require_served(self, system: str) -> None:
        """Copies stand in for a match only where the system has scored them."""
        if self.simulated and system not in self.inputs.on_copies:
            raise Undefined(
                f"The lab has no recordings with the case's {self.simulated[0][1]}, and {system} "
                "has not scored the copies that stand in for them."
            )

    def admits(self, side: Side) -> BoolArray:
        admitted = self._chosen(side)
        if not self.all_pairs:
            admitted[list(self.duplicates)] = False
        return admitted

    @property
    @remembered
    def duplicates(self) -> frozenset[int]:
        """The recordings that repeat another of their speaker's, which is in the scope too."""
        speaker, duplicates = self.catalogue.speaker.codes, set()
        questioned, known = map(self._chosen, SIDES)
        for pairs, has_original, has_duplicate in (
            (duplicate_recordings(self.dataset, "questioned"), questioned, questioned),
            (duplicate_recordings(self.dataset, "known"), known, known),
            (duplicates_across_sides(self.dataset), known, questioned),
        ):
            for original, duplicate in pairs:
                both_count = has_original[original] and has_duplicate[duplicate]
                if both_count and speaker[original] == speaker[duplicate]:
                    # A copy's row in the table may be blank, or missing.
                    can_swap = has_original is has_duplicate
                    is_fuller = self._values_given(duplicate) > self._values_given(original)
                    duplicates.add(original if can_swap and is_fuller else duplicate)
        return frozenset(duplicates)

    def _values_given(self, recording: int) -> int:
        return sum(int(cells.codes[recording] >= 0) for cells in self.catalogue.columns.values())

    def _chosen(self, side: Side) -> BoolArray:
        admitted = meeting(self.catalogue, self.conditions.on(side))
        admitted[list(self.left_out)] = False
        if self.only:
            admitted &= np.isin(np.arange(len(admitted)), list(self.only[SIDES.index(side)]))
        return admitted

    @property
    @remembered
    def blocks(self) -> Blocks | None:
        if self.shape is None:
            return None
        return form_blocks(
            self.catalogue, self.shape, self.admits("questioned"), self.admits("known")
        )

    def compares(self, side: Side) -> BoolArray:
        """Mark what is compared on a side: the admitted recordings, or the first of each block."""
        return self.blocks.leads(side) if self.blocks else self.admits(side)

    def members(self, side: Side, numbers: Sequence[int] | IntArray) -> IntArray:
        """Return the recordings behind each of `numbers`, a row each."""
        member_numbers = np.array(numbers, dtype=np.int64)
        return self.blocks.members(side)[member_numbers] if self.blocks else member_numbers[:, None]


def study_scope(study: Study, progress: Progress = silent) -> Scope:
    dataset = dataset_of(study, progress)
    catalogue = dataset.catalogue
    left_out = excluded(catalogue, study.exclusions) & catalogue.scored
    matched = proposed_matching(study, dataset)
    wanted = matched.columns + study.also_matched
    return Scope(
        dataset,
        study.conditions,
        frozenset(np.flatnonzero(left_out).tolist()),
        tuple(column for column in catalogue.columns if column in wanted),
        unmatched=study.validation.unmatched,
        sex=next(
            (name for name in catalogue.columns if name in matched.sex or gives_sex(name)), ""
        ),
        all_pairs=study.validation.all_pairs,
    )


def proposed_matching(study: Study, dataset: Dataset) -> Matched:
    """Return the columns that the import chose, or guess them if it has not yet."""
    if study.matched is not None:
        return study.matched
    guesses = dataset.parsed_files.guesses
    columns = tuple(filter(guesses.is_matched, dataset.catalogue.columns))
    return Matched(columns, tuple(filter(guesses.is_sex, columns)))


def excluded(catalogue: Catalogue, exclusions: Iterable[Exclusion]) -> BoolArray:
    marked = catalogue.of_speakers([one.name for one in exclusions if one.kind == "speaker"])
    numbers = [catalogue.find(one.name) for one in exclusions if one.kind == "recording"]
    marked[[number for number in numbers if number is not None]] = True
    return marked


def column_named(catalogue: Catalogue, name: str) -> str:
    if column := catalogue.column_name(name):
        return column
    advice = "Add a recordings table."
    if catalogue.columns:
        advice = f"There are {listed(list(catalogue.columns), 30)}."
    raise Undefined(f"No column {quoted(name)} describes the recordings.", advice=advice)


def meeting(catalogue: Catalogue, criteria: Iterable[Criterion]) -> BoolArray:
    """Mark the recordings that meet every criterion. A blank value meets none."""
    marked = np.ones(len(catalogue.names), dtype=bool)
    for criterion in criteria:
        column = catalogue.columns[column_named(catalogue, criterion.column)]
        if criterion.values:
            wanted = set(map(fold, criterion.values))
            marked &= column.lookup([fold(value) in wanted for value in column.values], False)
            continue
        numbers = np.array([to_number(value) for value in column.values])
        if texts := [value for value in column.values if not is_number(value)]:
            raise Undefined(
                f"{criterion.column} cannot take a range: not all its values are numbers.",
                advice=f"Correct {quoted(texts[0])} in the recordings table, or choose values.",
            )
        low = -np.inf if criterion.low is None else criterion.low
        high = np.inf if criterion.high is None else criterion.high
        marked &= column.lookup(((numbers >= low) & (numbers <= high)).tolist(), False)
    return marked


def on_side(catalogue: Catalogue, side: Side) -> BoolArray:
    """Mark the scored recordings that occur on a side."""
    return catalogue.questioned if side == "questioned" else catalogue.known


def sides_described(catalogue: Catalogue, column: str) -> list[Side]:
    """Return the sides on which any recording has a value. A score file may describe only one."""
    filled = catalogue.columns[column_named(catalogue, column)].codes >= 0
    return [side for side in SIDES if np.any(filled & on_side(catalogue, side))]


def lost_to_blanks(scope: Scope) -> list[Finding]:
    """Count the recordings that fail the conditions only because a value is not given."""
    catalogue, findings = scope.catalogue, []
    for side in SIDES:
        possible, columns = on_side(catalogue, side) & (catalogue.speaker.codes >= 0), []
        possible[list(scope.left_out)] = False
        for criterion in scope.conditions.on(side):
            blank = catalogue.columns[column_named(catalogue, criterion.column)].codes < 0
            columns += [criterion.column] if np.any(blank & possible) else []
            possible &= blank | meeting(catalogue, [criterion])
        if lost := int(np.sum(possible & ~meeting(catalogue, scope.conditions.on(side)))):
            findings.append(Finding.of("lost_to_blanks", side=side, count=lost, columns=columns))
    return findings
