"""The empirical ROC, and the measures of discrimination that follow from it."""

from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from workbench.core.errors import Undefined
from workbench.stats.arrays import FloatArray, IntArray, run_starts

_PIECE = 1 << 13


@dataclass(frozen=True, eq=False)
class Roc:
    """The weight of each class in runs of rising score. Only tied scores mix classes in a run.

    The arrays are (runs,). `shares`, `error_rates` and the line-up's formulas also take
    (choices, runs), for many choices of speakers at once.
    """

    same: FloatArray
    different: FloatArray

    @classmethod
    def from_scores(cls, same: ArrayLike, different: ArrayLike) -> "Roc":
        """Take the scores of each class: (n_SS,) and (n_DS,)."""
        with ThreadPoolExecutor(1) as pool:
            sorting = pool.submit(np.sort, same)
            different = np.sort(different)
        same_edges, different_edges = run_edges(sorting.result(), different)
        return cls.from_runs(np.diff(same_edges), np.diff(different_edges))

    @classmethod
    def from_runs(cls, same: FloatArray | IntArray, different: FloatArray | IntArray) -> "Roc":
        """Take each class's weight in each run, both (runs,), and drop the empty runs."""
        require_both_classes(same.sum(), different.sum())
        used = same + different > 0
        return cls(same[used].astype(float), different[used].astype(float))

    @cached_property
    def hull(self) -> "Roc":
        """Pool adjacent violators (PAV), which gives the ROC's convex hull.

        SciPy's `isotonic_regression` gives the same, but importing it takes about 0.2 s, which the
        benchmark of `workbench metrics` cannot spare.
        """
        same, different = self.same, self.different
        while not (rises := same[1:] * different[:-1] > same[:-1] * different[1:]).all():
            starts = np.flatnonzero(np.append(True, rises))
            same, different = np.add.reduceat(same, starts), np.add.reduceat(different, starts)
        return Roc(same, different)

    def shares(self) -> tuple[FloatArray, FloatArray]:
        """Return each run's share of its class: two of (runs,)."""
        same, different = self.totals()
        return self.same / same, self.different / different

    def totals(self) -> tuple[FloatArray, FloatArray]:
        """Return the weight of each class: two of (1,)."""
        return self.same.sum(axis=-1, keepdims=True), self.different.sum(axis=-1, keepdims=True)

    def error_rates(self) -> tuple[FloatArray, FloatArray]:
        """Return the miss and false-alarm rates below the first run and above each: (runs + 1,)."""
        missed = np.cumsum(np.insert(self.same, 0, 0, axis=-1), axis=-1)
        rejected = np.cumsum(np.insert(self.different, 0, 0, axis=-1), axis=-1)
        return missed / missed[..., -1:], (rejected[..., -1:] - rejected) / rejected[..., -1:]

    def interpolated_eer(self) -> float:
        """Return where miss = false alarm, with straight lines between the ROC's corners."""
        miss, false_alarm = self.error_rates()
        return float(np.interp(0, miss - false_alarm, miss))

    def eer(self) -> float:
        """Return where miss = false alarm on the convex hull."""
        return self.hull.interpolated_eer()

    def cllr_min(self) -> float:
        """Return ½ Σ [s log2(1 + d / s) + d log2(1 + s / d)] over the hull's shares s and d.

        That is the Cllr of the best LRs that keep the scores' order (Brümmer and du Preez 2006).
        """
        same, different = self.hull.shares()
        mixed = (same > 0) & (different > 0)
        same, different = same[mixed], different[mixed]
        return (
            float(same @ np.log2(1 + different / same) + different @ np.log2(1 + same / different))
            / 2
        )

    def auc(self) -> float:
        """Return P(SS score > DS score) + ½ P(they tie)."""
        same, different = self.shares()
        return float(same @ (np.cumsum(different) - different / 2))


def require_both_classes(same: float, different: float) -> None:
    """Raise Undefined unless both counts are positive."""
    if not same and not different:
        raise Undefined("There are no labelled comparisons.")
    if not same or not different:
        raise Undefined(f"There are no {'different' if same else 'same'}-speaker comparisons.")


def run_edges(same: FloatArray, different: FloatArray) -> tuple[IntArray, IntArray]:
    """Cut two sorted arrays into runs, and return the cuts in each: two of (runs + 1,).

    Sorting each class alone and merging by position is far faster than one joint argsort.
    """
    require_both_classes(len(same), len(different))
    pieces = [_runs_in(same[at : at + _PIECE], different, at) for at in range(0, len(same), _PIECE)]
    starts, below, up_to = map(np.concatenate, zip(*pieces, strict=True))
    # A run that spans two pieces was found twice.
    distinct = run_starts(below) | run_starts(up_to)
    starts = starts[distinct]
    same_edges = np.repeat(np.append(starts, len(same)), 2)
    different_edges = np.empty_like(same_edges)
    different_edges[0], different_edges[-1] = 0, len(different)
    different_edges[1:-1:2] = below[distinct]
    different_edges[2:-1:2] = up_to[distinct]
    return same_edges, different_edges


def _runs_in(same: FloatArray, different: FloatArray, offset: int) -> tuple[IntArray, ...]:
    """Return where each run starts, and the different-speaker scores below it and up to it."""
    # Searching only the stretch that this piece spans keeps the search in the processor's cache.
    first = np.searchsorted(different, same[0])
    near = different[first : np.searchsorted(different, same[-1], side="right") + 1]
    below = np.searchsorted(near, same)
    tied = near.take(below, mode="clip") == same if len(near) else np.zeros(len(same), bool)
    starts = np.flatnonzero(run_starts(below) | run_starts(tied))
    below, up_to, tied = below[starts], below[starts], tied[starts]
    up_to[tied] = np.searchsorted(near, same[starts[tied]], side="right")
    return offset + starts, first + below, first + up_to


def eer_threshold(same: FloatArray, different: FloatArray) -> float:
    """Return the midpoint between adjacent distinct scores with the least |miss - false alarm|.

    The scores are (n_SS,) and (n_DS,). Ties go to the least miss + false alarm, then to the lowest.
    """
    require_both_classes(len(same), len(different))
    same, different = np.sort(same), np.sort(different)

    def gap_and_total(score: float) -> tuple[int, int]:
        # Whole numbers over a common denominator keep ties exact.
        miss = int(np.searchsorted(same, score, side="right")) * len(different)
        rejected = int(np.searchsorted(different, score, side="right"))
        false_alarm = (len(different) - rejected) * len(same)
        return miss - false_alarm, miss + false_alarm

    def near_the_crossing(rising: FloatArray) -> list[float]:
        """The last two distinct scores at which misses are the fewer, and the next two."""
        at = bisect_left(rising, 0, key=lambda score: gap_and_total(score)[0])
        before = np.searchsorted(rising, rising[max(at - 1, 0)]) - 1
        after = np.searchsorted(rising, rising[min(at, len(rising) - 1)], side="right")
        return rising.take([before, at - 1, at, after], mode="clip").tolist()

    scores = sorted({*near_the_crossing(same), *near_the_crossing(different)})
    if len(scores) == 1:
        return scores[0] if np.isfinite(scores[0]) else 0.0
    cuts = [gap_and_total(score) for score in scores[:-1]]
    best = min(range(len(cuts)), key=lambda at: (abs(cuts[at][0]), cuts[at][1]))
    low, high = float(scores[best]), float(scores[best + 1])
    if np.isinf(low):
        return 0.0 if np.isinf(high) else high - 1
    return low + 1 if np.isinf(high) else (low + high) / 2
