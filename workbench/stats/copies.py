"""Telling from scores alone that two recordings are copies of each other."""

import numpy as np
import scipy

from workbench.stats.arrays import BoolArray, FloatArray

FEWEST_SHARED = 10
_FEWEST_DISTINCT = 8
_ROWS_SAMPLED = 300
_ROWS_AT_ONCE = 512
# Copies lie within this share of the distance at which the closer of other recordings lie.
_CLOSE = 0.02
_EXACT = 1e-6
_BY_CHANCE = 1e-3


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
    return float(_CLOSE * close)


def close_pairs(rows: FloatArray, tolerance: float) -> list[tuple[int, int]]:
    """Return each (i, j), i < j, whose rows of (n, p) lie within the tolerance."""
    pairs = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        close = distances(rows[start : start + _ROWS_AT_ONCE], rows[start:]) <= tolerance
        pairs += [(start + i, start + j) for i, j in np.argwhere(np.triu(close, 1)).tolist()]
    return pairs


def improbable_ties(scores: FloatArray) -> list[list[int]]:
    """Return the groups of rows of (n, systems) that are equal, unless chance explains them.

    In one system two scores tie with a chance of about gap / (2 √π sd), where gap is the least
    distance between distinct scores. The number of ties is then Poisson.
    """
    _, group, sizes = np.unique(scores, axis=0, return_inverse=True, return_counts=True)
    chance = 1.0
    for column in scores.T:
        if len(distinct := np.unique(column)) > 1:
            chance *= min(1, np.diff(distinct).min() / (2 * np.sqrt(np.pi) * column.std()))
    expected = chance * len(scores) * (len(scores) - 1) / 2
    # A system with a floor puts many recordings on its lowest score, so that group proves nothing.
    ties = int(np.sum(sizes[1:] > 1))
    if not ties or scipy.special.gammainc(ties, expected) > _BY_CHANCE:
        return []
    return [np.flatnonzero(group.ravel() == one).tolist() for one in np.flatnonzero(sizes > 1)]
