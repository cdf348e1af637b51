"""The computed case's line-up: the suspect among the foils, and LR against rank."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.charts.congruence_page import selected_speakers
from workbench.charts.lineup import lineup_chart, lr_by_rank_chart
from workbench.charts.placing import Placed, place
from workbench.charts.sheet import Sheet
from workbench.charts.tables import lineup_sheet
from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import listed, lr_text, score_text
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, row, scrolling, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, caption, label
from workbench.gui.widgets.table_tabs import TableTabs
from workbench.study.congruence import position_text
from workbench.study.document import Document
from workbench.study.lineup import Lineup, lineup_facts, rank_text
from workbench.study.model import Output
from workbench.study.overview import loaded_scope
from workbench.study.selection import Selection
from workbench.study.stored import stored_result


@dataclass(frozen=True)
class _Page:
    lineup: Lineup
    heading: str
    scores: Placed
    lrs: Placed
    facts: dict[str, str]
    sheets: tuple[Sheet, Sheet]


def _page(document: Document, system: str | None, progress: Progress) -> _Page:
    case = document.case
    loaded_scope(document.study, case, progress)
    if case is None:
        raise Undefined("A line-up needs a case: a questioned recording and a suspect.", "new_case")
    result = stored_result(document, case, progress)
    lineup, method = result.lineups.get(system or "", result.lineup), result.lineup_method
    if isinstance(lineup, Undefined):
        raise Undefined(str(lineup), lineup.setting)
    facts = lineup_facts(lineup, method)
    if lineup.missing:
        facts["Without a score"] = listed(lineup.missing, 20)
    if lineup.system == result.system:
        facts |= {
            f"Case point with {other}": position_text(own)
            for other, own in result.positions.items()
        }
    reported = result.setup.reported == Output(method, (lineup.system,))
    heading = (
        f"{rank_text(lineup)} · LR {lr_text(lineup.lr(method))} · "
        f"{'reported' if reported else 'a cross-check'}"
    )
    scores = lineup_chart(lineup, document.study.inputs, selected_speakers(document, progress))
    sheets = lineup_sheet(lineup), Sheet.of_text(*result.cross_checks())
    return _Page(
        lineup, heading, place(scores), place(lr_by_rank_chart(lineup, method)), facts, sheets
    )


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
            lambda document: (document.study, document.view, len(document.history), self._chosen),
            lambda document: partial(_page, document, self._chosen),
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
        session.computed.connect(partial(self._choose, None))
        self._show_controls()

    def _show_controls(self) -> None:
        names, case = self._session.study.system_names, self._session.case
        self.system.offer(names, self._chosen if self._chosen in names else case and case.system)

    def _choose(self, system: str | None) -> None:
        self._chosen = system
        self._show_controls()
        self.live.refresh()

    def _present(self, page: _Page) -> None:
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
