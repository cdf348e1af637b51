"""Two simulated systems whose scores are correlated, for teaching."""

from dataclasses import dataclass

import numpy as np

from workbench.stats.arrays import BoolArray, FloatArray
from workbench.stats.calibration import fit
from workbench.stats.gaussian import d_prime, typical_scores
from workbench.stats.metrics import LN_10, cllr

# Stands for the number of speakers. The lesson is about fusion, not about small samples.
_HARDLY_SHRUNK = 10_000


@dataclass(frozen=True)
class TwoSystems:
    """`correlation` holds within each class. `offset` is added to the second system's log10 LRs."""

    eer_x: float
    eer_y: float
    correlation: float
    offset: float
    same: int
    different: int


@dataclass(frozen=True, eq=False)
class Simulated:
    log10_lr: FloatArray
    same: BoolArray
    cllr_x: float
    cllr_y: float
    cllr_fused: float


def simulate(systems: TwoSystems) -> Simulated:
    """Draw two Gaussian systems. A score s ~ N(±d′ / 2, 1) has the ln LR d′ s.

    The result's `log10_lr` is (2, n), and its `same` is (n,).
    """
    # The same even sample every time, so that moving a slider moves the points and nothing else.
    random = np.random.RandomState(0)
    first, second = np.hstack([_uncorrelated(n, random) for n in (systems.same, systems.different)])
    noise = first, systems.correlation * first + np.sqrt(1 - systems.correlation**2) * second
    same = np.arange(len(first)) < systems.same
    # Past an EER of 50% a system still believes its scores, and so is confidently wrong.
    log10_lr = np.array(
        [
            abs(d_prime(eer)) * (of_system + d_prime(eer) * (same - 0.5)) / LN_10
            for eer, of_system in zip((systems.eer_x, systems.eer_y), noise, strict=True)
        ]
    )
    log10_lr[1] += systems.offset

    def cost(values: FloatArray) -> float:
        return cllr(values[same], values[~same])

    fused = fit(log10_lr, same, _HARDLY_SHRUNK).log10_lr(log10_lr)
    return Simulated(log10_lr, same, cost(log10_lr[0]), cost(log10_lr[1]), cost(fused))


def _uncorrelated(count: int, random: np.random.RandomState) -> FloatArray:
    first, second = (random.permutation(typical_scores(count)) for _ in range(2))
    second -= first * (first @ second) / (first @ first)
    return np.array([first, second * first.std() / second.std()])
