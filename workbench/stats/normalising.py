"""Standardising scores by a cohort that lacks both speakers, and the cautious rule."""

import numpy as np

from workbench.core.cores import on_two_cores, pieces
from workbench.stats.arrays import CACHE_SIZED, FloatArray, IntArray, find

FEWEST_IN_A_COHORT = 10
# A variance this small beside the cohort's sum of squares is rounding error.
_FLAT = 1e-12


def standardised(
    scores: FloatArray,
    cohort: FloatArray,
    row_speaker: IntArray,
    column_speaker: IntArray,
    cohort_speaker: IntArray,
) -> FloatArray:
    """Return (scores − mean) / sd, where mean and sd are over the row's cohort scores.

    `scores` is (n, m) and `cohort` (n, c), with the speakers as (n,), (m,) and (c,). Each cell's
    cohort lacks its row's and its column's speaker, and any score that is not finite. The sd uses
    n − 1. A cell is NaN if under FEWEST_IN_A_COHORT speakers remain, or if their sd is 0.
    """
    order = np.argsort(cohort_speaker, kind="stable")
    speakers, starts = np.unique(cohort_speaker[order], return_index=True)
    if not len(speakers):
        return np.full(scores.shape, np.nan)
    leaving, standard = find(speakers, column_speaker), np.empty(scores.shape)

    def by_speaker(amounts: FloatArray) -> FloatArray:
        return amounts if len(starts) == len(order) else np.add.reduceat(amounts, starts, axis=1)

    def remaining(sums: FloatArray) -> FloatArray:
        """Sums by speaker let each column take its own speaker out again."""
        return sums.sum(axis=1, keepdims=True) - sums.take(leaving, axis=1) * (leaving >= 0)

    def fill(rows: slice) -> None:
        values = cohort[rows].take(order, axis=1)
        usable = np.isfinite(values) & (cohort_speaker[order] != row_speaker[rows, None])
        values[~usable] = 0
        counts = by_speaker(usable.astype(float))
        centre = values.sum(axis=1, keepdims=True) / np.maximum(
            counts.sum(axis=1, keepdims=True), 1
        )
        values -= centre * usable
        squares, count, total = (
            by_speaker(values**2),
            remaining(counts),
            remaining(by_speaker(values)),
        )
        with np.errstate(divide="ignore", invalid="ignore"):
            mean = total / count
            spread = remaining(squares) - total * mean
            defined = spread > _FLAT * squares.sum(axis=1, keepdims=True)
            if np.count_nonzero(counts, axis=1).min() <= FEWEST_IN_A_COHORT:
                defined &= remaining(np.sign(counts)) >= FEWEST_IN_A_COHORT
            deviation = np.sqrt(np.where(defined, spread / (count - 1), np.nan))
            standard[rows] = (scores[rows] - centre - mean) / deviation

    on_two_cores(fill, pieces(len(scores), 2 * CACHE_SIZED // max(scores.shape[1], len(order))))
    return standard


def mean_among_others(
    scores: FloatArray, row_speaker: IntArray, column_speaker: IntArray
) -> FloatArray:
    """Return each row's mean over the finite scores of other speakers: (n, m) to (n,)."""
    usable = np.isfinite(scores) & (column_speaker != row_speaker[:, None])
    with np.errstate(invalid="ignore"):
        return np.where(usable, scores, 0).sum(axis=1) / usable.sum(axis=1)


def standard_score(value: float, among: FloatArray) -> float:
    """Return (value − mean) / sd over the finite values of `among` (n,), or NaN without an sd."""
    among = among[np.isfinite(among)]
    if len(among) < 2 or not np.ptp(among):
        return np.nan
    return float((value - among.mean()) / among.std(ddof=1))


def cautious_log10_lr(plain: FloatArray, normalised: FloatArray, linear: FloatArray) -> FloatArray:
    """Return the log10 LR that is nearer to 0, or 0 if either other one opposes `plain`.

    Above 0, it is also at most `linear`. The arrays are (n,). `normalised` and `linear` are NaN
    where they have no say.
    """
    cautious = np.empty(len(plain))
    for rows in pieces(len(plain), CACHE_SIZED):
        cautious[rows] = _cautious(plain[rows], normalised[rows], linear[rows])
    return cautious


def _cautious(plain: FloatArray, normalised: FloatArray, linear: FloatArray) -> FloatArray:
    nearer = np.where(np.abs(normalised) < np.abs(plain), normalised, plain)
    nearer[(plain > 0) & ((normalised < 0) | (linear < 0))] = 0
    nearer[(plain < 0) & ((normalised > 0) | (linear > 0))] = 0
    return np.where((nearer > 0) & (linear < nearer), linear, nearer)
