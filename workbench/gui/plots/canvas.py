"""The drawing area of a plot, and what the mouse and the keys do on it."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QToolTip

from workbench.charts.chart import Layer, Line, Points, Rule
from workbench.charts.density import in_x_span
from workbench.charts.placing import Placed, Span
from workbench.gui.plots.items import (
    CornerLabel,
    Drawn,
    DrawnLine,
    RuleLine,
    ScaledAxis,
    drawn_bars,
    pen,
)
from workbench.gui.plots.overlays import Labels, Strip
from workbench.gui.plots.points import DrawnPoints
from workbench.gui.theme import theme
from workbench.gui.widgets.parts import tip

ZOOM_STEP = 0.7
_REACH_PIXELS = 8
_QUICK_SECONDS = 0.03
_PAN_KEYS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ZOOM_KEYS = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
}


def _drawn(layer: Layer) -> Drawn:
    if isinstance(layer, Points):
        return DrawnPoints(layer)
    return DrawnLine(layer) if isinstance(layer, Line) else drawn_bars(layer)


def _scales(placed: Placed) -> list[tuple]:
    return [(axis.title, axis.scale, axis.names) for axis in (placed.chart.x, placed.chart.y)]


class _Box(pg.ViewBox):
    """Where points can be selected, the left button drags a box. Any other drag pans."""

    boxed = Signal(QRectF)
    clicked = Signal(QPointF, bool)

    def __init__(self, selectable: bool) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self._selectable = selectable
        self.disableAutoRange()

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        if not self._selectable or event.button() != Qt.MouseButton.LeftButton or axis is not None:
            self.translateBy(self.mapToView(event.lastPos()) - self.mapToView(event.pos()))
        elif event.isFinish():
            self.rbScaleBox.hide()
            self.boxed.emit(
                QRectF(
                    self.mapToView(event.buttonDownPos()), self.mapToView(event.pos())
                ).normalized()
            )
        else:
            self.updateScaleBox(event.buttonDownPos(), event.pos())

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.clicked.emit(self.mapToView(event.pos()), event.double())


class Canvas(pg.PlotWidget):
    """Points are known outside by their layer's `ids`. A click on nothing gives None."""

    point_clicked = Signal(object)
    point_double_clicked = Signal(object)
    corner_clicked = Signal(str)
    rule_moved = Signal(int, float)
    rule_dropped = Signal(int, float)

    def __init__(self, selectable: bool) -> None:
        self.box = _Box(selectable)
        self._axes = {side: ScaledAxis(side) for side in ("bottom", "left")}
        self._strips = {side: Strip(side) for side in ("top", "right")}
        self.placed: Placed | None = None
        super().__init__(viewBox=self.box, axisItems=self._axes | self._strips)
        self._labels = Labels(self.box)
        self.describe: Callable[[int], str] | None = None
        self.rules: list[RuleLine] = []
        self._furniture: object = None
        self.corners: list[CornerLabel] = []
        self._drawn: list[Drawn] = []
        self._fit_seconds = 0.0
        self.hideButtons()
        self.showGrid(True, True, 0.15)
        self.setMinimumHeight(120)
        self._fitting = QTimer(self, singleShot=True)
        self._fitting.timeout.connect(self.fit)
        self.box.sigRangeChanged.connect(self._view_changed)
        self.box.sigResized.connect(self._view_changed)
        self.box.clicked.connect(self._clicked)
        self.scene().sigMouseMoved.connect(self._hover)
        theme().changed.connect(self._restyle)
        self._restyle()

    def spans(self) -> tuple[Span, Span]:
        (left, right), (bottom, top) = self.box.viewRange()
        return (left, right), (bottom, top)

    @property
    def is_zoomed(self) -> bool:
        return self.placed is not None and not np.allclose(
            self.spans(), (self.placed.x_span, self.placed.y_span), 1e-9, 0
        )

    def draw(self, placed: Placed) -> None:
        """Draw a chart. The user's zoom stays while the axes do."""
        same_axes = self.placed is not None and _scales(self.placed) == _scales(placed)
        keep_zoom = same_axes and self.is_zoomed
        for layer in self._drawn:
            for item in layer.items:
                self.box.removeItem(item)
        self.placed = placed
        self._drawn = [_drawn(layer) for layer in placed.layers]
        for depth, layer in enumerate(self._drawn):
            for item in layer.items:
                self.box.addItem(item, ignoreBounds=True)
                item.setZValue(depth)
        self._draw_furniture(placed)
        for strip in self._strips.values():
            strip.show_margins(placed.chart.margins)
        if not same_axes:
            self._describe_axes()
        if not keep_zoom:
            self.reset()
        self.fit()

    def reset(self) -> None:
        if self.placed:
            self.box.setRange(xRange=self.placed.x_span, yRange=self.placed.y_span, padding=0)

    def zoom(self, factor: float) -> None:
        self.box.scaleBy((factor, factor))

    def fit(self) -> None:
        self._fitting.stop()
        started = time.perf_counter()
        for layer in self._drawn:
            layer.fit(*self.spans(), max(self.box.width(), 30), max(self.box.height(), 30))
        for corner in self.corners:
            corner.keep_in(self.box.rect())
        if self.placed:
            self._labels.follow(self.placed, self.spans(), self.box.rect())
            self._keep_shape(self.placed.chart.square)
        self._fit_seconds = time.perf_counter() - started

    def _keep_shape(self, square: bool) -> None:
        """Make a square plot square by widening its margins."""
        layout = self.plotItem.layout
        left = layout.getContentsMargins()[0] - 4
        spare = (
            max(round((self.box.width() + 2 * left - self.box.height()) / 2), 0) if square else 0
        )
        if abs(spare - left) > 1 or layout.getContentsMargins()[1] != 6:
            layout.setContentsMargins(4 + spare, 6, 12 + spare, 4)

    def nearest(self, point: QPointF) -> int | None:
        width, height = self.box.viewPixelSize()
        best, nearest_id = _REACH_PIXELS * theme().scale, None
        for layer in self.placed.layers if self.placed else ():
            if isinstance(layer, Points) and layer.ids is not None:
                near = in_x_span(layer, (point.x() - best * width, point.x() + best * width))
                distance = np.hypot(
                    (layer.x[near] - point.x()) / width, (layer.y[near] - point.y()) / height
                )
                if len(distance) and distance.min() <= best:
                    best, nearest_id = distance.min(), int(layer.ids[near][distance.argmin()])
        return nearest_id

    def _draw_furniture(self, placed: Placed) -> None:
        """Keep the rules and corners while their kinds stay: one of them may be under the mouse."""
        corners = placed.chart.corners
        kinds = (
            [replace(rule, value=0, label=rule.label[:1]) for rule in placed.rules],
            [one.where for one in corners],
        )
        if kinds != self._furniture:
            self._furniture = kinds
            for line in self.rules:
                self.box.removeItem(line)
            for label in self.corners:
                self.scene().removeItem(label)
            self.rules = [self._add_rule(at, rule) for at, rule in enumerate(placed.rules)]
            self.corners = [CornerLabel(one.where, self.corner_clicked.emit) for one in corners]
        stars = sum(isinstance(one, Points) and one.marker == "star" for one in placed.layers)
        for line, rule in zip(self.rules, placed.rules, strict=True):
            line.follow(rule)
            line.setZValue(len(placed.layers) - stars - 0.5)
        for label, corner in zip(self.corners, corners, strict=True):
            label.setParentItem(self.box)
            label.follow(corner)

    def _add_rule(self, at: int, rule: Rule) -> RuleLine:
        line = RuleLine(rule)
        line.sigDragged.connect(lambda moved: self.rule_moved.emit(at, moved.value()))
        line.sigPositionChangeFinished.connect(
            lambda moved: self.rule_dropped.emit(at, moved.value())
        )
        self.box.addItem(line, ignoreBounds=True)
        return line

    def _describe_axes(self) -> None:
        if self.placed:
            self._axes["bottom"].describe(self.placed.chart.x)
            self._axes["left"].describe(self.placed.chart.y)

    def _restyle(self) -> None:
        self.setBackground(theme().colour("paper"))
        self.box.rbScaleBox.setPen(pen("accent"))
        self.box.rbScaleBox.setBrush(theme().colour("accent", 0.15))
        for axis in self._axes.values():
            axis.setTickFont(self.font())
            axis.label.setFont(self.font())
        self._describe_axes()
        self._furniture = None
        if self.placed:
            self.draw(self.placed)

    def _view_changed(self) -> None:
        # With millions of points the last image moves with the view until the mouse rests.
        self._fitting.start(0 if self._fit_seconds < _QUICK_SECONDS else 150)

    def _clicked(self, point: QPointF, double: bool) -> None:
        (self.point_double_clicked if double else self.point_clicked).emit(self.nearest(point))

    def _hover(self, position: QPointF) -> None:
        point_id = self.nearest(self.box.mapSceneToView(position)) if self.describe else None
        if self.describe and point_id is not None:
            QToolTip.showText(QCursor.pos(), tip(self.describe(point_id)), self)
        else:
            QToolTip.hideText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PAN_KEYS:
            steps = [
                0.1 * sign * (high - low)
                for sign, (low, high) in zip(_PAN_KEYS[key], self.spans(), strict=True)
            ]
            self.box.translateBy(steps)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key in (Qt.Key.Key_0, Qt.Key.Key_Home):
            self.reset()
        else:
            event.ignore()
