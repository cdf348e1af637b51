"""Choosing a report and its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import column, form, holding
from workbench.gui.widgets.parts import Choice, label
from workbench.report.names.pseudonyms import Naming, Place

FORMATS = {"pdf": "PDF", "docx": "Word document"}


@dataclass(frozen=True)
class ReportChoices:
    suffix: str
    naming: Naming
    split_by: str | None


class ReportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        note: str,
        columns: list[str],
        places: Sequence[Place],
        chosen: Callable[[ReportChoices], object],
    ) -> None:
        super().__init__(parent, title, "Write…")
        self.format = Choice("Format").offer(FORMATS, "pdf")
        self.split = Choice("Also split by").offer(columns, None, "nothing")
        self.real_names = QCheckBox("&Name the foil and validation speakers")
        fields = form({"&Format": self.format, "Also &split by": self.split})
        fields.setRowVisible(self.split, bool(columns))
        self.accepted.connect(
            lambda: chosen(ReportChoices(self.format.value, self._naming(), self.split.value))
        )
        self._places = places
        self.places = QListWidget()
        self.places.setWordWrap(True)
        self.places.setAccessibleName("Possible names")
        for place in places:
            item = QListWidgetItem(place.description, self.places)
            item.setCheckState(Qt.CheckState.Checked if place.replaced else Qt.CheckState.Unchecked)
        hint = label("These words of yours may be other people's names. Ticked ones are replaced.")
        found = holding(column(hint, self.places, grow=self.places))
        self.real_names.toggled.connect(found.setDisabled)
        content = column(fields, self.real_names, label(note, "muted"), spacing=10)
        if places:
            content.addWidget(found, 1)
        self.show_with(content, 640 if places else 440, 420 if places else 0)

    def _naming(self) -> Naming:
        overruled = (
            place.key
            for at, place in enumerate(self._places)
            if (self.places.item(at).checkState() == Qt.CheckState.Checked) != place.replaced
        )
        return Naming(self.real_names.isChecked(), frozenset(overruled))
