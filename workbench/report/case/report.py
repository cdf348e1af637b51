"""Putting the case report together."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.charts.congruence import Star, congruence_chart
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, listed
from workbench.pages.case_points import point_of
from workbench.report import explanations, sections
from workbench.report.blocks import (
    Block,
    Bullets,
    Facts,
    Figure,
    Heading,
    Paragraph,
    Report,
    Subheading,
    Table,
)
from workbench.report.case.cell import cell_section
from workbench.report.case.exhibits import exhibits_section
from workbench.report.case.history import history_section
from workbench.report.case.large_grid import large_grid_sections
from workbench.report.case.material import Material
from workbench.report.case.summary import summary
from workbench.report.redaction.pseudonyms import Naming, Pseudonyms
from workbench.study.casework.matching import scope_of
from workbench.study.data.scope import Scope
from workbench.study.history.queries import entries_about
from workbench.study.methods.registry import METHODS
from workbench.study.model.case import Case
from workbench.study.model.verbal import scale_rows
from workbench.study.storage.checked_cells import CheckedCell, cells_of, check_cells, unanswered
from workbench.study.storage.document import Document
from workbench.study.validation.congruence import Congruence, congruence, pair


def case_report(
    document: Document,
    case: Case,
    *,
    suspect: str = "",
    naming: Naming | None = None,
    progress: Progress = silent,
) -> Report:
    """Report the case's whole grid, or the part about one `suspect`."""
    study, cells = document.study, cells_of(document.study, case, suspect)
    material = Material(
        document=document,
        case=case,
        checked_cells=check_cells(document, cells, part(progress, 0, 0.7)),
        history=entries_about(document.history, study, cells),
        names=Pseudonyms(document, cells, naming),
    )
    blocks = [*summary(material), *exhibits_section(material), *_data(material), *_method(material)]
    if material.is_large_grid:
        blocks += large_grid_sections(material)
    else:
        for checked in material.checked_cells:
            blocks += cell_section(material, checked)
    if material.results:
        blocks += _congruence(material, part(progress, 0.7, 1))
        blocks += [Heading("Limits"), Bullets(explanations.limits([METHODS[case.method]]))]
        blocks += sections.references_section()
    blocks += history_section(material)
    blocks += sections.files_section(
        replace(study, cases=(case,)), document.fingerprint, material.names
    )
    details, waiting = case.details, unanswered(material.checked_cells)
    return Report(
        title="Forensic voice comparison",
        subtitle=sections.subtitle(),
        running_title=(
            f"Case report: {details.reference or case.name} · version {details.version} · "
            f"fingerprint {document.fingerprint}"
        ),
        notice=sections.page_notice(document, f"DRAFT: {waiting}" if waiting else ""),
        blocks=blocks,
        letterhead=study.letterhead,
        is_draft=bool(waiting),
    )


def _by_scope(material: Material) -> dict[Scope, list[CheckedCell]]:
    """Group the cells by their validation set. Recordings of other conditions have another."""
    by_scope: dict[Scope, list[CheckedCell]] = {}
    for checked in material.checked_cells:
        if isinstance(scope := attempt(scope_of, material.study, checked.cell), Scope):
            by_scope.setdefault(scope, []).append(checked)
    return by_scope


def _data(material: Material) -> Iterator[Block]:
    study, case, names = material.study, material.case, material.names
    yield Heading("Data")
    yield Facts(
        (
            ("Questioned speech", material.note("questioned_conditions")),
            ("Suspect's speech", material.note("suspect_conditions")),
            ("Why the validation data represent the case", material.note("representativeness")),
        )
    )
    yield from sections.systems_section(study, names)
    groups = _by_scope(material)
    for scope, checked_cells in groups.items():
        whose = f" of {', '.join(map(material.label, checked_cells))}" if len(groups) > 1 else ""
        yield Subheading(f"Validation set{whose}")
        yield Paragraph(explanations.HELD_OUT)
        if blocks := scope.blocks:
            yield Paragraph(
                "As in the case, each validation score is a mean: of "
                f"{counted(blocks.questioned.shape[1], 'questioned recording')} of one speaker "
                f"against {counted(blocks.known.shape[1], 'known recording')} of one speaker."
            )
        if case.unmatched:
            yield Paragraph(
                f"The examiner chose not to match the case on {listed(case.unmatched, 20)}."
            )
        yield from sections.data_section(study, scope, names)
    if not names.real_names:
        yield Paragraph(
            "Other people's names are replaced by numbers throughout this report.", small=True
        )


def _method(material: Material) -> Iterator[Block]:
    if not material.results:
        return
    method = METHODS[material.case.method]
    yield Heading("Method")
    yield Paragraph(method.explanation)
    if method.has_bases:
        yield Paragraph(explanations.BASES_EXPLAINED[material.case.basis])
    if scale := material.study.verbal_scale:
        yield Subheading(f"Verbal scale: {scale.name}")
        yield Table(("LR, or one over it", "Wording"), scale_rows(scale), (1, 2))


def _congruence(material: Material, progress: Progress) -> Iterator[Block]:
    """Draw the plot as the examiner has it in the window, but for what is highlighted there."""
    study, document = material.study, material.document
    axes, view = document.axes, document.view
    yield Heading("Congruence")
    if axes is None or (len(study.systems) == 1 and axes[1] != view.y):
        yield Paragraph("The study has no second system to compare with.")
        return
    yield Paragraph(
        f"{explanations.CONGRUENCE} Its axes and dividers are as the examiner had them on screen."
    )
    for (scope, checked_cells), step in steps(list(_by_scope(material).items()), progress):
        try:
            agreement = congruence(pair(scope, *axes, progress=step), view.dividers)
        except Undefined as reason:
            yield Paragraph(f"There is no plot. {reason.worded(material.names)}")
            continue
        stars, absent = [], []
        for checked in checked_cells:
            label = material.label(checked) if material.is_grid else ""
            point = attempt(point_of, study, document.results, checked.cell, agreement.pairing)
            if isinstance(point, Undefined):
                why = point.worded(material.names)
                absent.append(f"{label or 'The case'} is not on the plot. {why}")
            else:
                stars.append(Star(label, point, active=True))
        yield from _plot(material, agreement, stars)
        for text in absent:
            yield Paragraph(text, small=True)


def _plot(material: Material, agreement: Congruence, stars: list[Star]) -> Iterator[Block]:
    trend, outlined = material.document.view.trend, material.document.view.contours
    if not material.is_large_grid:
        yield from sections.congruence_section(agreement, stars, trend=trend, outlined=outlined)
        return
    # Neither the plot nor its caption has room to name so many.
    stars = [replace(star, label="") for star in stars]
    chart = replace(
        congruence_chart(agreement, stars, trend=trend, outlined=outlined), numbers=None
    )
    for block in sections.congruence_section(agreement):
        yield replace(block, chart=chart) if isinstance(block, Figure) else block
