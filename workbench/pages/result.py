"""The active case's result, or how far it is from having one."""

from dataclasses import dataclass

from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.pages.overview import loaded_scope
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Check, Past
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.setup import comparisons_to_run, require_scores, set_up
from workbench.study.data.dataset import dataset_of
from workbench.study.model.study import Case, Study
from workbench.study.record.recomputing import stored_result
from workbench.study.record.results import Results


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
        return ResultPage(len(comparisons_to_run(result.setup)), result, tuple(checks))
    loaded_scope(study, case, progress)
    setup = set_up(study, case)
    require_scores(setup)
    return ResultPage(len(comparisons_to_run(setup)))
