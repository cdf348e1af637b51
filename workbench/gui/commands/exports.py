"""Commands that write something other than a report or a study."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.charts.tables import to_run_sheet
from workbench.gui.dialogs.files import ask_for_folder, ask_where_to_write
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.gui.widgets.table import export_sheet
from workbench.report.certificate import certificate
from workbench.report.output_formats import write_report
from workbench.study.casework.to_run import set_up_cells
from workbench.study.example.selfcheck import ValueGroup, selfcheck, selfcheck_summary
from workbench.study.example.study import write_example


class Exports:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session, self._submit = window, session, session.worker.submit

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
            lambda _: to_run_sheet(set_up_cells(study, case)),
            export,
            text="Listing comparisons",
        )

    def write_example(self) -> None:
        ask_for_folder(
            self._window,
            "Choose a folder for the example",
            lambda folder: self._session.write(folder, partial(write_example, folder)),
        )

    def selfcheck(self) -> None:
        def show(groups: list[ValueGroup]) -> None:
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
