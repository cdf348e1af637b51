"""Where each part of the timeline lies, and how the sound and its scales are drawn."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from workbench.audio.pictures import Picture
from workbench.core.wording import clock_time
from workbench.gui.theme import theme

_WAVEFORM_SHARE = 0.3
_CHANNEL_GAP = 5
_CROWDED_PIXELS = 0.3
_LETTERS_BETWEEN_TIMES = 12
_TIME_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)
# The colours that are easiest to tell apart come first, and none is the waveform's grey.
_VOICE_SERIES = (0, 1, 2, 3, 5, 7, 8, 4, 9, 10, 11, 6)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def voice_colour(number: int, opacity: float = 1) -> QColor:
    return theme().colour(f"series{_VOICE_SERIES[number % len(_VOICE_SERIES)]}", opacity)


def spectrogram_image(drawn: Picture) -> QImage:
    rows, columns = drawn.darkness.shape
    pixels = (255 - drawn.darkness).tobytes()
    return QImage(pixels, columns, rows, columns, QImage.Format.Format_Grayscale8).copy()


@dataclass(frozen=True)
class Geometry:
    """From the top: a row of marks for each voice, the channels, and the time scale.

    `line` is the height of a line of text. The stretch in view runs from `start` to `stop`.
    """

    width: int
    height: int
    line: int
    voices: int
    channels: int
    start: float
    stop: float

    @property
    def left(self) -> float:
        return 3.2 * self.line

    @property
    def _row_height(self) -> float:
        return min(self.line + 3, 0.2 * self.height / self.voices)

    @property
    def sound(self) -> QRectF:
        top = self.voices * self._row_height + 5
        return QRectF(self.left, top, self.width - self.left - 3, self.height - top - self.line - 7)

    def row(self, voice: int) -> QRectF:
        sound, height = self.sound, self._row_height
        return QRectF(sound.left(), 3 + voice * height, sound.width(), height - 1)

    def channel(self, number: int) -> QRectF:
        sound = self.sound
        step = (sound.height() + _CHANNEL_GAP) / self.channels
        return QRectF(sound.left(), sound.top() + number * step, sound.width(), step - _CHANNEL_GAP)

    def waveform(self, number: int) -> QRectF:
        channel = self.channel(number)
        return channel.adjusted(0, 0, 0, -(1 - _WAVEFORM_SHARE) * channel.height())

    def spectrogram(self, number: int) -> QRectF:
        channel = self.channel(number)
        return channel.adjusted(0, _WAVEFORM_SHARE * channel.height(), 0, 0)

    @property
    def pixels_a_second(self) -> float:
        return (self.width - self.left - 3) / (self.stop - self.start)

    def x(self, seconds: float) -> float:
        return self.left + (seconds - self.start) * self.pixels_a_second

    def time(self, x: float) -> float:
        return self.start + (x - self.left) / self.pixels_a_second

    def boxes(self, stretches: Sequence[tuple[float, float]], band: QRectF) -> list[QRectF]:
        """Return the parts of the `band` that ordered stretches take. Crowded ones are joined."""
        times = np.reshape(stretches, (-1, 2))
        times = times[(times[:, 0] < self.stop) & (times[:, 1] > self.start)]
        edges = self.left + (times.clip(self.start, self.stop) - self.start) * self.pixels_a_second
        is_first = edges[:, 0] - np.append(-np.inf, edges[:-1, 1]) > _CROWDED_PIXELS
        lefts, rights = edges[is_first, 0].tolist(), edges[np.roll(is_first, -1), 1].tolist()
        top, height = band.top(), band.height()
        return [QRectF(a, top, max(b - a, 1), height) for a, b in zip(lefts, rights, strict=True)]


def paint_sound(painter: QPainter, geometry: Geometry, pictures: Sequence[Picture]) -> None:
    """A picture of another stretch is drawn where it belongs, until the right one is ready."""
    # One scale for all channels shows which of them only echoes another.
    peak = max([1e-6, *(float(np.abs(drawn.extremes).max()) for drawn in pictures)])
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for number, drawn in enumerate(pictures):
        wave, spectrum = geometry.waveform(number), geometry.spectrogram(number)
        _paint_frequencies(painter, geometry, spectrum, drawn.top)
        image, length = spectrogram_image(drawn), drawn.stop - drawn.start
        for box in geometry.boxes([(drawn.start, drawn.stop)], spectrum):
            first, last = (
                (geometry.time(x) - drawn.start) / length for x in (box.left(), box.right())
            )
            part = QRectF(first * image.width(), 0, (last - first) * image.width(), image.height())
            painter.drawImage(box, image, part)
        heights = 0.5 - 0.48 * drawn.extremes.ravel() / peak
        path = pg.arrayToQPath(np.linspace(0, 1, len(heights)), heights)
        placing = QTransform.fromTranslate(geometry.x(drawn.start), wave.top())
        placing.scale(length * geometry.pixels_a_second, wave.height())
        painter.setClipRect(wave)
        painter.strokePath(placing.map(path), QPen(theme().colour("ink"), 0))
        painter.setClipping(False)


def _paint_frequencies(painter: QPainter, geometry: Geometry, band: QRectF, top: float) -> None:
    painter.setPen(theme().colour("muted"))
    step = 1000 * math.ceil(1.1 * geometry.line / max(band.height() * 1000 / top, 1))
    for hertz in range(step, round(top) + 1, step):
        y = band.bottom() - hertz / top * band.height()
        painter.drawLine(QLineF(band.left() - 4, y, band.left(), y))
        box = QRectF(0, y - geometry.line / 2, band.left() - 6, geometry.line)
        painter.drawText(box, _RIGHT, f"{hertz // 1000} kHz")


def paint_times(painter: QPainter, geometry: Geometry) -> None:
    painter.setPen(theme().colour("muted"))
    room, top = _LETTERS_BETWEEN_TIMES * geometry.line / 2, geometry.sound.bottom()
    for seconds, text in _ticks(geometry, room):
        x = geometry.x(seconds)
        painter.drawLine(QLineF(x, top, x, top + 4))
        half = painter.fontMetrics().horizontalAdvance(text) / 2 + 2
        box = QRectF(min(x, geometry.width - half - 2) - half, top + 4, 2 * half, geometry.line)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _ticks(geometry: Geometry, room: float) -> Iterator[tuple[float, str]]:
    step = next((one for one in _TIME_STEPS if one * geometry.pixels_a_second >= room), 7200)
    decimals = 2 if step < 0.1 else 1 if step < 1 else 0
    for number in range(math.ceil(geometry.start / step), math.floor(geometry.stop / step) + 1):
        yield number * step, clock_time(number * step, decimals)


def paint_tag(painter: QPainter, band: QRectF, text: str, colour: QColor) -> None:
    """Write on a backing in the top left corner, so that it can be read over the sound."""
    metrics = painter.fontMetrics()
    box = QRectF(
        band.left() + 2, band.top() + 2, metrics.horizontalAdvance(text) + 8, metrics.height()
    )
    painter.fillRect(box, theme().colour("paper", 0.85))
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def fill(painter: QPainter, boxes: list[QRectF], colour: QColor, *, hatched: bool = False) -> None:
    style = Qt.BrushStyle.BDiagPattern if hatched else Qt.BrushStyle.SolidPattern
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QBrush(colour, style))
    if boxes:
        painter.drawRects(boxes)
    painter.setBrush(Qt.BrushStyle.NoBrush)
