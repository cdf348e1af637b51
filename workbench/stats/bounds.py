"""Empirical lower and upper bounds on LRs (ELUB; Vergeer et al. 2016)."""

import numpy as np

from workbench.stats.arrays import FloatArray

_STEPS_PER_UNIT = 100


def elub_log10(same_log10_lr: FloatArray, different_log10_lr: FloatArray) -> tuple[float, float]:
    """Return the stretch around LR 1 in which using the LRs is no worse than ignoring them.

    The log10 LRs are (n_SS,) and (n_DS,). A threshold t is inside while
    P(LR ≤ t | SS) + t P(LR > t | DS) ≤ min(1, t). Each class gains one wholly misleading LR, so a
    small set cannot support a large LR.
    """
    same, different = np.sort(same_log10_lr), np.sort(different_log10_lr)
    # With those two added, no threshold beyond the class sizes can pass.
    lowest = max(min(same[0], different[0], 0), -np.log10(len(same) + 1))
    highest = min(max(same[-1], different[-1], 0), np.log10(len(different) + 1))
    first = int(np.floor(lowest * _STEPS_PER_UNIT))
    thresholds = np.arange(first, np.ceil(highest * _STEPS_PER_UNIT) + 1) / _STEPS_PER_UNIT
    miss = (np.searchsorted(same, thresholds, side="right") + 1) / (len(same) + 1)
    accepted = len(different) - np.searchsorted(different, thresholds, side="right")
    cost = miss + 10**thresholds * (accepted + 1) / (len(different) + 1)
    failing = np.flatnonzero(cost > np.minimum(1, 10**thresholds))
    neutral = -first
    if neutral in failing:
        return 0.0, 0.0
    lower = failing[failing < neutral].max(initial=-1) + 1
    upper = failing[failing > neutral].min(initial=len(thresholds)) - 1
    return float(thresholds[lower]), float(thresholds[upper])
