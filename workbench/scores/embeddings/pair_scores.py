"""Scoring any pair of a system's embeddings on demand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

import numpy as np

from workbench.core.errors import Undefined
from workbench.scores.catalogue import Catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.embeddings.backends import Backend
from workbench.scores.lookup import CaseSource, Named
from workbench.scores.score_table import ScoreTable
from workbench.scores.tables import files
from workbench.stats.arrays import BoolArray, FloatArray, IntArray, run_starts, stable_order

_CELLS_AT_ONCE = 1 << 22


class EmbeddingScores:
    """Scores by the catalogue's numbers. A recording without an embedding has a row of NaN."""

    def __init__(
        self, tables: Sequence[ScoreTable], catalogue: Catalogue, backend: Backend
    ) -> None:
        self._catalogue, self._score = catalogue, backend.score
        lab = tables[0].vectors
        assert lab
        is_background = lab.is_background
        speakers = catalogue.speaker.codes[catalogue.numbers_of(tables[0])]
        self._transform = backend.fit(lab.unit[is_background], speakers[is_background])
        nothing = np.full((len(catalogue.names), lab.unit.shape[1]), np.nan)
        self._sets = [(self._with(nothing, table), self._sides(table)) for table in tables]
        self._vectors = reduce(self._with, tables[1:], self._sets[0][0])

    def _transformed(self, table: ScoreTable) -> FloatArray:
        assert table.vectors
        return self._transform(table.vectors.unit)

    def _with(self, vectors: FloatArray, table: ScoreTable) -> FloatArray:
        """Put a table's embeddings in the places of those recordings that the catalogue has."""
        vectors, numbers = vectors.copy(), self._catalogue.numbers_of(table)
        vectors[numbers[numbers >= 0]] = self._transformed(table)[numbers >= 0]
        return vectors

    def _sides(self, table: ScoreTable) -> BoolArray:
        sides = np.zeros((2, len(self._catalogue.names)), dtype=bool)
        sides[:, self._catalogue.numbers_of(table)] = table.sides()
        return sides & (self._catalogue.speaker.codes >= 0)

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        shape = np.broadcast_shapes(questioned.shape, known.shape)
        first, second = (np.broadcast_to(side, shape).ravel() for side in (questioned, known))
        count = len(self._vectors)
        columns = np.flatnonzero(np.bincount(known.ravel() % count, minlength=count))
        column_of = np.zeros(count, dtype=np.int64)
        column_of[columns] = np.arange(len(columns))
        values, order = np.empty(len(first)), stable_order(first % count)
        starts = np.flatnonzero(run_starts(first[order]))
        edges = [*starts[:: max(_CELLS_AT_ONCE // max(len(columns), 1), 1)].tolist(), len(order)]
        for start, end in pairwise(edges):
            pairs = order[start:end]
            begins = run_starts(first[pairs])
            block = self._score(self._vectors[first[pairs][begins]], self._vectors[columns])
            values[pairs] = block[np.cumsum(begins) - 1, column_of[second[pairs]]]
        return np.where(first == second, np.nan, values).reshape(shape)

    def case_sources(self, case_table: ScoreTable | None) -> list[CaseSource]:
        lab = _VectorSource("the lab's scores", self._score, self._vectors, self._vectors, {})
        if case_table is None:
            return [lab]
        # A case's file may bring foils that only the recordings table lists.
        others = self._with(self._vectors, case_table)
        by_name = dict(zip(case_table.rows.names, self._transformed(case_table), strict=True))
        return [lab, replace(lab, origin="the case's embeddings", others=others, by_name=by_name)]

    def comparisons(
        self, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> list[Comparisons]:
        return [
            self._pairs(vectors, sides & (questioned, known), once) for vectors, sides in self._sets
        ]

    def _pairs(self, vectors: FloatArray, sides: BoolArray, once: bool) -> Comparisons:
        """Return the pairs of the marked recordings, in order. With `once`, without mirrors."""
        is_row, is_column = sides
        rows, columns = (np.flatnonzero(side).astype(np.int32) for side in sides)
        on_both = int(np.sum(is_row & is_column))
        count = len(rows) * len(columns) - on_both - (on_both * (on_both - 1) // 2 if once else 0)
        if count > files.MOST_COMPARISONS:
            raise Undefined(
                f"These embeddings make {count:,} comparisons, over the limit of "
                f"{files.MOST_COMPARISONS:,}.",
                advice="Give the recordings table a role column, or narrow the conditions.",
            )
        first, second = np.empty((2, count), np.int32)
        values, done, step = np.empty(count), 0, max(_CELLS_AT_ONCE // max(len(columns), 1), 1)
        for start in range(0, len(rows), step):
            block = rows[start : start + step, None]
            wanted = block != columns
            if once:
                wanted &= (block < columns) | ~(is_column[block] & is_row[columns])
            span = slice(done, done := done + int(wanted.sum()))
            first[span], second[span] = (
                np.broadcast_to(side, wanted.shape)[wanted] for side in (block, columns)
            )
            values[span] = self._score(vectors[block[:, 0]], vectors[columns])[wanted]
        speaker = self._catalogue.speaker.codes
        same = speaker.take(first) == speaker.take(second)
        return Comparisons(
            self._catalogue,
            first,
            second,
            same,
            values[None],
            named=True,
            mirrored=on_both > 1 and not once,
        )


@dataclass(frozen=True, eq=False)
class _VectorSource:
    """A case's recording is looked for `by_name` and then `by_number`, and meets the `others`."""

    origin: str
    score: Callable[[FloatArray, FloatArray], FloatArray]
    by_number: FloatArray
    others: FloatArray
    by_name: dict[str, FloatArray]

    def _vector(self, recording: Named, by_number: FloatArray) -> FloatArray:
        if recording.name in self.by_name:
            return self.by_name[recording.name][None]
        if recording.number is None:
            return np.full_like(by_number[:1], np.nan)
        return by_number[[recording.number]]

    def between(self, questioned: Named, suspect: Named) -> float:
        if questioned.number is not None and questioned.number == suspect.number:
            return np.nan
        sides = self._vector(questioned, self.by_number), self._vector(suspect, self.others)
        return self.score(*sides).item()

    def against_catalogue(self, recording: Named, *, as_questioned: bool) -> FloatArray:
        sides = self._vector(recording, self.by_number), self.others
        scores = self.score(*(sides if as_questioned else reversed(sides))).ravel()
        if recording.number is not None:
            scores[recording.number] = np.nan
        return scores
