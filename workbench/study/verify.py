"""Recomputing a study file's stored results from its own inputs."""

from dataclasses import dataclass
from pathlib import Path

from workbench.core.caching import forget_everything
from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, lr_text
from workbench.study import file
from workbench.study.case_result import CaseResult, compute_case
from workbench.study.document import Document
from workbench.study.model import Case, Study
from workbench.study.record import Record
from workbench.study.results import Numbers, case_numbers, differences, validation_numbers
from workbench.study.scope import study_scope
from workbench.study.setup import set_up
from workbench.study.validation import validation_table

NO_SIGNATURE = (
    "Hashes show damage. They are no signature: whoever can change the file can change its "
    "hashes too."
)


@dataclass(frozen=True)
class Verification:
    files: int
    results: int
    differences: tuple[str, ...]

    def summary(self) -> str:
        if self.differences:
            return f"Not verified: {counted(len(self.differences), 'difference')}."
        return (
            f"Verified. Input files with their hashes intact: {self.files}. "
            f"Stored results recomputed: {self.results}."
        )


def verify(path: Path, progress: Progress = silent) -> Verification:
    contents = file.read(path)
    record, found = contents.record, list(contents.altered)
    forget_everything()
    for stored, step in steps(record.results, progress):
        subject = stored.case or "Validation"
        try:
            numbers = _recompute(record.study, stored.case, step)
        except UserError as error:
            found.append(f"{subject}: cannot be recomputed. {error}")
            continue
        found += [f"{subject}: {one}" for one in differences(stored.numbers, numbers)]
        if stored.case is not None and not _is_logged(record, numbers["lr"]):
            found.append(f"{subject}: the history has no Compute with LR {lr_text(numbers['lr'])}")
    return Verification(len(record.study.files()), len(record.results), tuple(found))


def _recompute(study: Study, name: str | None, progress: Progress) -> Numbers:
    if name is None:
        return validation_numbers(validation_table(study, study_scope(study), progress=progress))
    if (case := study.case(name)) is None:
        raise Undefined("The study has no such case.")
    return case_numbers(compute_case(set_up(study, case), progress=progress))


def _is_logged(record: Record, lr: float) -> bool:
    logged = [entry.computation.lr for entry in record.history if entry.computation]
    return any(not differences({"lr": own}, {"lr": lr}) for own in logged)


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
