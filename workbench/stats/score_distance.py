"""Telling from scores alone that two recordings are copies of each other."""

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.stats.arrays import BoolArray, FloatArray

FEWEST_SHARED = 10
_FEWEST_DISTINCT = 8
_ROWS_SAMPLED = 300
_ROWS_AT_ONCE = 512
# Copies lie within this share of the distance at which the closer of other recordings lie.
_CLOSE = 0.02
_CLOSE_IF_ROUNDED = 0.1
_MOST_DECIMALS = 6
_EXACT = 1e-6
_BY_CHANCE = 1e-3
_NEAR_STEPS = 5


def distances(rows: FloatArray, others: FloatArray) -> FloatArray:
    """Return the root mean square differences between `rows` (n, p) and `others` (m, p).

    Only the columns in which both are finite count. With under FEWEST_SHARED, the cell is NaN.
    """
    has, others_have = np.isfinite(rows).astype(float), np.isfinite(others).astype(float)
    centre = np.median(others[others_have > 0]) if others_have.any() else 0
    rows, others = np.where(has, rows - centre, 0), np.where(others_have, others - centre, 0)
    shared = has @ others_have.T
    squares = rows**2 @ others_have.T + has @ (others**2).T - 2 * rows @ others.T
    return np.sqrt(np.maximum(squares, 0) / np.where(shared >= FEWEST_SHARED, shared, np.nan))


def is_telling(rows: FloatArray) -> BoolArray:
    """Mark the rows of (n, p) that have too many distinct scores to be alike by chance."""
    ordered = np.sort(np.where(np.isfinite(rows), rows, np.nan), axis=1)
    return np.sum(np.diff(ordered, axis=1) > 0, axis=1) + 1 >= _FEWEST_DISTINCT


def copy_tolerance(rows: FloatArray) -> float:
    """Return the distance within which two of `rows` (n, p) are copies, rounding apart."""
    sample = rows[:: len(rows) // _ROWS_SAMPLED + 1]
    between = distances(sample, sample)[np.triu_indices(len(sample), 1)]
    between = between[np.isfinite(between)]
    if not len(between):
        return 0.0
    close, typical = np.percentile(between, [10, 50])
    # Where scores rest on one measurement, such as mean pitch, strangers do come very close.
    if close < 0.3 * typical:
        return float(_EXACT * typical)
    return float(max(_CLOSE * close, min(_rounding_error(rows), _CLOSE_IF_ROUNDED * close)))


def _rounding_error(rows: FloatArray) -> float:
    """If some rows have fewer decimals than others, return how far that can move a copy."""
    finite = np.where(np.isfinite(rows), rows, 0)
    for decimals in range(_MOST_DECIMALS):
        is_rounded = np.all(np.abs(finite - finite.round(decimals)) < 1e-12, axis=1)
        if is_rounded.any():
            return 0.0 if is_rounded.all() else 10.0**-decimals / 2
    return 0.0


def close_pairs(rows: FloatArray, tolerance: float) -> list[tuple[int, int]]:
    """Return each (i, j), i < j, whose rows of (n, p) lie within the tolerance."""

    def pairs_from(some: slice) -> list[tuple[int, int]]:
        close = distances(rows[some], rows[some.start :]) <= tolerance
        return [(some.start + i, some.start + j) for i, j in np.argwhere(close).tolist() if i < j]

    by_piece = on_two_cores(pairs_from, pieces(len(rows), _ROWS_AT_ONCE))
    return [pair for pairs in by_piece for pair in pairs]


def improbable_ties(scores: FloatArray) -> list[list[int]]:
    """Return the groups of rows of (n, systems) that are equal, unless chance explains them.

    In one system two scores tie with a chance of about gap / (2 √π sd), where gap is the least
    distance between distinct scores. The number of ties is then Poisson. Where scores crowd, as
    at a system's floor, they tie far more often, so a tie there counts for nothing.
    """
    rows, group, sizes = np.unique(scores, axis=0, return_inverse=True, return_counts=True)
    chance, gaps = 1.0, np.zeros(scores.shape[1])
    for at, column in enumerate(scores.T):
        if len(distinct := np.unique(column)) > 1:
            gaps[at] = np.diff(distinct).min()
            chance *= min(1, gaps[at] / (2 * np.sqrt(np.pi) * column.std()))
    expected = chance * len(scores) * (len(scores) - 1) / 2
    reach = _NEAR_STEPS * np.minimum(gaps, _written_step(scores))
    tied = [
        one
        for one in np.flatnonzero(sizes > 1)
        if one > 0 and np.all(np.abs(rows - rows[one]) <= reach, axis=1).sum() == 1
    ]
    if not tied or scipy.special.gammainc(len(tied), expected) > _BY_CHANCE:
        return []
    # Once copies are shown to be there, the other ties of no greater size are taken for copies too.
    copies = np.flatnonzero((sizes > 1) & (sizes <= sizes[tied].max()))
    return [np.flatnonzero(group.ravel() == one).tolist() for one in copies]


def _written_step(scores: FloatArray) -> FloatArray:
    """Return, for each column, the step of the last decimal that it uses. 0 if it uses many."""
    steps = np.zeros(scores.shape[1])
    for decimals in reversed(range(10)):
        steps[np.all(np.abs(scores - scores.round(decimals)) < 1e-13, axis=0)] = 10.0**-decimals
    return steps
