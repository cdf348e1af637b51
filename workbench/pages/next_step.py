"""How far the work has come, and what to do next."""

from dataclasses import dataclass

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress
from workbench.study.casework.setup import require_scores, set_up
from workbench.study.history.entry import subjects_of
from workbench.study.history.reviews import open_return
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
    """`done` are the stages that are finished. `command` is the name of what `text` offers."""

    done: frozenset[str]
    text: str
    command: str
    why: str


def next_step(document: Document, is_saved: bool, progress: Progress) -> NextStep:
    study, case = document.study, document.case
    stages: list[str] = []

    def step(text: str, command: str, why: str) -> NextStep:
        return NextStep(frozenset(stages), text, command, why)

    if not study.systems:
        if study.audio:
            return step("Score the recordings…", "score", "The recordings are measured.")
        return step("Add scores…", "add_scores", "Start with a system's validation scores.")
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
    stages += ["Data", "Validation"] if is_validated else ["Data"]
    if case is None:
        if validation.methods and not is_validated:
            return step("Conclude the validation…", "validation_details", "The methods are chosen.")
        why = "Check the validation, then take a case."
        if any(system.model for system in study.systems):
            return step("Add a case's sound files…", "new_case_from_audio", why)
        return step("Add a case's scores…", "add_scores", why)
    if not any(document.results.of_cells(study, case.cells())):
        if isinstance(
            reason := attempt(lambda: require_scores(set_up(study, document.cell or case))),
            Undefined,
        ):
            has_model = any(system.model for system in study.systems)
            if reason.setting in ("case_scores", "unmeasured") and has_model:
                return step("Score the case", "score_case", "The case has no scores yet.")
            if reason.setting == "unmeasured":
                return step("Measure the exhibits", "score_case", "The voices are chosen.")
            if reason.setting in ("case_scores", "to_run"):
                return step("Add case scores…", "add_case_scores", "The case lacks scores.")
            if case.exhibits or reason.setting == "exhibits":
                return step("Prepare the exhibits", "exhibits", reason.cause)
            return step("Edit the case…", "edit_case", "The case cannot be computed yet.")
        return step("Compute", "compute", "Check the conditions and the foils first.")
    checked_cells = check_cells(document, case.cells(), progress)
    stages.append("Case")
    returned = open_return(document.history)
    if returned and returned.state == document.state:
        return step("Read the comments…", "history", f"{returned.user} returned the case.")
    if lacks := lacking(study, checked_cells):
        text, command = _TO_GIVE.get(lacks[0], ("Fill in the details…", "case_details"))
        return step(text, command, f"The report needs {lacking_text(lacks[:1])}.")
    subjects = set(subjects_of(case))
    if not any(
        entry.kind == "report" and entry.state == document.state and subjects & set(entry.about)
        for entry in document.history
    ):
        return step("Write the report…", "case_report", "The case is ready.")
    stages.append("Report")
    if not is_saved:
        return step("Save the study", "save", "A reviewer needs the study too.")
    return step(
        "Start another case", "new_from_this", "The report is written, and the study is saved."
    )
