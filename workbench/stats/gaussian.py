"""The Gaussian model, for teaching: different speakers score N(0, 1), the same speaker N(d′, 1)."""

from functools import lru_cache

import numpy as np
import scipy

from workbench.stats.arrays import FloatArray
from workbench.stats.binomial import binomial_mixture
from workbench.stats.lineup import settled

# The trapezoid rule on this grid is exact to many digits for line-ups of thousands.
_GRID = np.linspace(-8, 8, 1601)
_DENSITY = np.exp(-(_GRID**2) / 2) / np.exp(-(_GRID**2) / 2).sum()


def d_prime(eer: float) -> float:
    return -2 * float(scipy.special.ndtri(eer))


@lru_cache(maxsize=32)
def rank_probabilities(advantage: float, size: int) -> FloatArray:
    """Return the chance of each rank for one who scores `advantage` deviations above the foils."""
    return binomial_mixture(scipy.special.ndtr(-(_GRID + advantage)), _DENSITY, size - 1)


def gaussian_lr_by_rank(eer: float, size: int) -> FloatArray:
    return settled(size * rank_probabilities(d_prime(eer), size))


def typical_scores(count: int) -> FloatArray:
    """Return evenly spaced quantiles of N(0, 1), highest first."""
    return -scipy.special.ndtri((np.arange(count) + 0.5) / count)
