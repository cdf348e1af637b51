"""The table of a test's results, with what a reader must know about it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import label, set_text
from workbench.gui.widgets.table import DataTable
from workbench.pages.listening_tests import ResultsPage, results_page
from workbench.study.model.listening_test import Listener, ListeningTest


class ResultsTable(QWidget):
    """Shows every listener of the test that `shown` returns, or `only` one."""

    def __init__(
        self,
        session: Session,
        shown: Callable[[], ListeningTest | None],
        only: Listener | None = None,
        presented: Callable[[ResultsPage], object] = lambda _: None,
    ) -> None:
        super().__init__()
        self.table, self._presented = DataTable(session, "Listening results"), presented
        self._warning, self._note = label(role="attention"), label(role="muted")
        foot = row(self._note, self.table.menu_button(), grow=self._note)
        self.live = Live(
            session,
            "listening results",
            column(self._warning, self.table, foot, grow=self.table),
            results_page,
            lambda document: (document.study, shown(), only),
            self._present,
        )
        self.setLayout(column(self.live))

    def _present(self, page: ResultsPage) -> None:
        self.table.show_sheet(page.sheet)
        set_text(self._warning, page.warning)
        self._note.setText(page.note)
        self._presented(page)
