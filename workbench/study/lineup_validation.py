"""Giving every validation comparison a line-up of its own."""

from dataclasses import dataclass

import numpy as np

from workbench.core.caching import cached
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.core.wording import percent
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import BoolArray, IntArray
from workbench.stats.foils import FoilScores, Placings, place, place_without_own_speakers
from workbench.stats.rank_model import MEASURED, VARIANTS, RankModel
from workbench.stats.speakers import Fold, folds
from workbench.study.dataset import load_dataset
from workbench.study.model import Output
from workbench.study.scope import Scope, sets_of

MOST_WITHOUT_FOILS = 0.1


@dataclass(frozen=True, eq=False)
class ValidationLineups:
    """The comparisons that have a foil, and where each ranks."""

    comparisons: Comparisons
    placings: Placings
    model: RankModel
    without_foil: int


def foil_scores(scope: Scope, system: str, is_foil: BoolArray, stratum: IntArray) -> FoilScores:
    """Collect the system's scores against the foils, from its validation and calibration files."""
    sets = load_dataset(scope.inputs).sets[system]
    against = [own.take(is_foil[own.known]) for own in sets if own.named]
    first = np.unique(np.concatenate([own.pairs for own in against]), return_index=True)[1]
    return FoilScores.of(
        np.concatenate([lineup_numbers(own, stratum) for own in against])[first],
        np.concatenate([own.trials.known_speaker for own in against])[first],
        np.concatenate([own.score for own in against])[first],
    )


def lineup_numbers(comparisons: Comparisons, stratum: IntArray) -> IntArray:
    """Comparisons share foils if they share the questioned recording and the known's stratum."""
    strata = int(stratum.max(initial=0)) + 1
    return comparisons.questioned.astype(np.int64) * strata + stratum[comparisons.known]


@cached(12)
def validation_lineups(scope: Scope, system: str) -> ValidationLineups:
    sets, catalogue = sets_of(scope, system), scope.catalogue
    tested, training = sets.tested, sets.training
    for comparisons in (tested, training):
        comparisons.require_names("there are no foils")
    stratum = np.zeros(len(catalogue.names), dtype=np.int64)
    for column in scope.matched:
        cells = catalogue.columns[column]
        stratum = np.unique(stratum * (len(cells.values) + 1) + cells.codes, return_inverse=True)[1]
    known = np.flatnonzero(
        np.bincount(training.known, minlength=len(stratum)) * catalogue.can_be_foil
    )
    one_each = stratum[known] * len(catalogue.speaker.values) + catalogue.speaker.codes[known]
    is_foil = np.zeros(len(stratum), dtype=bool)
    is_foil[known[np.unique(one_each, return_index=True)[1]]] = True

    foils = foil_scores(scope, system, is_foil, stratum)
    lineup = lineup_numbers(tested, stratum)
    if sets.separate:
        placings = place(tested.score, lineup, foils)
    else:
        placings = place_without_own_speakers(tested.score, lineup, tested.trials, foils)
    has_foil = placings.size > 1
    if (share := 1 - float(has_foil.mean())) > MOST_WITHOUT_FOILS + 1e-12:
        whose = "the calibration set's" if sets.separate else "other speakers'"
        raise Undefined(
            f"{percent(share, 0)} of the comparisons have no foil: their questioned recordings "
            f"were scored against too few of {whose} foil recordings."
        )
    model = RankModel(training.score, lineup_numbers(training, stratum), training.trials, foils)
    return ValidationLineups(
        tested.where(has_foil), placings.take(has_foil), model, int(np.sum(~has_foil))
    )


def lineup_lrs(scope: Scope, output: Output, progress: Progress = silent) -> Comparisons:
    # The variants share nearly all their work, so they are computed together.
    methods = (MEASURED,) if output.method == MEASURED else tuple(VARIANTS)
    lrs = _lineup_lrs(scope, output.system, methods, progress=progress)
    return lrs.with_values(lrs.values[methods.index(output.method)])


@cached(24)
def _lineup_lrs(
    scope: Scope, system: str, methods: tuple[str, ...], *, progress: Progress
) -> Comparisons:
    lineups = validation_lineups(scope, system)
    comparisons, model = lineups.comparisons, lineups.model
    if sets_of(scope, system).separate:
        whole = Fold(
            model.trials.everyone(), np.arange(len(comparisons)), len(model.trials.speakers)
        )
        return comparisons.with_values(model.log10_lrs(methods, lineups.placings, [whole]))
    each_fold = folds(comparisons.trials, progress)
    return comparisons.with_values(model.log10_lrs(methods, lineups.placings, each_fold))
