"""The status bar: what the worker is doing, and Cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, holding, row
from workbench.gui.widgets.parts import button, label

_MESSAGE_MILLISECONDS = 8000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._worker = session.worker
        self._seen: set[int] = set()
        self.text = label(wrap=False)
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(180, 12)
        self.cancel = button("Cancel", self._worker.cancel)
        self.busy = holding(row(STRETCH, self.text, self.bar, self.cancel))
        self.notice = label(role="attention", wrap=False)
        self.setContentsMargins(0, 0, 8, 0)
        self.addPermanentWidget(self.busy)
        self.addPermanentWidget(self.notice)
        self.setMinimumHeight(self.sizeHint().height())
        self.busy.hide()
        session.said.connect(self._say)
        session.closing.connect(self.clearMessage)
        session.computed.connect(self.clearMessage)
        timer = QTimer(self, interval=120)
        timer.timeout.connect(self._show_progress)
        timer.start()

    def _say(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MILLISECONDS)

    def _show_progress(self) -> None:
        """Show the oldest job, once it has lasted long enough to be noticed."""
        jobs = [job for job in self._worker.jobs.values() if job.text and job.number in self._seen]
        self._seen = set(self._worker.jobs)
        self.busy.setVisible(bool(jobs))
        if jobs:
            self.text.setText(f"{jobs[0].text}…")
            self.bar.setValue(round(1000 * jobs[0].share))
