"""A case's other LRs, and each system's line-ups."""

from PySide6.QtWidgets import QCheckBox, QTabWidget, QWidget

from workbench.charts.placing import Placed
from workbench.charts.sheet import Sheet
from workbench.gui.dialogs.base import Dialog
from workbench.gui.plots.plot import Plot
from workbench.gui.session import Session
from workbench.gui.widgets.facts import FactList
from workbench.gui.widgets.layouts import STRETCH, column, holding, row, scrolling, split
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import Choice, caption, label, tip
from workbench.gui.widgets.table import DataTable
from workbench.gui.widgets.table_tabs import TableTabs
from workbench.pages.other_calculations import OtherLrs, SystemLineups, other_lrs, system_lineups

_MEANINGS = {
    "Bias check": "How often this suspect comes first for other people's questioned recordings.",
    "Margin in plain score": "How far the suspect's score is from another rank.",
    "Any one foil left out": "How much the LR depends on a single foil.",
    "First or not first": "The line-up read with only two outcomes, as an eyewitness line-up is.",
}


class _OtherLrs(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.facts, self.table = FactList(), DataTable(session, "Every LR")
        self.variants = QCheckBox("&Variants")
        self.variants.setToolTip(tip("Add measured ranks, and the line-up as published."))
        title = label("Cross-checks, all on the plain basis", "strong", wrap=False)
        content = column(
            self.facts,
            row(title, STRETCH, self.variants, self.table.menu_button()),
            self.table,
            label("These LRs test the reported one. They are no further evidence.", "muted"),
            grow=self.table,
        )
        live = Live(
            session,
            "other LRs",
            content,
            other_lrs,
            lambda document: (
                document.study,
                document.cell,
                document.results,
                self.variants.isChecked(),
            ),
            self._present,
            shows_lrs=True,
        )
        self.variants.clicked.connect(live.refresh)
        self.setLayout(column(live, margin=8))

    def _present(self, page: OtherLrs) -> None:
        self.facts.show_facts(page.facts)
        self.table.show_sheet(page.sheet)


class _Lineups(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._plots: dict[str, Placed] = {}
        self.system = Choice("System shown", lambda _: self.live.refresh())
        self.system.offer(session.study.system_names, session.case and session.case.system)
        self.kind = Choice("Plot", lambda name: self.plot.draw(self._plots[name]))
        self.plot, self.facts = Plot(session, "Line-up plot"), FactList(_MEANINGS)
        self.tables = TableTabs(session, ("Plain ranking", "Normalised ranking"))
        findings = scrolling(holding(column(self.facts, STRETCH, margin=8)))
        self.tables.setCurrentIndex(self.tables.insertTab(0, findings, "Findings"))
        self.live = Live(
            session,
            "line-ups",
            column(split({self.plot: 1, self.tables: 1})),
            system_lineups,
            lambda document: (
                document.study,
                document.cell,
                document.results,
                self.system.value or "",
            ),
            self._present,
            shows_lrs=True,
        )
        choices = row(
            caption("&System", self.system),
            self.system,
            caption("&Plot", self.kind),
            self.kind,
            STRETCH,
        )
        self.setLayout(column(choices, self.live, grow=self.live, margin=8))

    def _present(self, page: SystemLineups) -> None:
        self._plots = page.plots
        shown = self.kind.value if self.kind.value in page.plots else next(iter(page.plots))
        self.kind.offer(page.plots.keys(), shown)
        self.plot.draw(page.plots[shown])
        self.tables.show_sheets([*page.rankings, Sheet()][:2])
        self.facts.show_facts(page.facts)


class OtherCalculationsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        assert session.cell
        super().__init__(parent, f"Other calculations: {session.cell.title}", None)
        self.lrs, self.lineups = _OtherLrs(session), _Lineups(session)
        tabs = QTabWidget(documentMode=True)
        tabs.addTab(self.lrs, "LRs")
        tabs.addTab(self.lineups, "Line-ups")
        self.show_with(column(tabs), 1000, 600)
