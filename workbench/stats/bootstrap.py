"""Approximate 95% intervals from a seeded bootstrap over speakers."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.metrics import Metrics, cost_in_bits
from workbench.stats.speakers import SortedClasses, Trials

DRAWS = 1000
SEED = 0
FEWEST_SPEAKERS = 20
METRICS_WITH_INTERVALS = ("cllr", "cllr_min", "eer", "misleading_same", "misleading_different")

Interval = tuple[float, float]


def intervals(
    statistic: Callable[[IntArray], Sequence[float]], trials: Trials, progress: Progress = silent
) -> list[Interval | None]:
    """Return an interval for each value that `statistic` computes from the speakers' counts.

    A draw takes n of the n speakers with replacement, and gives `statistic` how often each was
    drawn: (speaker_numbers,). The ends are the 2.5th and 97.5th percentile over the draws. An
    interval whose ends coincide is None: it would claim a certainty that the data lack.
    """
    speakers = trials.speakers
    if len(speakers) < FEWEST_SPEAKERS:
        raise Undefined(
            f"An interval needs {FEWEST_SPEAKERS} speakers, and there are {len(speakers)}."
        )
    # Unlike Generator, RandomState promises the same stream in every NumPy release.
    random = np.random.RandomState(SEED)
    values = []
    for draw in range(DRAWS):
        progress(draw / DRAWS, "")
        drawn = speakers[random.randint(len(speakers), size=len(speakers), dtype=np.int64)]
        with suppress(Undefined):  # a draw can miss a whole class
            values.append(statistic(np.bincount(drawn, minlength=trials.speaker_numbers)))
    if len(values) < DRAWS / 2:
        raise Undefined("Too few bootstrap draws hold both kinds of comparison.")
    lows, highs = np.percentile(values, [2.5, 97.5], axis=0, method="inverted_cdf")
    return [
        None if np.isclose(low, high, rtol=1e-9, atol=0) else (float(low), float(high))
        for low, high in zip(lows, highs, strict=True)
    ]


class WeightedMetrics:
    """The metrics of fixed log10 LRs (n,) when speakers count unequally."""

    def __init__(self, log10_lr: FloatArray, trials: Trials) -> None:
        self._trials = trials
        self._lowest = float(log10_lr.min(initial=np.inf))
        self._classes = SortedClasses(log10_lr, trials)
        self._same_cost = cost_in_bits(-self._classes.same_scores)
        self._different_cost = cost_in_bits(self._classes.different_scores)
        self._same_below_one = np.searchsorted(self._classes.same_scores, 0)
        self._different_up_to_one = np.searchsorted(self._classes.different_scores, 0, "right")

    def measure(self, counts: IntArray) -> Metrics:
        """Return `metrics.measure` with every mean weighted by `counts` (speaker_numbers,)."""
        same, different = weights = self._classes.weights(counts)
        roc = self._classes.roc(weights)
        same_total, different_total = float(roc.same.sum()), float(roc.different.sum())
        cllr = (
            _total(self._same_cost, same) / same_total
            + _total(self._different_cost, different) / different_total
        ) / 2
        cllr_min = roc.cllr_min()
        return Metrics(
            round(same_total),
            round(different_total),
            roc.eer(),
            roc.interpolated_eer(),
            cllr_min,
            cllr,
            cllr - cllr_min,
            float(same[: self._same_below_one].sum()) / same_total,
            float(different[self._different_up_to_one :].sum()) / different_total,
            self._lowest,
        )

    def intervals(self, progress: Progress = silent) -> dict[str, Interval]:
        """Return the bootstrap interval of each metric that has one."""

        def statistic(counts: IntArray) -> list[float]:
            metrics = self.measure(counts)
            return [getattr(metrics, name) for name in METRICS_WITH_INTERVALS]

        found = zip(
            METRICS_WITH_INTERVALS, intervals(statistic, self._trials, progress), strict=True
        )
        return {name: interval for name, interval in found if interval}


def _total(costs: FloatArray, weights: FloatArray) -> float:
    """Sum sorted costs by weight. An infinite cost counts only if its comparison was drawn."""
    if np.isinf(costs[0]) or np.isinf(costs[-1]):
        costs = np.where(weights > 0, costs, 0)
    return float(np.einsum("i,i", costs, weights))
