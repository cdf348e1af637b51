"""The numbers behind the Tippett and ECE plots."""

import numpy as np

from workbench.stats.arrays import BoolArray, FloatArray, run_starts
from workbench.stats.metrics import cost_in_bits

PRIOR_LOG10_ODDS = np.linspace(-3, 3, 61)


def pooled(values: FloatArray, weights: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the distinct values of (n,), rising, and the share of the weight at each."""
    order = np.argsort(values)
    starts = np.flatnonzero(run_starts(values[order]))
    return values[order][starts], np.add.reduceat(weights[order], starts) / weights.sum()


def tippett(
    log10_lr: FloatArray, weights: FloatArray, *, same: bool
) -> tuple[FloatArray, FloatArray]:
    """Return the corners of the exact steps: x and y, each (2 × distinct values,).

    For the same speaker y is the share at or below x, and for different speakers at or above it.
    """
    values, shares = pooled(log10_lr, weights)
    levels = np.repeat(np.concatenate(([0], np.cumsum(shares))), 2)[1:-1]
    return np.repeat(values, 2), np.clip(levels if same else 1 - levels, 0, 1)


def cross_entropy(log10_lr: FloatArray, same: BoolArray, weights: FloatArray) -> FloatArray:
    """Return the empirical cross-entropy, in bits, at each of PRIOR_LOG10_ODDS.

    The arrays are (n,). At prior odds O it is
    [O × mean over SS of log2(1 + 1 / (O LR)) + mean over DS of log2(1 + O LR)] / (1 + O).
    """
    used = weights > 0
    same_lr, same_share = pooled(log10_lr[same & used], weights[same & used])
    other_lr, other_share = pooled(log10_lr[~same & used], weights[~same & used])
    return np.array(
        [
            (
                10**odds * (same_share @ cost_in_bits(-same_lr - odds))
                + other_share @ cost_in_bits(other_lr + odds)
            )
            / (1 + 10**odds)
            for odds in PRIOR_LOG10_ODDS
        ]
    )
