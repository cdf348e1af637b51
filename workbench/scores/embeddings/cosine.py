"""Scoring any pair of a system's embeddings on demand."""

from itertools import pairwise

import numpy as np

from workbench.core.errors import Undefined
from workbench.scores.catalogue import Catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.embeddings.vectors import Vectors, cosines
from workbench.scores.tables import files
from workbench.stats.arrays import BoolArray, FloatArray, IntArray, run_starts, stable_order

_CELLS_AT_ONCE = 1 << 22


class CosineScores:
    """Scores by the catalogue's numbers. A recording without an embedding has a row of NaN."""

    def __init__(self, catalogue: Catalogue, numbers: IntArray, vectors: Vectors) -> None:
        self._catalogue, count = catalogue, len(catalogue.names)
        self.unit = np.full((count, vectors.unit.shape[1]), np.nan)
        self.unit[numbers] = vectors.unit
        self._sides = np.zeros((2, count), dtype=bool)
        self._sides[:, numbers] = vectors.sides
        self._sides &= catalogue.speaker.codes >= 0

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        shape = np.broadcast_shapes(questioned.shape, known.shape)
        first, second = (np.broadcast_to(side, shape).ravel() for side in (questioned, known))
        columns = np.flatnonzero(
            np.bincount(known.ravel() % len(self.unit), minlength=len(self.unit))
        )
        column_of = np.zeros(len(self.unit), dtype=np.int64)
        column_of[columns] = np.arange(len(columns))
        values, order = np.empty(len(first)), stable_order(first % len(self.unit))
        starts = np.flatnonzero(run_starts(first[order]))
        edges = [*starts[:: max(_CELLS_AT_ONCE // max(len(columns), 1), 1)].tolist(), len(order)]
        for start, end in pairwise(edges):
            pairs = order[start:end]
            begins = run_starts(first[pairs])
            block = cosines(self.unit[first[pairs][begins]], self.unit[columns])
            values[pairs] = block[np.cumsum(begins) - 1, column_of[second[pairs]]]
        return np.where(first == second, np.nan, values).reshape(shape)

    def between(
        self, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> Comparisons:
        """Return the pairs of the marked recordings, in order. With `once`, without mirrors."""
        is_row, is_column = self._sides & (questioned, known)
        rows, columns = (np.flatnonzero(own).astype(np.int32) for own in (is_row, is_column))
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
            own = rows[start : start + step, None]
            wanted = own != columns
            if once:
                wanted &= (own < columns) | ~(is_column[own] & is_row[columns])
            span = slice(done, done := done + int(wanted.sum()))
            first[span], second[span] = (
                np.broadcast_to(side, wanted.shape)[wanted] for side in (own, columns)
            )
            values[span] = cosines(self.unit[own[:, 0]], self.unit[columns])[wanted]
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
