"""Rows of the validation table, as tables."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from workbench.charts.sheet import Column, Sheet
from workbench.core.errors import Undefined
from workbench.core.wording import decimal, listed, two_figures
from workbench.stats.metrics import LN_10
from workbench.study.methods.registry import method_name, method_of
from workbench.study.model.choices import Limit, Metric
from workbench.study.model.display_names import (
    METRIC_MEANINGS,
    METRIC_NAMES,
    limit_text,
    metric_text,
)
from workbench.study.validation.criteria import verdicts
from workbench.study.validation.validation_table import ValidationRow

MAIN_METRICS: tuple[Metric, ...] = (
    "cllr",
    "cllr_min",
    "cllr_cal",
    "eer",
    "misleading_same",
    "misleading_different",
)
_whole = "{:,}".format
_MARKS = {
    True: ("✓ met", "passed"),
    False: ("✗ not met", "different"),
    None: ("not judged", "muted"),
}

# One line of a table: a row, or all the methods that one system lacks for one reason.
TableLine = tuple[ValidationRow, ...]


def folded(rows: Sequence[ValidationRow]) -> list[TableLine]:
    """Put each system's rows together, and its unavailable methods last."""
    by_system: dict[object, dict[object, list[ValidationRow]]] = {}
    for row in rows:
        key = str(row.result) if isinstance(row.result, Undefined) else row.output
        by_system.setdefault((row.group, row.output.systems), {}).setdefault(key, []).append(row)
    return [
        tuple(system_rows[key])
        for system_rows in by_system.values()
        for key in sorted(system_rows, key=lambda key: isinstance(key, str))
    ]


def validation_sheet(
    lines: Sequence[TableLine], limits: tuple[Limit, ...], *, intervals: bool = True
) -> Sheet:
    rows = [line[0] for line in lines]
    columns = []
    if any(row.group for row in rows):
        title = next(f"{row.group.column}" for row in rows if row.group)
        names = [row.group.label if row.group else "all" for row in rows]
        columns.append(
            Column(title, names, meaning="The questioned side's value, then the known side's.")
        )
    marks = [_acceptance(limits, row) for row in rows]
    columns += [
        Column("System", [row.output.system for row in rows]),
        Column("Method", [_methods(line) for line in lines]),
        *count_columns(rows),
        metric_column("cllr", rows, intervals=intervals),
        *pooled_column(rows),
        Column(
            "Acceptance",
            [text for text, _ in marks],
            meaning="The acceptance criteria.",
            colours=[colour for _, colour in marks],
        ),
        *(metric_column(metric, rows, intervals=intervals) for metric in MAIN_METRICS[1:]),
        *extreme_columns(rows),
    ]
    reasons = {at: row.remarks for at, row in enumerate(rows) if isinstance(row.result, Undefined)}
    systems = list(dict.fromkeys((row.group, row.output.systems) for row in rows))
    shaded = (
        at for at, row in enumerate(rows) if systems.index((row.group, row.output.systems)) % 2
    )
    return Sheet(tuple(columns), reasons, frozenset(shaded))


def _methods(line: TableLine) -> str:
    kinds = {method_of(row.output).uses_foils for row in line}
    if len(line) == 1:
        return method_name(line[0].output)
    return f"{len(line)} line-up methods" if kinds == {True} else f"{len(line)} methods"


def count_columns(rows: Sequence[ValidationRow]) -> list[Column]:
    counts = [row.counts() for row in rows]
    return [
        Column(
            "SS",
            [row_counts[0] for row_counts in counts],
            _whole,
            "Same-speaker comparisons.",
            always=True,
        ),
        Column(
            "DS",
            [row_counts[1] for row_counts in counts],
            _whole,
            "Different-speaker comparisons.",
            always=True,
        ),
    ]


def metric_column(
    metric: Metric, rows: Sequence[ValidationRow], *, intervals: bool = True
) -> Column:
    ends = [row.intervals.get(metric) for row in rows]
    return Column(
        METRIC_NAMES[metric],
        [row.value(metric) for row in rows],
        partial(metric_text, metric),
        METRIC_MEANINGS[metric],
        intervals=ends if intervals and any(ends) else None,
    )


def pooled_column(rows: Sequence[ValidationRow]) -> list[Column]:
    values = [row.pooled_cllr for row in rows]
    meaning = "The group's Cllr under one fit to all the groups, and not under a fit of its own."
    return (
        [Column("Cllr pooled", values, partial(decimal, decimals=3), meaning)]
        if any(values) and all(row.group for row in rows)
        else []
    )


def extreme_columns(rows: Sequence[ValidationRow]) -> list[Column]:
    def lrs(name: str) -> list[float | None]:
        logs = [row.value(name) for row in rows]
        return [None if log is None else math.inf if log > 308 else 10.0**log for log in logs]

    return [
        Column(
            "Lowest LR",
            lrs("min_log10_lr"),
            two_figures,
            "The lowest LR that any comparison was given.",
        ),
        Column(
            "Highest LR",
            lrs("max_log10_lr"),
            two_figures,
            "The highest LR that any comparison was given.",
        ),
    ]


def _acceptance(limits: tuple[Limit, ...], row: ValidationRow) -> tuple[str, str]:
    """Name the criteria that decide the outcome, and any sex that decides it."""
    if row.is_of_too_few:
        return "not validated", "muted"
    for met in (False, None, True):
        if deciding := [one for one in verdicts(limits, [row]) if one.met is met]:
            text, colour = _MARKS[met]
            criteria = (
                limit_text(one.limit) + (f" ({listed(one.sexes)})" if one.sexes else "")
                for one in deciding
            )
            return f"{text}: {', '.join(criteria)}", colour
    return "", ""


def grid_sheet(rows: Sequence[ValidationRow]) -> Sheet:
    """Lay one method's groups out as questioned × known: the Cllr or EER, and the counts."""
    cells = {
        (row.group.questioned or "any", row.group.known or "any"): row for row in rows if row.group
    }
    questioned, known = (list(dict.fromkeys(pair[at] for pair in cells)) for at in (0, 1))
    lines = [[one, *(_grid_cell(cells.get((one, other))) for other in known)] for one in questioned]
    numbers = [
        (*pair, *row.counts(), row.value("cllr"), row.pooled_cllr, row.value("eer"))
        for pair, row in cells.items()
    ]
    return replace(
        Sheet.of_text(("Questioned ↓  Known →", *known), lines),
        numbers=Sheet.of_text(
            ("Questioned", "Known", "SS", "DS", "Cllr", "Cllr pooled", "EER"), numbers
        ),
    )


def _grid_cell(row: ValidationRow | None) -> str:
    if row is None:
        return "no comparisons"
    same, different = row.counts()
    metric: Metric = "eer" if row.value("cllr") is None else "cllr"
    value = (
        "no result"
        if row.value(metric) is None
        else f"{METRIC_NAMES[metric]} {metric_text(metric, row.value(metric))}"
    )
    if row.pooled_cllr is not None:
        value += f", pooled {decimal(row.pooled_cllr, 3)}"
    return f"{value} ({same:,} SS, {different:,} DS)"


def paper_sheet(labelled: Sequence[tuple[str, ValidationRow]]) -> Sheet:
    rows = [row for _, row in labelled]

    def scaled(name: str, factor: float) -> list[float | None]:
        return [None if (value := row.value(name)) is None else factor * value for row in rows]

    columns = (
        Column("System", [row.output.system for row in rows]),
        Column("Method", [label for label, _ in labelled]),
        Column("Cllr", scaled("cllr", 1), partial(decimal, decimals=3)),
        Column("Cllr min", scaled("cllr_min", 1), partial(decimal, decimals=3)),
        Column("e=", scaled("eer", 100), decimal),
        Column("min log ℓ", scaled("min_log10_lr", LN_10), decimal),
    )
    return Sheet(
        columns,
        {at: row.remarks for at, row in enumerate(rows) if isinstance(row.result, Undefined)},
    )
