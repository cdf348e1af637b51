"""The pyqtgraph items that a Chart's parts become."""

import html
from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QApplication

from workbench.charts.chart import Axis, Bars, Corner, Line, Points, Rule
from workbench.charts.density import MOST_MARKERS, visible
from workbench.charts.palette import opacity
from workbench.charts.placing import Span, thinned, ticks
from workbench.gui.theme import theme

_SYMBOLS = {"circle": "o", "triangle": "t1", "star": "star", "ring": "o"}
_CELL_PIXELS = 3


def pen(colour: str, width: float = 1, *, dashed: bool = False) -> QPen:
    made = pg.mkPen(theme().colour(colour), width=width * theme().scale)
    if dashed:
        made.setDashPattern([4, 2.5])
    return made


class ScaledAxis(pg.AxisItem):
    def __init__(self, orientation: str) -> None:
        self._axis = Axis("")
        self._labels: dict[float, str] = {}
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)

    def describe(self, axis: Axis) -> None:
        self._axis = axis
        self.setPen(pen("muted"))
        self.setTextPen(pen("ink"))
        self.setLabel(html.escape(axis.title), color=theme().colours["ink"])

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = (58 if self.orientation == "bottom" else 34) * theme().scale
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


class _Raster(pg.GraphicsObject):
    def __init__(self, colour: str) -> None:
        super().__init__()
        rgb = theme().colour(colour).rgb() & 0xFFFFFF
        self._colours = [alpha << 24 | rgb for alpha in range(256)]
        self._area, self._image = QRectF(), QImage()

    def cover(self, opacities: np.ndarray | None, x_span: Span, y_span: Span) -> None:
        self.prepareGeometryChange()
        self._area, self._image = QRectF(), QImage()
        if opacities is not None:
            rows, columns = opacities.shape
            pixels = opacities.tobytes()
            image = QImage(pixels, columns, rows, columns, QImage.Format.Format_Indexed8)
            image.setColorTable(self._colours)
            self._image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            self._area = QRectF(x_span[0], y_span[0], x_span[1] - x_span[0], y_span[1] - y_span[0])
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.drawImage(self._area, self._image)


class _Label(pg.GraphicsObject):
    """Text with a halo, which hides fewer points than a box would."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setFlag(self.GraphicsItemFlag.ItemIgnoresTransformations)
        font = QApplication.font()
        font.setBold(True)
        self._origin, self._outline = QPointF(), QPainterPath()
        self._outline.addText(0, 0, font, text)

    def put(self, x: float, y: float, gap: float, *, leftward: bool) -> None:
        self.prepareGeometryChange()
        area = self._outline.boundingRect()
        self._origin = QPointF(-gap - area.width() if leftward else gap, -area.center().y())
        self.setPos(x, y)

    def boundingRect(self) -> QRectF:
        return self._outline.boundingRect().translated(self._origin).adjusted(-4, -4, 4, 4)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        halo = pen("paper", 4)
        halo.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.translate(self._origin)
        painter.strokePath(self._outline, halo)
        painter.fillPath(self._outline, theme().colour("ink"))


class DrawnPoints(Drawn):
    def __init__(self, layer: Points) -> None:
        self.layer = layer
        outlined = layer.marker in ("star", "ring")
        shade = theme().colour(
            layer.colour, 1 if outlined else opacity(len(layer.x), faded=layer.faded)
        )
        self._markers = pg.ScatterPlotItem(
            symbol=_SYMBOLS[layer.marker],
            size=layer.size * theme().scale,
            pen=pen("ink", 1.2) if outlined else pg.mkPen(None),
            brush=pg.mkBrush(None if layer.marker == "ring" else shade),
            antialias=True,
        )
        self._markers.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._markers.mouseClickEvent = lambda event: event.ignore()
        self._raster = _Raster(layer.colour) if len(layer.x) > MOST_MARKERS else None
        self._labels = [_Label(text) for text in layer.labels]
        super().__init__(*filter(None, [self._raster]), self._markers, *self._labels)
        if self._raster is None:
            self._markers.setData(layer.x, layer.y)

    def fit(self, x_span: Span, y_span: Span, width: float, height: float) -> None:
        layer = self.layer

        for label, x, y in zip(self._labels, layer.x, layer.y, strict=False):
            leftward = x > x_span[0] + 0.85 * (x_span[1] - x_span[0])
            label.put(x, y, layer.size * theme().scale / 2 + 2, leftward=leftward)
        if self._raster:
            shown = visible(
                layer, x_span, y_span, int(width / _CELL_PIXELS), int(height / _CELL_PIXELS)
            )
            self._raster.cover(shown.opacity, x_span, y_span)
            self._markers.setData(layer.x[shown.markers], layer.y[shown.markers])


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


def drawn(layer: Points | Line | Bars) -> Drawn:
    if isinstance(layer, Bars):
        brush = theme().colour(layer.colour, 0.8)
        return Drawn(
            pg.BarGraphItem(
                x=layer.x, height=layer.y, width=layer.width, brush=brush, pen=pg.mkPen(None)
            )
        )
    return DrawnPoints(layer) if isinstance(layer, Points) else DrawnLine(layer)


def rule_item(rule: Rule) -> pg.InfiniteLine:
    upright = rule.axis == "x"
    line = pg.InfiniteLine(
        rule.value,
        90 * upright,
        pen(rule.colour, 1.2, dashed=True),
        movable=rule.draggable,
        hoverPen=pen("accent", 3),
    )
    if rule.label:
        # The label is a format string to pyqtgraph.
        text = rule.label.replace("{", "{{").replace("}", "}}")
        placing = (
            {"position": 0.5, "rotateAxis": (1, 0)}
            if upright
            else {"position": 0.99, "anchors": [(1, 1)] * 2}
        )
        line.label = pg.InfLineLabel(line, text, color=theme().colour(rule.colour), **placing)
    if rule.draggable:
        line.setCursor(Qt.CursorShape.SplitHCursor if upright else Qt.CursorShape.SplitVCursor)
    return line


class CornerLabel(pg.TextItem):
    def __init__(self, corner: Corner, clicked: Callable[[str], None]) -> None:
        self.where, self._clicked = corner.where, clicked
        self._right, self._bottom = (
            corner.where.endswith("right"),
            corner.where.startswith("bottom"),
        )
        lines = "<br>".join(
            f"<span style='color: {theme().colours[colour]}'>{html.escape(text)}</span>"
            for colour, text in corner.lines
        )
        anchor = (int(self._right), int(self._bottom))
        super().__init__(html=f"<b>{lines}</b>", anchor=anchor, fill=theme().colour("paper", 0.75))
        self.setZValue(1000)

    def keep_in(self, area: QRectF) -> None:
        self.setPos(
            area.width() - 3 if self._right else 3, area.height() - 3 if self._bottom else 3
        )

    def mouseClickEvent(self, event: Any) -> None:
        event.accept()
        self._clicked(self.where)
