"""The Gaussian model, for teaching: different speakers score N(0, 1), the same speaker N(d′, 1)."""

from functools import lru_cache

import numpy as np
import scipy

from workbench.stats.arrays import FloatArray
from workbench.stats.binomial import binomial_mixture
from workbench.stats.lineup import snapped_to_one

# The trapezoid rule on this grid is exact to many digits for line-ups of thousands.
_GRID = np.linspace(-8, 8, 1601)
_DENSITY = np.exp(-(_GRID**2) / 2) / np.exp(-(_GRID**2) / 2).sum()


def d_prime(eer: float) -> float:
    """Return d′ = −2 Φ⁻¹(EER), the distance between the classes (the line-up paper's eq. 9)."""
    return -2 * float(scipy.special.ndtri(eer))


def density(scores: FloatArray) -> FloatArray:
    """Return φ(s), the density of different speakers' scores, for scores (n,)."""
    return np.exp(-(scores**2) / 2) / np.sqrt(2 * np.pi)


def error_rates(eer: float, threshold: float) -> tuple[float, float]:
    """Return the rate of misses, Φ(t − d′), and that of false alarms, Φ(−t)."""
    miss, false_alarm = scipy.special.ndtr([threshold - d_prime(eer), -threshold]).tolist()
    return miss, false_alarm


@lru_cache(maxsize=32)
def rank_probabilities(advantage: float, size: int) -> FloatArray:
    """Return the chance of each rank (size,) for one who scores N(advantage, 1).

    P(r) = ∫ φ(s − advantage) Binomial(r − 1; size − 1, Φ(−s)) ds, which is the paper's eq. 7.
    """
    return binomial_mixture(scipy.special.ndtr(-(_GRID + advantage)), _DENSITY, size - 1)


def gaussian_lr_by_rank(eer: float, size: int) -> FloatArray:
    """Return LR(r) = size × P(r) for the same speaker: (size,)."""
    return snapped_to_one(size * rank_probabilities(d_prime(eer), size))


def typical_scores(count: int) -> FloatArray:
    """Return Φ⁻¹ at (i + ½) / count, highest first: (count,)."""
    return -scipy.special.ndtri((np.arange(count) + 0.5) / count)
