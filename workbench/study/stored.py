"""A case's stored result, recomputed before anyone sees it."""

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.study.case_result import CaseResult, compute_case
from workbench.study.document import Document
from workbench.study.model import Case
from workbench.study.results import case_numbers, differences
from workbench.study.setup import set_up


def stored_result(document: Document, case: Case, progress: Progress = silent) -> CaseResult:
    """Return a computed case's result, provided that it still comes out as it was stored."""
    setup = set_up(document.study, case)
    if setup not in document.results:
        raise Undefined(f"{case.name} has not been computed as it now stands.", "compute")
    result = compute_case(setup, progress=progress)
    if found := differences(document.results[setup], case_numbers(result)):
        raise Undefined(
            f"The stored result of {case.name} does not recompute: {found[0]}. Compute it again.",
            "compute",
        )
    return result
