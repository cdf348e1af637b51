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
from workbench.report.names.pseudonyms import Naming, Pseudonyms
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import STATUS_NAMES, Check
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.cross_checks import cross_checks, why_missing
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of, ranks_text
from workbench.study.methods.case_lineup import Lineup, rank_text
from workbench.study.methods.registry import output_name
from workbench.study.model.names import criteria_text
from workbench.study.model.notes import current_details
from workbench.study.model.study import Case, Details, Study
from workbench.study.model.verbal import scale_rows, verbal_statement
from workbench.study.record.document import Document
from workbench.study.record.history import Entry, entries_about
from workbench.study.record.recomputing import stored_result
from workbench.study.validation.congruence import raw_congruence
from workbench.study.validation.table import ValidationRow

_NOT_GIVEN = "Not given."


def case_report(
    document: Document, case: Case, *, naming: Naming | None = None, progress: Progress = silent
) -> Report:
    study = document.study
    result = stored_result(study, case, document.results, progress)
    names = Pseudonyms(document, case, naming)
    checks = run_checks(study, case, result, document.past(case), progress)
    history = entries_about(document.history, study, case)
    blocks = [
        *_summary(study, case, result, names),
        *_verdict(checks, history, names),
        *_data(study, case, result, names),
        *_cohort(case, result, names),
        *_method(study, result, names),
        *_validation(result, checks, names),
        *_congruence(result),
        Heading("Limits"),
        Bullets(explanations.limits([result.method])),
        *_history(history, len(document.history) - len(history), names),
        *sections.files_section(replace(study, cases=(case,)), names),
    ]
    running = f"Case report: {case.details.reference or case.name}"
    return Report(
        "Forensic voice comparison", sections.subtitle(), running, sections.notice(study), blocks
    )


def _note(case: Case, name: str, names: Pseudonyms) -> str:
    text = getattr(current_details(case), name)
    is_standard = text == getattr(Details(), name)
    return (text if is_standard else names.note(text)) or _NOT_GIVEN


def _summary(study: Study, case: Case, result: CaseResult, names: Pseudonyms) -> Iterator[Block]:
    details = case.details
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
            ("Same speaker", _note(case, "same_proposition", names)),
            ("Different speakers", _note(case, "different_proposition", names)),
            ("Relevant population", _note(case, "population", names)),
        )
    )
    lines = [result.sentence()]
    if scale := study.verbal_scale:
        lines.append(verbal_statement(scale, result.lr))
    if lineups := lineups_of(result.reported):
        lines.append(
            "The questioned recording was compared with the suspect and with "
            f"{counted(lineups[0].size - 1, 'other speaker')}. By similarity, the suspect took "
            f"{ranks_text(result.reported).lower()}."
        )
    if result.reported.held:
        lines.append(result.reported.held)
    method = f"System and method: {output_name(result.setup.reported)}."
    lines.append(" ".join([method, *result.qualifiers()]))
    yield Finding("Likelihood ratio", lr_text(result.lr), tuple(lines))
    yield Paragraph(explanations.NOT_A_PROBABILITY)


def _verdict(checks: list[Check], history: list[Entry], names: Pseudonyms) -> Iterator[Block]:
    yield Subheading("Does the validation support this result?")
    open_checks = [replace(check, advice="") for check in checks if check.status != "passed"]
    if not open_checks:
        yield Paragraph(f"All {len(checks)} checks passed. Section 4 lists them.")
    else:
        passed = len(checks) - len(open_checks)
        yield Paragraph(f"Of {len(checks)} checks, {passed} passed. These did not:")
        yield Bullets(tuple(names.text(check.text) for check in open_checks))
    lrs = [entry.computation.lr for entry in history if entry.computation]
    if len(lrs) > 1:
        yield Paragraph(
            f"An LR was computed {len(lrs)} times for this suspect ({lr_span(lrs)}). The history "
            "lists each."
        )


def _data(study: Study, case: Case, result: CaseResult, names: Pseudonyms) -> Iterator[Block]:
    yield Heading("Data", new_page=True)
    yield Facts(
        (
            ("Questioned recording", _note(case, "questioned_conditions", names)),
            ("Suspect's recording", _note(case, "suspect_conditions", names)),
            (
                "Why the validation data represent the case",
                _note(case, "representativeness", names),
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
        yield Paragraph(names.text(f"There is no line-up. {lineup.cause}"))
        return
    use = "The reported LR does not rest on them: they serve the checks."
    if result.method.uses_foils:
        use = f"The LR therefore cannot exceed {lineup.size:,}."
    yield Paragraph(
        f"There are {counted(lineup.size - 1, 'foil')}, one recording a speaker, all meeting the "
        f"known side's conditions. {use}"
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
    yield Heading("Method and result")
    yield Paragraph(result.method.explanation)
    if result.method.has_bases:
        yield Paragraph(explanations.BASES_EXPLAINED[result.setup.reported.basis])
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
    for reason in (*why_missing(result, advice=False), *result.notes):
        yield Paragraph(names.text(reason), small=True)
    if scale := study.verbal_scale:
        yield Subheading(f"Verbal scale: {scale.name}")
        yield Table(("LR, or one over it", "Wording"), scale_rows(scale), (1, 2))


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


def _history(history: list[Entry], withheld: int, names: Pseudonyms) -> Iterator[Block]:
    yield Heading("History")
    yield Subheading("Every LR computed for this suspect")
    computations = tuple(
        (
            _time_text(entry.time),
            " against ".join(
                names.names([one.questioned, *(own.recording for own in entry.about)])
            ),
            one.method,
            names.text(one.cohort),
            one.rank,
            lr_text(one.lr),
        )
        for entry in history
        if (one := entry.computation)
    )
    titles = ("Time", "Recordings", "Method", "Cohort", "Line-up", "LR")
    yield Table(titles, computations, (1, 1.6, 1.1, 2.5, 0.9, 0.9), 5, small=True)
    yield Subheading("Every edit")
    edits = tuple((_time_text(entry.time), names.entry(entry.text)) for entry in history)
    offsets = ", ".join(dict.fromkeys(entry.time[19:] for entry in history))
    yield Table((f"Time (UTC{offsets})", "Edit"), edits, (1, 3.6), small=True)
    if withheld:
        yield Paragraph(
            f"Entries about other suspects or cases are in the study file only: {withheld:,}.",
            small=True,
        )


def _time_text(time: str) -> str:
    return time[:19].replace("T", " ")
