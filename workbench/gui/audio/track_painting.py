"""Drawing formants and f0 over a spectrogram, which is pale in every theme."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.audio.phonetics.voice_tracks import VoiceTracks

TOP_OF_F0 = 500
_FORMANT_COLOUR, _F0_COLOUR = QColor("#e02020"), QColor("#0060ff")
TRACKS_KEY = f"Red dots are F1 to F3. Blue dots are f0, on a scale from 0 to {TOP_OF_F0} Hz."


def paint_tracks(
    painter: QPainter, band: QRectF, view: tuple[float, float], top: float, tracks: VoiceTracks
) -> None:
    """The `band` shows the times of the `view`, and the frequencies up to `top`."""
    start, stop = view
    painter.save()
    painter.setClipRect(band)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # In a low picture, larger dots would hide the bands that they should follow.
    size = min(max(band.width() / (stop - start) / 50, 2.2), 4, max(band.height() / 60, 1.3))
    for points, highest, colour in (
        (tracks.formants, top, _FORMANT_COLOUR),
        (tracks.f0, TOP_OF_F0, _F0_COLOUR),
    ):
        x = band.left() + (points[:, 0] - start) / (stop - start) * band.width()
        y = band.bottom() - points[:, 1] / highest * band.height()
        painter.setPen(QPen(colour, size, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(pg.functions.arrayToQPolygonF(x, y))
    painter.restore()


def paint_f0_scale(painter: QPainter, band: QRectF) -> None:
    painter.save()
    painter.setPen(_F0_COLOUR)
    scale = f"f0 {TOP_OF_F0} Hz"
    metrics = painter.fontMetrics()
    tag = QRectF(0, band.top() + 1, metrics.horizontalAdvance(scale) + 6, metrics.height())
    tag.moveRight(band.right() - 2)
    painter.fillRect(tag, QColor(255, 255, 255, 215))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, scale)
    painter.restore()
