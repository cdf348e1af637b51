"""What the import dialogs share: a file's first rows as read, and a live summary."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QLayout,
    QListWidget,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from workbench.core.errors import UserError
from workbench.core.progress import Cancelled, Progress
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, refill, row
from workbench.gui.widgets.parts import Choice, button, label, literal, set_text
from workbench.scores.doubts.questions import BETWEEN_WORDS, Question
from workbench.scores.tables.table import Table
from workbench.scores.tables.unpacking import ENCODINGS

Previewed = TypeVar("Previewed")
Outcome = TypeVar("Outcome")

_ROWS_SHOWN = 5
COLUMNS_SHOWN = 40


class AnswerBar(QWidget):
    def __init__(self, answered: Callable[[Question, str], object]) -> None:
        super().__init__()
        self._answered, self._line = answered, row()
        self.setLayout(row(self._line, STRETCH))
        self.hide()

    def ask(self, question: BaseException | None) -> None:
        """Offer the answers if `question` is one, and otherwise go away."""
        self.setVisible(isinstance(question, Question))
        if not isinstance(question, Question):
            return
        buttons = [
            button(literal(text), partial(self._answered, question, answer))
            for answer, text in question.options.items()
        ]
        if question.words:
            buttons = [
                button("Put them in order…", partial(_OrderDialog, self, question, self._answered))
            ]
        for made in buttons:
            made.setAutoDefault(False)
        refill(self._line, buttons)


class _OrderDialog(Dialog):
    def __init__(
        self, parent: QWidget, question: Question, answered: Callable[[Question, str], object]
    ) -> None:
        super().__init__(parent, "The order of the answers")
        self._question, self._answered = question, answered
        self.words = QListWidget()
        self.words.setAccessibleName("Answers")
        self.words.addItems(list(question.words))
        self.words.setCurrentRow(0)
        moves = [
            button(text, partial(self._move, step)) for text, step in (("&Up", -1), ("&Down", 1))
        ]
        listing = column(
            label("Most surely different speakers", "muted"),
            self.words,
            label("Most surely the same speaker", "muted"),
        )
        self.show_with(row(listing, column(*moves, STRETCH), grow=listing), 420, 320)

    def _move(self, step: int) -> None:
        at = self.words.currentRow()
        if 0 <= at + step < self.words.count():
            self.words.insertItem(at + step, self.words.takeItem(at))
            self.words.setCurrentRow(at + step)

    def finish(self) -> None:
        words = [self.words.item(at).text() for at in range(self.words.count())]
        self._answered(self._question, BETWEEN_WORDS.join(words))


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


class PreviewDialog(Dialog, Generic[Outcome]):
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
        self.outcome: Outcome | None = None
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

    def preview(
        self, work: Callable[[Progress], Previewed], done: Callable[[Previewed], None]
    ) -> None:
        self.outcome = None
        self.ok.setEnabled(False)
        self.summary.setPlainText("Reading…")
        self.session.worker.submit(self._lane, work, done, self.refuse, text="Reading the file")

    def offer(self, outcome: Outcome, summary: Sequence[str]) -> None:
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
