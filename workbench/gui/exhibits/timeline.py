"""An exhibit's marks over each channel's waveform and spectrogram, and the mouse on them."""

from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from workbench.audio.marks import Mark
from workbench.audio.phonetics.voice_tracks import VoiceTracks
from workbench.audio.pictures import Picture
from workbench.audio.recording import Stretches, outside
from workbench.gui.audio.track_painting import paint_f0_scale, paint_tracks
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.exhibits.painting import (
    Geometry,
    fill,
    paint_sound,
    paint_tag,
    paint_times,
    voice_colour,
)
from workbench.gui.theme import theme
from workbench.pages.exhibits import voice_names
from workbench.study.model.exhibit import Exhibit

SHORTEST_MARK = 0.02
_FIRST_VIEW, _SHORTEST_VIEW = 20, 0.25
_GRIP_PIXELS = 5
_Grip = Literal["start", "end", "whole", "new"]


class Timeline(QWidget):
    """It shows from `start` to `stop`. What is `selected` has a label if it is a voice's mark.

    `unmarked` are the stretches between pauses that wait for a voice.
    """

    scrolled = Signal()
    picked = Signal()  # the mouse has set the selection or the position
    dragged = Signal(object, object)  # a mark, and what it should become

    def __init__(self, current: CurrentExhibit) -> None:
        super().__init__()
        self._current = current
        self.setAccessibleName("Sound and marks")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(200)
        self.setMouseTracking(True)
        self.start, self.stop, self.position = 0.0, 1.0, 0.0
        self.selected: Mark | None = None
        self.unmarked: Stretches = ()
        self.pictures: list[Picture] = []
        self.tracks: VoiceTracks | None = None
        self._backdrop: tuple[object, QPixmap] = None, QPixmap()
        self._held: tuple[_Grip, Mark, float] | None = None

    def reset(self) -> None:
        self.position, self.selected, self.unmarked, self.pictures = 0, None, (), []
        self._held = None
        self.show_stretch(0, _FIRST_VIEW)

    @property
    def seconds(self) -> float:
        return self._current.exhibit.seconds if self._current.exhibit else 1

    def show_stretch(self, start: float, length: float) -> None:
        length = min(max(length, _SHORTEST_VIEW), self.seconds)
        self.start = min(max(start, 0), self.seconds - length)
        self.stop = self.start + length
        self.scrolled.emit()
        self.update()

    def zoom(self, factor: float, around: float | None = None) -> None:
        """The time `around` keeps its place. By default that is the position, if it is in view."""
        if around is None:
            is_in_view = self.start <= self.position <= self.stop
            around = self.position if is_in_view else (self.start + self.stop) / 2
        length = min(max(factor * (self.stop - self.start), _SHORTEST_VIEW), self.seconds)
        self.show_stretch(
            around - (around - self.start) / (self.stop - self.start) * length, length
        )

    def scroll_by(self, views: float) -> None:
        length = self.stop - self.start
        self.show_stretch(self.start + views * length, length)

    def bring_into_view(self, start: float, end: float) -> None:
        if start < self.start or end > self.stop:
            length = self.stop - self.start
            self.show_stretch(start - 0.1 * length, length)

    @property
    def places(self) -> Geometry:
        exhibit = self._current.exhibit
        voices, channels = (
            (len(voice_names(exhibit)), exhibit.distinct_channels) if exhibit else (1, 1)
        )
        size = self.width(), self.height(), self.fontMetrics().height()
        return Geometry(*size, voices, channels, self.start, self.stop)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, places = QPainter(self), self.places
        painter.drawPixmap(0, 0, self._sound_and_marks(places))
        sound = places.sound
        if selected := self.selected:
            column = QRectF(sound.left(), 2, sound.width(), sound.bottom() - 2)
            boxes = places.boxes([(selected.start, selected.end)], column)
            fill(painter, boxes, theme().colour("case", 0.2))
            painter.setPen(QPen(theme().colour("attention"), 1.5))
            for box in boxes:
                painter.drawRect(box)
        if self.start <= self.position <= self.stop:
            cursor = QRectF(places.x(self.position) - 1, 2, 2, sound.bottom() - 2)
            painter.fillRect(cursor, theme().colour("different"))
        painter.setPen(theme().colour("accent" if self.hasFocus() else "line"))
        painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _sound_and_marks(self, places: Geometry) -> QPixmap:
        """This is kept, so that only the cursor is drawn anew while the sound plays."""
        current, ratio = self._current, self.devicePixelRatioF()
        shown = current.exhibit, current.channel, self.pictures, self.tracks, self.unmarked
        key = places, shown, theme().colours, ratio
        if key != self._backdrop[0]:
            pixmap = QPixmap(self.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(theme().colour("paper"))
            if current.exhibit:
                painter = QPainter(pixmap)
                painter.setFont(self.font())
                self._paint_marks(painter, places, current.exhibit)
                paint_sound(painter, places, self.pictures)
                if self.tracks and self.pictures:
                    band, top = places.spectrogram(current.channel), self.pictures[0].top
                    paint_tracks(painter, band, (places.start, places.stop), top, self.tracks)
                    paint_f0_scale(painter, band)
                paint_times(painter, places)
                self._paint_channels(painter, places, current.exhibit)
                painter.end()
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def _paint_marks(self, painter: QPainter, places: Geometry, exhibit: Exhibit) -> None:
        waveforms = [places.waveform(number) for number in range(places.channels)]
        for band in waveforms:
            fill(painter, places.boxes(self.unmarked, band), theme().colour("faded", 0.45))
        for number, name in enumerate(voice_names(exhibit)):
            row, stretches, alone = (
                places.row(number),
                exhibit.stretches_of(name),
                exhibit.alone(name),
            )
            painter.fillRect(row, theme().colour("window"))
            fill(painter, places.boxes(alone, row), voice_colour(number))
            overlapped = places.boxes(outside(stretches, alone), row)
            fill(painter, overlapped, voice_colour(number), hatched=True)
            for band in waveforms:
                fill(painter, places.boxes(alone, band), voice_colour(number, 0.25))
            painter.setPen(voice_colour(number))
            if row.height() >= 0.7 * places.line:
                key = QRectF(0, row.top(), places.left - 8, row.height())
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(key, right, str(number + 1))
                self._paint_names(painter, places.boxes(alone, row), name)

    def _paint_names(self, painter: QPainter, boxes: list[QRectF], name: str) -> None:
        needed = painter.fontMetrics().horizontalAdvance(name) + 6
        painter.setPen(theme().colour("paper"))
        for box in boxes:
            if box.width() >= needed:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def _paint_channels(self, painter: QPainter, places: Geometry, exhibit: Exhibit) -> None:
        for number in range(places.channels):
            band, is_heard = places.channel(number), number == self._current.channel
            is_compared = exhibit.is_declared and number == (exhibit.channel or 1) - 1
            if is_compared:
                bar = QRectF(band.left(), places.spectrogram(number).top() - 4, band.width(), 4)
                used = exhibit.times_used or ((0, exhibit.seconds),)
                fill(painter, places.boxes(used, bar), theme().colour("passed"))
            stands_out = is_heard and places.channels > 1
            painter.setPen(QPen(theme().colour("accent" if stands_out else "line"), 1 + stands_out))
            painter.drawRect(band)
            if places.channels > 1:
                states = ["heard"] * is_heard + ["compared"] * is_compared
                text = " · ".join([f"Channel {number + 1}", *states])
                paint_tag(painter, band, text, theme().colour("same" if is_heard else "muted"))

    def _time_at(self, point: QPointF) -> float:
        return min(max(self.places.time(point.x()), self.start), self.stop)

    def _grip_at(self, point: QPointF) -> tuple[_Grip, Mark] | None:
        """A mark is held in its voice's row. The selection's edges can be held anywhere."""
        places, exhibit = self.places, self._current.exhibit
        in_the_row = [
            Mark(*times, name)
            for number, name in enumerate(voice_names(exhibit) if exhibit else ())
            if exhibit and places.row(number).contains(point)
            for times in exhibit.stretches_of(name)
        ]
        time, reach = places.time(point.x()), _GRIP_PIXELS / places.pixels_a_second
        is_on_the_sound = self.selected is not None and places.sound.contains(point)
        edges: list[tuple[float, _Grip, Mark]] = []
        for mark in filter(None, [self.selected] if is_on_the_sound else in_the_row):
            edges += [(abs(time - mark.start), "start", mark), (abs(time - mark.end), "end", mark)]
        if edges and (nearest := min(edges))[0] <= reach:
            return nearest[1], nearest[2]
        return next((("whole", one) for one in in_the_row if one.start <= time <= one.end), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._current.sound:
            return
        point, time = event.position(), self._time_at(event.position())
        if grip := self._grip_at(point):
            self._held, self.selected, self.position = (*grip, time), grip[1], grip[1].start
        else:
            self._held, self.selected, self.position = (
                ("new", Mark(time, time, ""), time),
                None,
                time,
            )
            for number in range(self.places.channels):
                if self.places.channel(number).contains(point):
                    self._current.hear_channel(number)
        self.picked.emit()
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            grip = self._grip_at(event.position())
            shapes = Qt.CursorShape
            over_a_mark = (
                shapes.OpenHandCursor if grip and grip[0] == "whole" else shapes.SizeHorCursor
            )
            self.setCursor(over_a_mark if grip else shapes.IBeamCursor)
            return
        how, mark, since = self._held
        shift = self._time_at(event.position()) - since
        # A click that slips by a pixel must not move a mark, and so end its scores.
        is_still = abs(shift) * self.places.pixels_a_second < 3
        if is_still:
            self.selected = None if how == "new" else mark
        else:
            self.selected = moved(mark, how, shift, self.seconds)
            self.position = self.selected.start
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held is None:
            return
        if held[1].label and self.selected != held[1]:
            self.dragged.emit(held[1], self.selected)
        self.picked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        time, exhibit = self._time_at(event.position()), self._current.exhibit
        stretches = [
            *(exhibit.marks if exhibit else ()),
            *(Mark(*one, "") for one in self.unmarked),
        ]
        if not self.selected:
            self.selected = next((one for one in stretches if one.start <= time <= one.end), None)
        self.position = self.selected.start if self.selected else time
        self.picked.emit()
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if turn.x() or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.scroll_by(-(turn.x() or turn.y()) / 720)
        elif turn.y():
            self.zoom(2 ** (-turn.y() / 240), self._time_at(event.position()))


def moved(mark: Mark, how: _Grip, shift: float, seconds: float) -> Mark:
    """Shift a mark or one of its edges, within the sound and to the millisecond."""
    start, end = mark.start, mark.end
    if how == "new":
        start, end = sorted((start, start + shift))
    elif how == "start":
        start = min(start + shift, end - SHORTEST_MARK)
    elif how == "end":
        end = max(end + shift, start + SHORTEST_MARK)
    else:
        shift = min(max(shift, -start), seconds - end)
        start, end = start + shift, end + shift
    return replace(mark, start=round(max(start, 0), 3), end=round(min(end, seconds), 3))


class Overview(QWidget):
    """The whole length with its marks. The frame is the stretch in view, and can be dragged."""

    def __init__(self, current: CurrentExhibit, timeline: Timeline) -> None:
        super().__init__()
        self._current, self._timeline = current, timeline
        self.setAccessibleName("The whole recording")
        self.setToolTip("The whole recording. Click or drag to go elsewhere.")
        self.setFixedHeight(18)
        timeline.scrolled.connect(self.update)
        current.changed.connect(self.update)

    @property
    def _places(self) -> Geometry:
        return replace(self._timeline.places, start=0, stop=self._timeline.seconds)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, places, exhibit = QPainter(self), self._places, self._current.exhibit
        band = QRectF(places.left, 1, places.sound.width(), self.height() - 2)
        painter.fillRect(band, theme().colour("paper"))
        for number, voice in enumerate(exhibit.voices if exhibit else ()):
            boxes = places.boxes(voice.stretches, band.adjusted(0, 4, 0, -4))
            fill(painter, boxes, voice_colour(number))
        painter.setPen(theme().colour("line"))
        painter.drawRect(band)
        painter.setPen(QPen(theme().colour("accent"), 2))
        painter.setBrush(theme().colour("accent", 0.12))
        painter.drawRects(places.boxes([(self._timeline.start, self._timeline.stop)], band))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        length = self._timeline.stop - self._timeline.start
        self._timeline.show_stretch(self._places.time(event.position().x()) - length / 2, length)
