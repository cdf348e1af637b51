"""The active case's result, or how far it is from having one."""

from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, steps
from workbench.core.wording import counted, lr_text
from workbench.pages.overview import loaded_scope
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check, Past
from workbench.study.casework.grid import grid_of
from workbench.study.casework.setup import reported_outcome, require_scores, set_up
from workbench.study.casework.to_run import count_to_run
from workbench.study.data.dataset import dataset_of
from workbench.study.methods.lineup import LINEUP_PUBLISHED
from workbench.study.model.case import Case, Details
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import check_cell
from workbench.study.storage.document import Document
from workbench.study.storage.results import Results

_HELD_BY = {
    "normalised": "Allowing for how both recordings score against others weakens the LR.",
    "linear": "The suspect's score supports less than the rank does, and limits the LR.",
    "disagreement": "The calculations do not agree.",
}


@dataclass(frozen=True)
class ResultPage:
    """`to_run` counts the comparisons that the case still lacks."""

    to_run: int
    result: CaseResult | None = None
    checks: tuple[Check, ...] = ()


def without_details(document: Document) -> Document:
    """These pages show none of the examiner's words, so an edit of them need not renew a page."""
    study = document.study
    cases = tuple(replace(case, details=Details(), responses=()) for case in study.cases)
    return replace(document, study=replace(study, cases=cases))


def result_page(
    study: Study, case: Case | None, results: Results, past: Past, progress: Progress
) -> ResultPage:
    if case is None:
        raise Undefined("")
    dataset_of(study, progress)
    grid = grid_of(study, case)
    if stored := results.of(study, case):
        checked = check_cell(grid, case, stored, past, progress)
        assert isinstance(checked.result, CaseResult)
        return ResultPage(count_to_run(grid), checked.result, checked.checks)
    loaded_scope(study, case, progress)
    setup = set_up(study, case)
    require_scores(setup)
    if any(results.of_cells(study, case.cells())):
        reported_outcome(setup, progress)  # says why Compute left this cell out
    return ResultPage(count_to_run(grid))


def needing_attention(checks: tuple[Check, ...]) -> str:
    """Be short enough to stay in sight under the LR on a small screen."""
    lines = []
    if failed := [check.title for check in checks if check.status == "attention"]:
        lines += [f"⚠ {counted(len(failed), 'check')} failed:", *(f"✗ {one}" for one in failed)]
    if unmade := sum(check.status == "unchecked" for check in checks):
        lines.append(f"{counted(unmade, 'check')} could not be made.")
    return "\n".join(lines)


def beside_the_paper(result: CaseResult) -> str:
    """Say what held the LR, and what the paper's own line-up gives instead."""
    held_by = result.reported.held_by
    sentences = [_HELD_BY[held_by]] if held_by else []
    published = result.outcomes.get(LINEUP_PUBLISHED.output((result.system,)))
    if published and lr_text(published.lr) != lr_text(result.lr):
        whose = f" of {result.system}" if result.method.fuses else ""
        lead = "Without this program's safeguards, the" if held_by else "The"
        sentences.append(f"{lead} line-up{whose} as published gives {lr_text(published.lr)}.")
    return " ".join(sentences)


def grid_page(
    study: Study, case: Case | None, results: Results, pasts: tuple[Past, ...], progress: Progress
) -> dict[tuple[str, str], str]:
    """Return each cell's text by the names of its blocks. `pasts` follow the case's cells."""
    if case is None:
        raise Undefined("")
    cells = case.cells()
    texts = {(cell.questioned.name, cell.suspect.name): "–" for cell in cells}
    if not any(stored_results := results.of_cells(study, cells)):
        return texts
    dataset_of(study, progress)
    grid, each = grid_of(study, case), list(zip(cells, stored_results, pasts, strict=True))
    for (cell, stored, past), step in steps(each, progress):
        with suppress(UserError):  # the result under the grid gives the reason
            checked = check_cell(grid, cell, stored, past, step)
            text = "no LR" if checked.lr is None else lr_text(checked.lr, fraction=False)
            text += " ⚠" if checked.attention else ""
            texts[cell.questioned.name, cell.suspect.name] = text
    return texts
