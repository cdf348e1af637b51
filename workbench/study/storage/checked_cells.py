"""A case's grid as it is shown and reported: each cell's LR and checks, or why it has none."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, listed, lr_text, quoted
from workbench.study.casework.case_recordings import speakers_of
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check, Past
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.responses import answer_to, latest, to_check, to_suspect
from workbench.study.casework.setup import set_up
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.findings import Response
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.storage.recomputing import stored_result
from workbench.study.storage.results import Results


@dataclass(frozen=True)
class CellFinding:
    cell: Case
    result: CaseResult | Undefined
    checks: tuple[Check, ...] = ()

    @property
    def lr(self) -> float | None:
        return self.result.lr if isinstance(self.result, CaseResult) else None

    @property
    def lr_text(self) -> str:
        return "no LR" if self.lr is None else lr_text(self.lr)

    @property
    def attention(self) -> list[Check]:
        return [check for check in self.checks if check.status == "attention"]


def cell_finding(
    study: Study, cell: Case, results: Results, past: Past, progress: Progress
) -> CellFinding:
    """Raise Undefined if the cell could have an LR, and has none stored that recomputes."""
    if results.of(study, cell) is None:
        try:
            setup = set_up(study, cell)
            answered(setup.evidence, setup.reported, progress)
        except Undefined as reason:
            return CellFinding(cell, reason.introduced())
    result = stored_result(study, cell, results, progress)
    return CellFinding(cell, result, tuple(run_checks(study, cell, result, past, progress)))


def case_findings(
    document: Document, cells: Sequence[Case], progress: Progress = silent
) -> list[CellFinding]:
    return [
        cell_finding(document.study, cell, document.results, document.past(cell), step)
        for cell, step in steps(cells, progress)
    ]


def suspects_in(dataset: Dataset, case: Case) -> dict[str, list[CaseRecording]]:
    """Group a case's known blocks by their speaker's name."""
    found: dict[str, list[CaseRecording]] = {}
    for block in case.all_suspects:
        name = next(iter(speakers_of(dataset, case, block)), block.name)
        name = next((own for own in found if own.casefold() == name.casefold()), name)
        found.setdefault(name, []).append(block)
    return found


def cells_of(study: Study, case: Case, suspect: str = "") -> list[Case]:
    """Return the whole grid, or the cells of one `suspect`: a recording's or a speaker's name."""
    if not suspect:
        return case.cells()
    suspects = suspects_in(dataset_of(study), case)
    for speaker, blocks in suspects.items():
        if suspect == speaker or any(suspect in block.names for block in blocks):
            return [cell for cell in case.cells() if cell.suspect in blocks]
    raise UserError(
        f"{case.name} has no suspect {quoted(suspect)}. It has {listed(list(suspects), 20)}."
    )


def conclusions_asked(findings: Sequence[CellFinding]) -> list[Response]:
    suspects = dict.fromkeys(one.cell.suspect for one in findings)
    return [
        to_suspect(
            suspect,
            {one.cell.questioned.label: one.lr for one in findings if one.cell.suspect == suspect},
        )
        for suspect in suspects
    ]


def responses_asked(findings: Sequence[CellFinding]) -> list[Response]:
    return [to_check(one.cell, check) for one in findings for check in one.attention]


def unanswered(findings: Sequence[CellFinding]) -> str:
    """Say what keeps a report a draft: open checks, or a conclusion on an earlier result."""
    case = findings[0].cell
    if waiting := sum(not answer_to(case, asked) for asked in responses_asked(findings)):
        return f"the examiner has yet to respond to {counted(waiting, 'check')}"
    if any(
        latest(case, asked) and not answer_to(case, asked) for asked in conclusions_asked(findings)
    ):
        return "the examiner's conclusion was written for an earlier result"
    return ""
