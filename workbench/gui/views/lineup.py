"""The computed case's line-up: the suspect among the foils, and LR against rank."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.core.wording import score_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, row, scrolling, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, caption, label
from workbench.gui.widgets.table_tabs import TableTabs
from workbench.pages.lineup import LineupPage, lineup_page
from workbench.study.methods.case_lineup import Lineup
from workbench.study.record.selection import Selection


class LineupView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lineup: Lineup | None = None
        self._chosen: str | None = None
        self.system = Choice("System shown", self._choose)
        self.heading = label(role="strong")
        self.scores, self.lrs = Plot(session, "The line-up"), Plot(session, "LR against rank")
        self.scores.canvas.describe = self._describe
        self.scores.canvas.point_clicked.connect(self._select)
        self.facts = form({})
        self.facts.setHorizontalSpacing(14)
        self.tables = TableTabs(session, ("The line-up", "Every LR"))
        self.tables.insertTab(
            0, scrolling(holding(column(self.facts, STRETCH, margin=8))), "Findings"
        )
        self.tables.setCurrentIndex(0)
        plots = split({self.scores: 1, self.lrs: 1})
        body = split({plots: 2, self.tables: 1}, stacked=True)
        self.live = Live(
            session,
            "line-up",
            column(self.heading, body, grow=body),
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
        self._lineup = page.lineup
        self.system.offer(self._session.study.system_names, page.lineup.system)
        self.heading.setText(page.heading)
        self.scores.draw(page.scores)
        self.lrs.draw(page.lrs)
        self.tables.show_sheets(page.sheets)
        while self.facts.rowCount():
            self.facts.removeRow(0)
        for title, text in page.facts.items():
            heading = label(title, "muted", wrap=False, meaning=_MEANINGS.get(title, ""))
            heading.setAlignment(Qt.AlignmentFlag.AlignTop)
            self.facts.addRow(heading, label(text))

    def _describe(self, foil: int) -> str:
        assert self._lineup
        return f"{self._lineup.foils[foil]}: {score_text(self._lineup.foil_scores[foil])}"

    def _select(self, foil: int | None) -> None:
        assert self._lineup
        speakers = () if foil is None else (self._lineup.foil_speakers[foil],)
        self._session.look(selection=Selection(speakers))


_MEANINGS = {
    "Bias check": "How often this suspect comes first for other people's questioned recordings.",
    "Margin in score": "How far the suspect's score is from another rank.",
    "Any one foil left out": "How much the LR depends on a single foil.",
    "First or not first": "The line-up read with only two outcomes, as an eyewitness line-up is.",
}
