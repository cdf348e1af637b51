"""The case report: one page for the court, and then what a reviewer needs."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.charts.congruence import Star
from workbench.charts.lineup import lineup_chart, lr_by_rank_chart
from workbench.charts.validation import tippett_chart
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, silent
from workbench.core.wording import counted, decimal, listed, lr_span, lr_text, percent
from workbench.report import explanations, sections
from workbench.report.blocks import (
    Block,
    Bullets,
    Facts,
    Figure,
    Finding,
    Heading,
    Paragraph,
    Report,
    Subheading,
    Table,
)
from workbench.report.pseudonyms import Pseudonyms
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks import STATUS_NAMES, Check, run_checks
from workbench.study.casework.cross_checks import cross_checks, why_missing
from workbench.study.methods.case_lineup import Lineup, lineup_facts, rank_text
from workbench.study.methods.registry import method_of, output_name
from workbench.study.model.names import criteria_text
from workbench.study.model.study import Case, Study
from workbench.study.model.verbal import scale_rows, verbal_statement
from workbench.study.record.document import Document
from workbench.study.record.history import Computation
from workbench.study.record.recomputing import stored_result
from workbench.study.validation.congruence import raw_congruence
from workbench.study.validation.table import ValidationRow

_NOT_GIVEN = "Not given."


def case_report(
    document: Document, case: Case, *, real_names: bool = False, progress: Progress = silent
) -> Report:
    result = stored_result(document.study, case, document.results, progress)
    study, names = document.study, Pseudonyms(document, case, real_names=real_names)
    checks = run_checks(result)

    blocks = [
        *_summary(document, case, result, checks, names),
        *_data(study, case, result, names),
        *_cohort(case, result, names),
        *_method(study, result, names),
        *_validation(result, checks, names),
        *_congruence(result),
        Heading("Limits"),
        Bullets(explanations.limits(map(method_of, result.setup.outputs))),
        Heading("History"),
        *_computations(document, names),
        *_edits(document, names),
        *sections.files_section(replace(study, cases=(case,)), names),
    ]
    running = f"Case report: {case.details.reference or case.name}"
    return Report(
        "Forensic voice comparison", sections.subtitle(), running, sections.notice(study), blocks
    )


def _summary(
    document: Document, case: Case, result: CaseResult, checks: list[Check], names: Pseudonyms
) -> Iterator[Block]:
    details, reported = case.details, result.setup.reported
    yield Facts(
        (
            ("Case", details.reference or case.name),
            ("Examiner", details.examiner or _NOT_GIVEN),
            ("Questioned recording", names.name(case.questioned.name)),
            ("Suspect's recording", names.name(case.suspect.name)),
        )
    )
    yield Subheading("The two propositions")
    yield Facts(
        (
            ("Same speaker", names.text(details.same_proposition) or _NOT_GIVEN),
            ("Different speakers", names.text(details.different_proposition) or _NOT_GIVEN),
            ("Relevant population", names.text(details.population) or _NOT_GIVEN),
        )
    )
    lines = [result.sentence()]
    if lineup := result.reported.lineup:
        lines.insert(
            0,
            f"The questioned recording was compared with the suspect and with "
            f"{counted(lineup.size - 1, 'other speaker')}. By similarity, the suspect took "
            f"{rank_text(lineup).lower()}.",
        )
    if scale := document.study.verbal_scale:
        lines.append(verbal_statement(scale, result.lr))
    lines.append(" ".join([f"System and method: {output_name(reported)}.", *result.qualifiers()]))
    yield Finding("Likelihood ratio", lr_text(result.lr), tuple(lines))
    yield Paragraph(explanations.NOT_A_PROBABILITY)
    yield Subheading("Does the validation support this result?")
    open_checks = [check for check in checks if check.status != "passed"]
    if not open_checks:
        yield Paragraph(f"All {len(checks)} checks passed. Section 4 lists them.")
    else:
        passed = len(checks) - len(open_checks)
        yield Paragraph(f"Of {len(checks)} checks, {passed} passed. These need attention:")
        yield Bullets(tuple(_open_check(check, names) for check in open_checks))
    computed = [entry.computation for entry in document.history if entry.computation]
    own = [one.lr for one in computed if _is_of(one, case)]

    if len(own) > 1:
        yield Paragraph(
            f"An LR was computed {len(own)} times for this case ({lr_span(own)}). The history "
            "lists each."
        )


def _is_of(computation: Computation, case: Case) -> bool:
    """Renaming a case, or making it anew, must not hide its earlier computations."""
    return computation.case == case.name or computation.questioned == case.questioned.name


def _open_check(check: Check, names: Pseudonyms) -> str:
    lead = f"Not checked ({check.title}). " if check.status == "unchecked" else ""
    return lead + names.text(check.finding)


def _data(study: Study, case: Case, result: CaseResult, names: Pseudonyms) -> Iterator[Block]:
    details = case.details
    yield Heading("Data", new_page=True)
    yield Facts(
        (
            ("Questioned recording", names.text(details.questioned_conditions) or _NOT_GIVEN),
            ("Suspect's recording", names.text(details.suspect_conditions) or _NOT_GIVEN),
            (
                "Why the validation data represent the case",
                names.text(details.representativeness) or _NOT_GIVEN,
            ),
        )
    )
    yield Subheading("Validation set")
    yield Paragraph(explanations.HELD_OUT)
    if case.unmatched:
        yield Paragraph(
            f"The examiner chose not to match the case on {listed(case.unmatched, 20)}."
        )
    yield from sections.data_section(study, result.setup.scope, names)
    if not names.real_names:
        yield Paragraph(
            "Other people's names are replaced by numbers throughout this report.", small=True
        )


def _cohort(case: Case, result: CaseResult, names: Pseudonyms) -> Iterator[Block]:
    cohort, lineup = case.cohort, attempt(result.lineup)
    yield Heading("Foil cohort")
    if isinstance(lineup, Undefined):
        yield Paragraph(names.text(f"There is no line-up. {lineup}"))
        return
    yield Paragraph(
        f"The line-up has {counted(lineup.size - 1, 'foil')}, one recording a speaker, all meeting "
        f"the known side's conditions. Its LR therefore cannot exceed {lineup.size:,}."
    )
    facts = {
        "Further criteria": names.text(criteria_text(cohort.criteria))
        if cohort.criteria
        else "None.",
        "Random draw": f"{cohort.draw} foils, with seed {cohort.seed}." if cohort.draw else "None.",
        "Picked by the examiner": ", ".join(names.names(cohort.picks)),
        "Left out for want of a score": listed(
            names.names(lineup.missing[:60]), 60, len(lineup.missing)
        ),
        "Foils": ", ".join(names.names(lineup.foils)) if names.real_names else "",
    }
    yield Facts(tuple((label, value) for label, value in facts.items() if value))
    yield from sections.exclusions_table(cohort.exclusions, "Excluded from the foils", names)


def _method(study: Study, result: CaseResult, names: Pseudonyms) -> Iterator[Block]:
    lineup = attempt(result.lineup)
    yield Heading("Method and result")
    yield Paragraph(result.method.explanation)
    if isinstance(lineup, Lineup):
        caption = (
            f"The suspect among the foils, by the score of {lineup.system}. {rank_text(lineup)}."
        )
        yield Figure(lineup_chart(lineup, study.inputs), caption, 2.6)
        caption = "The line-up LR that each rank would have been given."
        yield Figure(lr_by_rank_chart(lineup, result.lineup_method.name), caption, 2.6)
        yield Facts(tuple(lineup_facts(lineup).items()))
        yield Paragraph(explanations.BIAS_CHECK, small=True)
    yield Subheading("Cross-checks")
    yield Paragraph(explanations.CROSS_CHECKS)
    titles, rows = cross_checks(result)
    yield Table(titles, rows, (1.5, *[1.3] * (len(titles) - 1)), 1, small=True)
    for reason in (*why_missing(result, advice=False), *result.notes):
        yield Paragraph(names.text(reason), small=True)
    if scale := study.verbal_scale:
        yield Subheading(f"Verbal scale: {scale.name}")
        yield Table(("LR, or one over it", "Wording"), scale_rows(scale), (1, 2))


def _validation(result: CaseResult, checks: list[Check], names: Pseudonyms) -> Iterator[Block]:
    setup, measured = result.setup, attempt(result.validation)
    yield Heading("Validation and checks")
    if not isinstance(measured, Undefined):
        metrics = measured.metrics
        yield Paragraph(
            f"{explanations.CROSS_VALIDATION} The reported method has a Cllr of "
            f"{decimal(metrics.cllr)}, where 0 is perfect and 1 is useless. Its LR pointed the "
            f"wrong way in {percent(metrics.misleading_same)} of same-speaker and "
            f"{percent(metrics.misleading_different)} of different-speaker comparisons."
        )
        chart = tippett_chart(
            [ValidationRow(setup.reported, None, setup.scope, measured)], result.lr
        )
        yield Figure(chart, f"Tippett plot. {explanations.TIPPETT}", 2.8)
    rows = tuple(
        (check.title, STATUS_NAMES[check.status], names.text(check.finding)) for check in checks
    )
    yield Table(("Check", "Outcome", "Finding"), rows, (1.9, 0.8, 3.6), small=True)


def _congruence(result: CaseResult) -> Iterator[Block]:
    setup, system = result.setup, result.system
    yield Heading("Congruence")
    yield Paragraph(
        explanations.CONGRUENCE
        if result.positions
        else "No second system has scores for this case."
    )
    for other in result.positions:
        star = Star("", (setup.evidence.score(system), setup.evidence.score(other)), active=True)
        yield from sections.congruence_section(raw_congruence(setup.scope, system, other), star)


def _computations(document: Document, names: Pseudonyms) -> Iterator[Block]:
    yield Subheading("Every LR computed in this study")
    rows = tuple(
        (
            _time_text(entry.time),
            names.text(one.case),
            one.method,
            names.text(one.cohort),
            one.rank,
            lr_text(one.lr),
        )
        for entry in document.history
        if (one := entry.computation)
    )
    titles = ("Time", "Case", "Method", "Cohort", "Line-up", "LR")
    yield Table(titles, rows, (1, 0.8, 1.2, 3, 1.15, 1.05), 5, small=True)


def _edits(document: Document, names: Pseudonyms) -> Iterator[Block]:
    yield Subheading("Every edit")
    rows = tuple((_time_text(entry.time), names.text(entry.text)) for entry in document.history)
    if rows:
        offsets = ", ".join(dict.fromkeys(entry.time[19:] for entry in document.history))
        yield Table((f"Time (UTC{offsets})", "Edit"), rows, (1, 3.6), small=True)
    else:
        yield Paragraph("The history is empty.")


def _time_text(time: str) -> str:
    return time[:19].replace("T", " ")
