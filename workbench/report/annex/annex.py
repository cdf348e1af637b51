"""Putting the annex together, within its pages."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.core.progress import Progress, steps
from workbench.report import explanations, sections
from workbench.report.annex.checks import checks_section
from workbench.report.annex.exhibits import exhibits_section
from workbench.report.annex.figures import lineup_figures, validation_figures
from workbench.report.annex.history import history_section
from workbench.report.annex.numbering import Numbering
from workbench.report.annex.results import results_section
from workbench.report.annex.scores import foil_scores, pair_scores
from workbench.report.annex.validation import validation_section
from workbench.report.annex.voices import voices_section
from workbench.report.blocks import (
    Block,
    Bullets,
    Contents,
    Facts,
    Front,
    Heading,
    Paragraph,
    Report,
    Subheading,
    Table,
)
from workbench.report.case.material import LONGEST_FIXED_TEXT, Material
from workbench.report.pdf import page_count
from workbench.study.methods.registry import METHODS
from workbench.study.model.notes import DEFAULT_PROPOSITIONS, NOTE_TITLES
from workbench.study.model.verbal import scale_rows
from workbench.study.storage.drafts import lacking_text


@dataclass(frozen=True)
class Room:
    """The most that the annex lists. Whatever it leaves out for this, it says so."""

    plotted_sets: int
    scores: int
    history_rows: int


# What a person typed, and a check that did not pass, are never left out.
_FROM_THE_ROOMIEST = (Room(4, 100, 400), Room(2, 60, 40), Room(1, 20, 15), Room(0, 10, 6))


def most_pages(results: int) -> int:
    return 8 if results == 1 else 12 if results <= 4 else 30 * math.ceil(results / 36)


def annex(material: Material, progress: Progress) -> Report:
    numbering, pages = Numbering(material), most_pages(len(material.checked_cells))
    front = _front(material)
    for room, step in steps(_FROM_THE_ROOMIEST, progress):
        report = material.report(front, _blocks(numbering, room, step))
        if page_count(report) <= pages:
            break
    return report


def _front(material: Material) -> Front:
    document, version = material.document, material.version
    return Front(
        title="Annex: technical details for another expert",
        subtitle=f"{material.reference} · version {version} · {sections.subtitle()}",
        running_title=(
            f"Annex · {material.reference} · version {version} · "
            f"fingerprint {document.report_fingerprint}"
        ),
        notice=sections.page_notice(document, "DRAFT" if material.lacking else ""),
    )


def _blocks(numbering: Numbering, room: Room, progress: Progress) -> Iterator[Block]:
    material = numbering.material
    yield Contents()
    yield from _case(material)
    yield from exhibits_section(material)
    yield from results_section(numbering)
    yield from pair_scores(numbering, room.scores)
    if material.results and not material.is_grid:
        yield from lineup_figures(material, material.results[0])
        yield from foil_scores(material, material.results[0], room.scores)
    yield from voices_section(material, max(room.plotted_sets, 1))
    yield from checks_section(numbering)
    yield from validation_section(numbering)
    yield from validation_figures(numbering, room.plotted_sets, progress)
    if material.results:
        yield from _method(material)
    yield from history_section(numbering, room.history_rows)
    study = replace(material.study, cases=(material.case,), letterhead=material.letterhead)
    yield from sections.files_section(study, material.document.report_fingerprint, material.names)


def _case(material: Material) -> Iterator[Block]:
    facts = {
        title: material.note(name, DEFAULT_PROPOSITIONS.get(name, ""), sections.NOT_GIVEN)
        for name, title in NOTE_TITLES.items()
    }
    texts = {
        f"Conclusion on {material.names.block(suspect)}": text
        for suspect, text in material.conclusions.items()
    }
    texts["The lab's declaration"] = material.letterhead.declaration
    facts |= {title: text for title, text in texts.items() if len(text) > LONGEST_FIXED_TEXT}
    yield Heading("The case")
    if material.lacking:
        yield Paragraph(f"{lacking_text(material.lacking)}.", lead="This draft still lacks:")
    if left_out := material.comparisons_left_out:
        yield Paragraph(f"Comparisons with other suspects, which are left out: {left_out}.")
    yield Facts(tuple((title, text or sections.NOT_GIVEN) for title, text in facts.items()))


def _method(material: Material) -> Iterator[Block]:
    method = METHODS[material.case.method]
    yield Heading("Method and limits")
    yield Paragraph(method.explanation)
    if method.has_bases:
        yield Paragraph(explanations.BASES_EXPLAINED[material.case.basis])
    yield Bullets(explanations.limits([method]))
    if scale := material.study.verbal_scale:
        titles = ("LR, or one over it", f"Verbal scale: {scale.name}")
        yield Table(titles, scale_rows(scale), (1, 2), small=True)
    yield Subheading("References")
    yield from (Paragraph(reference, small=True) for reference in explanations.REFERENCES)
