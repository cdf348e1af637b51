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
class CheckedCell:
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


def check_cell(
    study: Study, cell: Case, results: Results, past: Past, progress: Progress
) -> CheckedCell:
    """Raise Undefined if the cell could have an LR, and has none stored that recomputes."""
    if results.of(study, cell) is None:
        try:
            setup = set_up(study, cell)
            answered(setup.evidence, setup.reported, progress)
        except Undefined as reason:
            return CheckedCell(cell, reason.introduced())
    result = stored_result(study, cell, results, progress)
    return CheckedCell(cell, result, tuple(run_checks(study, cell, result, past, progress)))


def check_cells(
    document: Document, cells: Sequence[Case], progress: Progress = silent
) -> list[CheckedCell]:
    return [
        check_cell(document.study, cell, document.results, document.past(cell), step)
        for cell, step in steps(cells, progress)
    ]


def suspects_in(dataset: Dataset, case: Case) -> dict[str, list[CaseRecording]]:
    """Group a case's known blocks by their speaker's name."""
    by_speaker: dict[str, list[CaseRecording]] = {}
    for block in case.all_suspects:
        name = next(iter(speakers_of(dataset, case, block)), block.name)
        name = next(
            (speaker for speaker in by_speaker if speaker.casefold() == name.casefold()), name
        )
        by_speaker.setdefault(name, []).append(block)
    return by_speaker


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


def conclusions_asked(checked_cells: Sequence[CheckedCell]) -> list[Response]:
    suspects = dict.fromkeys(one.cell.suspect for one in checked_cells)
    return [
        to_suspect(
            suspect,
            {
                one.cell.questioned.label: one.lr
                for one in checked_cells
                if one.cell.suspect == suspect
            },
        )
        for suspect in suspects
    ]


def responses_asked(checked_cells: Sequence[CheckedCell]) -> list[Response]:
    return [to_check(one.cell, check) for one in checked_cells for check in one.attention]


def unanswered(checked_cells: Sequence[CheckedCell]) -> str:
    """Say what keeps a report a draft: open checks, or a conclusion on an earlier result."""
    case = checked_cells[0].cell
    if waiting := sum(not answer_to(case, asked) for asked in responses_asked(checked_cells)):
        return f"the examiner has yet to respond to {counted(waiting, 'check')}"
    if any(
        latest(case, asked) and not answer_to(case, asked)
        for asked in conclusions_asked(checked_cells)
    ):
        return "the examiner's conclusion was written for an earlier result"
    return ""
