"""Writing reports, and logging each one that is issued."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, part
from workbench.core.wording import counted, listed
from workbench.gui import lab
from workbench.gui.dialogs.files import ask_where_to_write
from workbench.gui.dialogs.messages import tell
from workbench.gui.dialogs.reporting.report import FORMATS, ReportChoices, ReportDialog
from workbench.gui.dialogs.reporting.responses import ResponsesDialog
from workbench.gui.session import Session
from workbench.pages.overview import loaded_scope
from workbench.report.blocks import Report
from workbench.report.case.report import case_report
from workbench.report.output_formats import missing_fonts, write_report
from workbench.report.redaction.pseudonyms import Place, Pseudonyms
from workbench.report.validation.report import validation_report
from workbench.scores.identifying import condition_columns
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import Scope
from workbench.study.history.entry import Subject, subjects_of
from workbench.study.history.events.event import NamedFile
from workbench.study.history.events.of_the_work import ReportIssued
from workbench.study.history.reviews import open_return
from workbench.study.model.case import Case
from workbench.study.model.display_names import conditions_text
from workbench.study.model.notes import details_of
from workbench.study.storage.checked_cells import CheckedCell, cells_of, check_cells, suspects_in
from workbench.study.storage.document import Document
from workbench.study.storage.drafts import lacking, lacking_text

_PSEUDONYMS = "Unless you tick the box, other people's names are replaced by numbers."


@dataclass(frozen=True)
class _Wanted:
    """`build` runs on the worker. Without a `case`, it is the validation report."""

    file_name: str
    build: Callable[[Progress], Report]
    case: Case | None = None
    about: tuple[Subject, ...] = ()


class Reports:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session, self._submit = window, session, session.worker.submit

    def respond(self) -> None:
        document, case = self._session.document, self._session.case
        assert case
        self._submit(
            "report",
            partial(check_cells, document, case.cells()),
            partial(ResponsesDialog, self._window, self._session),
            text="Checking the result",
        )

    def case_report(self) -> None:
        document, case = self._session.document, self._session.case
        assert case
        head = lab.with_letterhead(document.study).letterhead

        def prepare(progress: Progress) -> tuple[str, dict[str, list[Place]]]:
            checked_cells = check_cells(document, case.cells(), progress)
            suspects = list(suspects_in(dataset_of(document.study), case))
            places = {
                name: Pseudonyms(document, cells_of(document.study, case, name)).places
                for name in ["", *(suspects if len(suspects) > 1 else ())]
            }
            return _reminders(document, case, checked_cells), places

        def ask(prepared: tuple[str, dict[str, list[Place]]]) -> None:
            note, places = prepared
            ReportDialog(self._window, "Case report", note, None, places, write)

        def write(choices: ReportChoices) -> None:
            def build(progress: Progress) -> Report:
                return case_report(
                    document,
                    case,
                    suspect=choices.suspect,
                    part=choices.part,
                    language=choices.language,
                    letterhead=head,
                    naming=choices.naming,
                    progress=progress,
                )

            cells = cells_of(document.study, case, choices.suspect)
            reported = {name for cell in cells for name in cell.suspect.names}
            which = "" if choices.part == "both" else choices.part
            name = (case.details.reference or case.name, choices.suspect, which)
            wanted = _Wanted(
                file_name=" ".join(filter(None, name)),
                case=case,
                build=build,
                about=tuple(one for one in subjects_of(case) if one.recording in reported),
            )
            self._write(document, wanted, choices.suffix)

        self._submit("report", prepare, ask, text="Checking the result")

    def validation_report(self) -> None:
        session, document = self._session, self._session.document

        def store() -> None:
            if session.study == document.study and not session.review:
                session.store_validation()

        def write(choices: ReportChoices) -> None:
            def build(progress: Progress) -> Report:
                return validation_report(
                    document, split=choices.split, naming=choices.naming, progress=progress
                )

            wanted = _Wanted("Validation report", build)
            self._write(document, wanted, choices.suffix, store)

        def prepare(progress: Progress) -> tuple[Scope, list[Place]]:
            return loaded_scope(document.study, None, progress), Pseudonyms(document, ()).places

        def ask(prepared: tuple[Scope, list[Place]]) -> None:
            scope, places = prepared
            note = (
                f"The report uses the study's conditions ({conditions_text(scope.conditions)}), "
                f"not a case's. {_PSEUDONYMS}\n\nIt is a draft unless Edit → Validation details "
                "has the methods, a conclusion on these results, the scope, the author and the "
                "approver."
            )
            columns = condition_columns(scope.catalogue, scope.matched)
            ReportDialog(self._window, "Validation report", note, columns, {"": places}, write)

        self._submit("report", prepare, ask, text="Reading the files")

    def _write(
        self,
        document: Document,
        wanted: _Wanted,
        suffix: str,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        session, head = self._session, lab.with_letterhead(document.study).letterhead

        def work(path: Path, progress: Progress) -> tuple[ReportIssued, str]:
            report = replace(wanted.build(part(progress, 0, 0.6)), letterhead=head)
            sha256 = write_report(report, path, part(progress, 0.6, 1))
            issued = ReportIssued(
                case=wanted.case.name if wanted.case else "",
                version=document.report_version(wanted.case) if wanted.case else "",
                is_draft=report.is_draft,
                file=NamedFile(path.name, sha256),
                fingerprint=document.report_fingerprint,
            )
            return issued, missing_fonts(report, path)

        def log(written: tuple[ReportIssued, str]) -> None:
            issued, warning = written
            if warning:
                tell(self._window, warning, warning=True)
            session.replace_document(session.document.logged(issued, wanted.about))
            session.said.emit(
                f"Wrote {issued.file.file_name}. Save the study: its history now has this report."
            )
            then()

        ask_where_to_write(
            self._window,
            "Write the report",
            wanted.file_name,
            {suffix: FORMATS[suffix]},
            lambda path: session.write(path, partial(work, path), log),
        )


def _reminders(document: Document, case: Case, checked_cells: list[CheckedCell]) -> str:
    lines, study = [_PSEUDONYMS], document.study
    if lacks := lacking(study, checked_cells):
        lines.append(f"The report will be a draft, because it lacks {lacking_text(lacks)}.")
    if reasons := [one.result for one in checked_cells if isinstance(one.result, Undefined)]:
        which = counted(len(reasons), "comparison")
        lines.append(f"The report will say that no LR can be given for {which}. {reasons[0]}")
    if returned := open_return(document.history):
        lines.append(
            f"{returned.user} returned the case with comments. The statement says so until a "
            "reviewer signs it off."
        )
    if (version := document.report_version(case)) != case.details.version:
        lines.append(
            f"This report will be version {version}, because the study has changed since the "
            "last version was issued."
        )
    given = {
        "the instruction": case.details.instruction,
        "the recordings' conditions": all(
            details_of(cell).questioned_conditions and details_of(cell).suspect_conditions
            for cell in case.cells()
        ),
        "where the validation data come from (Edit → Validation details)": study.validation.data,
    }
    if blank := [what for what, is_given in given.items() if not is_given]:
        lines.append(f"Not given yet: {listed(blank)}.")
    return "\n\n".join(lines)
