"""What is drawn in pixels rather than in the plot's units: labels, and the margins' strips."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath
from PySide6.QtWidgets import QApplication

from workbench.charts.chart import Margin
from workbench.charts.labelling import place_labels
from workbench.charts.placing import Placed, Span
from workbench.gui.plots.items import pen
from workbench.gui.theme import theme

_STRIP_PIXELS = 30


class Labels(pg.GraphicsObject):
    """Text with a halo, which hides fewer points than a box would."""

    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self.setZValue(900)
        self._area, self._text, self._leaders = QRectF(), QPainterPath(), QPainterPath()

    def follow(self, placed: Placed, spans: tuple[Span, Span], area: QRectF) -> None:
        font = QApplication.font()
        font.setBold(True)
        metrics, height = QFontMetricsF(font), area.height()
        self.prepareGeometryChange()
        self._area, self._text, self._leaders = area, QPainterPath(), QPainterPath()

        def measure(text: str) -> tuple[float, float]:
            return metrics.horizontalAdvance(text) + 2, metrics.height()

        for label in place_labels(
            placed, spans, (max(area.width(), 1), max(height, 1)), measure, theme().scale
        ):
            self._text.addText(
                label.box[0], height - label.box[1] - metrics.descent(), font, label.text
            )
            if leader := label.leader:
                self._leaders.moveTo(leader[0], height - leader[1])
                self._leaders.lineTo(leader[2], height - leader[3])
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        halo = pen("paper", 4)
        halo.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(self._leaders, pen("ink"))
        painter.strokePath(self._text, halo)
        painter.fillPath(self._text, theme().colour("ink"))


class Strip(pg.AxisItem):
    """The distributions along one axis. As an axis itself, it follows the view's range."""

    def __init__(self, orientation: str) -> None:
        self._margins: list[Margin] = []
        super().__init__(orientation)

    def show_margins(self, margins: Sequence[Margin]) -> None:
        is_above = self.orientation == "top"
        self._margins = [margin for margin in margins if (margin.axis == "x") == is_above]
        self.setVisible(bool(self._margins))
        (self.setHeight if is_above else self.setWidth)(
            _STRIP_PIXELS * theme().scale if self._margins else 0
        )
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        (low, high), width, height = self.range, self.size().width(), self.size().height()
        painter.setClipRect(QRectF(0, 0, width, height))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for margin in self._margins:
            along, out = (margin.at - low) / (high - low), 0.92 * margin.heights
            along, out = np.pad(along, 1, "edge"), np.pad(out, 1)
            x, y = (along, 1 - out) if margin.axis == "x" else (out, 1 - along)
            painter.fillPath(
                pg.arrayToQPath(x * width, y * height), theme().colour(margin.colour, 0.45)
            )
