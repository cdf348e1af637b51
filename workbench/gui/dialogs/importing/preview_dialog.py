"""What the import dialogs share: the first rows as read, and one question or the summary."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QPlainTextEdit,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from workbench.core.errors import UserError
from workbench.core.progress import Cancelled, Progress
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, refill, row, scrolling
from workbench.gui.widgets.parts import Choice, Elided, button, label, literal
from workbench.scores.doubts.questions import BETWEEN_WORDS, Question
from workbench.scores.tables.table import Table
from workbench.scores.tables.unpacking import ENCODINGS

Previewed = TypeVar("Previewed")
Outcome = TypeVar("Outcome")

_ROWS_SHOWN = 4
COLUMNS_SHOWN = 40


class Settings:
    """A dialog has two sets of these: all under More options, and those that a question is about.

    `fields` have each setting's title and control, and `groups` their columns under More options.
    """

    fields: dict[str, tuple[str, QWidget]]
    groups: tuple[tuple[str, ...], ...]

    def form_of(self, names: Iterable[str]) -> QFormLayout:
        return form(dict(self.fields[name] for name in names))


def encoding_choice(chosen: Callable[[str], object]) -> Choice:
    choice = Choice("Encoding", chosen).offer(ENCODINGS, None)
    choice.setPlaceholderText("Choose the encoding")
    return choice


def show_encoding(choice: Choice, table: Table | None, chosen: str) -> None:
    """Only a file that is not Unicode leaves a choice."""
    used = chosen or (table.layout.encoding if table else "")
    is_unicode = bool(used) and used not in ENCODINGS
    choice.offer({used: "Unicode"} if is_unicode else ENCODINGS, used).setEnabled(not is_unicode)


class AnswerBar(QWidget):
    def __init__(self, answered: Callable[[Question, str], object]) -> None:
        super().__init__()
        self._answered, self._line = answered, column()
        self.setLayout(self._line)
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
    """Can be accepted only once the present choices are known to work.

    It keeps one size, and the question takes the summary's place, so that no row moves.
    """

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title, "Import")
        self.session = session
        self.taken_as = Elided()
        self.taken_as.setProperty("role", "strong")
        self.rows = FirstRows()
        self.summary = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.summary.setAccessibleName("Summary")
        self.question = label(role="attention")
        self._question_box = scrolling(holding(column(self.question, STRETCH, margin=8), "card"))
        self._question_box.hide()
        self.answers = AnswerBar(self.answer)
        self.more = self.buttons.addButton("&More options", QDialogButtonBox.ButtonRole.ResetRole)
        self.more.setCheckable(True)
        self.more.setAutoDefault(False)
        self.outcome: Outcome | None = None
        self._asked_about: Sequence[str] = ()
        self._lane = type(self).__name__  # one kind of dialog can be open on top of the other
        self.finished.connect(lambda: session.worker.withdraw(self._lane))

    def show_settings(self, asked: Settings, every: Settings, height: int) -> None:
        self._asked = {name: field for name, (_, field) in asked.fields.items()}
        self._asked_form = asked.form_of(asked.fields)
        self._reply = scrolling(holding(column(self.answers, self._asked_form, STRETCH)))
        self._ask_about(())
        middle = row(self.summary, self._question_box, self._reply, spacing=12)
        for at in range(middle.count()):
            middle.setStretch(at, 1)
        for part in (self.summary, self._question_box, self._reply):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            part.setMinimumHeight(60)
        groups = [every.form_of(group) for group in every.groups]
        columns = row(*groups, spacing=18)
        for at, group in enumerate(groups):
            group.setSpacing(5)
            columns.setStretch(at, 8 if at < 2 else 11)
        options = holding(columns)
        options.hide()
        self.more.toggled.connect(options.setVisible)
        self.show_with(column(self.taken_as, self.rows, middle, options, grow=middle), 1160, height)
        self.setFocus()  # so that Enter imports, and no button looks chosen

    def answer(self, question: Question, answer: str) -> None:
        raise NotImplementedError

    def settling(self, error: BaseException) -> Sequence[str]:
        """Name the settings that would settle an error."""
        raise NotImplementedError

    def preview(
        self, work: Callable[[Progress], Previewed], done: Callable[[Previewed], None]
    ) -> None:
        self.outcome = None
        self.ok.setEnabled(False)
        self.summary.setPlainText("Reading…")
        self.session.worker.submit(self._lane, work, done, self.refuse, text="Reading the file")

    def offer(self, outcome: Outcome, summary: Sequence[str]) -> None:
        """The controls of the last question stay, so that its answer can be changed."""
        self.outcome = outcome
        self.ok.setEnabled(True)
        self._question_box.hide()
        self.summary.setPlainText("\n".join(summary))
        self.summary.show()
        self.answers.hide()
        self._ask_about(self._asked_about)

    def refuse(self, error: BaseException) -> None:
        self.summary.hide()
        self.question.setText("Cancelled." if isinstance(error, Cancelled) else str(error))
        self._question_box.show()
        self.answers.ask(error)
        self._ask_about(self.settling(error))
        if not isinstance(error, UserError | Cancelled):
            self.session.failed.emit(error)

    def _ask_about(self, names: Sequence[str]) -> None:
        self._asked_about = names
        for name, field in self._asked.items():
            self._asked_form.setRowVisible(field, name in names)
        self._reply.setVisible(bool(names) or not self.answers.isHidden())
