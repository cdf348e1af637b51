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
    """Return the probability of each rank (size,) for the same speaker (eq. 7).

    P(r) is the mean over same-speaker scores of Binomial(r − 1; size − 1, u), where u is the share
    of different-speaker scores above the score. Where scores tie, u is spread evenly from the share
    above to the share at or above.
    """
    weight = roc.shares()[0]
    false_alarm = roc.error_rates()[1]
    above, at_or_above = false_alarm[..., 1:], false_alarm[..., :-1]
    untied, tied = weight * (roc.different == 0), weight * (roc.different > 0)

    runs = _runs_that_have(untied)
    probabilities = binomial_mixture(above[..., runs], untied[..., runs], size - 1)
    if len(runs := _runs_that_have(tied)):
        probabilities += uniform_binomial_mixture(
            above[..., runs], at_or_above[..., runs], tied[..., runs], size - 1
        )
    return probabilities


def _runs_that_have(weight: FloatArray) -> IntArray:
    return np.flatnonzero(np.atleast_2d(weight).any(axis=0))


def unbounded_lrs(roc: Roc, size: int) -> FloatArray:
    """Return LR(r) = size × P(r): (size,). A different speaker takes every rank alike (eq. 8)."""
    return snapped_to_one(size * np.minimum(rank_probabilities(roc, size), 1))


def snapped_to_one(lrs: FloatArray) -> FloatArray:
    """Let no rounding error make an LR of 1 point one way."""
    return np.where(np.abs(lrs - 1) < _ROUNDING, 1.0, lrs)


def monotone(lrs: FloatArray) -> FloatArray:
    """Pool adjacent ranks of (size,) by isotonic regression, so that the LR never rises."""
    pooled = np.atleast_2d(lrs).copy()
    for row in np.flatnonzero((np.diff(pooled) > 0).any(axis=1)):
        pooled[row] = scipy.optimize.isotonic_regression(pooled[row], increasing=False).x
    return snapped_to_one(pooled.reshape(lrs.shape))


def floored(lrs: FloatArray) -> FloatArray:
    """Raise each of (size,) to at least 1 / the largest, as the paper's section 5 does."""
    return np.maximum(lrs, 1 / lrs.max(axis=-1, keepdims=True))


def sample_limits(roc: Roc) -> tuple[FloatArray, FloatArray]:
    """Return 1 / (n_SS + 1) and n_DS + 1: the extremes that so many comparisons can show."""
    same, different = roc.totals()
    return 1 / (same + 1), different + 1


def bounded(unbounded: FloatArray, roc: Roc, variant: Variant) -> FloatArray:
    """Apply a variant's limits to the LRs by rank (size,)."""
    if variant == "default":
        return np.clip(floored(monotone(unbounded)), *sample_limits(roc))
    if variant == "published":
        return floored(unbounded)
    return unbounded


def lr_by_rank(roc: Roc, size: int, variant: Variant = "default") -> FloatArray:
    """Return a variant's LR for each rank: (size,)."""
    return bounded(unbounded_lrs(roc, size), roc, variant)


def rank_among(suspect: float, foils: FloatArray) -> tuple[int, int]:
    """Return 1 + the number of `foils` (n,) above the suspect, and the number that tie."""
    return 1 + int(np.sum(foils > suspect)), int(np.sum(foils == suspect))


def lr_at(lrs: FloatArray, rank: int, ties: int) -> float:
    """Return the mean LR of the ranks that the suspect shares with tied foils."""
    shared = lrs[rank - 1 : rank + ties]
    return float(shared.sum() / len(shared))


def lrs_at(lrs: FloatArray, ranks: IntArray, ties: IntArray) -> FloatArray:
    """Return `lr_at` for each of `ranks` and `ties`, both (n,)."""
    values = lrs[ranks - 1]
    if not len(tied := np.flatnonzero(ties)):
        return values
    spans, span = np.unique(
        ranks[tied].astype(np.int64) * len(lrs) + ties[tied], return_inverse=True
    )
    values[tied] = np.array([lr_at(lrs, *divmod(one, len(lrs))) for one in spans.tolist()])[span]
    return values


@dataclass(frozen=True)
class TwoOutcomes:
    """The line-up read only as first or not first (eq. 3)."""

    identification_error: float
    lr_first: float
    lr_not_first: float


def two_outcomes(roc: Roc, size: int) -> TwoOutcomes:
    """With e = 1 − P(1), the LR is size (1 − e) for first place and size e / (size − 1) if not."""
    error = min(float(rank_probabilities(roc, size)[1:].sum()), 1)
    return TwoOutcomes(error, size * (1 - error), size * error / (size - 1))


def expected_cllr(roc: Roc, size: int) -> float:
    """Return the default LRs' Cllr: ½ Σ [P(r) log2(1 + 1 / LR(r)) + log2(1 + LR(r)) / size]."""
    log10_lr = np.log10(lr_by_rank(roc, size))
    same_cost = rank_probabilities(roc, size) @ cost_in_bits(-log10_lr)
    return float(same_cost + cost_in_bits(log10_lr).mean()) / 2
