"""The computed case's line-up: the suspect among the foils."""

from PySide6.QtWidgets import QWidget

from workbench.core.wording import score_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import label
from workbench.pages.lineup import LineupPage, lineup_page
from workbench.study.methods.case_lineup import Lineup
from workbench.study.storage.selection import Selection


class LineupView(QWidget):
    """Clicking a foil selects its speaker."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lineup: Lineup | None = None
        self.heading, self.bearing = label(role="strong"), label()
        self.plot = Plot(session, "The line-up")
        self.plot.canvas.describe = self._describe
        self.plot.canvas.point_clicked.connect(self._select)
        self.live = Live(
            session,
            "line-up",
            column(self.heading, self.bearing, self.plot, grow=self.plot, spacing=3),
            lineup_page,
            lambda document: (document.study, document.view, document.results),
            self._present,
            shows_lrs=True,
        )
        self.setLayout(column(self.live, margin=8))

    def _present(self, page: LineupPage) -> None:
        self._lineup = page.lineup
        self.heading.setText(page.heading)
        self.bearing.setText(page.bearing)
        self.plot.draw(page.scores)

    def _describe(self, foil: int) -> str:
        assert self._lineup
        return f"{self._lineup.foils[foil]}: {score_text(self._lineup.foil_scores[foil])}"

    def _select(self, foil: int | None) -> None:
        assert self._lineup
        speakers = () if foil is None else (self._lineup.foil_speakers[foil],)
        self._session.look(selection=Selection(speakers))
