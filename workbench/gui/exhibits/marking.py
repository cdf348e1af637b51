"""Hearing an exhibit stretch by stretch, and giving each stretch to a voice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from workbench.audio.marks import Mark
from workbench.audio.pauses import between_pauses
from workbench.audio.pictures import Picture
from workbench.audio.playing import Player
from workbench.audio.recording import Recording, Stretches
from workbench.core.errors import UserError
from workbench.core.wording import clock_time
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.exhibits.formant_bar import FormantBar
from workbench.gui.exhibits.marks_files import ask_to_export, ask_to_import
from workbench.gui.exhibits.timeline import SHORTEST_MARK, Overview, Timeline, moved
from workbench.gui.exhibits.turns import ask_for_turns
from workbench.gui.widgets.icons import tool
from workbench.gui.widgets.layouts import column, row
from workbench.gui.widgets.parts import Elided
from workbench.pages.exhibits import channel_pictures, still_unmarked, voice_names, with_voices
from workbench.study.importing.scoring_a_study import networks_needed
from workbench.study.model.exhibit import Exhibit

Key = Qt.Key
_NUDGE_IN_VIEWS = 0.002
_KEYS = (
    "Space plays · S splits at pauses · ← → go by stretch · 1 to 9 give it to a voice · "
    "C cuts it at the cursor · Delete unmarks · + − zoom"
)


class MarkingPanel(QWidget):
    def __init__(self, current: CurrentExhibit) -> None:
        super().__init__()
        self._current, self._session, self.player = current, current.session, Player()
        self.timeline = timeline = Timeline(current)
        timeline.setAccessibleDescription(_KEYS)
        self._between_pauses: Stretches = ()
        self._goes_on = False  # whether a voice's key also goes to the next stretch
        self._following = QTimer(self, interval=30)
        self._following.timeout.connect(self._follow)
        self.play = tool("Play", "play", self.play_or_stop, "Play the selection, or stop (Space)")
        self.play.setMinimumWidth(self.play.sizeHint().width() + 6)
        self.where = Elided()
        files = QMenu(self)
        files.addAction("Import a TextGrid, RTTM or labels…", partial(ask_to_import, self, current))
        files.addAction("Export as a TextGrid…", partial(ask_to_export, self, current))
        self.suggest = tool(
            "Suggest turns",
            "account-voice",
            self.suggest_turns,
            "Let the speaker network suggest who speaks when (T)",
        )
        self._systems: object = None
        tools = row(
            self.play,
            tool(
                "Split at pauses",
                "format-page-split",
                self.split,
                "Find this channel's stretches of speech (S)",
            ),
            self.suggest,
            tool("", "chevron-left", partial(self.step, -1), "The stretch before (←)"),
            tool("", "chevron-right", partial(self.step, 1), "The next stretch (→)"),
            tool("", "content-cut", self.cut, "End the selection at the cursor (C)"),
            tool("", "eraser", self.unmark, "Remove the selected mark (Delete)"),
            self.where,
            tool("", "magnify-plus-outline", partial(timeline.zoom, 0.5), "Zoom in (+)"),
            tool("", "magnify-minus-outline", partial(timeline.zoom, 2), "Zoom out (−)"),
            tool("", "arrow-expand-horizontal", self._show_all, "Show the whole recording (0)"),
            tool("Marks", "file-swap-outline", files, "Import or export the marks"),
            grow=self.where,
            spacing=4,
        )
        self.formants = FormantBar(current, timeline)
        keys = Elided(_KEYS)
        keys.setProperty("role", "muted")
        keys.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(
            column(
                tools,
                timeline,
                Overview(current, timeline),
                self.formants,
                keys,
                grow=timeline,
                spacing=4,
            )
        )
        timeline.scrolled.connect(self._ask_for_pictures)
        timeline.picked.connect(self._picked)
        timeline.dragged.connect(self._move)
        current.opened.connect(self._reset)
        current.changed.connect(self._refresh)
        self.destroyed.connect(self.player.stop)

    def _reset(self) -> None:
        self.stop()
        self._between_pauses, self._goes_on = (), False
        self.timeline.reset()

    def _refresh(self) -> None:
        exhibit, timeline = self._current.exhibit, self.timeline
        if exhibit is None:
            return
        if self._systems is not (study := self._session.study).systems:
            self._systems = study.systems
            self.suggest.setVisible(bool(networks_needed(study)))
        timeline.unmarked = still_unmarked(exhibit, self._between_pauses)
        selected = timeline.selected
        if selected and selected.label and selected not in exhibit.marks:
            timeline.selected = replace(selected, label="")
        self._show_where()

    def _show_where(self) -> None:
        timeline, selected = self.timeline, self.timeline.selected
        texts = [clock_time(timeline.position, 2)]
        if selected:
            times = f"{clock_time(selected.start, 2)} to {clock_time(selected.end, 2)}"
            texts = [times, f"{selected.end - selected.start:.2f} s", selected.label]
        if self._between_pauses:
            texts.append(f"{len(timeline.unmarked):,} left to mark")
        self.where.setText("  " + " · ".join(filter(None, texts)))
        timeline.update()

    def _ask_for_pictures(self) -> None:
        if sound := self._current.sound:
            work = partial(channel_pictures, sound, self.timeline.start, self.timeline.stop)
            self._session.worker.submit("pictures", work, self._show_pictures, text="Drawing")

    def _show_pictures(self, pictures: list[Picture]) -> None:
        self.timeline.pictures = pictures
        self.timeline.update()

    def _show_all(self) -> None:
        self.timeline.show_stretch(0, self.timeline.seconds)

    def play_or_stop(self) -> None:
        timeline, selected = self.timeline, self.timeline.selected
        if self.player.is_playing:
            self.stop()
        elif selected:
            self.hear(self._current.recording(((selected.start, selected.end),)))
        elif self._current.sound:
            is_at_the_end = timeline.position >= timeline.seconds - SHORTEST_MARK
            self.hear(self._current.recording(), 0 if is_at_the_end else timeline.position)

    def hear(self, recording: Recording, start: float = 0) -> None:
        """Play what is marked in a recording."""
        start = max(start, recording.marked[0][0]) if recording.marked else start
        try:
            self.player.play(recording, start, 1)
        except UserError as error:
            self._session.said.emit(str(error))
            return
        self._following.start()
        self.play.setText("Stop")
        self.play.show_icon("stop")

    def hear_whole(self, recording: Recording) -> None:
        """Play a voice from its first mark, with the view following. A second time stops it."""
        if self.player.is_playing:
            self.stop()
        elif recording.marked != ():
            self._go_to_time(recording.marked[0][0] if recording.marked else 0)
            self.hear(recording)

    def stop(self) -> None:
        self.player.stop()
        self._following.stop()
        self.play.setText("Play")
        self.play.show_icon("play")

    def _follow(self) -> None:
        try:
            self.player.require_device()
        except UserError as error:
            self._session.said.emit(str(error))
        timeline = self.timeline
        was_in_view = timeline.start <= timeline.position <= timeline.stop
        timeline.position = self.player.position
        if not self.player.is_playing:
            self.stop()
        elif was_in_view:  # the user may have scrolled away
            timeline.bring_into_view(timeline.position, timeline.position)
        self._show_where()

    def _picked(self) -> None:
        self.stop()
        self._goes_on = False
        self._show_where()

    def split(self) -> None:
        def begin(stretches: Stretches) -> None:
            self._between_pauses = stretches
            self.timeline.setFocus()  # or the voices' numbers would be typed into a field
            self._refresh()
            unmarked, position = self.timeline.unmarked, self.timeline.position
            self._session.said.emit(
                "Press a voice's number for each stretch, or → to pass over it. Where the voice "
                "changes within one, press C."
            )
            if first := next((one for one in unmarked if one[1] > position), None):
                self._go_to(Mark(*first, ""))

        if self._current.sound:
            work = partial(between_pauses, self._current.recording())
            self._session.worker.submit("pauses", work, begin, text="Finding the pauses")

    def suggest_turns(self) -> None:
        def start_at_the_first() -> None:
            self._go_to_time(0)
            self.timeline.setFocus()

        ask_for_turns(self, self._current, start_at_the_first)

    def _stretches(self) -> list[Mark]:
        marks = self._current.exhibit.marks if self._current.exhibit else []
        return [*marks, *(Mark(*times, "") for times in self.timeline.unmarked)]

    def step(self, direction: int) -> None:
        position = self.timeline.position
        here = self.timeline.selected or Mark(position, position, "")
        if direction > 0:
            there = min((one for one in self._stretches() if one > here), default=None)
        else:
            there = max((one for one in self._stretches() if one < here), default=None)
        if there:
            self._go_to(there)
        elif not self._stretches():
            self._session.said.emit("There is no stretch yet. Press S to split at pauses.")

    def _go_to(self, stretch: Mark) -> None:
        timeline, self._goes_on = self.timeline, True
        timeline.selected, timeline.position = stretch, stretch.start
        timeline.bring_into_view(stretch.start, stretch.end)
        self._show_where()
        self.hear(self._current.recording(((stretch.start, stretch.end),)))

    def give_to(self, number: int) -> None:
        """Give the selection to a voice, which is added if it is new. A mark changes hands."""
        exhibit, selected = self._current.exhibit, self.timeline.selected
        if exhibit is None or selected is None:
            self._session.said.emit("Select a stretch first: drag over it, or press S.")
            return
        if not self._session.may_change():
            return
        exhibit = with_voices(exhibit, number + 1)
        mark = replace(selected, label=voice_names(exhibit)[number])
        self._put(selected, mark, exhibit)
        following = min((one for one in self._stretches() if one.start >= mark.end), default=None)
        if self._goes_on and following:
            self._go_to(following)

    def _move(self, old: Mark, new: Mark) -> None:
        if self._current.exhibit:
            self._put(old, new, self._current.exhibit)

    def _put(self, old: Mark, new: Mark, exhibit: Exhibit) -> None:
        exhibit = (exhibit.without_mark(old) if old.label else exhibit).with_mark(new)
        # It may have joined its neighbours.
        middle = (new.start + new.end) / 2
        joined = (
            one
            for one in exhibit.marks
            if one.label == new.label and one.start <= middle <= one.end
        )
        self.timeline.selected = next(joined, None)
        self._current.edit(exhibit)
        self._show_where()

    def unmark(self) -> None:
        if (exhibit := self._current.exhibit) and (selected := self.timeline.selected):
            self._current.edit(exhibit.without_mark(selected))

    def cut(self) -> None:
        """End the selection at the cursor, where another voice begins. The rest comes next."""
        timeline, selected = self.timeline, self.timeline.selected
        at = round(self.player.position if self.player.is_playing else timeline.position, 3)
        inside = (one for one in (selected, *self._stretches()) if one)
        whole = next((one for one in inside if one.start + SHORTEST_MARK <= at < one.end), None)
        if whole is None:
            self._session.said.emit("Cut while a stretch plays, or click inside one first.")
            return
        self.stop()
        timeline.position = at
        self._change_selection(whole, replace(whole, end=at))

    def _nudge(self, edge: Literal["start", "end"], direction: int) -> None:
        timeline = self.timeline
        if selected := timeline.selected:
            shift = direction * max(_NUDGE_IN_VIEWS * (timeline.stop - timeline.start), 0.001)
            self._change_selection(selected, moved(selected, edge, shift, timeline.seconds))

    def _change_selection(self, old: Mark, new: Mark) -> None:
        if old.label:
            self._move(old, new)
        else:
            self.timeline.selected = new
            self._show_where()

    def _hear_channel(self, step: int) -> None:
        was_playing = self.player.is_playing
        self.stop()
        self._current.hear_channel(self._current.channel + step)
        if was_playing:
            self.play_or_stop()

    def _go_to_time(self, seconds: float) -> None:
        self.timeline.selected, self.timeline.position = None, seconds
        self.timeline.bring_into_view(seconds, seconds)
        self._picked()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = self._action_for(event) if self._current.sound else None
        if action:
            action()
        else:
            event.ignore()

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, timeline, modifiers = event.key(), self.timeline, event.modifiers()
        with_control = modifiers & Qt.KeyboardModifier.ControlModifier
        if key in (Key.Key_Left, Key.Key_Right):
            direction = 1 if key == Key.Key_Right else -1
            if with_control or modifiers & Qt.KeyboardModifier.ShiftModifier:
                return partial(self._nudge, "start" if with_control else "end", direction)
            return partial(self.step, direction)
        if with_control or modifiers & Qt.KeyboardModifier.AltModifier:
            return None
        if Key.Key_1 <= key <= Key.Key_9:
            # A key that is held down would give away stretches that nobody has heard.
            return None if event.isAutoRepeat() else partial(self.give_to, key - Key.Key_1)
        actions: dict[int, Callable[[], object]] = {
            Key.Key_Space: self.play_or_stop,
            Key.Key_S: self.split,
            Key.Key_T: self.suggest_turns,
            Key.Key_C: self.cut,
            Key.Key_Delete: self.unmark,
            Key.Key_Backspace: self.unmark,
            Key.Key_Up: partial(self._hear_channel, -1),
            Key.Key_Down: partial(self._hear_channel, 1),
            Key.Key_Plus: partial(timeline.zoom, 0.5),
            Key.Key_Equal: partial(timeline.zoom, 0.5),
            Key.Key_Minus: partial(timeline.zoom, 2),
            Key.Key_0: self._show_all,
            Key.Key_PageUp: partial(timeline.scroll_by, -0.8),
            Key.Key_PageDown: partial(timeline.scroll_by, 0.8),
            Key.Key_Home: partial(self._go_to_time, 0),
            Key.Key_End: partial(self._go_to_time, timeline.seconds),
        }
        if timeline.selected:  # otherwise it leaves presentation mode
            actions[Key.Key_Escape] = partial(self._go_to_time, timeline.position)
        return actions.get(key)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()
