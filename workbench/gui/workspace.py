"""The views, with the panels that serve the work at hand around them."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from workbench.gui.audio.panel import ListeningPanel
from workbench.gui.commands.needs import can_listen
from workbench.gui.exhibits.view import ExhibitsView
from workbench.gui.panels.case import CaseChooser, CasePanel
from workbench.gui.panels.cohort import CohortPanel
from workbench.gui.panels.conditions import ConditionsPanel
from workbench.gui.panels.next_step import NextStepBar
from workbench.gui.panels.scores import ScoresPanel
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.views import TITLES
from workbench.gui.views.congruence import CongruenceView
from workbench.gui.views.learn.view import LearnView
from workbench.gui.views.lineup import LineupView
from workbench.gui.views.speakers import SpeakersView
from workbench.gui.views.validation import ValidationView
from workbench.gui.widgets.layouts import column, holding, row, scrolling, split
from workbench.gui.widgets.tabs import LazyTabs

_VIEWS = (ExhibitsView, CongruenceView, LineupView, ValidationView, SpeakersView, LearnView)
_VIEWS_WITH_SOUND = ("Congruence", "Line-up")
_LETTERS_FOR_TABLE_AND_CASE = 235
_MOST_FOR_A_PANEL = 0.25


@dataclass(frozen=True)
class Arrangement:
    panels: bool = True
    listening: bool = True
    presenting: bool = False


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._wanted = Arrangement()
        self.scores, self.conditions, self.cohort = (
            ScoresPanel(session),
            ConditionsPanel(session),
            CohortPanel(session),
        )
        views = zip(("Exhibits", *TITLES), _VIEWS, strict=True)
        self.views = LazyTabs({title: partial(view, session) for title, view in views})
        self.views.bar.setCurrentIndex(1)
        self.case, self.chooser, self.listening = (
            CasePanel(session),
            CaseChooser(session),
            ListeningPanel(session),
        )
        self._filler = QWidget()
        left = column(
            self.scores,
            self.conditions,
            self.cohort,
            self._filler,
            grow=self.cohort,
            margin=10,
            spacing=12,
        )
        left.setStretchFactor(self._filler, 1)
        self._data = scrolling(holding(left, "panel"))
        self._case = holding(column(self.case, margin=10), "panel")
        centre = split({self.views: 3, self.listening: 1}, stacked=True)
        self._columns = split({self._data: 1, centre: 1, self._case: 1})
        self._columns.setHandleWidth(1)
        self._columns.setStretchFactor(1, 1)
        self._fit_panels()
        if isinstance(state := QSettings().value("columns"), QByteArray):
            self._columns.restoreState(state)
        self._columns.splitterMoved.connect(
            lambda: QSettings().setValue("columns", self._columns.saveState())
        )
        self.next_step = NextStepBar(session)
        tabs = row(self.views.bar, self.chooser, self.next_step, grow=self.next_step, spacing=12)
        tabs.setContentsMargins(6, 0, 8, 0)
        self.setLayout(column(holding(tabs, "bar"), self._columns, grow=self._columns, spacing=0))
        self.views.currentChanged.connect(self._arrange)
        self.views.bar.tabBarClicked.connect(lambda: session.said.emit(""))
        session.changed.connect(self._arrange)
        self.next_step.found.connect(self._arrange)
        session.computed.connect(self._follow_compute)
        theme().changed.connect(self._fit_panels)

    def _fit_panels(self) -> None:
        letter = QFontMetrics(QApplication.font()).averageCharWidth()
        most = round(_MOST_FOR_A_PANEL * theme().scale * self.screen().availableSize().width())
        widths = [min(letters * letter + 20, max(most, 32 * letter)) for letters in (42, 45)]
        for panel, width in zip((self._data, self._case), widths, strict=True):
            panel.setMinimumWidth(width)
        self._columns.setSizes([widths[0], max(self.width() - sum(widths), 400), widths[1]])

    def arrange(self, wanted: Arrangement) -> None:
        self._wanted = wanted
        self._arrange()

    def _arrange(self) -> None:
        """Learn has nothing to do with the open study, so it never has the study's panels."""
        study, case, wanted = self._session.study, self._session.case, self._wanted
        of_the_study = self.views.current != "Learn"
        with_panels = of_the_study and wanted.panels and self.views.current != "Exhibits"
        self._data.setVisible(with_panels and not wanted.presenting)
        self._case.setVisible(with_panels and case is not None and not self._needs_the_room())
        self.case.show_controls(not wanted.presenting)
        self.chooser.setVisible(of_the_study and bool(study.systems or study.cases))
        self.conditions.setVisible(bool(study.systems))
        self.cohort.setVisible(case is not None)
        self._filler.setVisible(case is None)
        self.listening.setVisible(
            can_listen(self._session)
            and wanted.listening
            and self.views.current in _VIEWS_WITH_SOUND
        )
        self._offer_each_step_once(of_the_study and not wanted.presenting)

    def _offer_each_step_once(self, at_work: bool) -> None:
        command = self.next_step.command if at_work else ""
        has_a_button = command == "compute" and not self._case.isHidden()
        self.next_step.why.setVisible(bool(command))
        self.next_step.button.setVisible(bool(command) and not has_a_button)
        self.chooser.new.setVisible(at_work and command != "new_case")

    def _needs_the_room(self) -> bool:
        """On a small screen, the validation table needs the width of the case's panel."""
        is_narrow = (
            self.width() < _LETTERS_FOR_TABLE_AND_CASE * self.fontMetrics().averageCharWidth()
        )
        return is_narrow and self.views.current == "Validation" and not self._wanted.presenting

    def _follow_compute(self) -> None:
        """With one system, there is no congruence to show beside the LR."""
        if self.views.current == "Congruence" and len(self._session.study.systems) == 1:
            self.views.open("Line-up")
        self._show_result()

    def _show_result(self) -> None:
        if self._needs_the_room() or self.views.current == "Exhibits":
            self.views.open("Line-up")

    def exhibit_in_view(self) -> str | None:
        if self.views.current != "Exhibits":
            return None
        exhibit = self.views.open("Exhibits").current.exhibit
        return exhibit.name if exhibit else None

    def play_or_stop(self) -> None:
        if self.views.current == "Exhibits":
            self.views.open("Exhibits").marking.play_or_stop()
        elif can_listen(self._session):
            self.listening.play_or_stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def focus(self, panel: QWidget) -> None:
        """Put the keyboard's focus on the first control of a panel, or of the view."""
        if panel is self.case:
            self._show_result()
        widget = panel.nextInFocusChain()
        while widget and widget is not panel:
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            is_usable = widget.isVisible() and widget.isEnabled()
            if takes_tab and is_usable and panel.isAncestorOf(widget):
                widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
                return
            widget = widget.nextInFocusChain()
