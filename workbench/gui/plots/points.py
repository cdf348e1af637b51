"""A layer of points on screen: markers, or where they are very many, an image of their density."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from workbench.charts.chart import Points
from workbench.charts.density import MOST_MARKERS, visible
from workbench.charts.palette import opacity
from workbench.charts.placing import Span
from workbench.gui.plots.items import Drawn, pen
from workbench.gui.theme import theme

_SYMBOLS = {"circle": "o", "triangle": "t1", "star": "star", "ring": "o"}
_CELL_PIXELS = 3


class _Markers(pg.GraphicsObject):
    """One symbol stamped many times. pyqtgraph's own scatter item styles each point in Python."""

    def __init__(self, layer: Points) -> None:
        super().__init__()
        outlined = layer.marker in ("star", "ring")
        shade = theme().colour(
            layer.colour, 1 if outlined else opacity(len(layer.x), faded=layer.faded)
        )
        self._sharpness = QApplication.primaryScreen().devicePixelRatio()
        self._stamp = QPixmap.fromImage(
            renderSymbol(
                _SYMBOLS[layer.marker],
                layer.size * theme().scale,
                pen("ink", 1.2) if outlined else pg.mkPen(None),
                pg.mkBrush(None if layer.marker == "ring" else shade),
                dpr=self._sharpness,
            )
        )
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        self._x, self._y = layer.x, layer.y

    def put(self, x: np.ndarray, y: np.ndarray) -> None:
        self._x, self._y = x, y
        self.update()

    def viewTransformChanged(self) -> None:
        self.prepareGeometryChange()
        super().viewTransformChanged()

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def paint(self, painter: QPainter, *_: Any) -> None:
        to_pixels, area = painter.transform(), self.boundingRect().normalized()
        x, y = self._x, self._y
        seen = (x >= area.left()) & (x <= area.right()) & (y >= area.top()) & (y <= area.bottom())
        if not seen.any():
            return
        self._fragments.resize(int(seen.sum()))
        # The fields: centre, source rectangle, scale, rotation and opacity.
        fields, shrink = self._fragments.ndarray(), 1 / self._sharpness
        fields[:, 0] = x[seen] * to_pixels.m11() + to_pixels.dx()
        fields[:, 1] = y[seen] * to_pixels.m22() + to_pixels.dy()
        fields[:, 2:] = 0, 0, self._stamp.width(), self._stamp.height(), shrink, shrink, 0, 1
        painter.resetTransform()
        painter.drawPixmapFragments(*self._fragments.drawargs(), self._stamp)  # type: ignore[call-arg]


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


class DrawnPoints(Drawn):
    def __init__(self, layer: Points) -> None:
        self.layer = layer
        self._markers = _Markers(layer)
        self._raster = _Raster(layer.colour) if len(layer.x) > MOST_MARKERS else None
        super().__init__(*filter(None, [self._raster]), self._markers)

    def fit(self, x_span: Span, y_span: Span, width: float, height: float) -> None:
        layer = self.layer

        if self._raster:
            shown = visible(
                layer, x_span, y_span, int(width / _CELL_PIXELS), int(height / _CELL_PIXELS)
            )
            self._raster.cover(shown.opacity, x_span, y_span)
            self._markers.put(layer.x[shown.markers], layer.y[shown.markers])
