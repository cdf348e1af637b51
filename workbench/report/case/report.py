"""The case report: a statement for the court, an annex for another expert, or both."""

from dataclasses import replace
from typing import Literal

from workbench.core.progress import Progress, silent
from workbench.core.progress import part as stage
from workbench.report.annex.annex import annex
from workbench.report.blocks import Report
from workbench.report.case.material import Material
from workbench.report.redaction.pseudonyms import Naming, Pseudonyms
from workbench.report.statement.statement import statement
from workbench.report.statement.wording import words_for
from workbench.study.history.queries import entries_about
from workbench.study.model.case import Case
from workbench.study.model.study import Letterhead
from workbench.study.storage.checked_cells import cells_of, check_cells
from workbench.study.storage.document import Document

ReportPart = Literal["both", "statement", "annex"]


def case_report(
    document: Document,
    case: Case,
    *,
    suspect: str = "",
    part: ReportPart = "both",
    language: str = "en",
    letterhead: Letterhead | None = None,
    naming: Naming | None = None,
    progress: Progress = silent,
) -> Report:
    """Report the case's whole grid, or the cells of one `suspect`."""
    study, cells = document.study, cells_of(document.study, case, suspect)
    letterhead = letterhead or study.letterhead
    words = None if part == "annex" else words_for(language, letterhead)
    material = Material(
        document=document,
        case=case,
        checked_cells=check_cells(document, cells, stage(progress, 0, 0.7)),
        history=entries_about(document.reported_history, study, cells),
        names=Pseudonyms(document, cells, naming),
        letterhead=letterhead,
    )
    if words is None:
        return annex(material, stage(progress, 0.7, 1))
    for_the_court = statement(material, words)
    if part == "statement":
        return for_the_court
    for_an_expert = annex(material, stage(progress, 0.8, 1))
    blocks = [*for_the_court.blocks, for_an_expert.front, *for_an_expert.blocks]
    return replace(for_the_court, blocks=blocks)
