"""Sections that the case report and the validation report share."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from workbench import PRODUCT, __version__
from workbench.charts.congruence import (
    AGREEMENT_TITLES,
    Star,
    agreement_rows,
    congruence_chart,
    spearman_text,
)
from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, percent, score_text
from workbench.report.blocks import Block, Facts, Figure, Heading, Paragraph, Table
from workbench.report.names.pseudonyms import Pseudonyms
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of, system_metrics
from workbench.study.example.study import NOTICE, uses_example
from workbench.study.importing.plan import imports_of
from workbench.study.model.names import criteria_text
from workbench.study.model.study import Exclusion, Study
from workbench.study.record.format import software
from workbench.study.record.verify import NO_SIGNATURE
from workbench.study.validation.congruence import Congruence, position_text


def subtitle() -> str:
    today = datetime.now().astimezone()
    return f"Written on {today:%Y-%m-%d} with {PRODUCT} {__version__}"


def notice(study: Study) -> str:
    return NOTICE if uses_example(study) else ""


def data_section(study: Study, scope: Scope, names: Pseudonyms) -> Iterator[Block]:
    yield Facts(
        (
            ("Questioned side", names.text(criteria_text(scope.conditions.questioned))),
            ("Known side", names.text(criteria_text(scope.conditions.known))),
        )
    )
    rows, reasons = [], []
    for system in study.systems:
        metrics = attempt(system_metrics, scope, system.name)
        if isinstance(metrics, Undefined):
            reasons.append(Paragraph(names.text(f"{system.name}: {metrics.cause}"), small=True))
            continue
        tested = sets_of(scope, system.name).tested
        rows.append(
            (
                system.name,
                system.meaning.unit,
                f"{len(tested.trials.speakers):,}" if tested.named else "no names",
                f"{metrics.same_speaker:,}",
                f"{metrics.different_speaker:,}",
                percent(metrics.eer),
            )
        )
    titles = (
        "System",
        "Scale",
        "Speakers",
        "Same speaker",
        "Different speakers",
        "EER of the scores",
    )
    yield Table(titles, tuple(rows), (1.7, 1.4, 1.4, 1.4, 1.4, 1.4), 2)
    yield from reasons
    for name, tables in scope.dataset.tables.items():
        for table, kind in zip(tables, ("Import", "Calibration set"), strict=False):
            lines = table.summary(listings=False)
            yield Paragraph(f"{kind} of {name}: {' '.join(lines)}", small=True)
    yield from exclusions_table(study.exclusions, "Excluded from the study", names)


def exclusions_table(
    exclusions: tuple[Exclusion, ...], title: str, names: Pseudonyms
) -> Iterator[Block]:
    if exclusions:
        rows = tuple((names.name(one.name), names.note(one.reason)) for one in exclusions)
        yield Table((title, "Reason"), rows, (1, 2.2))


def congruence_section(found: Congruence, star: Star | None) -> Iterator[Block]:
    x, y = (axis.system for axis in found.pairing.axes)
    dividers = " and ".join(map(score_text, found.dividers))
    caption = f"Congruence of {x} and {y}, divided at {dividers}. {spearman_text(found.spearman)}."
    if unpaired := sum(map(len, found.pairing.unpaired)):
        caption += f" Not drawn: {counted(unpaired, 'comparison')} that only one system has."
    if star:
        caption += f" The case: {position_text(found.pairing.position(star.point, found.dividers))}"
    chart = congruence_chart(found, [star] if star else [])
    yield Figure(replace(chart, numbers=None), caption, 2.9)
    rows = tuple(map(tuple, agreement_rows(found.quadrants)))
    yield Table(AGREEMENT_TITLES, rows, (1.4, 1, 1, 1), 1, small=True)


def files_section(study: Study, names: Pseudonyms) -> Iterator[Block]:
    yield Heading("Files and software")
    yield Paragraph(
        "The study file holds these inputs whole. With it, the command Verify recomputes the "
        f"stored results. {NO_SIGNATURE}"
    )
    uses = [
        (file, f"{plan.system}, {plan.purpose}")
        for plan in imports_of(study)
        for file in plan.source.files
    ]
    uses += [(study.recordings.file, "recordings table")] if study.recordings else []
    rows = tuple((names.note(file.name), use, file.sha256) for file, use in uses)
    yield Table(("Input file", "Used for", "SHA-256"), rows, (1, 1.2, 4.1), small=True)
    yield software_paragraph()


def software_paragraph() -> Paragraph:
    versions = [f"{name} {version}" for name, version in software().items()]
    return Paragraph(f"Software: {', '.join(versions)}.", small=True)
