"""The one way to ask for scores: by the numbers of the two recordings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

import numpy as np

from workbench.core.cores import pieces
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import CACHE_SIZED, FloatArray, IntArray, find, numbered

_MOST_CELLS_A_SCORE = 3


class Scores(Protocol):
    """One system's scores. Files give them, and normalising or averaging wraps another Scores."""

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        """Return each pair's score, or NaN. The two arrays broadcast against each other."""


def grid(scores: Scores, questioned: IntArray, known: IntArray) -> FloatArray:
    """Return a matrix with a row for each questioned recording."""
    return scores.at(questioned[:, None], known[None, :])


def rescored(comparisons: Comparisons, scores: Scores) -> Comparisons:
    """Give comparisons the values of `scores`, and drop those that have none."""
    values = scores.at(comparisons.questioned, comparisons.known)
    return comparisons.with_values(values).where(~np.isnan(values))


class ListedScores:
    """The scores that files list. Where two sets have a pair, the first one's score holds."""

    def __init__(self, sets: Sequence[Comparisons]) -> None:
        self._lookups = [_lookup_for(own) for own in sets if own.named and len(own)]

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        if not self._lookups:
            return np.full(np.broadcast_shapes(questioned.shape, known.shape), np.nan)
        values = self._lookups[0](questioned, known)
        for lookup in self._lookups[1:]:
            values = np.where(np.isnan(values), lookup(questioned, known), values)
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
    for own in pieces(len(comparisons), CACHE_SIZED):
        matrix[row_of[comparisons.questioned[own]], column_of[comparisons.known[own]]] = (
            comparisons.score[own]
        )
    return lambda questioned, known: matrix[row_of[questioned], column_of[known]]


def _searched(comparisons: Comparisons, questioned: IntArray, known: IntArray) -> FloatArray:
    wanted = comparisons.catalogue.pairs(questioned, known)
    row = find(comparisons.pairs, wanted.ravel()).reshape(wanted.shape)
    return np.where(row >= 0, comparisons.score[row], np.nan)
