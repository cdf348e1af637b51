"""Choosing a report and its format."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QCheckBox, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import column, form
from workbench.gui.widgets.parts import Choice, label

FORMATS = {"pdf": "PDF", "docx": "Word document"}


@dataclass(frozen=True)
class ReportChoices:
    suffix: str
    real_names: bool
    split_by: str | None


class ReportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        note: str,
        columns: list[str],
        chosen: Callable[[ReportChoices], object],
    ) -> None:
        super().__init__(parent, title, "Write…")
        self.format = Choice("Format").offer(FORMATS, "pdf")
        self.split = Choice("Also split by").offer(columns, None, "nothing")
        self.real_names = QCheckBox("&Name the foil and validation speakers")
        fields = form({"&Format": self.format, "Also &split by": self.split})
        fields.setRowVisible(self.split, bool(columns))
        self.accepted.connect(
            lambda: chosen(
                ReportChoices(self.format.value, self.real_names.isChecked(), self.split.value)
            )
        )
        self.show_with(column(fields, self.real_names, label(note, "muted"), spacing=10), 440)
