"""Giving every validation comparison a line-up of its own."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.progress import Progress
from workbench.core.wording import listed, percent
from workbench.scores.comparisons import Comparisons
from workbench.scores.lookup import rescored
from workbench.stats.arrays import BoolArray
from workbench.stats.foils import FoilScores, Placings, place
from workbench.stats.rank_model import RankMethod, RankModel
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Fold, folds
from workbench.study.data.foil_pool import FoilPool, pool_of
from workbench.study.data.scope import Scope
from workbench.study.data.sets import foil_pool, scores_of, sets_of, varying_strata

MOST_WITHOUT_FOILS = 0.1
_MOST_COMPUTED_TOGETHER = 200_000


@dataclass(frozen=True, eq=False)
class ValidationLineups:
    """The comparisons that have a foil, and where each ranks."""

    comparisons: Comparisons
    placings: Placings
    model: RankModel
    without_foil: int


def foil_scores(scope: Scope, system: str, pool: FoilPool) -> FoilScores:
    """Collect the system's scores against the foils, from its validation and calibration files."""
    sets = sets_of(scope, system)
    tested, is_used = sets.tested, np.zeros(len(pool.is_foil) * pool.strata, dtype=bool)
    for comparisons in (tested, sets.training) if sets.separate else (tested,):
        is_used[pool.lineup_numbers(comparisons)] = True
    against = [tested.where(pool.is_foil[tested.known])]
    # If the tested set has all its line-ups' pairs, none needs looking up or normalising again.
    if len(against[0]) < pool.pairs_in(np.flatnonzero(is_used)):
        is_questioned = np.logical_or.reduce(is_used.reshape(-1, pool.strata), axis=1)
        against = [
            rescored(pairs.where(is_used[pool.lineup_numbers(pairs)]), scores_of(scope, system))
            for pairs in scope.dataset.comparisons(system, is_questioned, pool.is_foil)
            if pairs.named
        ]
    columns = [
        (pool.lineup_numbers(comparisons), comparisons.trials.known_speaker, comparisons.score)
        for comparisons in against
    ]
    if len(against) == 1:
        return FoilScores.of(*columns[0])
    first = np.unique(
        np.concatenate([comparisons.pairs for comparisons in against]), return_index=True
    )[1]
    return FoilScores.of(*(np.concatenate(column)[first] for column in zip(*columns, strict=True)))


@remembered
def score_order(scope: Scope, system: str) -> SortedClasses:
    """A case's line-up and the validation's rest on the same sorted scores."""
    training = sets_of(scope, system).training
    return SortedClasses(training.score, training.trials)


@remembered
def validation_lineups(scope: Scope, system: str) -> ValidationLineups:
    tested, training = sets_of(scope, system).tested, sets_of(scope, system).training
    for comparisons in (tested, training):
        comparisons.require_names("there are no foils")
    pool = foil_pool(scope, system)
    foils, placings = _placed(scope, system, pool)
    has_foil = placings.size > 1
    if _too_few(has_foil):
        raise _why_no_foils(scope, system, has_foil)
    model = RankModel(score_order(scope, system), pool.lineup_numbers(training), foils)
    return ValidationLineups(
        tested.where(has_foil),
        placings if has_foil.all() else placings.take(has_foil),
        model,
        int(np.sum(~has_foil)),
    )


def _placed(scope: Scope, system: str, pool: FoilPool) -> tuple[FoilScores, Placings]:
    sets = sets_of(scope, system)
    tested = sets.tested
    foils, lineup = foil_scores(scope, system, pool), pool.lineup_numbers(tested)
    return foils, place(tested.score, lineup, foils, None if sets.separate else tested.trials)


def _too_few(has_foil: BoolArray) -> bool:
    return 1 - float(has_foil.mean()) > MOST_WITHOUT_FOILS + 1e-12


def _why_no_foils(scope: Scope, system: str, has_foil: BoolArray) -> Undefined:
    """Blame the matching only if it is the cause: if the line-ups work without it."""
    sets = sets_of(scope, system)
    lacking = f"{percent(1 - float(has_foil.mean()), 0)} of the comparisons have no foil"
    varying = varying_strata(scope, system)
    if varying and not _too_few(_placed(scope, system, pool_of(sets.training, ()))[1].size > 1):
        return Undefined(
            f"{lacking}, because foils are matched on {listed(varying)}, and too few other "
            "speakers have a recording with the same values.",
            "unmatch",
            "Add such speakers, or stop matching.",
        )
    pool = foil_pool(scope, system)
    if np.unique(scope.catalogue.speaker.codes[pool.is_foil]).size < 3 and not sets.separate:
        return Undefined(f"{lacking}: a line-up needs known recordings of at least 3 speakers.")
    whose = "the calibration set's" if sets.separate else "other speakers'"
    return Undefined(
        f"{lacking}: their questioned recordings were scored against too few of {whose} foil "
        "recordings."
    )


def lineup_lrs(scope: Scope, system: str, method: RankMethod, progress: Progress) -> Comparisons:
    # On a small set the paper's variants share most of their work. On a large one, memory counts.
    together: tuple[RankMethod, ...] = ("default", "published", "unbounded")
    if method not in together or len(sets_of(scope, system).tested) > _MOST_COMPUTED_TOGETHER:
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
    each_fold = folds(comparisons.trials)
    return comparisons.with_values(model.log10_lrs(methods, lineups.placings, each_fold, progress))
