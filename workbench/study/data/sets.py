"""The comparisons and the scores that a scope leaves to each system."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.wording import listed, percent, quoted
from workbench.scores.comparisons import Comparisons
from workbench.scores.lookup import Scores, rescored
from workbench.stats.arrays import BoolArray, IntArray, numbered
from workbench.stats.metrics import Metrics, measure
from workbench.stats.normalising import FEWEST_IN_A_COHORT
from workbench.study.data.foil_pool import FoilPool, pool_of
from workbench.study.data.normalising import (
    NormalisedScores,
    NormalisingCohorts,
    not_of_another_sex,
)
from workbench.study.data.pairs import (
    like_a_case,
    scored_pairs,
    session_column,
    sex_codes,
    within_a_session,
)
from workbench.study.data.recording_blocks import AveragedScores
from workbench.study.data.scope import Scope, meeting, on_side
from workbench.study.model.choices import SIDES, Conditions, Criterion, Side
from workbench.study.model.display_names import conditions_text, criterion_text

FEWEST_COHORT_SCORES = 0.5
FEWEST_NORMALISED = 0.9


@dataclass(frozen=True, eq=False)
class Sets:
    """What a system is tested on, and what its models are trained on.

    They are one set unless `separate`. Then `shared_speakers` were in both and now are in one.
    `known_within_a_session` has the known side of each training pair that left for its session.
    """

    tested: Comparisons
    training: Comparisons
    separate: bool = False
    shared_speakers: int = 0
    known_within_a_session: tuple[int, ...] = ()

    @cached_property
    def tested_recordings(self) -> dict[Side, IntArray]:
        count = len(self.tested.catalogue.names)
        return {side: numbered(count, getattr(self.tested, side))[0] for side in SIDES}

    @cached_property
    def training_questioned(self) -> IntArray:
        return numbered(len(self.training.catalogue.names), self.training.questioned)[0]


@remembered
def sets_of(scope: Scope, system: str) -> Sets:
    """Return the comparisons sorted by name, so that the files' order cannot matter."""
    if scope.normalised:
        return _normalised_sets(scope, system)
    sets = _chosen(scope, system)
    tested = sets.tested.in_order()
    return replace(
        sets, tested=tested, training=sets.training.in_order() if sets.separate else tested
    )


def scores_of(scope: Scope, system: str) -> Scores:
    """Return the scores of any pair, also of one that is in neither set."""
    if scope.normalised:
        plain = replace(scope, normalised=False)
        return NormalisedScores(scores_of(plain, system), cohorts_of(plain, system))
    scores = scope.dataset.scores(system)
    return AveragedScores(scores, scope.blocks) if scope.blocks else scores


@remembered
def foil_pool(scope: Scope, system: str) -> FoilPool:
    if scope.normalised:
        return foil_pool(replace(scope, normalised=False), system)
    return pool_of(sets_of(scope, system).training, scope.strata)


def varying_strata(scope: Scope, system: str) -> list[str]:
    """List the matched columns that divide the validation foils."""
    known = (
        np.bincount(sets_of(scope, system).training.known, minlength=len(scope.catalogue.names)) > 0
    )
    return [
        column for column in scope.strata if np.ptp(scope.catalogue.columns[column].codes[known])
    ]


@remembered
def cohorts_of(scope: Scope, system: str) -> NormalisingCohorts:
    """Raise Undefined if under half of the pairs of the two cohorts are scored."""
    pool, sets = foil_pool(scope, system), sets_of(scope, system)
    questioned = sets.training_questioned
    foils = np.flatnonzero(pool.is_foil)
    sex = unknown = np.full(len(pool.is_foil), -1)
    if scope.sex and not scope.all_pairs:
        sex = sex_codes(scope)
    sexes, of_each = np.unique(sex[foils], return_counts=True)
    possible = sum(
        count * len(not_of_another_sex(questioned, sex, value))
        for value, count in zip(sexes.tolist(), of_each.tolist(), strict=True)
    )
    has_foil = pool.is_foil[sets.training.known], pool.is_foil[list(sets.known_within_a_session)]
    scored = sum(map(np.count_nonzero, has_foil)) / max(possible, 1)
    if scored < FEWEST_COHORT_SCORES:
        raise Undefined(
            f"{system} has scores for only {percent(scored, 0)} of the pairs of a questioned "
            "recording and a foil, and normalising needs half."
        )
    # Foils that are not matched on sex are one cohort, and so are the questioned recordings.
    sex = sex if scope.sex in scope.strata else unknown
    return NormalisingCohorts(questioned, foils, scope.catalogue.speaker.codes, pool.stratum, sex)


def _normalised_sets(scope: Scope, system: str) -> Sets:
    plain, scores = sets_of(replace(scope, normalised=False), system), scores_of(scope, system)
    plain.tested.require_names("they cannot be normalised")
    tested = rescored(plain.tested, scores)
    training = rescored(plain.training, scores) if plain.separate else tested
    defined = min(len(tested) / len(plain.tested), len(training) / len(plain.training))
    if defined < FEWEST_NORMALISED:
        varying = varying_strata(replace(scope, normalised=False), system)
        matched = f", with foils of the same {listed(varying)}" if varying else ""
        raise Undefined(
            f"{percent(1 - defined, 0)} of the validation scores of {system} cannot be normalised. "
            f"That takes scores against {FEWEST_IN_A_COHORT} other speakers on each side{matched}."
        )
    return replace(plain, tested=tested, training=training)


def why_not_normalised(scope: Scope, systems: Iterable[str]) -> Undefined | None:
    """Return None if the validation set supports normalising for all these systems."""
    try:
        for system in systems:
            sets_of(replace(scope, normalised=True), system)
    except Undefined as reason:
        return reason.introduced()
    return None


def _chosen(scope: Scope, system: str, *, once: bool = False) -> Sets:
    scope.require_served(system)
    if scope.conditions != Conditions() and not scope.dataset.has_names(system):
        raise Undefined(
            "The scores have no names, so conditions cannot be applied to them.", "scores"
        )
    scored = scored_pairs(scope, system, once=once and not scope.blocks)
    sets = [like_a_case(scope, comparisons) for comparisons in scored]
    for before, after in zip(scored, sets, strict=True):
        _require_some_pairs_like_a_case(scope, system, before, after)
    if scope.blocks:
        for one_set in sets:
            one_set.require_names("they cannot be put into blocks")
        scores = scores_of(scope, system)
        sets = [rescored(replace(one_set, mirrored=False).in_order(), scores) for one_set in sets]
    chosen_sets = Sets(sets[0], sets[0]) if len(sets) == 1 else _kept_apart(*sets)
    _require_both_classes(scope, chosen_sets.tested, f"validation scores of {system}")
    _require_both_classes(scope, chosen_sets.training, f"calibration scores of {system}")
    if scope.all_pairs:
        return chosen_sets
    left = scored[-1].known[within_a_session(scope, scored[-1])]
    return replace(chosen_sets, known_within_a_session=tuple(left.tolist()))


def _require_some_pairs_like_a_case(
    scope: Scope, system: str, scored: Comparisons, kept: Comparisons
) -> None:
    if scored.same.any() and not kept.same.any():
        how = "of blocks has two recordings from" if scope.blocks else f"of {system} is within"
        raise Undefined(
            f"Every same-speaker comparison {how} one session, by the column "
            f"{quoted(session_column(scope.catalogue))}. No case compares a session with itself.",
            "all_pairs",
            "Add recordings from other sessions, correct that column, or keep all pairs.",
        )
    if not scored.same.all() and kept.same.all():
        raise Undefined(
            f"Every different-speaker comparison of {system} is between the sexes.",
            "all_pairs",
            "Add comparisons of speakers of one sex, or keep all pairs.",
        )


def _kept_apart(tested: Comparisons, training: Comparisons) -> Sets:
    if not tested.named or not training.named:
        return Sets(tested, training, separate=True)
    speaker = tested.catalogue.speaker.codes

    def with_own_pairs(comparisons: Comparisons) -> BoolArray:
        return np.isin(speaker, comparisons.trials.known_speaker[comparisons.same])

    shared = np.intersect1d(tested.trials.speakers, training.trials.speakers)
    # The tested file may hold its recordings' scores against the calibration set's foils.
    testable = with_own_pairs(tested) | ~with_own_pairs(training)
    tested = tested.between(testable, testable)
    trainable = ~np.isin(speaker, tested.trials.speakers)
    return Sets(tested, training.between(trainable, trainable), True, len(shared))


def _require_both_classes(scope: Scope, comparisons: Comparisons, what: str) -> None:
    if comparisons.same.any() and not comparisons.same.all():
        return
    for side in SIDES:
        for criterion in scope.conditions.on(side):
            _require_a_recording(scope, side, criterion)
    kind = "different-speaker" if comparisons.same.any() else "same-speaker"
    if not comparisons.same.any() and scope.duplicates and not scope.all_pairs:
        raise Undefined(
            f"No {kind} comparison is left in the {what}, once duplicates of a speaker's "
            "recordings are left out.",
            advice="Add other recordings of those speakers.",
        )
    if scope.only:
        raise Undefined(f"This group has no {kind} comparison.")
    if scope.blocks:
        raise Undefined(
            f"Too few speakers in the {what} have recordings to form blocks like the case's.",
            "case",
            "Combine fewer recordings, or add validation scores.",
        )
    conditions = scope.conditions
    raise Undefined(
        lambda names: (
            f"No {kind} comparison is left in the {what}, after the conditions "
            f"({conditions_text(conditions, names)}) and without the speakers that must be left "
            "out."
        ),
        "conditions",
    )


def _require_a_recording(scope: Scope, side: Side, criterion: Criterion) -> None:
    if not np.any(meeting(scope.catalogue, [criterion]) & on_side(scope.catalogue, side)):
        raise Undefined(
            lambda names: (
                f"No {side} recording in the validation set has {criterion_text(criterion, names)}."
            ),
            "conditions",
            "Add validation scores for such recordings, or change the conditions.",
        )


@remembered
def system_metrics(scope: Scope, system: str) -> Metrics:
    same, different = _chosen(scope, system, once=True).tested.by_class()
    return measure(same, different, are_lrs=scope.inputs.system(system).meaning.gives_lrs)


@remembered
def class_counts(scope: Scope, system: str) -> tuple[int, int]:
    """Count the same-speaker and the different-speaker comparisons, also if there are none."""
    tested = like_a_case(scope, scored_pairs(scope, system, once=True)[0])
    return int(tested.same.sum()), int(len(tested) - tested.same.sum())


@remembered
def speaker_count(scope: Scope, system: str) -> int:
    """Count the speakers in the smaller of a system's sets, or none if it has no usable set."""
    try:
        sets = sets_of(scope, system)
        return min(len(one.trials.speakers) for one in (sets.tested, sets.training))
    except Undefined:
        return 0
