"""Each speaker's part in a system's errors."""

from dataclasses import dataclass

import numpy as np

from workbench.core.cores import pieces
from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress, silent
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import CACHE_SIZED, FloatArray, IntArray
from workbench.stats.congruence import Point, quadrant_numbers
from workbench.stats.metrics import costs
from workbench.stats.roc import eer_threshold
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.registry import validated
from workbench.study.model.choices import AS_GIVEN, Output

# By whether the mean same-speaker and different-speaker scores are in the top or bottom quarter.
ANIMALS = {(1, -1): "dove", (1, 1): "chameleon", (-1, -1): "phantom", (-1, 1): "worm"}


@dataclass(frozen=True, eq=False)
class Profiles:
    """Arrays follow `names`. Errors are counted at `threshold`. Means skip infinite scores."""

    system: str
    numbers: IntArray
    names: list[str]
    threshold: float
    same: IntArray
    different: IntArray
    mean_same: FloatArray
    mean_different: FloatArray
    misses: IntArray
    false_alarms: IntArray
    cllr_share: FloatArray | Undefined

    @property
    def in_zoo(self) -> np.ndarray:
        return np.isfinite(self.mean_same) & np.isfinite(self.mean_different)

    def quartiles(self) -> FloatArray:
        """Return the lower and upper quartile of the same-speaker means, then of the others."""
        if not self.in_zoo.any():
            raise Undefined("No speaker has finite scores of both kinds.")
        means = np.array([self.mean_same, self.mean_different])[:, self.in_zoo]
        return np.percentile(means, [25, 75], axis=1).T

    def animals(self) -> list[str]:
        ends = [
            (means > upper).astype(int) - (means < lower)
            for means, (lower, upper) in zip(
                (self.mean_same, self.mean_different), self.quartiles(), strict=True
            )
        ]
        return [ANIMALS.get(corner, "") for corner in zip(*ends, strict=True)]


def _totals(comparisons: Comparisons, amount: np.ndarray) -> FloatArray:
    """Credit each comparison's amount to its one speaker, or to both."""
    trials, count = comparisons.trials, comparisons.trials.speaker_numbers
    totals = np.zeros(count)
    for rows in pieces(len(amount), max(CACHE_SIZED, count)):
        totals += np.bincount(trials.questioned_speaker[rows], amount[rows], count)
        totals += np.bincount(trials.known_speaker[rows], amount[rows] * ~trials.same[rows], count)
    return totals


@remembered
def speaker_profiles(scope: Scope, system: str, *, progress: Progress = silent) -> Profiles:
    tested = sets_of(scope, system).tested.once()
    tested.require_names("there are no speakers to describe")
    numbers, same, finite = tested.trials.speakers, tested.same, np.isfinite(tested.score)
    gives_lrs = scope.inputs.system(system).meaning.gives_lrs
    threshold = 0.0 if gives_lrs else eer_threshold(*tested.by_class())

    def count(marked: np.ndarray) -> IntArray:
        return _totals(tested, marked)[numbers].astype(int)

    def mean(marked: np.ndarray) -> FloatArray:
        with np.errstate(invalid="ignore"):
            return _totals(tested, np.where(marked & finite, tested.score, 0))[numbers] / count(
                marked & finite
            )

    share = attempt(
        _cllr_shares, scope, Output(AS_GIVEN if gives_lrs else LINEAR.key, (system,)), progress
    )
    return Profiles(
        system=system,
        numbers=numbers,
        names=[tested.catalogue.speaker.values[number] for number in numbers],
        threshold=threshold,
        same=count(same),
        different=count(~same),
        mean_same=mean(same),
        mean_different=mean(~same),
        misses=count(same & (tested.score <= threshold)),
        false_alarms=count(~same & (tested.score > threshold)),
        cllr_share=share if isinstance(share, Undefined) else share[numbers],
    )


def _cllr_shares(scope: Scope, output: Output, progress: Progress) -> FloatArray:
    """Two different speakers share the cost of their comparison equally."""
    lrs = validated(scope, output, progress).values.once()
    cost = costs(lrs.score, lrs.same)
    if not 0 < cost.sum() < np.inf:
        raise Undefined("Cllr is zero or infinite, so it has no shares.")
    cost[lrs.same] *= 2 * (~lrs.same).sum() / lrs.same.sum()
    totals = _totals(lrs, cost)
    return totals / totals.sum()


def incongruent_counts(profiles: Profiles, points: Comparisons, dividers: Point) -> IntArray:
    quadrant = quadrant_numbers(points.values[0], points.values[1], dividers)
    return _totals(points, (quadrant == 1) | (quadrant == 2))[profiles.numbers].astype(int)
