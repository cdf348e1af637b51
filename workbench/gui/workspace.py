"""The panels and the views, side by side."""

from functools import partial

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter

from workbench.gui.panels.case import CasePanel
from workbench.gui.panels.cohort import CohortPanel
from workbench.gui.panels.conditions import ConditionsPanel
from workbench.gui.panels.scores import ScoresPanel
from workbench.gui.session import Session
from workbench.gui.views import TITLES
from workbench.gui.views.congruence import CongruenceView
from workbench.gui.views.learn.view import LearnView
from workbench.gui.views.lineup import LineupView
from workbench.gui.views.speakers import SpeakersView
from workbench.gui.views.validation import ValidationView
from workbench.gui.widgets.layouts import column, holding, scrolling
from workbench.gui.widgets.tabs import LazyTabs

_VIEWS = (CongruenceView, LineupView, ValidationView, SpeakersView, LearnView)


class Workspace(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(childrenCollapsible=False)
        self._panels_wanted = True
        self.scores, self.conditions, self.cohort = (
            ScoresPanel(session),
            ConditionsPanel(session),
            CohortPanel(session),
        )
        self.views = LazyTabs(
            {title: partial(view, session) for title, view in zip(TITLES, _VIEWS, strict=True)}
        )
        self.views.setDocumentMode(True)
        self.case = CasePanel(session)
        left = column(
            self.scores, self.conditions, self.cohort, grow=self.cohort, margin=8, spacing=10
        )
        self._panels = scrolling(holding(left)), holding(column(self.case, margin=8))
        for panel in self._panels:
            panel.setMinimumWidth(42 * self.fontMetrics().averageCharWidth() + 20)
        for widget in (self._panels[0], self.views, self._panels[1]):
            self.addWidget(widget)
        self.setStretchFactor(1, 1)
        self.setSizes([285, 760, 315])
        if isinstance(state := QSettings().value("workspace"), QByteArray):
            self.restoreState(state)
        self.splitterMoved.connect(lambda: QSettings().setValue("workspace", self.saveState()))
        self.views.currentChanged.connect(lambda: self.show_panels(self._panels_wanted))

    def show_panels(self, wanted: bool) -> None:
        """Learn has nothing to do with the open study, so it never has the study's panels."""
        self._panels_wanted = wanted
        for panel in self._panels:
            panel.setVisible(wanted and self.views.current != "Learn")
