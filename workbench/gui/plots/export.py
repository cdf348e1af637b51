"""Exporting a plot at the size and in the style that a journal asks for."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLabel, QWidget

from workbench.charts.chart import Chart
from workbench.charts.fonts import font_warning
from workbench.charts.printing import Style, export, layout_warning, render
from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.files import ask_where_to_write
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import form, row
from workbench.gui.widgets.parts import Choice, line_edit, set_text, text_edit

FORMATS = {"pdf": "PDF drawing", "svg": "SVG drawing", "png": "PNG image"}
_CENTIMETRES = 2.54
_PREVIEW = QSize(600, 450)


def _number(name: str, low: float, high: float, value: object, unit: str) -> QDoubleSpinBox:
    field = QDoubleSpinBox(minimum=low, maximum=high, decimals=1, suffix=f" {unit}")
    field.setKeyboardTracking(False)
    field.setValue(float(str(value)))
    field.setAccessibleName(name)
    return field


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, chart: Chart) -> None:
        super().__init__(parent, "Export the figure", "Export…")
        self._session, self._chart, self._owner = session, chart, parent
        remembered = QSettings().value
        self._numbers = {
            "width": _number("Width", 5, 50, remembered("figure/width", 16), "cm"),
            "height": _number("Height", 4, 50, remembered("figure/height", 12), "cm"),
            "font": _number("Font size", 5, 24, remembered("figure/font", 8), "pt"),
        }
        self._texts = {
            "Title": line_edit("Title", chart.title, "none"),
            "x axis": line_edit("Label of the x axis", chart.x.title),
            "y axis": line_edit("Label of the y axis", chart.y.title),
        }
        self._note = text_edit("Note", chart.note, "none")
        self._note.textChanged.connect(self._preview)
        self.grey = QCheckBox("&Greyscale")
        self.format = Choice("Format").offer(FORMATS, "pdf")
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.picture.setAccessibleName("Preview")
        self.picture.setFixedSize(_PREVIEW)
        for number in self._numbers.values():
            number.valueChanged.connect(self._preview)
        for text in self._texts.values():
            text.setCursorPosition(0)
            text.textEdited.connect(self._preview)
        self.grey.toggled.connect(self._preview)
        self.finished.connect(lambda: session.worker.withdraw("figure"))
        self.accepted.connect(self._ask_where)
        sizes = {field.accessibleName(): field for field in self._numbers.values()}
        fields = form(
            {**sizes, "": self.grey, **self._texts, "Note": self._note, "&Format": self.format}
        )
        self.show_with(row(fields, self.picture, grow=fields, spacing=16), 960)
        self._preview()

    def _chosen(self) -> tuple[Chart, Style]:
        title, x, y = (field.text().strip() for field in self._texts.values())
        width, height, font_size = (field.value() for field in self._numbers.values())
        chart = replace(
            self._chart,
            title=title,
            x=replace(self._chart.x, title=x),
            y=replace(self._chart.y, title=y),
            note=self._note.toPlainText().strip(),
        )
        return chart, Style(
            (width / _CENTIMETRES, height / _CENTIMETRES), font_size, self.grey.isChecked()
        )

    def _preview(self) -> None:
        chart, style = self._chosen()
        sharpness = self.devicePixelRatio()
        dpi = sharpness * min(
            _PREVIEW.width() / style.inches[0], _PREVIEW.height() / style.inches[1]
        )

        def show(drawn: tuple[bytes, str]) -> None:
            picture = QPixmap()
            picture.loadFromData(drawn[0])
            picture.setDevicePixelRatio(sharpness)
            self.picture.setPixmap(picture)
            set_text(self.problem, drawn[1])

        self._session.worker.submit(
            "figure",
            lambda _: (
                render(chart, "png", style, dpi),
                font_warning(chart.words()) or layout_warning(chart, style),
            ),
            show,
            text="Drawing the figure",
        )

    def _ask_where(self) -> None:
        (chart, style), session, kind = self._chosen(), self._session, self.format.value
        for name, field in self._numbers.items():
            QSettings().setValue(f"figure/{name}", field.value())

        def write(path: Path) -> None:
            session.write(path, lambda _: export(chart, path, style))

        ask_where_to_write(
            self._owner, "Export the figure", self._chart.title, {kind: FORMATS[kind]}, write
        )
