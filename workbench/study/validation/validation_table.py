"""The validation table: every method's metrics on the lab's own data."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, percent
from workbench.scores.comparisons import Comparisons
from workbench.stats.bootstrap import FEWEST_SPEAKERS, Interval
from workbench.stats.jackknife import metric_intervals
from workbench.stats.metrics import Metrics, cllr, measure, weighted_measure
from workbench.study.data.scope import Scope
from workbench.study.data.sets import class_counts, sets_of, speaker_count
from workbench.study.methods.method import Method
from workbench.study.methods.registry import METHODS, output_name, outputs, validated
from workbench.study.model.choices import DEFAULT_BASIS, Basis, Output
from workbench.study.model.display_names import gives_lrs
from workbench.study.model.study import Study
from workbench.study.validation.splits import Group, Split, groups, sexes


@dataclass(frozen=True, eq=False)
class Performance:
    """`values` are the comparisons that the metrics describe."""

    values: Comparisons
    metrics: Metrics
    notes: tuple[str, ...]
    facts: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class ValidationRow:
    """A group is fitted by itself. Its `pooled_cllr` is under the one fit to all the groups.

    A row of both sexes has each one's row too, `by_sex`.
    """

    output: Output
    group: Group | None
    scope: Scope
    result: Performance | Undefined
    intervals: dict[str, Interval] = field(default_factory=dict)
    no_intervals: str = ""
    pooled_cllr: float | None = None
    by_sex: tuple["ValidationRow", ...] = ()

    @property
    def is_of_too_few(self) -> bool:
        """A sex with too few speakers is not validated, whatever its numbers."""
        if not self.group or self.group.column != self.scope.sex:
            return False
        return speaker_count(self.scope, self.output.systems[0]) < FEWEST_SPEAKERS

    @property
    def name(self) -> str:
        return output_name(self.output) + (f" ({self.group.label})" if self.group else "")

    @property
    def remarks(self) -> str:
        if isinstance(self.result, Undefined):
            return str(self.result)
        too_few = f"Not validated: under {FEWEST_SPEAKERS} speakers." if self.is_of_too_few else ""
        return " ".join(filter(None, (too_few, *self.result.notes, self.no_intervals)))

    def value(self, metric: str) -> float | None:
        return None if isinstance(self.result, Undefined) else getattr(self.result.metrics, metric)

    def counts(self) -> tuple[int, int]:
        """Count each class: of the result, or without one, of what the first system has."""
        if isinstance(self.result, Performance):
            return self.result.metrics.same_speaker, self.result.metrics.different_speaker
        return class_counts(self.scope, self.output.systems[0])


@remembered
def performance(scope: Scope, output: Output, *, progress: Progress = silent) -> Performance:
    validation = validated(scope, output, progress)
    values, notes = validation.values, list(validation.notes)
    if validation.directed:
        metrics = weighted_measure(values.score, values.same, values.trials.weight)
    else:
        values = values.once()
        metrics = measure(*values.by_class(), are_lrs=gives_lrs(scope.inputs, output))
    if metrics.cllr is None:
        notes.append("Raw scores have no Cllr. If these are LRs, change their scale.")
    sets, facts = sets_of(scope, output.systems[0]), dict(validation.facts)
    if output.basis == "cautious" and (neutral := float(np.mean(values.score == 0))):
        facts["Held at an LR of 1"] = (
            f"{percent(neutral)} of the comparisons. These count as misleading neither way."
        )
    if (
        scope.only
        and scope.dataset.tables[output.systems[0]][0].mirrored
        and scope.only[0].isdisjoint(scope.only[1])
    ):
        notes.append(
            "The matrix is symmetric, so the group with the sides reversed has these same pairs."
        )
    if sets.separate and not output.is_score:
        shared = f"{counted(sets.shared_speakers, 'shared speaker')} left out"
        apart = shared if sets.tested.named and sets.training.named else "speakers not checked"
        notes.append(f"Trained on the separate calibration set ({apart}).")
    return Performance(values, metrics, tuple(notes), facts)


@remembered
def _intervals(scope: Scope, output: Output) -> dict[str, Interval]:
    measured = performance(scope, output)
    measured.values.require_names("there are no intervals")
    return metric_intervals(measured.values.score, measured.values.trials, measured.metrics)


def _pooled_cllr(scope: Scope, output: Output) -> float | None:
    whole = performance(replace(scope, only=None), output)
    in_scope = whole.values.between(scope.admits("questioned"), scope.admits("known"))
    if scope.dataset.tables[output.systems[0]][0].mirrored and not whole.values.mirrored:
        turned = whole.values.between(scope.admits("known"), scope.admits("questioned"))
        in_scope = whole.values.where(
            np.isin(whole.values.pairs, np.append(in_scope.pairs, turned.pairs))
        )
    if whole.metrics.cllr is None or in_scope.same.all() or not in_scope.same.any():
        return None
    return cllr(*in_scope.by_class())


def validation_row(
    scope: Scope, output: Output, group: Group | None = None, progress: Progress = silent
) -> ValidationRow:
    """A row that the data cannot support says why."""
    row = ValidationRow(
        output, group, scope, attempt(performance, scope, output, progress=progress)
    )
    if isinstance(row.result, Undefined):
        return row
    if group:
        with suppress(Undefined):
            row = replace(row, pooled_cllr=_pooled_cllr(scope, output))
    intervals = attempt(_intervals, scope, output)
    if isinstance(intervals, Undefined):
        return replace(row, no_intervals=str(intervals))
    return replace(row, intervals=intervals)


def validation_rows(
    scope: Scope, wanted: Sequence[Output], split: Split | None = None, progress: Progress = silent
) -> list[ValidationRow]:
    """Give each output a row for each group. Without a split, all speakers come before each sex."""
    systems = list(scope.dataset.tables)
    parts: list[tuple[Group | None, Scope]] = [(None, scope), *sexes(scope)]
    if split:
        parts = [
            (group, of_group)
            for group, of_group in groups(scope, split)
            if any(any(class_counts(of_group, system)) for system in systems)
        ]
    rows = [
        validation_row(of_group, output, group, step)
        for ((group, of_group), output), step in steps(list(product(parts, wanted)), progress)
    ]
    return [
        row
        if row.group
        else replace(
            row, by_sex=tuple(one for one in rows if one.group and one.output == row.output)
        )
        for row in rows
    ]


def validation_table(
    study: Study,
    scope: Scope,
    *,
    bases: Sequence[Basis] = (DEFAULT_BASIS,),
    variants: bool = False,
    leaving_out: Collection[Method] = (),
    split: Split | None = None,
    progress: Progress = silent,
) -> list[ValidationRow]:
    methods = [method for method in METHODS.values() if variants or not method.variant]
    wanted = outputs(study, [method for method in methods if method not in leaving_out], bases)
    of_lrs = [output for output in wanted if gives_lrs(scope.inputs, output)]
    rows = validation_rows(scope, of_lrs, split, progress)
    calibrated = {
        (row.group, row.output.systems)
        for row in rows
        if not row.output.is_score and isinstance(row.result, Performance)
    }
    parts = {row.group: row.scope for row in rows}
    # Raw scores earn a row only where nothing else can be said of the system.
    rows += [
        validation_row(of_group, output, group)
        for (group, of_group), output in product(parts.items(), wanted)
        if output not in of_lrs and (group, output.systems) not in calibrated
    ]
    order = list(product(parts, wanted))
    return sorted(rows, key=lambda row: order.index((row.group, row.output)))


def remarks(rows: list[ValidationRow]) -> list[str]:
    """Give each remark once, with the rows that it is about."""
    about: dict[str, list[str]] = {}
    for row in rows:
        about.setdefault(row.remarks, []).append(row.name)
    return [
        f"{'All rows' if len(names) == len(rows) else '; '.join(names)}: {remark}"
        for remark, names in about.items()
        if remark
    ]
