"""The computed case's line-up: the suspect among the foils, and LR against rank."""

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.core.wording import score_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.facts import FactList
from workbench.gui.widgets.layouts import STRETCH, column, holding, row, scrolling, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, caption, label
from workbench.gui.widgets.table_tabs import TableTabs
from workbench.pages.lineup import LineupPage, ShownLineup, lineup_page
from workbench.study.methods.case_lineup import Lineup
from workbench.study.storage.selection import Selection


class _LineupPlot(QWidget):
    """One line-up under its heading. Clicking a foil selects its speaker."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session = session
        self._lineup: Lineup | None = None
        self.heading, self.plot = label(role="strong"), Plot(session, name)
        self.plot.canvas.describe = self._describe
        self.plot.canvas.point_clicked.connect(self._select)
        self.setLayout(column(self.heading, self.plot, grow=self.plot, spacing=3))

    def present(self, shown: ShownLineup | None) -> None:
        self.setVisible(shown is not None)
        if shown:
            self._lineup = shown.lineup
            self.heading.setText(shown.heading)
            self.plot.draw(shown.scores)

    def _describe(self, foil: int) -> str:
        assert self._lineup
        return f"{self._lineup.foils[foil]}: {score_text(self._lineup.foil_scores[foil])}"

    def _select(self, foil: int | None) -> None:
        assert self._lineup
        speakers = () if foil is None else (self._lineup.foil_speakers[foil],)
        self._session.look(selection=Selection(speakers))


class LineupView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chosen: str | None = None
        self.system = Choice("System shown", self._choose)
        self.plain = _LineupPlot(session, "The line-up")
        self.normalised = _LineupPlot(session, "The normalised line-up")
        self.lrs = Plot(session, "LR against rank")
        self.facts = FactList(_MEANINGS)
        self.tables = TableTabs(session, ("Plain", "Normalised", "Every LR"))
        self.tables.insertTab(
            0, scrolling(holding(column(self.facts, STRETCH, margin=8))), "Findings"
        )
        self.tables.setCurrentIndex(0)
        lineups = split({self.plain: 1, self.normalised: 1})
        body = split({lineups: 1, split({self.lrs: 1, self.tables: 1}): 1}, stacked=True)
        self.live = Live(
            session,
            "line-up",
            column(body),
            lineup_page,
            lambda document: (document.study, document.view, document.results, self._chosen),
            self._present,
            shows_lrs=True,
        )
        self.setLayout(
            column(
                row(caption("&System", self.system), self.system, STRETCH),
                self.live,
                grow=self.live,
                margin=8,
            )
        )
        session.changed.connect(self._show_controls)
        session.computed.connect(self._show_reported)
        self._show_controls()

    def _show_controls(self) -> None:
        names, case = self._session.study.system_names, self._session.case
        self.system.offer(names, self._chosen if self._chosen in names else case and case.system)

    def _show_reported(self) -> None:
        self._choose(None)

    def _choose(self, system: str | None) -> None:
        self._chosen = system
        self._show_controls()
        self.live.refresh()

    def _present(self, page: LineupPage) -> None:
        plain = page.shown[0]
        normalised = page.shown[1] if len(page.shown) > 1 else None
        self.system.offer(self._session.study.system_names, plain.lineup.system)
        self.plain.present(plain)
        self.normalised.present(normalised)
        self.lrs.draw(page.lrs)
        self.tables.show_sheets(
            (plain.sheet, normalised.sheet if normalised else Sheet(), page.every_lr)
        )
        self.facts.show_facts(page.facts)


_MEANINGS = {
    "Bias check": "How often this suspect comes first for other people's questioned recordings.",
    "Margin in plain score": "How far the suspect's score is from another rank.",
    "Any one foil left out": "How much the LR depends on a single foil.",
    "First or not first": "The line-up read with only two outcomes, as an eyewitness line-up is.",
}
