"""The active case's result, or how far it is from having one."""

from contextlib import suppress
from dataclasses import dataclass

from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, steps
from workbench.core.wording import lr_text
from workbench.pages.overview import loaded_scope
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check, Past
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.setup import reported_outcome, require_scores, set_up
from workbench.study.casework.to_run import comparisons_to_run, set_up_cells
from workbench.study.data.dataset import dataset_of
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import check_cell
from workbench.study.storage.recomputing import stored_result
from workbench.study.storage.results import Results


@dataclass(frozen=True)
class ResultPage:
    """`to_run` counts the comparisons that the case still lacks."""

    to_run: int
    result: CaseResult | None = None
    checks: tuple[Check, ...] = ()


def result_page(
    study: Study, case: Case | None, results: Results, past: Past, progress: Progress
) -> ResultPage:
    if case is None:
        raise Undefined("")
    dataset_of(study, progress)
    if results.of(study, case):
        result = stored_result(study, case, results, progress)
        checks = run_checks(study, case, result, past, progress)
        return ResultPage(len(comparisons_to_run(set_up_cells(study, case))), result, tuple(checks))
    loaded_scope(study, case, progress)
    setup = set_up(study, case)
    require_scores(setup)
    if any(results.of(study, cell) for cell in case.cells()):
        reported_outcome(setup, progress)  # says why Compute left this cell out
    return ResultPage(len(comparisons_to_run(set_up_cells(study, case))))


def grid_page(
    study: Study, case: Case | None, results: Results, pasts: tuple[Past, ...], progress: Progress
) -> dict[tuple[str, str], str]:
    """Return each cell's text by the names of its blocks. `pasts` follow the case's cells."""
    if case is None:
        raise Undefined("")
    cells, texts = case.cells(), {}
    computed = any(results.of(study, cell) for cell in cells)
    for (cell, past), step in steps(list(zip(cells, pasts, strict=True)), progress):
        text = "–"
        if computed:
            with suppress(UserError):  # the result under the grid gives the reason
                checked = check_cell(study, cell, results, past, step)
                text = "no LR" if checked.lr is None else lr_text(checked.lr, fraction=False)
                text += " ⚠" if checked.attention else ""
        texts[cell.questioned.name, cell.suspect.name] = text
    return texts
