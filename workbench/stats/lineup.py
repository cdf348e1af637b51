"""From a suspect's rank to an LR (van Leeuwen and Brümmer 2011, "A speaker line-up for the LR")."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.binomial import binomial_mixture, uniform_binomial_mixture
from workbench.stats.metrics import cost_in_bits
from workbench.stats.roc import Roc

Variant = Literal["default", "published", "unbounded"]
_ROUNDING = 1e-9


def rank_probabilities(roc: Roc, size: int) -> FloatArray:
    """Return the probability of each rank for the same speaker (eq. 7, on the empirical ROC).

    A foil beats a same-speaker score with probability u, the share of different-speaker scores
    above it. Where scores tie, u is spread evenly from the share above to the share at or above.
    """
    weight = roc.shares()[0]
    false_alarm = roc.error_rates()[1]
    above, at_or_above = false_alarm[1:], false_alarm[:-1]
    tied = (weight > 0) & (roc.different > 0)
    untied = roc.different == 0
    probabilities = binomial_mixture(above[untied], weight[untied], size - 1)
    if tied.any():
        probabilities += uniform_binomial_mixture(
            above[tied], at_or_above[tied], weight[tied], size - 1
        )
    return probabilities


def unbounded_lrs(roc: Roc, size: int) -> FloatArray:
    """Return the LR for each rank (eq. 8). A different speaker takes each with chance 1 / size."""
    return settled(size * np.minimum(rank_probabilities(roc, size), 1))


def settled(lrs: FloatArray) -> FloatArray:
    """Let no rounding error make an LR of 1 point one way."""
    return np.where(np.abs(lrs - 1) < _ROUNDING, 1.0, lrs)


def monotone(lrs: FloatArray) -> FloatArray:
    """Pool adjacent ranks, so that a worse rank never has a higher LR."""
    return settled(scipy.optimize.isotonic_regression(lrs, increasing=False).x)


def floored(lrs: FloatArray) -> FloatArray:
    return np.maximum(lrs, 1 / lrs.max())


def sample_limits(roc: Roc) -> tuple[float, float]:
    """Return the least and the greatest LR that this many comparisons can show."""
    return 1 / (float(roc.same.sum()) + 1), float(roc.different.sum()) + 1


def bounded(unbounded: FloatArray, roc: Roc, variant: Variant) -> FloatArray:
    if variant == "default":
        return np.clip(floored(monotone(unbounded)), *sample_limits(roc))
    return floored(unbounded) if variant == "published" else unbounded


def lr_by_rank(roc: Roc, size: int, variant: Variant = "default") -> FloatArray:
    return bounded(unbounded_lrs(roc, size), roc, variant)


def rank_among(suspect: float, foils: FloatArray) -> tuple[int, int]:
    """Return the suspect's rank, and the number of foils that tie."""
    return 1 + int(np.sum(foils > suspect)), int(np.sum(foils == suspect))


def lr_at(lrs: FloatArray, rank: int, ties: int) -> float:
    """Return the mean LR of the ranks that the suspect shares with tied foils."""
    return float(lrs[rank - 1 : rank + ties].mean())


def lrs_at(lrs: FloatArray, ranks: IntArray, ties: IntArray) -> FloatArray:
    values = lrs[ranks - 1]
    for row in np.flatnonzero(ties):
        values[row] = lr_at(lrs, ranks[row], ties[row])
    return values


@dataclass(frozen=True)
class TwoOutcomes:
    """The line-up read only as first or not first (eq. 3)."""

    identification_error: float
    lr_first: float
    lr_not_first: float


def two_outcomes(roc: Roc, size: int) -> TwoOutcomes:
    error = min(float(rank_probabilities(roc, size)[1:].sum()), 1)
    return TwoOutcomes(error, size * (1 - error), size * error / (size - 1))


def expected_cllr(roc: Roc, size: int) -> float:
    """Return the default LRs' Cllr if ranks fall as the ROC predicts."""
    log10_lr = np.log10(lr_by_rank(roc, size))
    same_cost = rank_probabilities(roc, size) @ cost_in_bits(-log10_lr)
    return float(same_cost + cost_in_bits(log10_lr).mean()) / 2
