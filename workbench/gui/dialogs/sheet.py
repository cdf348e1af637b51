"""A table in a window of its own."""

from PySide6.QtWidgets import QWidget

from workbench.charts.sheet import Sheet
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import label
from workbench.gui.widgets.table import DataTable


class SheetDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, title: str, note: str, sheet: Sheet
    ) -> None:
        super().__init__(parent, title, None)
        self.table = DataTable(session, title)
        self.table.show_sheet(sheet)
        about = label(note, "muted")
        self.show_with(
            column(self.table, row(about, self.table.menu_button(), grow=about), grow=self.table),
            720,
            520,
        )
