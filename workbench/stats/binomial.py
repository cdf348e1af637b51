"""Weighted sums of binomial distributions, the inner loop of the line-up LR."""

from functools import lru_cache

import numpy as np
import scipy

from workbench.stats.arrays import FloatArray

# Odds are raised to powers below this, which cannot overflow a double.
_BLOCK = 16
# Below this an exponential counts as 0. Underflows take some processors ten times as long.
_NEGLIGIBLE = -700
# Stands for the logarithm of 0, as two infinities would not cancel.
_LOG_OF_NOTHING = -1e9


@lru_cache(maxsize=64)
def log_factorials(largest: int) -> FloatArray:
    """Return ln k! for k from 0 to `largest`: (largest + 1,)."""
    return scipy.special.gammaln(np.arange(largest + 1) + 1)


def binomial_mixture(chances: FloatArray, weights: FloatArray, trials: int) -> FloatArray:
    """Return the sum over i of weights[i] × Binomial(k; trials, chances[i]) for each k.

    `chances` and `weights` are (..., n), and the result is (..., trials + 1).

    A term depends on k through odds**k. With k = block + step that splits into two small tables,
    and the sum over i becomes one matrix product. Each block has its own scale, so tails keep
    their digits.
    """
    inside = (chances > 0) & (chances < 1) & (weights > 0)
    usable_chances = np.where(inside, chances, 0.5)
    log_failure = np.log1p(-usable_chances)
    log_odds = np.log(usable_chances) - log_failure
    log_weights = np.log(weights, out=np.full(weights.shape, _LOG_OF_NOTHING), where=inside)
    log_at_zero = log_weights + trials * log_failure

    starts = np.arange(0, trials + 1, _BLOCK)
    blocks = np.column_stack((starts, np.ones(len(starts)))) @ np.stack((log_odds, log_at_zero), -2)
    largest = blocks.max(axis=-1, keepdims=True, initial=_LOG_OF_NOTHING)
    blocks -= largest
    is_negligible = blocks < _NEGLIGIBLE
    np.exp(blocks, out=blocks, where=~is_negligible)
    blocks[is_negligible] = 0
    sums = blocks @ np.exp(log_odds[..., None] * np.arange(_BLOCK))
    with np.errstate(divide="ignore"):
        log_sums = (np.log(sums) + largest).reshape(*chances.shape[:-1], -1)[..., : trials + 1]

    factorial = log_factorials(trials)
    mixture = np.exp(log_sums + factorial[-1] - factorial - factorial[::-1])
    mixture[..., 0] += weights.sum(axis=-1, where=chances <= 0)
    mixture[..., -1] += weights.sum(axis=-1, where=chances >= 1)
    return mixture


def uniform_binomial_mixture(
    lows: FloatArray, highs: FloatArray, weights: FloatArray, trials: int
) -> FloatArray:
    """Return the same sum when each chance is uniform between a low and a high value.

    The mean term is [I_high - I_low] / ((trials + 1)(high - low)), and the incomplete beta
    function I_x(k + 1, trials - k + 1) is the chance of over k successes in trials + 1.
    """
    scaled = weights / ((trials + 1) * np.where(weights > 0, highs - lows, 1))
    high, low = (binomial_mixture(ends, scaled, trials + 1) for ends in (highs, lows))
    # Each k is summed from its nearer tail, where the two mixtures cancel least.
    from_below = np.cumsum(low - high, axis=-1)[..., :-1]
    from_above = np.cumsum((high - low)[..., ::-1], axis=-1)[..., -2::-1]
    mass = np.cumsum(high + low, axis=-1)
    return np.maximum(np.where(mass[..., :-1] < mass[..., -1:] / 2, from_below, from_above), 0)
