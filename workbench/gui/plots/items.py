"""The pyqtgraph items for a Chart's axes, lines, bars, rules and corners."""

import html
from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPen
from PySide6.QtWidgets import QApplication

from workbench.charts.chart import Axis, Bars, Corner, Line, Rule
from workbench.charts.placing import Span, thinned, ticks
from workbench.gui.theme import theme


def pen(colour: str, width: float = 1, *, dashed: bool = False) -> QPen:
    made = pg.mkPen(theme().colour(colour), width=width * theme().scale)
    if dashed:
        made.setDashPattern([4, 2.5])
    return made


class ScaledAxis(pg.AxisItem):
    def __init__(self, orientation: str) -> None:
        self._axis = Axis("")
        self._is_title_broken = False
        self._labels: dict[float, str] = {}
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)
        self.setStyle(hideOverlappingLabels=False)

    def describe(self, axis: Axis) -> None:
        self._axis = axis
        self.setPen(pen("muted"))
        self.setTextPen(pen("ink"))
        widths = map(QFontMetrics(QApplication.font()).horizontalAdvance, axis.names)
        if self.orientation == "left":
            self.setWidth(max(widths) + 40 * theme().scale if axis.names else None)
        self._show_title()

    def resizeEvent(self, ev: Any = None) -> None:
        if self._is_title_broken != self._title_is_too_long():
            self._show_title()
        super().resizeEvent(ev)

    def _title_is_too_long(self) -> bool:
        length = QFontMetrics(QApplication.font()).horizontalAdvance(self._axis.title)
        return self.orientation == "left" and length > self.size().height()

    def _show_title(self) -> None:
        """Beside a low plot, the unit takes a line of its own."""
        self._is_title_broken = self._title_is_too_long()
        title = html.escape(self._axis.title)
        if self._is_title_broken:
            title = "<br>(".join(title.rsplit(" (", 1))
        self.setLabel(title, color=theme().colours["ink"])

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = (58 if self.orientation == "bottom" else 30) * theme().scale ** 0.7
        self._labels = dict(ticks(self._axis, (low, high), max(3, int(size / room))))
        return [(1, list(self._labels))]

    def tickStrings(self, values: list[float], *_: Any) -> list[str]:
        return [self._labels.get(value, "") for value in values]


class Drawn:
    """A layer on a view box. `fit` draws what the view now shows."""

    def __init__(self, *items: Any) -> None:
        self.items = list(items)

    def fit(self, x_span: Span, y_span: Span, width: float, height: float) -> None:
        """Most layers are the same at every zoom."""


class DrawnLine(Drawn):
    def __init__(self, layer: Line) -> None:
        self._layer = layer
        self._curve = pg.PlotCurveItem(
            pen=pen(layer.colour, 2, dashed=layer.dashed), antialias=True
        )
        super().__init__(self._curve)

    def fit(self, x_span: Span, y_span: Span, width: float, height: float) -> None:
        self._curve.setData(
            *thinned(self._layer.x, self._layer.y, x_span, y_span, int(height / 1.5))
        )


def drawn_bars(layer: Bars) -> Drawn:
    brush = theme().colour(layer.colour, 0.8)
    return Drawn(
        pg.BarGraphItem(
            x=layer.x, height=layer.y, width=layer.width, brush=brush, pen=pg.mkPen(None)
        )
    )


class RuleLine(pg.InfiniteLine):
    """Made for one kind of rule, and then moved and relabelled."""

    def __init__(self, rule: Rule) -> None:
        upright = rule.axis == "x"
        super().__init__(
            0,
            90 if upright else 0,
            pen(rule.colour, 1.2, dashed=True),
            rule.draggable,
            hoverPen=pen("accent", 3),
        )
        placing = (
            {"position": 1, "anchors": [(0, 0), (1, 0)], "fill": theme().colour("paper", 0.85)}
            if upright
            else {"position": 0.99, "anchors": [(1, 0), (1, 1)]}
        )
        self._label = (
            pg.InfLineLabel(self, color=theme().colour(rule.colour), **placing)
            if rule.label
            else None
        )
        if rule.draggable:
            self.setCursor(Qt.CursorShape.SplitHCursor if upright else Qt.CursorShape.SplitVCursor)

    def follow(self, rule: Rule) -> None:
        if not self.moving:
            self.setValue(rule.value)
        if self._label:
            self._label.setFormat(rule.label.replace("{", "{{").replace("}", "}}"))


class CornerLabel(pg.TextItem):
    def __init__(self, where: str, clicked: Callable[[str], None]) -> None:
        self.where, self._clicked = where, clicked
        self._right, self._bottom = where.endswith("right"), where.startswith("bottom")
        super().__init__(
            anchor=(int(self._right), int(self._bottom)), fill=theme().colour("paper", 0.75)
        )
        self.setZValue(1000)

    def follow(self, corner: Corner) -> None:
        lines = "<br>".join(
            f"<span style='color: {theme().colours[colour]}'>{html.escape(text)}</span>"
            for colour, text in corner.lines
        )
        self.setHtml(f"<b>{lines}</b>")

    def keep_in(self, area: QRectF) -> None:
        self.setPos(
            area.width() - 3 if self._right else 3, area.height() - 3 if self._bottom else 3
        )

    def mouseClickEvent(self, event: Any) -> None:
        event.accept()
        self._clicked(self.where)
