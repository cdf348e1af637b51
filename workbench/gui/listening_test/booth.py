"""One listener's sitting, in a window of its own while every other one is hidden."""

from collections.abc import Callable
from functools import partial

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QStackedWidget, QWidget

from workbench.audio.playing import Player
from workbench.gui.commands.crash_recovery import Recovery
from workbench.gui.listening_test.question import Question
from workbench.gui.listening_test.results import ResultsTable
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, row
from workbench.gui.widgets.parts import button, label, line_edit, set_text
from workbench.study.listening.hearing import next_pair, require_playable, sound_of
from workbench.study.model.listening_test import Answer, Listener, ListeningTest
from workbench.study.storage.listening_log import with_answers, with_listener_begun

_JOB = "listening test"
_FOR_THE_EXAMINER = "The examiner's window shows names and scores, so please call the examiner."
_NOT_KEPT = "Your answers could be lost in a crash. Please pause, and call the examiner."
_LETTERS_WIDE, _LINES_HIGH = 145, 28


class Booth(QDialog):
    """Without a `listener`, a new one begins.

    An error may name a recording, so the listener is not shown it. `left` is given it instead.
    """

    def __init__(
        self,
        session: Session,
        recovery: Recovery,
        player: Player,
        test: ListeningTest,
        listener: Listener | None,
        left: Callable[[BaseException | None], object],
    ) -> None:
        super().__init__()
        self._session, self._recovery, self._left = session, recovery, left
        self._test, self._listener = test, listener or test.new_listener()
        self._problem: BaseException | None = None
        self._has_begun = False
        self.setWindowTitle("Listening test")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._question, self._pages = Question(player), QStackedWidget()
        self._question.answered.connect(self._answer)
        self._question.paused.connect(self._pause)
        self._question.failed.connect(self._stop)
        self._pages.addWidget(self._question)
        self._warning = label(role="attention")
        self._warning.hide()
        card = holding(column(self._pages, self._warning, margin=24), "card")
        metrics = self.fontMetrics()
        card.setFixedSize(
            _LETTERS_WIDE * metrics.averageCharWidth(), _LINES_HIGH * metrics.height()
        )
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self._name = line_edit("Your name", hint="Only if you want your result kept under it")
        self._name.setMaxLength(60)
        self._show_page(column(label("One moment…", "large"), STRETCH))
        self._hidden = [one for one in QApplication.topLevelWidgets() if one.isVisible()]
        self.showMaximized()
        for window in self._hidden:
            window.hide()
        work = partial(require_playable, session.study, session.library, test)
        session.worker.submit(_JOB, work, lambda _: self._welcome(listener is None), self._stop)

    def _show_page(self, layout: QLayout, focus: QWidget | None = None) -> None:
        page = holding(layout)
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        (focus or page).setFocus()

    def _say(self, title: str, *parts: QWidget, go_on: str = "") -> None:
        """Show a page with the way back to the examiner, which Enter never takes."""
        leave = button("Back to the examiner's window", self.reject)
        leave.setAutoDefault(False)
        buttons, start = row(leave, STRETCH), None
        if go_on:
            buttons.addWidget(start := button(go_on, self._go_on, "primary"))
        self._show_page(column(label(title, "large"), *parts, STRETCH, buttons, spacing=14), start)
        if start:
            start.setDefault(True)

    def _welcome(self, is_new: bool) -> None:
        test, listener = self._test, self._listener
        instructions = label(
            f"You will hear {len(test.pairs) - len(listener.answers)} pairs of voices, "
            f"{test.seconds} s of each voice. Put on headphones.\n\n"
            "After each pair, press S if you think that it was the same person, or D if they were "
            "different people. Then say how sure you are, from 1 for a guess to 5 for certain, and "
            "press Enter. You cannot go back to an earlier pair.\n\n"
            "Space plays the pair again, and Esc pauses. You see your result at the end."
        )
        named = [holding(form({"Your &name": self._name}))] if is_new else []
        self._say(f"You are listener {listener.number}", instructions, *named, go_on="Start")

    def _go_on(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            if self._name.text().strip():
                self._listener = self._test.new_listener(self._name.text())
            session = self._session
            session.replace_document(
                with_listener_begun(session.document, self._test.number, self._listener)
            )
        self._pages.setCurrentWidget(self._question)
        self._question.setFocus()
        self._ask()

    def _ask(self) -> None:
        test, listener, session = self._test, self._listener, self._session
        self._question.wait_for(len(listener.answers) + 1, len(test.pairs))
        work = partial(
            sound_of, session.study, session.library, test.pairs[next_pair(test, listener)]
        )
        session.worker.submit(_JOB, lambda _: work(), self._question.ask, self._stop)

    def _answer(self, says_same: bool, confidence: int) -> None:
        """The next pair waits until this answer is on the disk."""
        answer = Answer(next_pair(self._test, self._listener), says_same, confidence)
        self._listener, session = self._listener.answering(answer), self._session
        session.replace_document(with_answers(session.document, self._test.number, self._listener))
        if self._test.has_finished(self._listener):
            self._show_result()

        def kept(warning: str = "") -> None:
            if shiboken6.isValid(self):
                set_text(self._warning, warning)
                if self._pages.currentWidget() is self._question:
                    self._ask()

        self._recovery.keep_now(kept, lambda _: kept(_NOT_KEPT))

    def _show_result(self) -> None:
        test = self._test.with_listener(self._listener)
        results = ResultsTable(self._session, lambda: test, self._listener)
        results.setMinimumHeight(13 * self.fontMetrics().height())
        self._say("Thank you. This is your result.", results)

    def _halt(self) -> None:
        self._session.worker.withdraw(_JOB)
        self._question.silence()

    def _pause(self) -> None:
        self._halt()
        progress = label(
            f"You have answered {len(self._listener.answers)} of {len(self._test.pairs)} pairs. "
            f"To finish another time, remember that you are listener {self._listener.number}."
        )
        self._say("Paused", progress, label(_FOR_THE_EXAMINER), go_on="Go on")

    def _stop(self, error: BaseException) -> None:
        self._halt()
        self._problem = error
        what = label("The sound cannot be played. Any answers that you gave are kept.")
        self._say("The test cannot go on", what, label(_FOR_THE_EXAMINER))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A second Esc must not uncover the examiner's window."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)

    def reject(self) -> None:
        if self._pages.currentWidget() is self._question:
            self._pause()
            return
        self._halt()
        for window in filter(shiboken6.isValid, self._hidden):
            window.show()
        super().reject()
        self.deleteLater()
        self._left(self._problem)
