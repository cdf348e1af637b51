"""Reports and the other commands that write or check a record."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.charts.tables import to_run_sheet
from workbench.core.progress import Progress, part
from workbench.gui.commands.studies import STUDY_FILES
from workbench.gui.dialogs.files import ask_for_file, ask_for_folder, ask_where_to_write
from workbench.gui.dialogs.messages import tell
from workbench.gui.dialogs.report import FORMATS, ReportChoices, ReportDialog
from workbench.gui.session import Session
from workbench.gui.widgets.table import export_sheet
from workbench.pages.overview import loaded_scope
from workbench.report.blocks import Report
from workbench.report.case_report import case_report
from workbench.report.certificate import certificate
from workbench.report.names.pseudonyms import Place, Pseudonyms
from workbench.report.validation_report import validation_report
from workbench.report.writing import write_report
from workbench.scores.identifying import condition_columns
from workbench.study.casework.setup import set_up
from workbench.study.data.scope import Scope
from workbench.study.example.selfcheck import Group, selfcheck, selfcheck_summary
from workbench.study.example.study import write_example
from workbench.study.model.names import conditions_text
from workbench.study.record.recomputing import stored_result
from workbench.study.record.verify import NO_SIGNATURE, Verification, verify

_PSEUDONYMS = "Unless you tick the box, other people's names are replaced by numbers."


class Records:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session, self._submit = window, session, session.worker.submit

    def case_report(self) -> None:
        document, case = self._session.document, self._session.case
        assert case

        def build(choices: ReportChoices, progress: Progress) -> Report:
            return case_report(document, case, naming=choices.naming, progress=progress)

        def prepare(progress: Progress) -> list[Place]:
            stored_result(document.study, case, document.results, progress)
            return Pseudonyms(document, case).places

        def ask(places: list[Place]) -> None:
            name = case.details.reference or case.name
            blank = "" if case.details.examiner else " The case's details name no examiner yet."
            ReportDialog(
                self._window,
                "Case report",
                _PSEUDONYMS + blank,
                [],
                places,
                partial(self._write, name, build),
            )

        self._submit("report", prepare, ask, text="Checking the result")

    def validation_report(self) -> None:
        document = self._session.document

        def write(choices: ReportChoices) -> None:
            self._write("Validation report", build, choices, self._session.store_validation)

        def build(choices: ReportChoices, progress: Progress) -> Report:
            return validation_report(
                document, split_by=choices.split_by, naming=choices.naming, progress=progress
            )

        def prepare(progress: Progress) -> tuple[Scope, list[Place]]:
            return loaded_scope(document.study, None, progress), Pseudonyms(document, None).places

        def ask(prepared: tuple[Scope, list[Place]]) -> None:
            scope, places = prepared
            note = (
                f"The report uses the study's conditions ({conditions_text(scope.conditions)}), "
                f"not a case's. {_PSEUDONYMS}"
            )
            columns = condition_columns(scope.catalogue, scope.matched)
            ReportDialog(self._window, "Validation report", note, columns, places, write)

        self._submit("report", prepare, ask, text="Reading the files")

    def _write(
        self,
        name: str,
        build: Callable[[ReportChoices, Progress], Report],
        choices: ReportChoices,
        then: Callable[[], object] | None = None,
    ) -> None:
        def write(path: Path) -> None:
            self._session.write(
                path,
                lambda progress: write_report(
                    build(choices, part(progress, 0, 0.6)), path, part(progress, 0.6, 1)
                ),
                then,
            )

        ask_where_to_write(
            self._window, "Write the report", name, {choices.suffix: FORMATS[choices.suffix]}, write
        )

    def export_to_run(self) -> None:
        study, case = self._session.study, self._session.case
        assert case

        def export(sheet: Sheet) -> None:
            if len(sheet):
                export_sheet(self._window, self._session, sheet, "Comparisons to run")
            else:
                tell(
                    self._window, "The case has every score that its line-ups and bias checks need."
                )

        self._submit(
            "report",
            lambda _: to_run_sheet(set_up(study, case)),
            export,
            text="Listing comparisons",
        )

    def write_example(self) -> None:
        ask_for_folder(
            self._window,
            "Choose a folder for the example",
            lambda folder: self._session.write(folder, partial(write_example, folder)),
        )

    def verify(self) -> None:
        def show(found: Verification) -> None:
            text = "\n\n".join(
                [
                    found.summary(),
                    *found.differences[:3],
                    *found.earlier_revisions[:3],
                    NO_SIGNATURE,
                ]
            )
            tell(
                self._window,
                text,
                warning=bool(found.differences),
                details="\n".join(found.differences),
            )

        def run(path: Path) -> None:
            self._submit("verify", partial(verify, path), show, text=f"Verifying {path.name}")

        ask_for_file(self._window, "Verify a study", run, STUDY_FILES)

    def selfcheck(self) -> None:
        def show(groups: list[Group]) -> None:
            def write(path: Path) -> None:
                self._session.write(
                    path, lambda progress: write_report(certificate(groups), path, progress)
                )

            ask = partial(
                ask_where_to_write,
                self._window,
                "Write the certificate",
                "Self-check",
                {"pdf": "PDF"},
                write,
            )
            failed = any(group.failures for group in groups)
            tell(
                self._window,
                selfcheck_summary(groups),
                {"Write a certificate…": ask, "Close": None},
                warning=failed,
            )

        self._submit("selfcheck", selfcheck, show, text="Running the self-check")
