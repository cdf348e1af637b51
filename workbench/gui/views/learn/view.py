"""The Learn view's three pages."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.views.learn.congruence_explorer import CongruenceExplorer
from workbench.gui.views.learn.lineup_explorer import LineupExplorer
from workbench.gui.views.learn.mock_case import MockCaseView
from workbench.gui.widgets.layouts import column
from workbench.gui.widgets.tabs import LazyTabs


class LearnView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pages = LazyTabs(
            {
                "Line-up explorer": partial(LineupExplorer, session),
                "Congruence explorer": partial(CongruenceExplorer, session),
                "Blind mock case": partial(MockCaseView, session),
            }
        )
        self.pages.setDocumentMode(True)
        self.setLayout(column(self.pages, margin=6))
