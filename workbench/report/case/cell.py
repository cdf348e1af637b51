"""The section on one result: its scores, its foils, its LRs and its checks."""

from collections.abc import Iterator

from workbench.charts.lineup import lineup_chart, lr_by_rank_chart
from workbench.charts.validation import tippett_chart
from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, decimal, listed, lr_text, percent
from workbench.report import explanations, sections
from workbench.report.blocks import (
    Block,
    Facts,
    Figure,
    Heading,
    Headline,
    Paragraph,
    Subheading,
    Table,
)
from workbench.report.case.material import Material
from workbench.report.case.summary import statement
from workbench.report.case.tables import foil_conditions_table, foil_scores_table, scores_table
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import STATUS_NAMES
from workbench.study.casework.cross_checks import cross_checks, why_missing
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of
from workbench.study.methods.case_lineup import Lineup, rank_text
from workbench.study.model.case import Case
from workbench.study.model.display_names import criteria_text
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import CheckedCell
from workbench.study.validation.validation_table import ValidationRow


def cell_section(material: Material, checked: CheckedCell) -> Iterator[Block]:
    result, names = checked.result, material.names
    title = f"{material.label(checked)}: {material.pair(checked)}" if material.is_grid else "Result"
    yield Heading(title, new_page=material.is_grid and isinstance(result, CaseResult))
    if isinstance(result, Undefined):
        yield Paragraph(f"There is no LR. {result.worded(names)}")
        yield from scores_table(material, checked.cell)
        return
    if material.is_grid:
        yield Headline("Likelihood ratio", checked.lr_text, statement(material.study, result))
    yield from scores_table(material, checked.cell)
    yield from _lrs(material.study, result, names)
    yield from cohort_section(material, checked.cell, result)
    if isinstance(lineup := attempt(result.lineup), Lineup):
        yield from foil_conditions_table(result.setup, lineup, names)
        yield from foil_scores_table(material, lineups_of(result.reported) or [lineup])
    yield from validation_section(result, result.lr)
    yield _checks(material, checked)


def cohort_section(material: Material, cell: Case, result: CaseResult) -> Iterator[Block]:
    cohort, lineup, names = cell.cohort, attempt(result.lineup), material.names
    yield Subheading("Foil cohort")
    if isinstance(lineup, Undefined):
        yield Paragraph(f"There is no line-up. {lineup.worded(names)}")
        return
    use = "The reported LR does not rest on the suspect's rank among them, which serves the checks."
    if result.method.uses_foils:
        use = f"The LR therefore cannot exceed {lineup.size:,}."
    each = f"{counted(len(cell.suspect.names), 'recording')} a speaker"
    yield Paragraph(
        f"There are {counted(lineup.size - 1, 'foil')}, with {each}, all meeting the known side's "
        f"conditions. {use}"
    )
    facts = {
        "Further filters": criteria_text(cohort.criteria, names) if cohort.criteria else "None.",
        "Random draw": f"{cohort.draw} foils, with seed {cohort.seed}." if cohort.draw else "None.",
        "Picked by the examiner": ", ".join(names.names(cohort.picks)),
        "Left out for want of a score": listed(
            names.names(lineup.missing[:60]), 60, len(lineup.missing)
        ),
    }
    yield Facts(tuple((label, value) for label, value in facts.items() if value))
    yield from sections.exclusions_table(cohort.exclusions, "Excluded from the foils", names)


def _lrs(study: Study, result: CaseResult, names: Pseudonyms) -> Iterator[Block]:
    reported = result.reported
    for basis, outcome in (
        ("Plain", reported.plain or reported),
        ("Normalised", reported.normalised),
    ):
        if outcome and outcome.facts:
            yield Subheading(f"{basis} LR: {outcome.text()}")
            yield Facts(tuple(outcome.facts.items()))
    if lineups := lineups_of(reported):
        yield from _lineups(study, result, lineups)
    yield Subheading("Cross-checks")
    yield Paragraph(explanations.CROSS_CHECKS)
    titles, rows = cross_checks(result)
    yield Table(titles, rows, (1.5, *[1.3] * (len(titles) - 1)), 1, small=True)
    for reason in (*why_missing(result, names), *result.notes):
        yield Paragraph(reason, small=True)


def _lineups(study: Study, result: CaseResult, lineups: list[Lineup]) -> Iterator[Block]:
    for lineup in lineups:
        score = "normalised score" if lineup.normalised else "score"
        caption = (
            f"The suspect among the foils, by the {score} of {lineup.system}. {rank_text(lineup)}, "
            f"which gives an LR of {lr_text(lineup.lr)}."
        )
        yield Figure(lineup_chart(lineup, study.inputs), caption, 2.3)
    caption = "The line-up LR that each rank would have been given."
    yield Figure(lr_by_rank_chart(lineups, result.method.name), caption, 2.6)
    yield Facts(tuple(lineup_facts(result.setup.scope, lineups[0]).items()))
    yield Paragraph(explanations.BIAS_CHECK, small=True)


def validation_section(result: CaseResult, marked_lr: float | None) -> Iterator[Block]:
    setup, measured = result.setup, attempt(result.validation)
    yield Subheading("Validation" if marked_lr is None else "Validation and checks")
    if not isinstance(measured, Undefined):
        metrics = measured.metrics
        yield Paragraph(
            f"{explanations.CROSS_VALIDATION} The reported method has a Cllr of "
            f"{decimal(metrics.cllr)}, where 0 is perfect and 1 is useless. Its LR pointed the "
            f"wrong way in {percent(metrics.misleading_same)} of same-speaker and "
            f"{percent(metrics.misleading_different)} of different-speaker comparisons."
        )
        chart = tippett_chart(
            [ValidationRow(setup.reported, None, setup.scope, measured)], marked_lr
        )
        yield Figure(chart, f"Tippett plot. {explanations.TIPPETT}", 2.8)


def _checks(material: Material, checked: CheckedCell) -> Table:
    rows = []
    for check in checked.checks:
        text = check.worded(material.names)
        if check.status == "attention":
            text += f"\nExaminer's response: {material.response(checked, check) or 'None yet.'}"
        rows.append((check.title, STATUS_NAMES[check.status], text))
    return Table(("Check", "Outcome", "Finding"), tuple(rows), (1.9, 0.8, 3.6), small=True)
