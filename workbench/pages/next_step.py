"""What to do next."""

from dataclasses import dataclass

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress
from workbench.pages.exhibit_gaps import first_gap
from workbench.study.casework.setup import require_scores, set_up
from workbench.study.casework.sound.whose_voice import require_prepared
from workbench.study.history.entry import subjects_of
from workbench.study.history.reviews import open_return
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.checked_cells import check_cells
from workbench.study.storage.document import Document
from workbench.study.storage.drafts import lacking, lacking_text

_TO_GIVE = {
    "versions": ("Give the systems' versions…", "system_notes"),
    "responses": ("Respond and conclude…", "responses"),
    "conclusion": ("Respond and conclude…", "responses"),
}


@dataclass(frozen=True)
class NextStep:
    """`command` is the name of what `text` offers."""

    text: str
    command: str
    why: str


def _require_ready(study: Study, cell: Case) -> None:
    """An exhibit that was added later comes first too, though it is not in this cell."""
    for other in cell.cells() if cell.exhibits else ():
        require_prepared(other)
    require_scores(set_up(study, cell))


def next_step(document: Document, is_saved: bool, progress: Progress) -> NextStep:
    study, case = document.study, document.case
    if not study.systems:
        if study.audio:
            return NextStep("Score the recordings…", "score", "The recordings are measured.")
        return NextStep("Add scores…", "add_scores", "Start with a system's validation scores.")
    validation = study.validation
    is_validated = all(
        (
            validation.methods,
            validation.conclusion,
            validation.scope,
            validation.author,
            validation.approver,
        )
    )
    if case is None:
        if validation.methods and not is_validated:
            return NextStep(
                "Conclude the validation…", "validation_details", "The methods are chosen."
            )
        return NextStep("New case…", "new_case", "Check the validation, then take a case.")
    if not any(document.results.of_cells(study, case.cells())):
        if isinstance(reason := attempt(_require_ready, study, document.cell or case), Undefined):
            has_model = any(system.model for system in study.systems)
            if reason.setting in ("case_scores", "unmeasured") and has_model:
                why = "lacks some scores" if case.has_scores else "has no scores yet"
                return NextStep("Score the case", "score_case", f"The case {why}.")
            if reason.setting == "unmeasured":
                return NextStep("Measure the exhibits", "score_case", "The voices are chosen.")
            if reason.setting in ("case_scores", "to_run"):
                return NextStep("Add case scores…", "add_case_scores", "The case lacks scores.")
            if (gap := first_gap(study, case, progress)) or reason.setting == "exhibits":
                why = gap.text if gap else "The exhibits are not ready."
                return NextStep("Prepare the exhibits", "prepare_exhibits", why)
            if case.exhibits:  # nothing in that view would help, and Compute says what would
                return NextStep("Compute", "compute", reason.cause)
            return NextStep("Edit the case…", "edit_case", "The case cannot be computed yet.")
        return NextStep("Compute", "compute", "Check the conditions and the foils first.")
    checked_cells = check_cells(document, case.cells(), progress)
    returned = open_return(document.history)
    if returned and returned.state == document.state:
        return NextStep("Read the comments…", "history", f"{returned.user} returned the case.")
    if lacks := lacking(study, checked_cells):
        text, command = _TO_GIVE.get(lacks[0], ("Fill in the details…", "case_details"))
        return NextStep(text, command, f"The report needs {lacking_text(lacks[:1])}.")
    subjects = set(subjects_of(case))
    if not any(
        entry.kind == "report" and entry.state == document.state and subjects & set(entry.about)
        for entry in document.history
    ):
        return NextStep("Write the report…", "case_report", "The case is ready.")
    if not is_saved:
        return NextStep("Save the study", "save", "A reviewer needs the study too.")
    return NextStep(
        "New study, same lab data",
        "new_from_this",
        "The report is written, and the study is saved.",
    )
