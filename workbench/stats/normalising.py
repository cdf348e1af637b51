"""Standardising scores by a cohort that lacks both speakers, and the cautious rule."""

import numpy as np
import scipy

from workbench.stats.arrays import FloatArray, IntArray, find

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
    usable = np.isfinite(cohort) & (cohort_speaker != row_speaker[:, None])
    values = np.where(usable, cohort, 0)
    centre = values.sum(axis=1, keepdims=True) / np.maximum(usable.sum(axis=1, keepdims=True), 1)
    values = np.where(usable, values - centre, 0)

    # Sums by speaker let each column take its own speaker out again. The last sum is of nobody.
    speakers, member = np.unique(cohort_speaker, return_inverse=True)
    ones = np.ones(len(member))
    shape = len(member), len(speakers) + 1
    membership = scipy.sparse.csr_array((ones, (np.arange(len(member)), member)), shape)
    leaving = find(speakers, column_speaker)

    def remaining(by_speaker: FloatArray) -> FloatArray:
        return by_speaker.sum(axis=1, keepdims=True) - by_speaker[:, leaving]

    counts, squares = usable.astype(float) @ membership, values**2 @ membership
    count, total = remaining(counts), remaining(values @ membership)
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = remaining(squares) - total**2 / count
        defined = remaining(np.sign(counts)) >= FEWEST_IN_A_COHORT
        defined &= spread > _FLAT * squares.sum(axis=1, keepdims=True)
        deviation = np.sqrt(np.where(defined, spread / (count - 1), np.nan))
        return (scores - centre - total / count) / deviation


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

    The arrays are (n,). `normalised` and `linear` are NaN where they have no say.
    """
    nearer = np.where(np.abs(normalised) < np.abs(plain), normalised, plain)
    direction = np.sign(plain)
    contradicted = (direction * np.sign(normalised) < 0) | (direction * np.sign(linear) < 0)
    return np.where(contradicted, 0.0, nearer)
