"""Which comparisons a result rests on: the conditions, less what is excluded or held out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from workbench.core.caching import cached
from workbench.core.errors import Undefined
from workbench.core.wording import listed, quoted
from workbench.scores.catalogue import Catalogue
from workbench.scores.comparisons import Comparisons
from workbench.scores.numbers import is_number, to_number
from workbench.scores.text import fold
from workbench.scores.vocabulary import is_matched_header
from workbench.stats.arrays import BoolArray
from workbench.stats.metrics import Metrics, measure
from workbench.study.dataset import load_dataset
from workbench.study.model import SIDES, Conditions, Criterion, Exclusion, Inputs, Side, Study
from workbench.study.names import conditions_text, criterion_text


@dataclass(frozen=True)
class Scope:
    """`left_out` numbers recordings in the catalogue. Foils share the `matched` columns."""

    inputs: Inputs
    conditions: Conditions
    left_out: frozenset[int]
    matched: tuple[str, ...]

    @property
    def catalogue(self) -> Catalogue:
        return load_dataset(self.inputs).catalogue

    def admits(self, side: Side) -> BoolArray:
        admitted = meeting(self.catalogue, self.conditions.on(side))
        admitted[list(self.left_out)] = False
        return admitted


@dataclass(frozen=True, eq=False)
class Sets:
    """What a system is tested on, and what its models are trained on.

    They are one set unless `separate`. Then `shared_speakers` were in both and now are in one.
    """

    tested: Comparisons
    training: Comparisons
    separate: bool = False
    shared_speakers: int = 0


def study_scope(study: Study) -> Scope:
    catalogue = load_dataset(study.inputs).catalogue
    left_out = excluded(catalogue, study.exclusions) & catalogue.scored
    return Scope(
        study.inputs,
        study.conditions,
        frozenset(np.flatnonzero(left_out).tolist()),
        matched_columns(study, catalogue),
    )


def matched_columns(study: Study, catalogue: Catalogue) -> tuple[str, ...]:
    return tuple(
        column
        for column in catalogue.columns
        if is_matched_header(column) or column in study.also_matched
    )


def excluded(catalogue: Catalogue, exclusions: Iterable[Exclusion]) -> BoolArray:
    marked = catalogue.of_speakers([one.name for one in exclusions if one.kind == "speaker"])
    numbers = [catalogue.find(one.name) for one in exclusions if one.kind == "recording"]
    marked[[number for number in numbers if number is not None]] = True
    return marked


def column_named(catalogue: Catalogue, name: str) -> str:
    if column := catalogue.column_name(name):
        return column
    known = f"There are {listed(list(catalogue.columns), 30)}." if catalogue.columns else ""
    raise Undefined(
        f"No column {quoted(name)} describes the recordings. {known or 'Add a recordings table.'}"
    )


def meeting(catalogue: Catalogue, criteria: Iterable[Criterion]) -> BoolArray:
    """Mark the recordings that meet every criterion. A blank value meets none."""
    marked = np.ones(len(catalogue.names), dtype=bool)
    for criterion in criteria:
        column = catalogue.columns[column_named(catalogue, criterion.column)]
        if criterion.values:
            wanted = set(map(fold, criterion.values))
            marked &= column.lookup([fold(value) in wanted for value in column.values], False)
            continue
        numbers = np.array([to_number(value) for value in column.values])
        if texts := [value for value in column.values if not is_number(value)]:
            raise Undefined(
                f"{criterion.column} cannot take a range: {quoted(texts[0])} is not a number. "
                "Correct the recordings table, or choose values instead."
            )
        low = -np.inf if criterion.low is None else criterion.low
        high = np.inf if criterion.high is None else criterion.high
        marked &= column.lookup(((numbers >= low) & (numbers <= high)).tolist(), False)
    return marked


def on_side(catalogue: Catalogue, side: Side) -> BoolArray:
    """Mark the scored recordings that occur on a side."""
    return catalogue.questioned if side == "questioned" else catalogue.known


def sides_described(catalogue: Catalogue, column: str) -> list[Side]:
    """Return the sides on which any recording has a value. A score file may describe only one."""
    filled = catalogue.columns[column_named(catalogue, column)].codes >= 0
    return [side for side in SIDES if np.any(filled & on_side(catalogue, side))]


@cached(24)
def sets_of(scope: Scope, system: str) -> Sets:
    """Return the comparisons sorted by name, so that the files' order cannot matter."""
    sets = _chosen(scope, system)
    tested = sets.tested.in_order()
    return replace(
        sets, tested=tested, training=sets.training.in_order() if sets.separate else tested
    )


def _chosen(scope: Scope, system: str) -> Sets:
    loaded = load_dataset(scope.inputs).sets[system]
    if scope.conditions != Conditions():
        for comparisons in loaded:
            comparisons.require_names("conditions cannot be applied to them")
    sets = [own.between(scope.admits("questioned"), scope.admits("known")) for own in loaded]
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
                    f"No {side} recording in the validation set has {criterion_text(criterion)}. "
                    "Add validation scores for such recordings, or change the conditions.",
                    "conditions",
                )
    kind = "different-speaker" if comparisons.same.any() else "same-speaker"
    raise Undefined(
        f"No {kind} comparison is left in the {what}, after the conditions "
        f"({conditions_text(scope.conditions)}) and without the speakers that must be left out.",
        "conditions",
    )


@cached(24)
def system_metrics(scope: Scope, system: str) -> Metrics:
    same, different = _chosen(scope, system).tested.once().by_class()
    return measure(same, different, are_lrs=scope.inputs.system(system).meaning.gives_lrs)
