"""The Learn view's three pages."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.views.learn.congruence_explorer import CongruenceExplorer
from workbench.gui.views.learn.first_lesson import FirstLesson
from workbench.gui.views.learn.lineup_explorer import LineupExplorer
from workbench.gui.views.learn.mock_case_exercise import MockCaseView
from workbench.gui.widgets.layouts import column
from workbench.gui.widgets.tabs import LazyTabs


class LearnView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pages = LazyTabs(
            {
                "What an LR is": partial(FirstLesson, session),
                "Line-up explorer": partial(LineupExplorer, session),
                "Congruence explorer": partial(CongruenceExplorer, session),
                "Blind mock case": partial(MockCaseView, session),
            }
        )
        self.setLayout(column(self.pages.bar, self.pages, grow=self.pages, margin=4, spacing=0))
