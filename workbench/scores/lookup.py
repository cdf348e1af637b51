"""The one way to ask for scores: by the numbers of the two recordings."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import FloatArray, IntArray, find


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
        self._sets = [own.in_order() for own in sets if own.named and len(own)]

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        values = np.full(np.broadcast_shapes(questioned.shape, known.shape), np.nan)
        for own in reversed(self._sets):
            wanted = own.catalogue.pairs(questioned, known)
            row = find(own.pairs, wanted.ravel()).reshape(wanted.shape)
            values = np.where(row >= 0, own.score[row], values)
        return values
