"""The numbers behind the Tippett, ECE, PAV and Bayes error plots."""

import numpy as np

from workbench.stats.arrays import BoolArray, FloatArray, run_starts, sorted_with
from workbench.stats.metrics import cost_in_bits, weighted_roc

PRIOR_LOG10_ODDS = np.linspace(-3, 3, 61)
_MOST_EXACT = 50_000


def pooled(values: FloatArray, weights: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the distinct values of (n,), rising, and the share of the weight at each."""
    values, weights = sorted_with(values, weights)
    starts = np.flatnonzero(run_starts(values))
    return values[starts], np.add.reduceat(weights, starts) / weights.sum()


def _thinned(log10_lr: FloatArray, weights: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return `pooled`, with the LRs within 0.001 as their mean. That moves a cost by under 1e-6."""
    values, shares = pooled(log10_lr, weights)
    if len(values) <= _MOST_EXACT:
        return values, shares
    starts = np.flatnonzero(run_starts(np.round(values, 3)))
    totals = np.add.reduceat(shares, starts)
    return np.add.reduceat(values * shares, starts) / totals, totals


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
    same_lr, same_share = _thinned(log10_lr[same & used], weights[same & used])
    other_lr, other_share = _thinned(log10_lr[~same & used], weights[~same & used])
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


def pav_steps(
    log10_lr: FloatArray, same: BoolArray, weights: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Return the given and the observed log10 LR at both ends of each PAV block: (2 × blocks,).

    The arrays are (n,). A block's observed LR is its share of SS over its share of DS.
    """
    hull, order = weighted_roc(log10_lr, same, weights).hull, np.argsort(log10_lr)
    up_to, block_ends = np.cumsum(weights[order]), np.cumsum(hull.same + hull.different)
    last = np.searchsorted(up_to, block_ends - 0.1)
    first = np.append(0, last[:-1] + 1)
    with np.errstate(divide="ignore"):
        observed = np.log10(np.divide(*hull.shares()))
    return log10_lr[order[np.ravel([first, last], order="F")]], np.repeat(observed, 2)


def bayes_errors(
    log10_lr: FloatArray, same: BoolArray, weights: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Return P(SS) miss + P(DS) false alarm at each of PRIOR_LOG10_ODDS, as given and after PAV.

    The arrays are (n,). SS is decided where the LR exceeds 1 / the prior odds (Brümmer 2010).
    """
    prior, rejected = 1 / (1 + 10**-PRIOR_LOG10_ODDS), []
    for members in (same, ~same):
        values, shares = pooled(log10_lr[members], weights[members])
        rejected.append(
            np.append(0, np.cumsum(shares))[
                np.searchsorted(values, -PRIOR_LOG10_ODDS, side="right")
            ]
        )
    miss, false_alarm = weighted_roc(log10_lr, same, weights).hull.error_rates()
    best = np.min(np.outer(prior, miss) + np.outer(1 - prior, false_alarm), axis=1)
    return prior * rejected[0] + (1 - prior) * (1 - rejected[1]), best
