"""Playing one pair and taking its answer. This widget is never told which pair it is."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from workbench.audio.playing import Player
from workbench.audio.recording import Recording
from workbench.core.errors import UserError
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.parts import button, label
from workbench.study.model.listening_test import CONFIDENCES

_CONFIDENCE_WORDS = ("a guess", "unsure", "fairly sure", "sure", "certain")


class Question(QWidget):
    answered = Signal(bool, int)
    paused = Signal()
    failed = Signal(object)

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._was_heard = player, False
        self._sound: Recording | None = None
        self._following = QTimer(self, interval=30)
        self._following.timeout.connect(self._follow)
        self._count, self._status = label(role="muted", wrap=False), label(role="large", wrap=False)
        self._judgement, self._confidence = QButtonGroup(self), QButtonGroup(self)
        same, different = (
            self._option(self._judgement, at, text)
            for at, text in ((1, "Same speaker (S)"), (0, "Different speakers (D)"))
        )
        confidences = {
            level: self._option(self._confidence, level, f"{level}\n{words}")
            for level, words in zip(CONFIDENCES, _CONFIDENCE_WORDS, strict=True)
        }
        self._again = button("Hear again (Space)", self._play)
        self._next = button("Next (Enter)", self._answer, "primary")
        pause = button("Pause (Esc)", self.paused.emit)
        self._keys: dict[int, QPushButton] = {
            Qt.Key.Key_S: same,
            Qt.Key.Key_D: different,
            Qt.Key.Key_Space: self._again,
            Qt.Key.Key_Return: self._next,
            Qt.Key.Key_Enter: self._next,
            Qt.Key.Key_Escape: pause,
        } | {Qt.Key.Key_0 + level: option for level, option in confidences.items()}
        for one in self._keys.values():
            one.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that each key means one thing
            one.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(
            column(
                self._count,
                self._status,
                label("Is it the same person in both recordings?", "strong"),
                row(same, different),
                label("How sure are you?", "strong"),
                row(*confidences.values()),
                STRETCH,
                row(pause, self._again, STRETCH, self._next),
                spacing=14,
            )
        )

    def _option(self, group: QButtonGroup, value: int, text: str) -> QPushButton:
        option = button(text, self._enable, "answer")
        option.setCheckable(True)
        group.addButton(option, value)
        return option

    def wait_for(self, place: int, total: int) -> None:
        """Clear the last answer, until `ask` brings the sound."""
        self.silence()
        self._sound, self._was_heard = None, False
        for group in (self._judgement, self._confidence):
            group.setExclusive(False)
            for option in group.buttons():
                option.setChecked(False)
            group.setExclusive(True)
        self._count.setText(f"Pair {place} of {total}")
        self._status.setText("One moment…")
        self._enable()

    def ask(self, sound: Recording) -> None:
        self._sound = sound
        self._play()

    def silence(self) -> None:
        self._following.stop()
        self._player.stop()

    def _play(self) -> None:
        assert self._sound
        try:
            self._player.play(self._sound, 0, 1)
        except UserError as error:
            self.failed.emit(UserError(error.cause, advice="Connect headphones, and try again."))
            return
        self._status.setText("First voice")
        self._following.start()
        self._enable()

    def _follow(self) -> None:
        assert self._sound
        try:
            self._player.require_device()
        except UserError as error:  # the pair was not heard, so it takes no answer
            self._following.stop()
            self.failed.emit(error)
            return
        if self._player.is_playing:
            is_first = self._player.position < self._sound.seconds / 2
            self._status.setText("First voice" if is_first else "Second voice")
            return
        self._following.stop()
        self._was_heard = True
        self._status.setText("Your answer")
        self._enable()

    def _enable(self) -> None:
        """Nobody answers before both voices were heard to their end."""
        for option in (*self._judgement.buttons(), *self._confidence.buttons(), self._again):
            option.setEnabled(self._was_heard)
        is_chosen = self._judgement.checkedId() >= 0 and self._confidence.checkedId() >= 0
        self._next.setEnabled(self._was_heard and is_chosen)

    def _answer(self) -> None:
        self._was_heard = False
        self.silence()
        self._enable()
        self.answered.emit(bool(self._judgement.checkedId()), self._confidence.checkedId())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (pressed := self._keys.get(event.key())) and not event.isAutoRepeat():
            pressed.click()
