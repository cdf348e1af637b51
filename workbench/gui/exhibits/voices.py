"""An exhibit's voices with their net speech, and the choice of the one that is compared."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.audio.recording import Recording
from workbench.core.wording import quoted
from workbench.gui.exhibits.current import CurrentExhibit
from workbench.gui.exhibits.marking import MarkingPanel
from workbench.gui.exhibits.painting import voice_colour
from workbench.gui.exhibits.typed import Typed
from workbench.gui.theme import theme
from workbench.gui.widgets.icons import tool
from workbench.gui.widgets.layouts import STRETCH, column, holding, row
from workbench.gui.widgets.parts import Choice, Elided, label, line_edit, small_button
from workbench.pages.exhibits import net_speech_texts, voice_names, with_voices
from workbench.study.importing.exhibit_files import MOST_VOICES

_THROUGHOUT = True
_PAUSE_IN_MARKING_MILLISECONDS = 250


class _VoiceRow(QWidget):
    def __init__(self, current: CurrentExhibit, marking: MarkingPanel, number: int) -> None:
        super().__init__()
        self._current, self._marking, self._number = current, marking, number
        title = f"voice {number + 1}"
        self.key = small_button(
            str(number + 1), f"Give the selection to {title}", partial(marking.give_to, number)
        )
        self.key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.name = Typed(current.session, line_edit(f"Name of {title}"), self._rename)
        self.speech = label(role="muted", wrap=False, meaning="Net speech, where it speaks alone")
        self.speech.setMinimumWidth(self.fontMetrics().horizontalAdvance("1,000.0 s"))
        self.play = tool("", "play", self._play, f"Play {title} alone")
        self.setLayout(
            row(self.key, self.name.field, self.play, self.speech, grow=self.name.field, spacing=3)
        )
        theme().changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        colours = (
            f"background: {voice_colour(self._number).name()}; color: {theme().colours['paper']}"
        )
        self.key.setStyleSheet(f"QToolButton {{ {colours}; border: none; font-weight: 700; }}")

    def _rename(self, name: str) -> None:
        current = self._current
        if current.exhibit is None:
            return
        exhibit = with_voices(current.exhibit, self._number + 1)
        old = exhibit.voices[self._number].name
        if name and name.casefold() not in (
            one.casefold() for one in voice_names(exhibit) if one != old
        ):
            current.edit(exhibit.with_voice_renamed(old, name))
        else:
            current.session.said.emit("Give the voice a name that no other voice here has.")
            current.changed.emit()

    def _play(self) -> None:
        if exhibit := self._current.exhibit:
            alone = exhibit.alone(voice_names(exhibit)[self._number])
            self._marking.hear_whole(self._current.recording(alone))


class VoicesPanel(QWidget):
    def __init__(self, current: CurrentExhibit, marking: MarkingPanel) -> None:
        super().__init__()
        self._current, self._marking = current, marking
        self.rows: list[_VoiceRow] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        for at in range(2):
            self._grid.setColumnStretch(at, 1)
        self.add = small_button("Add a voice", "Add a voice", self._add_voice)
        self.channel = Choice("Channel compared", self._choose_channel)
        self.voice = Choice("Voice compared", self._choose_voice)
        self.channel.setPlaceholderText("Choose the channel…")
        self.voice.setPlaceholderText("Choose the voice…")
        self.play = tool("", "play", self._play_compared, "Play exactly what is compared")
        self.speech = Elided(cut=Qt.TextElideMode.ElideRight)
        voices = column(
            row(label("Voices", "section", wrap=False), self.add, STRETCH, spacing=10),
            self._grid,
            STRETCH,
            margin=7,
            spacing=4,
        )
        compared = column(
            row(
                label("Whose voice is compared?", "section", wrap=False),
                self.speech,
                grow=self.speech,
            ),
            row(self.channel, self.voice, self.play, grow=self.voice, spacing=4),
            STRETCH,
            margin=7,
            spacing=7,
        )
        self.speech.setAlignment(Qt.AlignmentFlag.AlignRight)
        cards = row(holding(voices, "card"), holding(compared, "card"))
        for at in range(cards.count()):
            cards.setStretch(at, 1)
        self.setLayout(cards)
        self._asked: object = None
        self._waiting = QTimer(self, singleShot=True, interval=_PAUSE_IN_MARKING_MILLISECONDS)
        self._waiting.timeout.connect(self._measure)
        current.changed.connect(self._refresh)
        current.surveyed.connect(self._measure)

    def _refresh(self) -> None:
        current, exhibit = self._current, self._current.exhibit
        if exhibit is None:
            return
        names, may_edit = voice_names(exhibit), current.session.review is None
        for number in range(len(self.rows), len(names)):
            self.rows.append(_VoiceRow(current, self._marking, number))
            self._grid.addWidget(self.rows[-1], *divmod(number, 2))
        for number, voice in enumerate(self.rows):
            voice.setVisible(number < len(names))
        for voice, name in zip(self.rows, names, strict=False):
            voice.name.show(exhibit.name, name)
            voice.name.field.setEnabled(may_edit)
            voice.play.setEnabled(bool(current.sound and exhibit.stretches_of(name)))
        self.add.setEnabled(may_edit and len(names) < MOST_VOICES)
        channels = {at: f"Channel {at}" for at in range(1, exhibit.distinct_channels + 1)}
        self.channel.offer(channels, exhibit.channel).setVisible(len(channels) > 1)
        options: dict[str | bool, str] = {
            voice.name: f"Only {quoted(voice.name)}"
            for voice in exhibit.voices
            if voice.stretches or voice.name == exhibit.compared
        }
        options[_THROUGHOUT] = "It has one voice throughout"
        self.voice.offer(options, exhibit.has_one_voice or exhibit.compared)
        for choice in (self.channel, self.voice):
            choice.setEnabled(may_edit)
        self.play.setEnabled(bool(current.sound) and exhibit.is_declared)
        asked = current.sound, current.channel, exhibit.voices, exhibit.speech_hash
        if asked != self._asked:
            self._asked = asked
            current.session.worker.withdraw("net speech")
            self._show_speech(["…" if exhibit.stretches_of(name) else "" for name in names] + [""])
            self._waiting.start()

    def _compared(self) -> Recording | None:
        exhibit = self._current.exhibit
        if exhibit is None or not exhibit.is_declared:
            return None
        return self._current.recording(exhibit.times_used, (exhibit.channel or 1) - 1)

    def _measure(self) -> None:
        current, exhibit = self._current, self._current.exhibit
        if exhibit and current.is_surveyed:
            recordings = [
                current.recording(exhibit.alone(name)) if exhibit.stretches_of(name) else None
                for name in voice_names(exhibit)
            ]
            work = partial(net_speech_texts, [*recordings, self._compared()])
            current.session.worker.submit("net speech", work, self._show_speech)

    def _show_speech(self, texts: list[str]) -> None:
        *of_voices, of_compared = texts
        for voice, text in zip(self.rows, of_voices, strict=False):
            voice.speech.setText(text)
        self.speech.setText(
            f"{of_compared} of net speech in the underlined part" if of_compared else ""
        )

    def _add_voice(self) -> None:
        if exhibit := self._current.exhibit:
            count = len(voice_names(exhibit)) + 1
            self._current.edit(with_voices(exhibit, count))
            self.rows[count - 1].name.field.setFocus()

    def _choose_channel(self, channel: int) -> None:
        self._current.edit_fields(channel=channel)
        self._current.hear_channel(channel - 1)

    def _choose_voice(self, voice: str | bool) -> None:
        throughout = voice is _THROUGHOUT
        self._current.edit_fields(compared="" if throughout else voice, has_one_voice=throughout)

    def _play_compared(self) -> None:
        if recording := self._compared():
            self._current.hear_channel(recording.channel)
            self._marking.hear_whole(recording)
