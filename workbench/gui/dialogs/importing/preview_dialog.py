"""What the import dialogs share: a file's first rows as read, and a live summary."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QLayout,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from workbench.core.errors import UserError
from workbench.core.progress import Cancelled, Progress
from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.importing.question import AnswerBar
from workbench.gui.session import Session
from workbench.gui.widgets.parts import Choice, set_text
from workbench.scores.doubts.questions import Question
from workbench.scores.tables.table import Table
from workbench.scores.tables.unpacking import ENCODINGS

_ROWS_SHOWN = 5
COLUMNS_SHOWN = 40


class FirstRows(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The first rows, as read")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.setFixedHeight((self.fontMetrics().height() + 7) * (_ROWS_SHOWN + 3))

    def show_table(self, table: Table | None, roles: Sequence[Choice] = ()) -> None:
        """Show the rows, under a row of `roles` if there are any."""
        self.setRowCount(0)
        self.setColumnCount(min(len(table.columns), COLUMNS_SHOWN) if table else 0)
        if table is None:
            return
        above = ["Role"] if roles else []
        lines = above + [f"Line {line}" for line in table.lines[:_ROWS_SHOWN]]
        self.setRowCount(len(lines))
        self.setVerticalHeaderLabels(lines)
        self.setHorizontalHeaderLabels([table.title(at) for at in range(self.columnCount())])
        for at in range(self.columnCount()):
            for line, text in enumerate(table.sample(at, _ROWS_SHOWN), start=len(above)):
                self.setItem(line, at, QTableWidgetItem(text))
        self.resizeColumnsToContents()
        for at, choice in enumerate(roles):
            choice.setSizeAdjustPolicy(
                Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            self.setCellWidget(0, at, choice)
            self.setColumnWidth(
                at,
                max(
                    self.columnWidth(at),
                    choice.fontMetrics().horizontalAdvance(choice.currentText()) + 52,
                ),
            )


class PreviewDialog(Dialog):
    """Can be accepted only once the present choices are known to work."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title, "Import")
        self.session = session
        self.rows = FirstRows()
        self.summary = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.summary.setAccessibleName("Summary")
        self.summary.setMinimumHeight(60)
        self.answers = AnswerBar(self.answer)
        self.encoding = Choice("Encoding", self.choose_encoding).offer(ENCODINGS, None)
        self.encoding.setPlaceholderText("Choose the encoding")
        self.encoding.hide()
        self.outcome: Any = None
        self._lane = type(self).__name__  # one kind of dialog can be open on top of the other
        self.finished.connect(lambda: session.worker.withdraw(self._lane))

    def show_with(self, content: QLayout, width: int = 420, height: int = 0) -> None:
        super().show_with(content, width, height)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(layout.indexOf(self.buttons), self.answers)

    def answer(self, question: Question, answer: str) -> None:
        raise NotImplementedError

    def choose_encoding(self, encoding: str) -> None:
        raise NotImplementedError

    def show_encoding(self, table: Table | None, chosen: str) -> None:
        """Only a file that is not Unicode leaves a choice."""
        used = chosen or (table.layout.encoding if table else "")
        self.encoding.offer(ENCODINGS, used).setVisible(used in ENCODINGS)

    def preview(self, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> None:
        self.outcome = None
        self.ok.setEnabled(False)
        self.summary.setPlainText("Reading…")
        self.session.worker.submit(self._lane, work, done, self.refuse, text="Reading the file")

    def offer(self, outcome: object, summary: Sequence[str]) -> None:
        self.outcome = outcome
        self.ok.setEnabled(True)
        self.problem.hide()
        self.answers.hide()
        self.summary.setPlainText("\n".join(summary))

    def refuse(self, error: BaseException) -> None:
        self.summary.setPlainText("Nothing can be imported yet.")
        set_text(self.problem, "Cancelled." if isinstance(error, Cancelled) else str(error))
        self.answers.ask(error)
        if getattr(error, "setting", "") == "encoding":
            self.encoding.show()
        if not isinstance(error, UserError | Cancelled):
            self.session.failed.emit(error)
