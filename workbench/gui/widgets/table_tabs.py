"""Several tables in one place."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget

from workbench.charts.sheet import Sheet
from workbench.gui.session import Session
from workbench.gui.widgets.table import DataTable


class TableTabs(QTabWidget):
    """Tables behind tabs, with one menu button. An empty table has no tab, except the first."""

    def __init__(self, session: Session, titles: Sequence[str]) -> None:
        super().__init__(documentMode=True)
        self.tables = [DataTable(session, title) for title in titles]
        for table in self.tables:
            self.addTab(table, table.accessibleName())
        self._menu_button = self.tables[0].menu_button()
        self.setCornerWidget(self._menu_button)
        self.currentChanged.connect(self._follow)

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        for table, sheet in zip(self.tables, sheets, strict=True):
            if sheet is not table.sheet:
                table.show_sheet(sheet)
            self.setTabVisible(self.indexOf(table), len(sheet) > 0 or table is self.tables[0])

    def _follow(self) -> None:
        table = self.currentWidget()
        self._menu_button.setEnabled(isinstance(table, DataTable))
        if isinstance(table, DataTable):
            self._menu_button.setMenu(table.menu)
