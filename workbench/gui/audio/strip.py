"""One recording's waveform and spectrogram, with the place where it plays."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from workbench.audio.phonetics.voice_tracks import LONGEST_SECONDS
from workbench.audio.pictures import Picture
from workbench.core.errors import UserError
from workbench.gui.audio.track_painting import TRACKS_KEY, paint_f0_scale, paint_tracks
from workbench.gui.exhibits.painting import spectrogram_image
from workbench.gui.theme import theme
from workbench.gui.widgets.parts import tip
from workbench.pages.listening import Heard

_WAVEFORM_SHARE = 0.28
_SHORTEST_VIEW = 0.25


class SoundStrip(QWidget):
    """A click or an arrow key seeks. The wheel, + and − ask for another stretch."""

    sought = Signal(float)
    zoomed = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(
            "Space plays and stops, arrow keys seek, plus and minus zoom."
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(115)
        self.setToolTip(tip(f"{TRACKS_KEY} They are drawn for {LONGEST_SECONDS} s or less."))
        self.heard: Heard | None = None
        self.position, self.is_active = 0.0, False
        self.problem, self._image, self._waveform = "", QImage(), QPainterPath()

    def present(self, side: Heard | UserError) -> None:
        if not isinstance(side, Heard):
            self.heard, self.problem = None, str(side)
            self.update()
            return
        if self.heard is None or self.heard.recording != side.recording:
            self.position = 0
        self.heard, drawn = side, side.picture
        self._image = spectrogram_image(drawn)
        heights = 0.5 - 0.48 * drawn.extremes.ravel() / max(
            float(np.abs(drawn.extremes).max()), 1e-6
        )
        self._waveform = pg.arrayToQPath(np.linspace(0, 1, len(heights)), heights)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, area = QPainter(self), QRectF(self.rect())
        painter.fillRect(area, theme().colour("paper"))
        if self.heard:
            self._paint_sound(painter, area, self.heard.picture)
        else:
            painter.drawText(
                area.adjusted(8, 8, -8, -8),
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                self.problem,
            )
        is_marked = self.is_active or self.hasFocus()
        painter.setPen(
            QPen(theme().colour("accent" if is_marked else "line"), 5 if self.hasFocus() else 2)
        )
        painter.drawRect(area)

    def _paint_sound(self, painter: QPainter, area: QRectF, drawn: Picture) -> None:
        width, divide = area.width(), _WAVEFORM_SHARE * area.height()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        band = QRectF(0, divide, width, area.height() - divide)
        painter.drawImage(band, self._image)
        if self.heard and self.heard.tracks:
            paint_tracks(painter, band, (drawn.start, drawn.stop), drawn.top, self.heard.tracks)
        painter.strokePath(
            QTransform.fromScale(width, divide).map(self._waveform), QPen(theme().colour("same"))
        )
        edges = (
            np.flatnonzero(np.diff(np.concatenate(([True], drawn.marked, [True]))))
            / len(drawn.marked)
            * width
        )
        for left, right in edges.reshape(-1, 2).tolist():
            painter.fillRect(
                QRectF(left, 0, right - left, area.height()), theme().colour("window", 0.8)
            )
        x = (self.position - drawn.start) / (drawn.stop - drawn.start) * width
        painter.fillRect(QRectF(x - 1, 0, 2, area.height()), theme().colour("different"))
        if self.heard and self.heard.tracks:
            paint_f0_scale(painter, band)
        line, bottom = self.fontMetrics().height(), area.height() - 2
        self._paint_label(painter, f"{drawn.top / 1000:.2g} kHz", 2, divide + line)
        self._paint_label(painter, f"{drawn.start:.1f} s", 2, bottom)
        ending = f"{drawn.stop:.1f} s"
        self._paint_label(
            painter, ending, width - self.fontMetrics().horizontalAdvance(ending) - 8, bottom
        )

    def _paint_label(self, painter: QPainter, text: str, left: float, bottom: float) -> None:
        metrics = self.fontMetrics()
        box = QRectF(
            left, bottom - metrics.height(), metrics.horizontalAdvance(text) + 6, metrics.height()
        )
        painter.fillRect(box, theme().colour("paper", 0.85))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _time_at(self, x: float) -> float:
        assert self.heard
        drawn = self.heard.picture
        return drawn.start + x / self.width() * (drawn.stop - drawn.start)

    def _zoom(self, factor: float, around: float) -> None:
        assert self.heard
        drawn, seconds = self.heard.picture, self.heard.recording.seconds
        length = max(factor * (drawn.stop - drawn.start), _SHORTEST_VIEW)
        start = min(max(around - length / 2, 0), seconds - length)
        self.zoomed.emit((start, start + length) if length < seconds else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.heard:
            self.sought.emit(self._time_at(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.heard and event.angleDelta().y():
            self._zoom(
                0.5 if event.angleDelta().y() > 0 else 2, self._time_at(event.position().x())
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        steps = {Qt.Key.Key_Left: -0.05, Qt.Key.Key_Right: 0.05}
        factors = {
            Qt.Key.Key_Plus: 0.5,
            Qt.Key.Key_Equal: 0.5,
            Qt.Key.Key_Minus: 2,
            Qt.Key.Key_0: np.inf,
        }
        if self.heard and key in steps:
            step = steps[key] * (self.heard.picture.stop - self.heard.picture.start)
            self.sought.emit(min(max(self.position + step, 0), self.heard.recording.seconds))
        elif self.heard and key in factors:
            self._zoom(factors[key], self.position)
        else:
            event.ignore()
