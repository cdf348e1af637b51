"""The validation table: every method's metrics on the lab's own data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted
from workbench.scores.catalogue import SPEAKER
from workbench.scores.comparisons import Comparisons
from workbench.stats.bootstrap import Interval, WeightedMetrics
from workbench.stats.metrics import Metrics, measure
from workbench.study.data.scope import Scope, column_named, on_side
from workbench.study.data.sets import sets_of
from workbench.study.methods.registry import METHODS, output_name, outputs, validated
from workbench.study.model.choices import DEFAULT_BASIS, SIDES, Basis, Criterion, Metric, Output
from workbench.study.model.edits import with_condition
from workbench.study.model.names import gives_lrs, metric_text
from workbench.study.model.study import Study

MOST_GROUPS = 20


@dataclass(frozen=True, eq=False)
class Performance:
    """`values` are the comparisons that the metrics describe."""

    values: Comparisons
    metrics: Metrics
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class ValidationRow:
    output: Output
    group: str | None
    scope: Scope
    result: Performance | Undefined
    intervals: dict[str, Interval] = field(default_factory=dict)
    no_intervals: str = ""

    @property
    def name(self) -> str:
        return output_name(self.output) + (f" ({self.group})" if self.group else "")

    @property
    def remarks(self) -> str:
        if isinstance(self.result, Undefined):
            return str(self.result)
        return " ".join(filter(None, (*self.result.notes, self.no_intervals)))

    def value(self, metric: str) -> float | None:
        return None if isinstance(self.result, Undefined) else getattr(self.result.metrics, metric)


@remembered
def performance(scope: Scope, output: Output, *, progress: Progress = silent) -> Performance:
    found = validated(scope, output, progress)
    values, notes = found.values, list(found.notes)
    if found.directed:
        metrics = WeightedMetrics(values.score, values.trials).measure(values.trials.everyone())
    else:
        values = values.once()
        metrics = measure(*values.by_class(), are_lrs=gives_lrs(scope.inputs, output))
    if metrics.cllr is None:
        notes.append("Raw scores have no Cllr. If these are LRs, change their scale.")
    sets = sets_of(scope, output.systems[0])
    if sets.separate and not output.is_score:
        shared = f"{counted(sets.shared_speakers, 'shared speaker')} left out"
        apart = shared if sets.tested.named and sets.training.named else "speakers not checked"
        notes.append(f"Trained on the separate calibration set ({apart}).")
    return Performance(values, metrics, tuple(notes))


@remembered
def _intervals(scope: Scope, output: Output, *, progress: Progress) -> dict[str, Interval]:
    values = performance(scope, output).values
    values.require_names("there are no intervals")
    found = WeightedMetrics(values.score, values.trials).intervals(progress)
    if gives_lrs(scope.inputs, output):
        return found
    return {name: interval for name, interval in found.items() if name in ("eer", "cllr_min")}


def validation_table(
    study: Study,
    scope: Scope,
    *,
    bases: Sequence[Basis] = (DEFAULT_BASIS,),
    variants: bool = False,
    split_by: str | None = None,
    progress: Progress = silent,
) -> list[ValidationRow]:
    """Return the rows without intervals. A row that the data cannot support says why."""
    methods = [method for method in METHODS.values() if variants or not method.variant]
    wanted = [
        (group, group_scope, output)
        for group, group_scope in (_groups(scope, split_by) if split_by else [(None, scope)])
        for output in outputs(study, methods, bases)
    ]
    rows = [
        ValidationRow(
            output, group, group_scope, attempt(performance, group_scope, output, progress=step)
        )
        for (group, group_scope, output), step in steps(wanted, progress)
    ]
    calibrated = {
        (row.group, row.output.systems)
        for row in rows
        if not row.output.is_score and isinstance(row.result, Performance)
    }
    # Raw scores earn a row only where nothing else can be said of the system.
    return [
        row
        for row in rows
        if gives_lrs(scope.inputs, row.output) or (row.group, row.output.systems) not in calibrated
    ]


def with_intervals(rows: list[ValidationRow], progress: Progress = silent) -> list[ValidationRow]:
    completed = []
    for row, step in steps(rows, progress):
        if isinstance(row.result, Performance):
            step = part(step, 0, 1, f"Intervals for {row.name}")
            found = attempt(_intervals, row.scope, row.output, progress=step)
            if isinstance(found, Undefined):
                row = replace(row, no_intervals=str(found))
            else:
                row = replace(row, intervals=found)
        completed.append(row)
    return completed


def _groups(scope: Scope, split_by: str) -> list[tuple[str | None, Scope]]:
    """A group has one value on each side where the column varies."""
    catalogue = scope.catalogue
    column = column_named(catalogue, split_by)
    if column == SPEAKER:
        raise Undefined("One speaker has no different-speaker comparisons. Split by a condition.")
    cells = catalogue.columns[column]
    present = {
        side: set(np.unique(cells.codes[scope.admits(side) & on_side(catalogue, side)])) - {-1}
        for side in SIDES
    }
    sides = [side for side in SIDES if len(present[side]) > 1]
    if not sides:
        sides = ["known" if present["known"] else "questioned"]
    values = [
        cells.values[code] for code in sorted({code for side in sides for code in present[side]})
    ]
    if not 0 < len(values) <= MOST_GROUPS:
        raise Undefined(
            f"{column} has {counted(len(values), 'value')} here, and a split takes 1 to "
            f"{MOST_GROUPS}. Choose another column."
        )
    return [
        (
            value,
            replace(
                scope,
                conditions=with_condition(scope.conditions, sides, Criterion(column, (value,))),
            ),
        )
        for value in values
    ]


def interval_text(row: ValidationRow, metric: Metric) -> str:
    """Write a metric's interval, or nothing if it has none."""
    if metric not in row.intervals:
        return ""
    low, high = (metric_text(metric, end) for end in row.intervals[metric])
    return f"{low.removesuffix('%')}–{high}"


def remarks(rows: list[ValidationRow], *, advice: bool = True) -> list[str]:
    """Give each remark once, with the rows that it is about."""
    about: dict[str, list[str]] = {}
    for row in rows:
        remark = row.remarks
        if not advice and isinstance(row.result, Undefined):
            remark = row.result.cause
        about.setdefault(remark, []).append(row.name)
    return [
        f"{'All rows' if len(names) == len(rows) else '; '.join(names)}: {remark}"
        for remark, names in about.items()
        if remark
    ]
