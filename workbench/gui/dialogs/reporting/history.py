"""The study's history."""

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.core.name_marking import AS_THEY_ARE
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import label
from workbench.gui.widgets.table import DataTable
from workbench.study.history.runs import runs_in


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "History", None)
        rows = [
            (
                run.last.time.replace("T", " "),
                run.last.user,
                f"{run.last.text}. {done.rank}; {done.cohort_text(AS_THEY_ARE)}"
                if (done := run.last.computation)
                else run.worded(AS_THEY_ARE),
            )
            for run in runs_in(session.document.history)
        ]
        self.table = DataTable(session, "History")
        self.table.wrap_last_column()
        self.table.show_sheet(Sheet.of_text(("Time", "Who", "What happened"), rows))
        note = label(
            "Every edit, Compute, report and sign-off. Undo adds to this list, and reports print "
            "it.",
            "muted",
        )
        self.show_with(column(row(note, self.table.menu_button(), grow=note), self.table), 900, 480)
        self.table.scrollToBottom()
