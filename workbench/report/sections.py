"""Sections that the case report and the validation report share."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from workbench import PRODUCT, __version__
from workbench.charts.congruence import (
    AGREEMENT_TITLES,
    agreement_rows,
    congruence_chart,
    on_divider_text,
    spearman_text,
)
from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, percent, score_text
from workbench.report import explanations
from workbench.report.blocks import Block, Facts, Figure, Heading, Paragraph, Table
from workbench.report.redaction.pseudonyms import Pseudonyms
from workbench.study.casework.phrasebook import findings_text
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import pairs_summary, unlike_a_case
from workbench.study.data.scope import Scope, lost_to_blanks
from workbench.study.data.sets import sets_of, system_metrics
from workbench.study.example.study import NOTICE, uses_example
from workbench.study.history.chain import WHAT_IT_PROVES
from workbench.study.importing.plan import imports_of
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Exclusion
from workbench.study.model.display_names import criteria_text, scale_text
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.storage.format import software
from workbench.study.validation.congruence import Congruence

NOT_GIVEN = "Not given."


def subtitle() -> str:
    today = datetime.now().astimezone()
    return f"Written on {today:%Y-%m-%d} with {PRODUCT} {__version__}"


def page_notice(document: Document, *more: str) -> str:
    notices = [*more]
    if document.alterations():
        notices.append("The study file was changed outside the program")
    if uses_example(document.study):
        notices.append(NOTICE)
    return ". ".join(filter(None, notices))


def systems_section(study: Study, names: Pseudonyms) -> Iterator[Block]:
    notes = map(study.note_on, study.system_names)
    rows = tuple(
        (one.system, one.version or NOT_GIVEN, names.words(one.settings) or NOT_GIVEN)
        for one in notes
    )
    yield Table(("System", "Version", "Settings"), rows, (1.2, 1.6, 3.4))


def set_section(study: Study, scope: Scope, names: Pseudonyms) -> Iterator[Block]:
    yield Facts(
        (
            ("Questioned side", criteria_text(scope.conditions.questioned, names)),
            ("Known side", criteria_text(scope.conditions.known, names)),
        )
    )
    if lost := findings_text(lost_to_blanks(scope)):
        yield Paragraph(lost)
    yield Paragraph(" ".join(_about_the_pairs(scope)))
    rows, reasons = [], []
    for system in study.systems:
        metrics = attempt(system_metrics, scope, system.name)
        if isinstance(metrics, Undefined):
            reasons.append(Paragraph(f"{system.name}: {metrics.worded(names)}", small=True))
            continue
        tested = sets_of(scope, system.name).tested
        rows.append(
            (
                system.name,
                scale_text(system.meaning),
                f"{len(tested.trials.speakers):,}" if tested.named else "no names",
                f"{metrics.same_speaker:,}",
                f"{metrics.different_speaker:,}",
                percent(metrics.eer),
            )
        )
    titles = (
        "System",
        "Scale as imported",
        "Speakers",
        "Same speaker",
        "Different speakers",
        "EER of the scores",
    )
    if rows:
        yield Table(titles, tuple(rows), (1.5, 1.8, 1.0, 1.4, 1.8, 1.7), 2, small=True)
    yield from reasons


def imports_section(study: Study, names: Pseudonyms) -> Iterator[Block]:
    for name, tables in dataset_of(study).tables.items():
        for table, kind in zip(tables, ("Import", "Calibration set"), strict=False):
            lines = table.summary(listings=False)
            yield Paragraph(f"{kind} of {name}: {' '.join(lines)}", small=True)
    yield from exclusions_table(study.exclusions, "Excluded from the study", names)


def _about_the_pairs(scope: Scope) -> Iterator[str]:
    lines = pairs_summary(scope)
    if scope.all_pairs and not lines:
        yield "All pairs are kept."
    yield from lines
    if not unlike_a_case(scope, next(iter(scope.dataset.tables))).sessions_known:
        yield (
            "The recordings' sessions are not known. If a speaker's recordings are from one "
            "session, the results are better than a case can expect."
        )
    elif not scope.all_pairs:
        yield "No remaining same-speaker comparison is known to lie within one session."


def exclusions_table(
    exclusions: tuple[Exclusion, ...], title: str, names: Pseudonyms
) -> Iterator[Block]:
    if exclusions:
        rows = tuple((names.name(one.name), names.words(one.reason)) for one in exclusions)
        yield Table((title, "Reason"), rows, (1, 2.2))


def congruence_section(agreement: Congruence) -> Iterator[Block]:
    x, y = map(output_name, agreement.pairing.axes)
    dividers = " and ".join(map(score_text, agreement.dividers))
    caption = (
        f"Congruence of {x} and {y}, divided at {dividers}. "
        f"{spearman_text(agreement.spearman, agreement.quadrants)}."
    )
    if unpaired := sum(map(len, agreement.pairing.unpaired)):
        caption += f" Not drawn: {counted(unpaired, 'comparison')} that only one system has."
    caption = f"{caption} {on_divider_text(agreement.quadrants)}".strip()
    chart = congruence_chart(agreement)
    yield Figure(replace(chart, numbers=None), caption, 5.4)
    rows = tuple(map(tuple, agreement_rows(agreement.quadrants)))
    yield Table(AGREEMENT_TITLES, rows, (1.4, 1, 1, 1), 1, small=True)


def files_section(study: Study, fingerprint: str, names: Pseudonyms) -> Iterator[Block]:
    yield Heading("Files and software")
    yield Paragraph(
        "The study file holds these inputs whole. With it, the program can recompute the "
        f"stored results. {WHAT_IT_PROVES}"
    )
    yield Facts((("Fingerprint of the inputs, choices and history", fingerprint),))
    uses = [
        (file, f"{plan.system}, {plan.purpose}")
        for plan in imports_of(study)
        for file in plan.source.files
    ]
    uses += [(study.recordings.file, "recordings table")] if study.recordings else []
    uses += [
        (case.recordings.file, "the case's recordings") for case in study.cases if case.recordings
    ]
    uses += [(system.model, f"{system.name}, model") for system in study.systems if system.model]
    for copies in (case.copies for case in study.cases):
        uses += [(file, f"{system}, case and validation") for system, file in copies.scores]
        uses += [(copies.profiles, "description of the voices")] if copies.profiles else []
    uses += [(file, "the statement's wording") for file in study.letterhead.wordings]
    rows = tuple((names.words(file.name), use, file.sha256) for file, use in uses)
    yield Table(("Input file", "Used for", "SHA-256"), rows, (1, 1.2, 4.1), small=True)
    yield software_paragraph()


def software_paragraph() -> Paragraph:
    versions = [f"{name} {version}" for name, version in software().items()]
    return Paragraph(f"Software: {', '.join(versions)}.", small=True)


def references_section() -> Iterator[Block]:
    yield Heading("References")
    for reference in explanations.REFERENCES:
        yield Paragraph(reference, small=True)
