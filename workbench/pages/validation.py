"""The validation table, and a plot and findings for some of its rows."""

from contextlib import suppress
from dataclasses import dataclass

from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.validation import PLOTS, forest_chart, tippett_chart
from workbench.charts.validation_tables import folded, grid_sheet, paper_sheet, validation_sheet
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part, silent, steps
from workbench.pages.overview import loaded_scope
from workbench.study.data.scope import Scope
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.method import Method
from workbench.study.methods.registry import METHODS, is_a_variant_on_screen, method_of, output_name
from workbench.study.model.case import Case
from workbench.study.model.choices import DEFAULT_BASIS, Basis
from workbench.study.model.study import Study
from workbench.study.storage.recomputing import compare_validation, stored_result
from workbench.study.storage.results import Results, StoredResult
from workbench.study.validation.comparing import against_its_parts, difference
from workbench.study.validation.culprits import who_causes_errors
from workbench.study.validation.paper_table import paper_rows
from workbench.study.validation.splits import Split
from workbench.study.validation.validation_table import Performance, ValidationRow, validation_table

_MOST_DESCRIBED = 2


@dataclass(frozen=True)
class TableOptions:
    """Without `bases`, the table has the case's basis, or else the default one."""

    bases: tuple[Basis, ...] = ()
    split_by: str | None = None
    cuts: str = ""
    variants: bool = False
    intervals: bool = False


@dataclass(frozen=True)
class ValidationPage:
    """`rows` follow the sheet, which folds some of `every` row away.

    `outdated` says why the table that the study stores is not this one.
    """

    scope: Scope
    rows: list[ValidationRow]
    every: list[ValidationRow]
    sheet: Sheet
    outdated: str
    culprits: list[str]


@dataclass(frozen=True)
class SelectedRowsSummary:
    """What there is to say of the selected rows. `grid` is for a table that is split."""

    facts: dict[str, str]
    grid: Sheet
    grid_title: str
    can_unmatch: bool


def validation_page(
    study: Study,
    case: Case | None,
    stored: StoredResult | None,
    options: TableOptions,
    progress: Progress,
) -> ValidationPage:
    scope = loaded_scope(study, case, progress)
    rows = validation_table(
        study,
        scope,
        bases=options.bases or (case.basis if case else DEFAULT_BASIS,),
        variants=True,
        leaving_out=() if options.variants else _unused_variants(study, case),
        split=Split.of(options.split_by, options.cuts) if options.split_by else None,
        progress=part(progress, 0, 0.9),
    )
    culprits = [
        sentence
        for system, step in steps(study.system_names, part(progress, 0.9, 1))
        for sentence in who_causes_errors(scope, system, step)
    ]
    outdated = _outdated(study, stored, progress) if stored and not case else ""
    lines = folded(rows)
    sheet = validation_sheet(lines, study.limits, intervals=options.intervals)
    return ValidationPage(scope, [line[0] for line in lines], rows, sheet, outdated, culprits)


def _unused_variants(study: Study, case: Case | None) -> list[Method]:
    """A variant that the case reports, or that the lab chose, always has its rows."""
    used = {output.method for output in study.validation.methods} | {case and case.method}
    return [one for one in METHODS.values() if is_a_variant_on_screen(one) and one.key not in used]


def _outdated(study: Study, stored: StoredResult, progress: Progress) -> str:
    comparison = compare_validation(study, stored, part(progress, 1, 1))
    if comparison.differences:
        return f"The stored validation table does not recompute: {comparison.differences[0]}."
    return " ".join(comparison.notes)


def selected_rows_summary(
    chosen: list[ValidationRow], every: list[ValidationRow], progress: Progress
) -> SelectedRowsSummary:
    facts = {}
    if len(chosen) == 2:
        facts["Which is better?"] = _which_is_better(chosen[0], chosen[1], progress)
    elif len({row.counts() for row in chosen if isinstance(row.result, Performance)}) > 1:
        facts["Take care"] = (
            "These rows rest on different comparisons. Select two to compare them on those that "
            "both have."
        )
    for row in chosen[:_MOST_DESCRIBED]:
        facts[row.name] = "\n".join(about_row(row, progress))
    if len(chosen) > _MOST_DESCRIBED:
        facts["The other rows"] = "Select one by itself to see its fit."
    is_split = all(row.group for row in every)
    split_rows = [row for row in every if is_split and chosen and row.output == chosen[0].output]
    can_unmatch = any(
        isinstance(row.result, Undefined) and row.result.setting == "unmatch" for row in every
    )
    if not split_rows:
        return SelectedRowsSummary(facts, Sheet(), "", can_unmatch)
    return SelectedRowsSummary(
        facts, grid_sheet(split_rows), f"Grid of {output_name(split_rows[0].output)}", can_unmatch
    )


def _which_is_better(a: ValidationRow, b: ValidationRow, progress: Progress) -> str:
    if a.scope != b.scope:
        return "Two groups share no comparison. The forest plot shows their intervals."
    cllr_difference = attempt(difference, a.scope, a.output, b.output, progress=progress)
    return (
        str(cllr_difference) if isinstance(cllr_difference, Undefined) else cllr_difference.text()
    )


def about_row(row: ValidationRow, progress: Progress = silent) -> list[str]:
    if isinstance(row.result, Undefined):
        return [row.remarks]
    lines = [f"{title}: {text}" for title, text in row.result.facts.items()]
    if method_of(row.output).fuses:
        with suppress(Undefined):
            lines.insert(0, against_its_parts(row.scope, row.output, progress))
    return [*lines, row.remarks] if row.remarks else lines


def validation_plot(
    study: Study,
    case: Case | None,
    results: Results,
    name: str,
    rows: list[ValidationRow],
    every: list[ValidationRow],
    progress: Progress,
) -> Placed:
    if case and PLOTS[name] is tippett_chart:
        with suppress(Undefined):
            result = stored_result(study, case, results, progress)
            setup = result.setup
            if any((row.scope, row.output) == (setup.scope, setup.reported) for row in rows):
                return place(tippett_chart(rows, result.lr))
    if PLOTS[name] is forest_chart and any(row.group for row in rows):
        outputs = {row.output for row in rows}
        rows = [row for row in every if row.group and row.output in outputs]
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


def paper_page(study: Study, case: Case | None, progress: Progress) -> Sheet:
    return paper_sheet(paper_rows(study, loaded_scope(study, case, progress), progress))
