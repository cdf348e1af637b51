"""Approximate 95% intervals for the metrics of fixed LRs, by leaving out one speaker at a time.

The constants are empirical. `tests/benchmarks/coverage.py` measures how often the intervals cover.
"""

import numpy as np
import scipy

from workbench.core.cores import pieces
from workbench.core.errors import Undefined
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray
from workbench.stats.bootstrap import Interval, require_enough_speakers
from workbench.stats.metrics import Metrics, costs
from workbench.stats.roc import eer_threshold
from workbench.stats.speakers import Trials, unit_weights

_CLLR_ALLOWANCE = 0.35
_DIFFERENCE_WIDENING = 1.25


class Jackknife:
    """Standard errors of class means over n comparisons, whose speakers `trials` gives."""

    def __init__(self, trials: Trials) -> None:
        require_enough_speakers(trials)
        self._trials, self.speakers = trials, len(trials.speakers)
        self.t = float(scipy.special.stdtrit(self.speakers - 1, 0.975))
        self._same = trials.take(trials.same)
        self._sizes = self._totals(unit_weights(len(trials.same)))
        if np.any(self._sizes < 0.25):
            raise Undefined("An interval needs comparisons of each kind from several speakers.")

    def _totals(self, amounts: FloatArray | BoolArray) -> FloatArray:
        """Return each class's sum without each speaker's comparisons: (2, speakers)."""
        trials, count = self._trials, self._trials.speaker_numbers
        of_same = amounts[trials.same] * self._same.weight
        same_by_speaker = np.bincount(self._same.known_speaker, of_same, count)
        different_by_speaker = np.zeros(count)
        for rows in pieces(len(amounts), max(CACHE_SIZED, count)):
            of_different = np.where(trials.same[rows], 0, amounts[rows] * trials.weight[rows])
            different_by_speaker += np.bincount(trials.known_speaker[rows], of_different, count)
            different_by_speaker += np.bincount(
                trials.questioned_speaker[rows], of_different, count
            )
        totals = np.array(
            [of_same.sum() - same_by_speaker, different_by_speaker.sum() / 2 - different_by_speaker]
        )
        return totals[:, trials.speakers]

    def left_out_means(self, amounts: FloatArray | BoolArray) -> FloatArray:
        """Return each class's mean of `amounts` (n,) without each speaker: (2, speakers)."""
        return self._totals(amounts) / self._sizes

    def error(self, left_out: FloatArray) -> float:
        """Return √[(n − 1) / n × Σ (θᵢ − mean θ)²] for the n values θᵢ."""
        return float(np.sqrt((self.speakers - 1) * left_out.var()))

    def cllr_interval(self, costs: FloatArray, cllr: float) -> Interval:
        """Return C × exp(± t (se + 0.35 / n) / C), from each comparison's cost (n,)."""
        error = self.error(self.left_out_means(costs).mean(axis=0))
        factor = np.exp(min(self.t * (error + _CLLR_ALLOWANCE / self.speakers) / cllr, 700))
        return float(cllr / factor), float(cllr * factor)

    def difference_interval(self, differences: FloatArray, difference: float) -> Interval:
        """Return D ± 1.25 t se, from each comparison's difference in cost (n,)."""
        error = self.error(self.left_out_means(differences).mean(axis=0))
        reach = _DIFFERENCE_WIDENING * self.t * error
        return difference - reach, difference + reach

    def rate_interval(self, rate: float, left_out: FloatArray) -> Interval:
        """Return Wilson's interval, with t for the normal quantile.

        Its sample size is min(p (1 − p) / se², 3 min(n_SS, 2 n)), or the second if p or se is 0.
        """
        error, size = (
            self.error(left_out),
            3 * min(float(self._same.weight.sum()), 2 * self.speakers),
        )
        if 0 < rate < 1 and error > 0:
            size = min(rate * (1 - rate) / error**2, size)
        pull = self.t**2 / size
        centre = (rate + pull / 2) / (1 + pull)
        reach = np.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return float(max(centre - reach, 0)), float(min(centre + reach, 1))


def metric_intervals(values: FloatArray, trials: Trials, metrics: Metrics) -> dict[str, Interval]:
    """Return the intervals of the EER and of Cllr, for scores or log10 LRs (n,).

    No other metric has one that covers about 95%. The EER's statistic is the mean of both error
    rates at the fixed EER threshold.
    """
    jackknife, same = Jackknife(trials), trials.same
    wrong = (values > eer_threshold(values[same], values[~same])) != same
    intervals = {
        "eer": jackknife.rate_interval(metrics.eer, jackknife.left_out_means(wrong).mean(axis=0))
    }
    if metrics.cllr is not None and 0 < metrics.cllr < np.inf:
        intervals["cllr"] = jackknife.cllr_interval(costs(values, same), metrics.cllr)
    return intervals
