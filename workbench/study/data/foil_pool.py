"""The foils of a validation set: one known recording a speaker, for each kind of recording."""

from dataclasses import dataclass

import numpy as np

from workbench.core.memory import remembered
from workbench.scores.comparisons import Comparisons
from workbench.scores.lookup import rescored
from workbench.stats.arrays import BoolArray, IntArray
from workbench.stats.foils import FoilScores
from workbench.study.data.scope import Scope
from workbench.study.data.sets import scores_of, sets_of


@dataclass(frozen=True, eq=False)
class FoilPool:
    """The arrays follow the catalogue. Within a `stratum`, the matched columns agree."""

    is_foil: BoolArray
    stratum: IntArray

    def lineup_numbers(self, comparisons: Comparisons) -> IntArray:
        """Give one number to the comparisons of one questioned recording with one stratum."""
        strata = int(self.stratum.max(initial=0)) + 1
        return comparisons.questioned.astype(np.int64) * strata + self.stratum[comparisons.known]


@remembered
def foil_pool(scope: Scope, system: str) -> FoilPool:
    catalogue, training = scope.catalogue, sets_of(scope, system).training
    training.require_names("there are no foils")
    stratum = np.zeros(len(catalogue.names), dtype=np.int64)
    for column in scope.matched:
        cells = catalogue.columns[column]
        stratum = np.unique(stratum * (len(cells.values) + 1) + cells.codes, return_inverse=True)[1]
    is_known = np.bincount(training.known, minlength=len(stratum)) > 0
    known = np.flatnonzero(is_known & catalogue.can_be_foil)
    one_each = stratum[known] * len(catalogue.speaker.values) + catalogue.speaker.codes[known]
    is_foil = np.zeros(len(stratum), dtype=bool)
    is_foil[known[np.unique(one_each, return_index=True)[1]]] = True
    return FoilPool(is_foil, stratum)


def foil_scores(scope: Scope, system: str, pool: FoilPool) -> FoilScores:
    """Collect the system's scores against the foils, from its validation and calibration files."""
    anyone = np.ones(len(pool.is_foil), dtype=bool)
    against = [
        rescored(own, scores_of(scope, system))
        for own in scope.dataset.comparisons(system, anyone, pool.is_foil)
        if own.named
    ]
    first = np.unique(np.concatenate([own.pairs for own in against]), return_index=True)[1]
    return FoilScores.of(
        np.concatenate([pool.lineup_numbers(own) for own in against])[first],
        np.concatenate([own.trials.known_speaker for own in against])[first],
        np.concatenate([own.score for own in against])[first],
    )
