"""Empirical lower and upper bounds on LRs (ELUB; Vergeer et al. 2016)."""

import numpy as np

from workbench.stats.arrays import FloatArray, sorted_with

_STEPS_PER_UNIT = 100


def elub_log10(
    same_log10_lr: FloatArray,
    different_log10_lr: FloatArray,
    weights: tuple[FloatArray, FloatArray] | None = None,
) -> tuple[float, float]:
    """Return the stretch around LR 1 in which using the LRs is no worse than ignoring them.

    The log10 LRs and any weights are (n_SS,) and (n_DS,). A threshold t is inside while
    P(LR ≤ t | SS) + t P(LR > t | DS) ≤ min(1, t). Each class gains one wholly misleading LR, so a
    small set cannot support a large LR.
    """
    weights = weights or (np.ones(len(same_log10_lr)), np.ones(len(different_log10_lr)))
    same, same_up_to = _cumulative(same_log10_lr, weights[0])
    different, different_up_to = _cumulative(different_log10_lr, weights[1])
    same_total, different_total = same_up_to[-1], different_up_to[-1]
    # With those two added, no threshold beyond the class sizes can pass.
    lowest = max(min(same[0], different[0], 0), -np.log10(same_total + 1))
    highest = min(max(same[-1], different[-1], 0), np.log10(different_total + 1))
    first = int(np.floor(lowest * _STEPS_PER_UNIT))
    thresholds = np.arange(first, np.ceil(highest * _STEPS_PER_UNIT) + 1) / _STEPS_PER_UNIT
    miss = (same_up_to[np.searchsorted(same, thresholds, side="right")] + 1) / (same_total + 1)
    accepted = different_total - different_up_to[np.searchsorted(different, thresholds, "right")]
    cost = miss + 10**thresholds * (accepted + 1) / (different_total + 1)
    failing = np.flatnonzero(cost > np.minimum(1, 10**thresholds))
    neutral = -first
    if neutral in failing:
        return 0.0, 0.0
    lower = failing[failing < neutral].max(initial=-1) + 1
    upper = failing[failing > neutral].min(initial=len(thresholds)) - 1
    return float(thresholds[lower]), float(thresholds[upper])


def _cumulative(values: FloatArray, weights: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the sorted values (n,), and the weight of the first 0, 1, … n of them."""
    if np.all(weights == 1):
        return np.sort(values), np.arange(len(values) + 1.0)
    values, weights = sorted_with(values, weights)
    return values, np.append(0, np.cumsum(weights))
