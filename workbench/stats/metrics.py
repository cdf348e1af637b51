"""Cllr and the other figures that sum up a system."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from workbench.core.cores import pieces
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray
from workbench.stats.roc import Roc, require_both_classes
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Trials

LN_10 = float(np.log(10))
_FACTORS = 512  # each is at most 2, so their product cannot overflow


@dataclass(frozen=True)
class Metrics:
    """The last six are None unless the values are LRs."""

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
    max_log10_lr: float | None = None


def cost_in_bits(log10_lr: FloatArray) -> FloatArray:
    """Return log2(1 + LR) for log10 LRs of any shape: their cost for different speakers."""
    ln_lr = log10_lr * LN_10
    return (np.maximum(ln_lr, 0) + np.log1p(np.exp(-np.abs(ln_lr)))) / np.log(2)


def costs(log10_lr: FloatArray, same: BoolArray) -> FloatArray:
    """Return each comparison's part in Cllr: log2(1 + 1 / LR) if `same`, else log2(1 + LR).

    The log10 LRs are (n,) or (systems, n), and `same` is (n,).
    """
    bits = np.empty(log10_lr.shape)
    for rows in pieces(len(same), CACHE_SIZED):
        some = log10_lr[..., rows]
        bits[..., rows] = cost_in_bits(np.where(same[rows], -some, some))
    return bits


def cllr(same_log10_lr: FloatArray, different_log10_lr: FloatArray) -> float:
    """Return ½ [mean over SS of log2(1 + 1 / LR) + mean over DS of log2(1 + LR)].

    The log10 LRs are (n_SS,) and (n_DS,). This is the cost of Brümmer and du Preez (2006).
    """
    return (_mean_cost(same_log10_lr, -1) + _mean_cost(different_log10_lr, 1)) / 2


def _mean_cost(log10_lr: FloatArray, sign: int) -> float:
    """Average `cost_in_bits`, taking one logarithm for each product of many factors."""
    total = 0.0
    for start in range(0, len(log10_lr), CACHE_SIZED):
        ln_lr = log10_lr[start : start + CACHE_SIZED] * (sign * LN_10)
        factors = 1 + np.exp(-np.abs(ln_lr))
        products = np.multiply.reduceat(factors, np.arange(0, len(factors), _FACTORS))
        total += np.maximum(ln_lr, 0).sum() + np.log(products).sum()
    return float(total / np.log(2) / len(log10_lr))


def measure(same: FloatArray, different: FloatArray, *, are_lrs: bool) -> Metrics:
    """Sum up scores, or log10 LRs: (n_SS,) and (n_DS,)."""
    require_both_classes(len(same), len(different))
    with ThreadPoolExecutor(1) as pool:
        of_lrs = pool.submit(_of_lrs, same, different) if are_lrs else None
        roc = Roc.from_scores(same, different)
        cllr_min = roc.cllr_min()
        of_ranking = Metrics(len(same), len(different), roc.eer(), roc.interpolated_eer(), cllr_min)
    if of_lrs is None:
        return of_ranking
    cost, misleading_same, misleading_different, lowest, highest = of_lrs.result()
    return replace(
        of_ranking,
        cllr=cost,
        cllr_cal=cost - cllr_min,
        misleading_same=misleading_same,
        misleading_different=misleading_different,
        min_log10_lr=lowest,
        max_log10_lr=highest,
    )


def _of_lrs(same: FloatArray, different: FloatArray) -> tuple[float, ...]:
    return (
        cllr(same, different),
        int(np.count_nonzero(same < 0)) / len(same),
        int(np.count_nonzero(different > 0)) / len(different),
        float(min(same.min(), different.min())),
        float(max(same.max(), different.max())),
    )


def weighted_roc(values: FloatArray, same: BoolArray, weight: FloatArray) -> Roc:
    """Return the ROC of values (n,) that count by `weight` (n,)."""
    if np.all(weight == 1):
        return Roc.from_scores(values[same], values[~same])
    return SortedClasses(values, Trials.of_one_speaker(same, weight)).roc


def weighted_measure(log10_lr: FloatArray, same: BoolArray, weight: FloatArray) -> Metrics:
    """Return `measure` for log10 LRs (n,), with every mean weighted by `weight` (n,)."""
    if np.all(weight == 1):
        return measure(log10_lr[same], log10_lr[~same], are_lrs=True)
    roc = weighted_roc(log10_lr, same, weight)
    cost, cllr_min = (
        float(np.mean(class_means(costs(log10_lr, same), same, weight))),
        roc.cllr_min(),
    )
    misleading = class_means(np.where(same, log10_lr < 0, log10_lr > 0), same, weight)
    return Metrics(
        same_speaker=round(roc.same.sum()),
        different_speaker=round(roc.different.sum()),
        eer=roc.eer(),
        eer_interpolated=roc.interpolated_eer(),
        cllr_min=cllr_min,
        cllr=cost,
        cllr_cal=cost - cllr_min,
        misleading_same=misleading[0],
        misleading_different=misleading[1],
        min_log10_lr=float(log10_lr.min()),
        max_log10_lr=float(log10_lr.max()),
    )


def class_means(amounts: FloatArray, same: BoolArray, weight: FloatArray) -> list[float]:
    """Return the weighted mean of `amounts` (n,) for the same speaker, and for different ones."""
    return [
        float(np.average(amounts[members], weights=weight[members])) for members in (same, ~same)
    ]
