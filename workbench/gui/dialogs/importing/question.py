"""The ways to answer what an import asks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QListWidget, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import STRETCH, column, refill, row
from workbench.gui.widgets.parts import button, label, literal
from workbench.scores.doubts.questions import BETWEEN_WORDS, Question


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
