"""Recomputing a study file's stored results from its own inputs."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, lr_text
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.setup import set_up
from workbench.study.record import file
from workbench.study.record.format import Damaged, Record
from workbench.study.record.history import computation
from workbench.study.record.numbers import case_numbers
from workbench.study.record.recomputing import (
    TOLERANCE,
    Recomputed,
    compare,
    compare_validation,
    revision_note,
)
from workbench.study.record.results import StoredResult

NO_SIGNATURE = (
    "Hashes show damage. They are no signature: whoever can change the file can change its "
    "hashes too."
)


@dataclass(frozen=True)
class Verification:
    """`earlier_revisions` name the numbers that an earlier revision of their method gave."""

    files: int
    results: int
    differences: tuple[str, ...]
    earlier_revisions: tuple[str, ...] = ()

    def summary(self) -> str:
        if self.differences:
            return f"Not verified: {counted(len(self.differences), 'difference')}."
        verdict = "Verified"
        if self.earlier_revisions:
            verdict = "Verified, except for numbers from an earlier revision of their method"
        return (
            f"{verdict}. Input files with their hashes intact: {self.files}. "
            f"Stored results recomputed: {self.results}."
        )


def verify(path: Path, progress: Progress = silent) -> Verification:
    """The study is read afresh, so nothing that an open window has worked out is relied on."""
    try:
        contents = file.read(path)
    except Damaged as error:
        return Verification(0, 0, (str(error),))
    record, differences, notes = contents.record, list(contents.altered), []
    for stored, step in steps(record.results, progress):
        found, subject = _recomputed(record, stored, step), stored.case or "Validation"
        differences += [f"{subject}: {one}" for one in found.differences]
        notes += [f"{subject}: {one}" for one in found.notes]
    files = len(record.study.files())
    return Verification(files, len(record.results), tuple(differences), tuple(notes))


def _recomputed(record: Record, stored: StoredResult, progress: Progress) -> Recomputed:
    case = record.study.case(stored.case)
    try:
        if case is None:
            return compare_validation(record.study, stored, progress)
        result = compute_case(set_up(record.study, case), progress=progress)
    except UserError as error:
        if case and isinstance(error, Undefined) and (note := revision_note(stored, case.method)):
            return Recomputed(_not_in_history(record, stored, None), ("lr",), (note,))
        return Recomputed((f"cannot be recomputed. {error}",), (), ())
    found = compare(stored, case_numbers(result), case.method)
    foils = None if "lr" in found.revised else computation(record.study, case, result).foils
    return replace(found, differences=found.differences + _not_in_history(record, stored, foils))


def _not_in_history(
    record: Record, stored: StoredResult, foils: tuple[str, ...] | None
) -> tuple[str, ...]:
    """A stored LR must have been logged, with these `foils` if they are known."""
    lr = stored.numbers.get("lr")
    if lr is None:
        return ()
    for entry in record.history:
        one = entry.computation
        if one and foils in (None, one.foils) and math.isclose(one.lr, lr, rel_tol=TOLERANCE):
            return ()
    return (f"the history has no Compute with these foils and LR {lr_text(lr)}",)
