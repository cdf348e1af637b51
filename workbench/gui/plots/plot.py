"""A plot as the user meets it: legend, canvas, note, zoom and export."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QWidget

from workbench.charts.chart import Bars, Chart, Layer, Line
from workbench.charts.placing import Placed, value_at
from workbench.gui.plots.canvas import ZOOM_STEP, Canvas
from workbench.gui.plots.export import ExportDialog
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.widgets.icons import tool
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import label, set_text
from workbench.gui.widgets.table import export_sheet

_GLYPHS = {"circle": "●", "triangle": "▲", "star": "★", "ring": "○"}


class Plot(QFrame):
    def __init__(self, session: Session, name: str, *, selectable: bool = False) -> None:
        super().__init__()
        self._session = session
        self._words_under: Callable[[], str] = lambda: ""
        self.setProperty("role", "card")
        self.canvas = Canvas(selectable)
        self.canvas.setAccessibleName(name)
        self.canvas.setAccessibleDescription("Arrow keys pan, plus and minus zoom, and 0 resets.")
        self.legend, self.note = label(), label()
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.stamp = label(role="attention", wrap=False)
        self.export_menu = QMenu(self)
        self.export_menu.addAction("&Copy", lambda: QApplication.clipboard().setPixmap(self.grab()))
        self.export_menu.addAction("&Figure…", self._export)
        self.export_menu.addAction(
            "&Numbers as CSV…",
            lambda: export_sheet(self, session, self.chart.sheet(), self.chart.title),
        )
        buttons = (
            tool("", "magnify-plus-outline", partial(self.canvas.zoom, ZOOM_STEP), "Zoom in"),
            tool("", "magnify-minus-outline", partial(self.canvas.zoom, 1 / ZOOM_STEP), "Zoom out"),
            tool("", "fit-to-screen-outline", self.canvas.reset, "Show the whole plot"),
            tool("", "export-variant", self.export_menu, "Copy or export the plot"),
        )
        for one in buttons:
            one.setProperty("role", "quiet")
        tools = row(*buttons, spacing=2)
        top = row(self.legend, tools, grow=self.legend)
        top.setAlignment(tools, Qt.AlignmentFlag.AlignTop)
        bottom = row(self.note, self.stamp, grow=self.note)
        self._rows = column(top, self.canvas, bottom, grow=self.canvas, margin=6, spacing=2)
        self.setLayout(self._rows)
        theme().changed.connect(self._show_legend)

    @property
    def chart(self) -> Chart:
        assert self.canvas.placed
        return self.canvas.placed.chart

    def add_under(self, widget: QWidget, words: Callable[[], str]) -> None:
        """Put a widget between the canvas and the note. An exported figure gets its `words`."""
        self._words_under = words
        self._rows.insertWidget(self._rows.indexOf(self.canvas) + 1, widget)

    def draw(self, placed: Placed) -> None:
        self.canvas.draw(placed)
        self._show_legend()
        set_text(self.note, placed.chart.note)
        set_text(self.stamp, placed.chart.stamp)

    def _show_legend(self) -> None:
        layers = self.chart.legend if self.canvas.placed else ()
        self.legend.setText("&nbsp;&nbsp; ".join(map(_legend_entry, layers)))

    def _export(self) -> None:
        chart = replace(self.chart, note=f"{self._words_under()}\n{self.chart.note}".strip())
        if self.canvas.is_zoomed:
            x, y = (
                replace(axis, limits=(value_at(axis, low), value_at(axis, high)))
                for axis, (low, high) in zip((chart.x, chart.y), self.canvas.spans(), strict=True)
            )
            chart = replace(chart, x=x, y=y)

        ExportDialog(self, self._session, chart)


def _legend_entry(layer: Layer) -> str:
    colour = layer.colour
    if isinstance(layer, Line):
        glyph = "<b>–&#8288;&nbsp;–&#8288;</b>" if layer.dashed else "━&#8288;━"
    elif isinstance(layer, Bars):
        glyph = "■"
    else:
        glyph, colour = ("☆", "ink") if colour == "paper" else (_GLYPHS[layer.marker], colour)
    name = html.escape(layer.name).replace(" ", "&nbsp;").replace("-", "-&#8288;")
    return f"<span style='color: {theme().colours[colour]}'>{glyph}</span>&nbsp;{name}"
