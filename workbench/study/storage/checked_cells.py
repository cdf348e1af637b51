"""A case's grid as it is shown and reported: each cell's LR and checks, or why it has none."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core.errors import Undefined, UserError
from workbench.core.memory import remembered
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import listed, lr_text, quoted
from workbench.study.casework.case_recordings import speakers_of
from workbench.study.casework.case_result import CaseResult, compute_case
from workbench.study.casework.checks.check import Check, Past
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.grid import Grid, GridCell, grid_of
from workbench.study.casework.responses import to_check, to_suspect
from workbench.study.casework.setup import setup_of
from workbench.study.data.dataset import Dataset, dataset_of
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.findings import Response
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.storage.recomputing import confirmed_result
from workbench.study.storage.results import StoredResult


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

    def has_found(self, finding: str) -> bool:
        return any(one.id == finding for check in self.checks for one in check.findings)


def check_cell(
    grid: Grid, cell: Case, stored: StoredResult | None, past: Past, progress: Progress
) -> CheckedCell:
    """Raise Undefined if the cell could have an LR, and has none stored that recomputes."""
    if stored is None:
        try:
            _require_an_lr(grid.cell(cell), progress=progress)
        except Undefined as reason:
            return CheckedCell(cell, reason.introduced())
    result = confirmed_result(grid, cell, stored, progress)
    return CheckedCell(cell, result, _checks(grid.cell(cell), past, progress=progress))


@remembered
def _require_an_lr(cell: GridCell, *, progress: Progress) -> None:
    setup = setup_of(cell)
    answered(setup.evidence, setup.reported, progress)


@remembered
def _checks(cell: GridCell, past: Past, *, progress: Progress) -> tuple[Check, ...]:
    result = compute_case(setup_of(cell), progress=progress)
    return tuple(run_checks(cell.grid.study, cell.case, result, past, progress))


def check_cells(
    document: Document, cells: Sequence[Case], progress: Progress = silent
) -> list[CheckedCell]:
    """The cells are of one case."""
    grid = grid_of(document.study, cells[0])
    results = document.results.of_cells(document.study, cells)
    return [
        check_cell(grid, cell, stored, document.past(cell), step)
        for (cell, stored), step in steps(list(zip(cells, results, strict=True)), progress)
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
    lrs: dict[CaseRecording, dict[str, float | None]] = {}
    for one in checked_cells:
        lrs.setdefault(one.cell.suspect, {})[one.cell.questioned.label] = one.lr
    return [to_suspect(suspect, of_suspect) for suspect, of_suspect in lrs.items()]


def responses_asked(checked_cells: Sequence[CheckedCell]) -> list[Response]:
    return [to_check(one.cell, check) for one in checked_cells for check in one.attention]
