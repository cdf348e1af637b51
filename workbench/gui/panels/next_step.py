"""The next step of the work, and why it comes next."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.widgets.layouts import row
from workbench.gui.widgets.parts import Elided, button
from workbench.pages.next_step import NextStep, next_step


class NextStepBar(QWidget):
    """The owner shows the `button`, unless the `command` has one of its own in sight."""

    found = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._asked: object = None
        self.command = ""
        self.why = Elided(cut=Qt.TextElideMode.ElideRight)
        self.why.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.why.setProperty("role", "muted")
        self.button = button("", self.take, "primary", "The next step (F4)")
        self.button.setAccessibleName("Next step")
        self.button.hide()
        self.setLayout(row(self.why, self.button, grow=self.why, spacing=10))
        session.changed.connect(self._refresh)
        session.sound_work_changed.connect(self._refresh)
        self.destroyed.connect(partial(session.worker.withdraw, "next step"))
        self._refresh()

    def take(self) -> None:
        if self.command and self.button.isEnabled():
            self._session.requested.emit(self.command)

    def _refresh(self) -> None:
        session, document = self._session, self._session.document
        asked = (
            document.history,
            document.study,
            document.view.case,
            session.modified,
            session.review,
            bool(session.sound_work),
        )
        if asked != self._asked:
            self._asked = asked
            self.button.setEnabled(False)
            work = partial(next_step, document, not session.modified)
            session.worker.submit("next step", work, self._show, lambda _: self._show(None))

    def _show(self, step: NextStep | None) -> None:
        step = None if self._session.review or self._session.sound_work else step
        self.command = step.command if step else ""
        self.why.setText(step.why if step else "")
        self.button.setText(f"Next: {step.text}" if step else "")
        self.button.setEnabled(True)
        self.found.emit()
