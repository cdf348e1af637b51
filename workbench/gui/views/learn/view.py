"""The course: its screens, and the way from one to the next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.views.learn.mock_case_exercise import MockCaseView
from workbench.gui.views.learn.screen import LessonScreen
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.parts import Choice, button, label
from workbench.gui.widgets.tabs import LazyTabs
from workbench.pages.course.lessons import LESSONS, MOCK_CASE, TOPICS


class LearnView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        screens: dict[str, Callable[[], QWidget]] = {
            lesson.topic.title: partial(LessonScreen, session, lesson) for lesson in LESSONS
        }
        self.pages = LazyTabs(screens | {MOCK_CASE.title: partial(MockCaseView, session)})
        self.contents = Choice("Screen", self._go_to)
        self.time = label(role="muted", wrap=False)
        self.back = button("Back", partial(self._step, -1), meaning="Page Up")
        self.next = button("Next", partial(self._step, 1), "primary", "Page Down")
        # These are also the keys of a presenter's remote control.
        for key, step in ((Qt.Key.Key_PageUp, -1), (Qt.Key.Key_PageDown, 1)):
            QShortcut(key, self).activated.connect(partial(self._step, step))
        way = row(self.contents, self.time, STRETCH, self.back, self.next, spacing=10)
        self.setLayout(column(self.pages, way, grow=self.pages, margin=10, spacing=8))
        self._go_to(0)

    def _step(self, step: int) -> None:
        if 0 <= (at := self.pages.currentIndex() + step) < len(TOPICS):
            self._go_to(at)

    def _go_to(self, at: int) -> None:
        self.pages.open(TOPICS[at].title)
        titles = {place: f"{place + 1}. {topic.title}" for place, topic in enumerate(TOPICS)}
        self.contents.offer(titles, at)
        minutes = [topic.minutes for topic in TOPICS]
        self.time.setText(f"Minutes {sum(minutes[:at])}–{sum(minutes[: at + 1])} of {sum(minutes)}")
        self.back.setEnabled(at > 0)
        self.next.setEnabled(at < len(TOPICS) - 1)
