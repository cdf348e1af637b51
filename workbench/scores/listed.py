"""The scores that files list."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from workbench.core.cores import pieces
from workbench.core.errors import InputError
from workbench.core.memory import Memory, remembered
from workbench.scores.catalogue import Catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.lookup import CaseSource, Named
from workbench.scores.score_table import ScoreTable
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray, IntArray, find, numbered

_MOST_CELLS_A_SCORE = 3


class ListedScores:
    """Where two sets have a pair, the first one's score holds.

    With `among_others`, more files than one name the catalogue's speakers, and they must agree.
    """

    def __init__(
        self, tables: Sequence[ScoreTable], catalogue: Catalogue, *, among_others: bool
    ) -> None:
        self._tables, self._catalogue = tables, catalogue
        self._sets = [Comparisons.of(table, catalogue) for table in tables]
        self.memory = Memory()
        if among_others:
            for table, comparisons in zip(tables, self._sets, strict=True):
                _require_the_same_speakers(table, comparisons)

    @remembered
    def _lookups(self) -> list[Callable[[IntArray, IntArray], FloatArray]]:
        return [_lookup_for(pairs) for pairs in self._sets if pairs.named and len(pairs)]

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        if not (lookups := self._lookups()):
            return np.full(np.broadcast_shapes(questioned.shape, known.shape), np.nan)
        values = lookups[0](questioned, known)
        for lookup in lookups[1:]:
            values = np.where(np.isnan(values), lookup(questioned, known), values)
        return values

    def comparisons(
        self, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> list[Comparisons]:
        return [pairs.between(questioned, known, once=once) for pairs in self._sets]

    def case_sources(self, case_table: ScoreTable | None) -> list[CaseSource]:
        """A symmetric system's score holds both ways, in whichever file it stands."""
        directions = (False, True) if self._tables[0].mirrored else (False,)
        return [
            self._source(table, reverse)
            for table in (case_table, *self._tables)
            if table and table.rows.names
            for reverse in directions
        ]

    @remembered
    def _source(self, table: ScoreTable, reverse: bool) -> "_TableSource":
        return _TableSource(table, self._catalogue, reverse)


class _TableSource:
    """A table's scores, labelled or not. Its rows are searched once for each recording."""

    def __init__(self, table: ScoreTable, catalogue: Catalogue, reverse: bool) -> None:
        self._table, self._catalogue = table, catalogue
        self._rows = table.rows.swapped() if reverse else table.rows
        self.origin, self.memory = table.rows.origin, Memory()

    @cached_property
    def _numbers(self) -> IntArray:
        return self._catalogue.numbers_of(self._table)

    @remembered
    def _places(self, recording: Named) -> list[int]:
        """Find a recording among the table's names, which may spell it in another way."""
        names = self._rows.names
        places = [names.index(recording.name)] if recording.name in names else []
        if recording.number is not None:
            places += np.flatnonzero(self._numbers == recording.number).tolist()
        return places

    @remembered
    def _partners(self, recording: Named, as_questioned: bool) -> tuple[IntArray, FloatArray]:
        rows = self._rows if as_questioned else self._rows.swapped()
        if not (places := self._places(recording)):
            return rows.known[:0].copy(), np.zeros(0)
        wanted = np.flatnonzero(np.isin(rows.questioned, places, kind="sort"))
        return rows.known[wanted], rows.score[wanted]

    def between(self, questioned: Named, suspect: Named) -> float:
        partners, scores = self._partners(questioned, True)
        scores = scores[np.isin(partners, self._places(suspect), kind="sort")]
        return float(scores[-1]) if len(scores) else np.nan

    def against_catalogue(self, recording: Named, *, as_questioned: bool) -> FloatArray:
        partners, scores = self._partners(recording, as_questioned)
        numbers, values = self._numbers[partners], np.full(len(self._catalogue.names), np.nan)
        values[numbers[numbers >= 0]] = scores[numbers >= 0]
        return values


def _lookup_for(comparisons: Comparisons) -> Callable[[IntArray, IntArray], FloatArray]:
    """Index a matrix if the pairs fill much of one, and else search them."""
    count = len(comparisons.catalogue.names) + 1
    rows, row_of = numbered(count, comparisons.questioned)
    columns, column_of = numbered(count, comparisons.known)
    if len(rows) * len(columns) > _MOST_CELLS_A_SCORE * len(comparisons):
        return partial(_searched, comparisons.in_order())
    # The last row and column are for the recordings that have none.
    matrix = np.full((len(rows) + 1, len(columns) + 1), np.nan)
    for piece in pieces(len(comparisons), CACHE_SIZED):
        matrix[row_of[comparisons.questioned[piece]], column_of[comparisons.known[piece]]] = (
            comparisons.score[piece]
        )
    return lambda questioned, known: matrix[row_of[questioned], column_of[known]]


def _searched(comparisons: Comparisons, questioned: IntArray, known: IntArray) -> FloatArray:
    wanted = comparisons.catalogue.pairs(questioned, known)
    row = find(comparisons.pairs, wanted.ravel()).reshape(wanted.shape)
    return np.where(row >= 0, comparisons.score[row], np.nan)


def _require_the_same_speakers(table: ScoreTable, comparisons: Comparisons) -> None:
    if not comparisons.named or table.speakers.linked:
        return
    trials = comparisons.trials
    conflicts = np.flatnonzero((trials.questioned_speaker == trials.known_speaker) != trials.same)
    if len(conflicts):
        raise InputError(
            f"{table.rows.origin} and another score file disagree about the speakers in "
            f"{comparisons.describe(conflicts)}. Correct the labels, or take the speakers from "
            "the same place for every system."
        )
