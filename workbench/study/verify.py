"""Recomputing a study file's stored results from its own inputs."""

import math
from dataclasses import dataclass
from pathlib import Path

from workbench.core.caching import forget_everything
from workbench.core.errors import Undefined, UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.wording import counted, lr_text
from workbench.study import file
from workbench.study.case_result import compute_case
from workbench.study.document import computation
from workbench.study.record import Damaged, Record, StoredResult
from workbench.study.results import TOLERANCE, case_numbers, differences, validation_numbers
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
    try:
        contents = file.read(path)
    except Damaged as error:
        return Verification(0, 0, (str(error),))
    record, found = contents.record, list(contents.altered)
    forget_everything()
    for stored, step in steps(record.results, progress):
        try:
            own = _differences(record, stored, step)
        except UserError as error:
            own = [f"cannot be recomputed. {error}"]
        found += [f"{stored.case or 'Validation'}: {one}" for one in own]
    return Verification(len(record.study.files()), len(record.results), tuple(found))


def _differences(record: Record, stored: StoredResult, progress: Progress) -> list[str]:
    study = record.study
    if stored.case is None:
        rows = validation_table(study, study_scope(study), progress=progress)
        return differences(stored.numbers, validation_numbers(rows))
    if (case := study.case(stored.case)) is None:
        raise Undefined("The study has no such case.")
    result = compute_case(set_up(study, case), progress=progress)
    found, again = (
        differences(stored.numbers, case_numbers(result)),
        computation(study, case, result),
    )
    logged = [entry.computation for entry in record.history if entry.computation]
    if not any(
        one.foils == again.foils and math.isclose(one.lr, again.lr, rel_tol=TOLERANCE)
        for one in logged
    ):
        found.append(f"the history has no Compute with these foils and LR {lr_text(again.lr)}")
    return found
