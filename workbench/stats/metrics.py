"""Cllr and the other figures that sum up a system."""

from dataclasses import dataclass

import numpy as np

from workbench.stats.arrays import FloatArray
from workbench.stats.roc import Roc

LN_10 = float(np.log(10))
_CACHE_SIZED = 1 << 15


@dataclass(frozen=True)
class Metrics:
    """The last five are None unless the values are LRs."""

    same_speaker: int
    different_speaker: int
    eer: float
    eer_interpolated: float
    cllr_min: float
    cllr: float | None = None
    cllr_cal: float | None = None
    misleading_same: float | None = None
    misleading_different: float | None = None
    min_log10_lr: float | None = None


def cost_in_bits(log10_lr: FloatArray) -> FloatArray:
    """Return log2(1 + LR) without overflow: the cost of that LR for different speakers."""
    ln_lr = log10_lr * LN_10
    return (np.maximum(ln_lr, 0) + np.log1p(np.exp(-np.abs(ln_lr)))) / np.log(2)


def cllr(same_log10_lr: FloatArray, different_log10_lr: FloatArray) -> float:
    """Return the log-likelihood-ratio cost (Brümmer and du Preez 2006)."""

    def mean_cost(log10_lr: FloatArray, sign: int) -> float:
        pieces = np.split(log10_lr, range(_CACHE_SIZED, len(log10_lr), _CACHE_SIZED))
        return float(sum(cost_in_bits(sign * piece).sum() for piece in pieces)) / len(log10_lr)

    return (mean_cost(same_log10_lr, -1) + mean_cost(different_log10_lr, 1)) / 2


def measure(same: FloatArray, different: FloatArray, *, are_lrs: bool) -> Metrics:
    """Sum up scores, or log10 LRs."""
    roc = Roc.from_scores(same, different)
    cllr_min = roc.cllr_min()
    of_scores = (len(same), len(different), roc.eer(), roc.interpolated_eer(), cllr_min)
    if not are_lrs:
        return Metrics(*of_scores)
    cost = cllr(same, different)
    return Metrics(
        *of_scores,
        cllr=cost,
        cllr_cal=cost - cllr_min,
        misleading_same=np.count_nonzero(same < 0) / len(same),
        misleading_different=np.count_nonzero(different > 0) / len(different),
        min_log10_lr=float(min(same.min(), different.min())),
    )
