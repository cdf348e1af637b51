"""The comparisons and the scores that a scope leaves to each system."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.scores.comparisons import Comparisons
from workbench.scores.lookup import Scores
from workbench.stats.arrays import BoolArray
from workbench.stats.metrics import Metrics, measure
from workbench.study.data.scope import Scope, meeting, on_side
from workbench.study.model.names import conditions_text, criterion_text
from workbench.study.model.study import SIDES, Conditions


@dataclass(frozen=True, eq=False)
class Sets:
    """What a system is tested on, and what its models are trained on.

    They are one set unless `separate`. Then `shared_speakers` were in both and now are in one.
    """

    tested: Comparisons
    training: Comparisons
    separate: bool = False
    shared_speakers: int = 0


@remembered
def sets_of(scope: Scope, system: str) -> Sets:
    """Return the comparisons sorted by name, so that the files' order cannot matter."""
    sets = _chosen(scope, system)
    tested = sets.tested.in_order()
    return replace(
        sets, tested=tested, training=sets.training.in_order() if sets.separate else tested
    )


def scores_of(scope: Scope, system: str) -> Scores:
    """Return the scores of any pair, also of one that is in neither set."""
    return scope.dataset.scores(system)


def _chosen(scope: Scope, system: str) -> Sets:
    if scope.conditions != Conditions() and not scope.dataset.has_names(system):
        raise Undefined(
            "The scores have no names, so conditions cannot be applied to them.", "scores"
        )
    sets = scope.dataset.comparisons(system, scope.admits("questioned"), scope.admits("known"))
    found = Sets(sets[0], sets[0]) if len(sets) == 1 else _kept_apart(*sets)
    _require_both_classes(scope, found.tested, f"validation scores of {system}")
    _require_both_classes(scope, found.training, f"calibration scores of {system}")
    return found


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
            if not np.any(meeting(scope.catalogue, [criterion]) & on_side(scope.catalogue, side)):
                raise Undefined(
                    f"No {side} recording in the validation set has {criterion_text(criterion)}.",
                    "conditions",
                    "Add validation scores for such recordings, or change the conditions.",
                )
    kind = "different-speaker" if comparisons.same.any() else "same-speaker"
    raise Undefined(
        f"No {kind} comparison is left in the {what}, after the conditions "
        f"({conditions_text(scope.conditions)}) and without the speakers that must be left out.",
        "conditions",
    )


@remembered
def system_metrics(scope: Scope, system: str) -> Metrics:
    same, different = _chosen(scope, system).tested.once().by_class()
    return measure(same, different, are_lrs=scope.inputs.system(system).meaning.gives_lrs)
