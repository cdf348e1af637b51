"""The validation report: the lab's methods on the lab's data, against the lab's criteria."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.charts import validation as plots
from workbench.charts.sheet import Sheet
from workbench.charts.tables import validation_sheet
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part, silent
from workbench.report import explanations, sections
from workbench.report.blocks import (
    Block,
    Bullets,
    Figure,
    Finding,
    Heading,
    Paragraph,
    Report,
    Subheading,
    Table,
)
from workbench.report.names.pseudonyms import Naming, Pseudonyms
from workbench.scores.identifying import condition_columns
from workbench.study.data.scope import Scope, study_scope
from workbench.study.methods.registry import method_of
from workbench.study.model.names import limit_text, metric_text
from workbench.study.model.study import Study
from workbench.study.record.document import Document
from workbench.study.validation.congruence import raw_congruence
from workbench.study.validation.criteria import verdicts
from workbench.study.validation.table import (
    Performance,
    ValidationRow,
    remarks,
    validation_table,
    with_intervals,
)

_OUTCOMES = {True: "Met", False: "Not met", None: "Not judged"}


def validation_report(
    document: Document,
    *,
    split_by: str | None = None,
    naming: Naming | None = None,
    progress: Progress = silent,
) -> Report:
    study = document.study
    if not study.systems:
        raise Undefined("The study has no scores to validate.")
    scope, names = study_scope(study), Pseudonyms(document, (), naming)
    rows = validation_table(study, scope, progress=part(progress, 0, 0.4))
    groups = (
        validation_table(study, scope, split_by=split_by, progress=part(progress, 0.4, 0.6))
        if split_by
        else []
    )
    table = with_intervals(rows + groups, part(progress, 0.6, 1))
    safe = condition_columns(scope.catalogue, scope.matched)
    names_nobody = scope.catalogue.column_name(split_by or "") in safe
    blocks = [
        *_criteria(study, table),
        Heading("Data"),
        *sections.systems_section(study, names),
        *sections.data_section(study, scope, names),
        *_results(study, table, names, names_nobody),
        *_plots(rows),
        *_congruence(study, scope),
        Heading("Limits"),
        Bullets(explanations.limits(method_of(row.output) for row in rows)),
        *sections.references_section(),
        *sections.files_section(replace(study, cases=()), document.fingerprint, names),
    ]
    return Report(
        title="Validation report",
        subtitle=sections.subtitle(),
        running_title=f"Validation report · {document.fingerprint}",
        notice=sections.notice(document),
        blocks=blocks,
        letterhead=study.letterhead,
    )


def _criteria(study: Study, rows: list[ValidationRow]) -> Iterator[Block]:
    found = verdicts(study.limits, rows)
    if not found:
        yield Paragraph("The lab has set no acceptance criteria for these methods.")
        return
    outcomes = [verdict.met for verdict in found]
    lines = [
        "The criteria are the lab's own. Each is judged on each system and method that it names."
    ]
    if None in outcomes:
        lines.append(f"Not judged, because the data give no value: {outcomes.count(None)}.")
    yield Finding(
        "Acceptance criteria met", f"{outcomes.count(True)} of {len(found)}", tuple(lines)
    )
    yield Table(
        ("System and method", "Criterion", "Value", "Outcome"),
        tuple(
            (
                one.row.name,
                limit_text(one.limit),
                metric_text(one.limit.metric, one.row.value(one.limit.metric)),
                _OUTCOMES[one.met],
            )
            for one in found
        ),
        (3, 1.7, 1, 1),
        2,
    )
    yield Paragraph(explanations.CLLR)


def _results(
    study: Study, rows: list[ValidationRow], names: Pseudonyms, is_safe: bool
) -> Iterator[Block]:
    yield Heading("Results")
    yield Paragraph(
        f"{explanations.CROSS_VALIDATION} Under each value is its approximate 95% interval. "
        "Misleading SS is the share of same-speaker comparisons with an LR under 1, and "
        "misleading DS the share of different-speaker comparisons with an LR over 1."
    )
    for group in dict.fromkeys(row.group for row in rows):
        own = [replace(row, group=None) for row in rows if row.group == group]
        if group:
            yield Subheading(f"Group: {group if is_safe else names.name(group)}")
        sheet = Sheet(validation_sheet(own, study.limits, with_remarks=False).columns[:-1])
        yield Table.of(sheet, (1.9, 1.1, 1.15, 1.15, 1.1, 1.15, 1.15, 0.9), 2)
        for remark in remarks(own, advice=False):
            yield Paragraph(names.text(remark), small=True)
    yield Paragraph(explanations.CAUTIOUS)
    methods = dict.fromkeys(method_of(row.output) for row in rows)
    yield Bullets(tuple(f"{one.name.capitalize()}: {one.meaning}" for one in methods))


def _plots(rows: list[ValidationRow]) -> Iterator[Block]:
    yield Heading("Plots")
    rows = [row for row in rows if isinstance(row.result, Performance)]
    by_systems = {
        row.output.systems: [own for own in rows if own.output.systems == row.output.systems]
        for row in rows
    }
    first_of_each = [own[0] for own in by_systems.values()]
    figures = [attempt(plots.tippett_chart, own) for own in by_systems.values()]
    others = (
        plots.det_chart,
        plots.ece_chart,
        plots.cmc_chart,
        plots.planning_lr_chart,
        plots.planning_cllr_chart,
    )
    figures += [attempt(draw, first_of_each) for draw in others]
    for chart in figures:
        if not isinstance(chart, Undefined):
            yield Figure(chart, f"{chart.title}. {chart.note}", 4.1)


def _congruence(study: Study, scope: Scope) -> Iterator[Block]:
    first, *others = study.system_names
    found = [attempt(raw_congruence, scope, first, other) for other in others]
    if drawable := [one for one in found if not isinstance(one, Undefined)]:
        yield Heading("Congruence")
        yield Paragraph(explanations.CONGRUENCE)
        for one in drawable:
            yield from sections.congruence_section(one)
