"""How many foils are needed? The line-up's strength against the size of the cohort."""

from dataclasses import dataclass

import numpy as np

from workbench.core.memory import remembered
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.lineup import expected_cllr, lr_by_rank, rank_probabilities
from workbench.stats.roc import Roc
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.lineup_validation import validation_lineups

_FOILS = np.unique(np.rint(np.geomspace(1, 1000, 46)).astype(int))


@dataclass(frozen=True, eq=False)
class CohortForecast:
    """Predictions from the ROC. `available` is the number of speakers on the known side."""

    system: str
    foils: IntArray
    lr_first: FloatArray
    cllr: FloatArray
    available: int | None


@dataclass(frozen=True, eq=False)
class RankShares:
    """The share of each class at each rank: as observed, and as the method assumes."""

    system: str
    same: FloatArray
    same_predicted: FloatArray
    different: FloatArray
    different_predicted: FloatArray


@remembered
def forecast(scope: Scope, system: str) -> CohortForecast:
    training = sets_of(scope, system).training
    roc = Roc.from_scores(*training.once().by_class())
    lr_first, cllr = np.transpose(
        [
            (lr_by_rank(roc, foils + 1)[0], expected_cllr(roc, foils + 1))
            for foils in _FOILS.tolist()
        ]
    )
    available = len(np.unique(training.trials.known_speaker)) if training.named else None
    return CohortForecast(system, _FOILS, lr_first, cllr, available)


def rank_shares(scope: Scope, system: str) -> RankShares:
    lineups = validation_lineups(scope, system)
    trials, placings = lineups.comparisons.trials, lineups.placings
    ranks = int(placings.size.max())
    shares = []
    for same in (True, False):
        class_placings, weight = (
            placings.take(trials.same == same),
            trials.weight[trials.same == same],
        )
        predicted = np.zeros(ranks)
        for size in np.unique(class_placings.size).tolist():
            each = rank_probabilities(lineups.model.roc, size) if same else 1 / size
            predicted[:size] += weight[class_placings.size == size].sum() * each
        shares += [class_placings.histogram(weight, ranks) / weight.sum(), predicted / weight.sum()]
    return RankShares(system, *shares)
