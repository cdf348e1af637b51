"""Stored results, recomputed before anyone relies on them."""

import math
from dataclasses import dataclass, replace

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import lr_text, quoted
from workbench.study.casework.case_result import CaseResult, compute_case
from workbench.study.casework.grid import Grid, grid_of
from workbench.study.casework.setup import setup_of
from workbench.study.data.scope import study_scope
from workbench.study.methods.registry import METHODS
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.results import Results, StoredResult
from workbench.study.storage.stored_numbers import (
    Numbers,
    case_numbers,
    is_of_the_interval,
    output_behind,
    outputs_in,
    validation_numbers,
)
from workbench.study.validation.validation_table import ValidationRow, performance

TOLERANCE = 1e-6


@dataclass(frozen=True)
class Recomputed:
    """How a stored result compares with the present release's.

    `differences` are unexplained. `revised` are the numbers that differ because their method has
    changed since, and `notes` say so.
    """

    differences: tuple[str, ...]
    revised: tuple[str, ...]
    notes: tuple[str, ...]


def compare(stored: StoredResult, recomputed: Numbers, case: Case | None = None) -> Recomputed:
    """Compare what was stored. Numbers that only the present release gives are of no account."""
    differences, revised, notes = [], [], []
    if case and "lr" not in stored.numbers:
        differences.append("the LR is not stored")
    for name, value in stored.numbers.items():
        again = recomputed.get(name)
        if again is not None and math.isclose(value, again, rel_tol=TOLERANCE, abs_tol=1e-12):
            continue
        if note := revision_note(stored, name, case):
            revised.append(name)
            notes.append(note)
        else:
            now = "nothing" if again is None else f"{again:.9g}"
            differences.append(f"{name} is stored as {value:.9g} and recomputes as {now}")
    return Recomputed(tuple(differences), tuple(revised), tuple(dict.fromkeys(notes)))


def revision_note(stored: StoredResult, name: str, case: Case | None) -> str:
    """Say so if a revision of its method, since it was stored, may have changed a number."""
    key, basis = output_behind(name, case)
    method, revision = METHODS.get(key), stored.revisions.get(key)
    if method is None or revision is None or revision < 1:
        return ""
    reaches = {None: True, "cautious": basis == "cautious", "interval": is_of_the_interval(name)}
    if not any(reaches[method.confined.get(at + 1)] for at in range(revision, method.revision)):
        return ""
    return (
        f"The stored numbers of the method {quoted(method.name)} are from its revision {revision}. "
        f"This release has revision {method.revision}, and cannot recompute them."
    )


def stored_result(
    study: Study, case: Case, results: Results, progress: Progress = silent
) -> CaseResult:
    """Return a computed case's result, provided that it still comes out as it was stored."""
    return confirmed_result(grid_of(study, case), case, results.of(study, case), progress)


def confirmed_result(
    grid: Grid, case: Case, stored: StoredResult | None, progress: Progress = silent
) -> CaseResult:
    """The same for one of many cells, whose grid and stored results were looked up once."""
    if stored is None:
        setup_of(grid.cell(case))  # a case that cannot be computed says why
        raise Undefined(f"{case.title} has not been computed as it now stands.", "compute")
    lr = stored.numbers.get("lr")
    opening = f"The stored result of {case.title}" + (f", LR {lr_text(lr)}," if lr else "")
    revision = revision_note(stored, "lr", case)
    try:
        result = compute_case(setup_of(grid.cell(case)), progress=progress)
    except Undefined as reason:
        if revision:
            raise reason.introduced(f"{opening} is kept. {revision}") from reason
        raise reason.introduced(f"{opening} does not recompute.") from reason
    comparison = compare(stored, case_numbers(result), case)
    if comparison.differences:
        raise Undefined(
            f"{opening} does not recompute: {comparison.differences[0]}.",
            "compute",
            "Compute it again.",
        )
    if "lr" in comparison.revised:
        raise Undefined(
            f"{opening} is kept. {revision}",
            "compute",
            "To report the case, compute it again, or use the release that saved it.",
        )
    return replace(result, notes=comparison.notes)


def compare_validation(study: Study, stored: StoredResult, progress: Progress) -> Recomputed:
    scope = study_scope(study)
    rows = [
        ValidationRow(output, None, scope, attempt(performance, scope, output, progress=step))
        for output, step in steps(outputs_in(stored.numbers, study), progress)
    ]
    return compare(stored, validation_numbers(rows))
