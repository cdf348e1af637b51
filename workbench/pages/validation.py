"""The validation table, and a plot of some of its rows."""

from contextlib import suppress
from dataclasses import dataclass

from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import validation_sheet
from workbench.charts.validation import PLOTS, tippett_chart
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, part
from workbench.pages.overview import loaded_scope
from workbench.study.data.scope import Scope
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.model.case import Case
from workbench.study.model.choices import DEFAULT_BASIS, Basis
from workbench.study.model.study import Study
from workbench.study.record.recomputing import compare_validation, stored_result
from workbench.study.record.results import Results, StoredResult
from workbench.study.validation.table import (
    Performance,
    ValidationRow,
    validation_table,
    with_intervals,
)


@dataclass(frozen=True)
class TableOptions:
    """Without `bases`, the table has the case's basis, or else the default one."""

    bases: tuple[Basis, ...] = ()
    split_by: str | None = None
    variants: bool = False
    intervals: bool = False


@dataclass(frozen=True)
class ValidationPage:
    """`outdated` says why the table that the study stores is not the one shown."""

    scope: Scope
    rows: list[ValidationRow]
    sheet: Sheet
    outdated: str


def validation_page(
    study: Study,
    case: Case | None,
    stored: StoredResult | None,
    options: TableOptions,
    progress: Progress,
) -> ValidationPage:
    scope = loaded_scope(study, case, progress)
    step = part(progress, 0, 0.5 if options.intervals else 1)
    rows = validation_table(
        study,
        scope,
        bases=options.bases or (case.basis if case else DEFAULT_BASIS,),
        variants=options.variants,
        split_by=options.split_by,
        progress=step,
    )
    if options.intervals:
        rows = with_intervals(rows, part(progress, 0.5, 1))
    outdated = _outdated(study, stored, progress) if stored and not case else ""
    return ValidationPage(scope, rows, validation_sheet(rows, study.limits), outdated)


def _outdated(study: Study, stored: StoredResult, progress: Progress) -> str:
    found = compare_validation(study, stored, part(progress, 1, 1))
    if found.differences:
        return f"The stored validation table does not recompute: {found.differences[0]}."
    return " ".join(found.notes)


def validation_plot(
    study: Study,
    case: Case | None,
    results: Results,
    name: str,
    rows: list[ValidationRow],
    progress: Progress,
) -> Placed:
    if case and PLOTS[name] is tippett_chart:
        with suppress(Undefined):
            result = stored_result(study, case, results, progress)
            setup = result.setup
            if any((row.scope, row.output) == (setup.scope, setup.reported) for row in rows):
                return place(tippett_chart(rows, result.lr))
    return place(PLOTS[name](rows))


def first_rows(rows: list[ValidationRow], case: Case | None) -> list[ValidationRow]:
    """Start with the linear and the line-up LRs of one system: the case's, if there is one."""
    usable = [row for row in rows if isinstance(row.result, Performance)] or rows
    first = next((row for row in usable if case and row.output.system == case.system), usable[0])
    methods = [LINEAR.key, LINEUP.key, *([case.method] if case else [])]
    wanted = [
        row
        for row in usable
        if (row.output.systems, row.group) == (first.output.systems, first.group)
        and row.output.method in methods
    ]
    return wanted or [first]
