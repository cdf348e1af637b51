"""The validation report's tables and plots."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.charts.calibration import bayes_error_chart, ece_chart, pav_chart
from workbench.charts.ranks import cmc_chart, planning_cllr_chart, planning_lr_chart
from workbench.charts.sheet import Column, Sheet
from workbench.charts.validation import det_chart, equal_error_chart, forest_chart, tippett_chart
from workbench.charts.validation_tables import (
    MAIN_METRICS,
    count_columns,
    extreme_columns,
    grid_sheet,
    metric_column,
)
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, steps
from workbench.core.wording import listed
from workbench.report import explanations
from workbench.report.blocks import Block, Bullets, Figure, Heading, Paragraph, Subheading, Table
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.study.data.scope import Scope
from workbench.study.methods.registry import method_of
from workbench.study.validation.comparing import against_its_parts
from workbench.study.validation.splits import Group, Split, groups
from workbench.study.validation.validation_table import Performance, ValidationRow, validation_row

_PLOTTED_TOGETHER = 4


def results(scope: Scope, rows: list[ValidationRow], names: Pseudonyms) -> Iterator[Block]:
    yield Heading("Results")
    yield Paragraph(
        f"{explanations.CROSS_VALIDATION} {explanations.CLLR} SS and DS count the same-speaker "
        "and the different-speaker comparisons, and rows whose counts differ cannot be compared. "
        "Misleading SS is the share of SS with an LR under 1, and misleading DS the share of DS "
        "with an LR over 1. Under Cllr and the EER is the approximate 95% interval."
    )
    if scope.matched:
        unmatched = [column for column in scope.matched if column not in scope.strata]
        chose = f" The lab chose not to match them on {listed(unmatched, 20)}." if unmatched else ""
        yield Paragraph(
            f"Line-up foils are matched on {listed(scope.strata, 20) or 'nothing'}.{chose}"
        )
    with_sexes = [(one.name, one) for row in rows for one in (row, *row.by_sex)]
    yield from _table("System and method", with_sexes, names)
    for row in rows:
        if method_of(row.output).fuses and isinstance(
            text := attempt(against_its_parts, scope, row.output), str
        ):
            yield Paragraph(text)
    yield from _calibration([row for row in rows if row.value("cllr") is not None])
    methods = dict.fromkeys(method_of(row.output) for row in rows)
    yield Subheading("The methods")
    yield Bullets(tuple(f"{one.name.capitalize()}: {one.meaning}" for one in methods))
    if any(row.output.basis != "plain" for row in rows):
        yield Paragraph(explanations.CAUTIOUS)


def _table(
    title: str, labelled: list[tuple[str, ValidationRow]], names: Pseudonyms
) -> Iterator[Block]:
    if measured := [(label, row) for label, row in labelled if isinstance(row.result, Performance)]:
        rows = [row for _, row in measured]
        metrics = [metric_column(metric, rows) for metric in MAIN_METRICS if metric != "cllr_cal"]
        sheet = Sheet(
            (Column(title, [label for label, _ in measured]), *count_columns(rows), *metrics)
        )
        yield Table.of(sheet, (2.3, 0.8, 0.9, 1.25, 0.8, 1.15, 1.2, 1.2), 1)
    about: dict[str, list[str]] = {}
    for label, row in labelled:
        remark = (
            f"No result. {row.result.worded(names)}"
            if isinstance(row.result, Undefined)
            else row.remarks
        )
        about.setdefault(remark, []).append(label)
    for remark, labels in about.items():
        if remark:
            yield Paragraph(
                f"{'All rows' if len(labels) == len(labelled) else '; '.join(labels)}: {remark}",
                small=True,
            )


def _calibration(rows: list[ValidationRow]) -> Iterator[Block]:
    if not rows:
        return
    yield Subheading("Calibration")
    yield Paragraph(
        "Cllr cal is the part of Cllr that better calibration would remove. The fits are those "
        "to all the comparisons."
    )
    facts = [
        "\n".join(f"{title}: {text}" for title, text in row.result.facts.items())
        for row in rows
        if isinstance(row.result, Performance)
    ]
    columns = (
        Column("System and method", [row.name for row in rows]),
        Column("Fit and bounds", facts),
        metric_column("cllr_cal", rows),
        *extreme_columns(rows),
    )
    yield Table.of(Sheet(columns), (1.7, 4.2, 0.7, 0.8, 0.8), 2)


def first_of_each_system(rows: list[ValidationRow]) -> list[ValidationRow]:
    measured = [row for row in rows if isinstance(row.result, Performance)]
    return list({row.output.systems: row for row in reversed(measured)}.values())[::-1]


def by_condition(
    scope: Scope, split: Split, methods: list[ValidationRow], names: Pseudonyms, progress: Progress
) -> Iterator[Block]:
    parts = groups(scope, split)
    column = parts[0][0].column
    if names.hides(column):
        parts = [(_without_names(group, names), of_group) for group, of_group in parts]
    yield Heading(f"Results by {column}")
    yield Paragraph(
        f"Each group has one value of {column} on each side, and is fitted and tested by itself. "
        "Where the two differ, the questioned side's comes first."
    )
    yield Paragraph(
        "A group's pooled Cllr is under one fit to all the groups. If it is much higher than the "
        "group's own, that condition needs a fit of its own."
    )
    for method, step in steps(methods, progress):
        rows = [
            validation_row(group_scope, method.output, group, part_done)
            for (group, group_scope), part_done in steps(parts, step)
        ]
        rows = [row for row in rows if any(row.counts())]
        grid = grid_sheet(rows)
        yield Subheading(method.name)
        yield Table.of(grid, [1] * len(grid.columns), 99)
        yield from _table(column, [(row.group.label, row) for row in rows if row.group], names)
        if not isinstance(chart := attempt(forest_chart, rows), Undefined):
            yield Figure(chart, f"Forest plot. {chart.note}", min(1.5 + 0.25 * len(rows), 8))


def _without_names(group: Group, names: Pseudonyms) -> Group:
    questioned, known = (
        value and names.label(group.column, value) for value in (group.questioned, group.known)
    )
    name = "/".join(dict.fromkeys(filter(None, (questioned, known))))
    return replace(group, name=name, questioned=questioned, known=known)


def plots(rows: list[ValidationRow]) -> Iterator[Block]:
    yield Heading("Plots")
    rows = [row for row in rows if isinstance(row.result, Performance)]
    by_system = [
        [row for row in rows if row.output.systems == first.output.systems]
        for first in first_of_each_system(rows)
    ]
    together = rows if len(rows) <= _PLOTTED_TOGETHER else first_of_each_system(rows)
    figures = [attempt(tippett_chart, system_rows) for system_rows in by_system]
    figures += [
        attempt(draw, together) for draw in (pav_chart, bayes_error_chart, ece_chart, det_chart)
    ]
    figures += [
        attempt(equal_error_chart, system_rows)
        for system_rows in by_system
        if len(system_rows[0].output.systems) == 1
    ]
    if lineups := [row for row in rows if method_of(row.output).uses_foils]:
        figures += [
            attempt(draw, lineups) for draw in (cmc_chart, planning_lr_chart, planning_cllr_chart)
        ]
    for chart in figures:
        if not isinstance(chart, Undefined):
            yield Figure(chart, f"{chart.title}. {chart.note}", 4.1 if chart.square else 3.4)
