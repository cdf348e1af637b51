"""Giving every validation comparison a line-up of its own."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.progress import Progress
from workbench.core.wording import percent
from workbench.scores.comparisons import Comparisons
from workbench.scores.lookup import rescored
from workbench.stats.foils import FoilScores, Placings, place, place_without_own_speakers
from workbench.stats.rank_model import RankMethod, RankModel
from workbench.stats.speakers import Fold, folds
from workbench.study.data.foil_pool import FoilPool
from workbench.study.data.scope import Scope
from workbench.study.data.sets import foil_pool, scores_of, sets_of

MOST_WITHOUT_FOILS = 0.1


@dataclass(frozen=True, eq=False)
class ValidationLineups:
    """The comparisons that have a foil, and where each ranks."""

    comparisons: Comparisons
    placings: Placings
    model: RankModel
    without_foil: int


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


@remembered
def validation_lineups(scope: Scope, system: str) -> ValidationLineups:
    sets = sets_of(scope, system)
    tested, training = sets.tested, sets.training
    for comparisons in (tested, training):
        comparisons.require_names("there are no foils")
    pool = foil_pool(scope, system)
    foils, lineup = foil_scores(scope, system, pool), pool.lineup_numbers(tested)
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
    model = RankModel(training.score, pool.lineup_numbers(training), training.trials, foils)
    return ValidationLineups(
        tested.where(has_foil), placings.take(has_foil), model, int(np.sum(~has_foil))
    )


def lineup_lrs(scope: Scope, system: str, method: RankMethod, progress: Progress) -> Comparisons:
    # The paper's variants share nearly all their work, so they are computed together.
    together: tuple[RankMethod, ...] = ("default", "published", "unbounded")
    if method not in together:
        together = (method,)
    lrs = _lineup_lrs(scope, system, together, progress=progress)
    return lrs.with_values(lrs.values[together.index(method)])


@remembered
def _lineup_lrs(
    scope: Scope, system: str, methods: tuple[RankMethod, ...], *, progress: Progress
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
