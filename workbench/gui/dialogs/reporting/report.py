"""Choosing a report and its format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from workbench.gui import lab
from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import column, form, holding, keep_room_for
from workbench.gui.widgets.parts import Choice, label, line_edit
from workbench.report.case.report import ReportPart
from workbench.report.redaction.pseudonyms import Naming, Place
from workbench.report.statement.wording import LANGUAGES
from workbench.study.validation.splits import Split

FORMATS = {"pdf": "PDF", "docx": "Word document"}
_PARTS = {
    "both": "The statement and the annex",
    "statement": "The statement for the court",
    "annex": "The annex for another expert",
}


@dataclass(frozen=True)
class ReportChoices:
    suffix: str
    naming: Naming
    split: Split | None
    suspect: str
    part: ReportPart
    language: str


class ReportDialog(Dialog):
    """`places` are by suspect. Those of the whole report stand under the empty name.

    Only a validation report has `columns` to split by, and only a case report has parts.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        note: str,
        columns: list[str] | None,
        places: Mapping[str, Sequence[Place]],
        chosen: Callable[[ReportChoices], object],
    ) -> None:
        super().__init__(parent, title, "Write…")
        self.format = Choice("Format").offer(FORMATS, "pdf")
        self.language = Choice("Language of the statement").offer(LANGUAGES, lab.language())
        self.part = Choice("Parts", lambda part: self.language.setEnabled(part != "annex"))
        self.part.offer(_PARTS, "both")
        self.split = Choice("Also split by").offer(columns or [], None, "nothing")
        self.cuts = line_edit("Cut at", hint="for a numeric column, such as 5, 10")
        self._split: Split | None = None
        self.real_names = QCheckBox("&Name the foil and validation speakers")
        self.suspect = Choice("Cover", self._list_places)
        self.suspect.offer({name: name or "Every suspect" for name in places}, "")
        fields = form(
            {
                "&Parts": self.part,
                "&Language of the statement": self.language,
                "&Format": self.format,
                "&Cover": self.suspect,
                "Also &split by": self.split,
                "Cut at": self.cuts,
            }
        )
        fields.setRowVisible(self.suspect, len(places) > 1)
        for field in (self.split, self.cuts):
            fields.setRowVisible(field, bool(columns))
        for field in (self.part, self.language):
            fields.setRowVisible(field, columns is None)
        self.accepted.connect(lambda: chosen(self._choices()))
        self._places = places
        self.places = QListWidget()
        self.places.setWordWrap(True)
        self.places.setAccessibleName("Possible names")
        hint = label("These words of yours may be other people's names. Ticked ones are replaced.")
        self._places_box = places_box = holding(column(hint, self.places, grow=self.places))
        places_box.setParent(self)  # or showing it would open a window of its own
        if any(places.values()):
            keep_room_for(places_box)
        self.real_names.toggled.connect(places_box.setDisabled)
        content = column(fields, self.real_names, label(note, "muted"), spacing=10)
        content.addWidget(places_box, 1)
        self._list_places("")
        self.show_with(content, *((640, 520) if any(places.values()) else (520, 0)))

    def finish(self) -> None:
        self._split = Split.of(self.split.value, self.cuts.text()) if self.split.value else None
        lab.remember_language(self.language.value)

    def _choices(self) -> ReportChoices:
        return ReportChoices(
            suffix=self.format.value,
            naming=self._naming(),
            split=self._split,
            suspect=self.suspect.value,
            part=self.part.value,
            language=self.language.value,
        )

    def _list_places(self, suspect: str) -> None:
        self.places.clear()
        for place in self._places[suspect]:
            item = QListWidgetItem(place.description, self.places)
            item.setCheckState(Qt.CheckState.Checked if place.replaced else Qt.CheckState.Unchecked)
        self._places_box.setVisible(bool(self._places[suspect]))

    def _naming(self) -> Naming:
        overruled = (
            place.key
            for at, place in enumerate(self._places[self.suspect.value])
            if (self.places.item(at).checkState() == Qt.CheckState.Checked) != place.replaced
        )
        return Naming(self.real_names.isChecked(), frozenset(overruled))
