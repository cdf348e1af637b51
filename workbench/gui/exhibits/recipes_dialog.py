"""Seeing, hearing and changing the recipes that make the lab's recordings like the exhibits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QListWidget, QWidget

from workbench.audio.playing import Player, equal_gains
from workbench.audio.recipes.recipe import (
    PINK_NOISE,
    ROOMS,
    Noise,
    Recipe,
    channel_text,
    recipe_text,
    room_text,
    shared,
)
from workbench.audio.recording import Recording
from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, holding, row
from workbench.gui.widgets.parts import Choice, button, label, set_text, tip
from workbench.pages.exhibits import ROLE_NAMES
from workbench.pages.recipes import RecipeOffer, sample_under

# With None, the case does without copies.
Recipes = Mapping[str, Recipe] | None
_NO_NOISE_FROM, _LOWEST_SNR = 50, -5
_SHORTEST, _LONGEST = 2, 36_000
_MOST_ROWS = 4
_DECIBELS, _SECONDS = " dB under the speech", " s at most"


class RecipesDialog(Dialog):
    """`without_copies` is None where there is no such choice."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        offers: Sequence[RecipeOffer],
        accept_text: str,
        chosen: Callable[[Recipes], object],
        without_copies: bool | None = None,
    ) -> None:
        super().__init__(parent, "Copies that match the case", accept_text)
        self._session, self._offers, self.player = session, offers, Player()
        watch = QTimer(self, interval=200)
        watch.timeout.connect(self._watch_device)
        watch.start()
        self._recipes = {offer.name: offer.recipe for offer in offers}
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.list.setAccessibleName("Recipes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([self._line(offer) for offer in offers])
        # Qt may reckon a row's height for a wider list, and then cut its recipe short.
        height = 3 * self.fontMetrics().lineSpacing() + 12
        for at in range(len(offers)):
            self.list.item(at).setSizeHint(QSize(0, height))
        self.list.setMinimumHeight((height + 8) * min(len(offers), _MOST_ROWS))
        self.room = Choice("Room", lambda room: self._change(room=room))
        self.channel = Choice("Channel", lambda channel: self._change(channel=channel))
        self.snr = _number("Noise", _DECIBELS, _LOWEST_SNR, _NO_NOISE_FROM, 0)
        self.snr.setToolTip(
            tip(f"The SNR in the telephone band. At {_NO_NOISE_FROM} dB, no noise is added.")
        )
        self.snr.valueChanged.connect(self._change_noise)
        self.seconds = _number("Net speech", _SECONDS, _SHORTEST, _LONGEST, 1)
        self.seconds.valueChanged.connect(lambda value: self._change(speech_seconds=value))
        self.propose = button("As proposed", lambda: self._set(self._offer.proposed))
        self._remarks = label(role="attention")
        self._remarks.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        fields = form(
            {
                "&Room": self.room,
                "&Noise": self.snr,
                "C&hannel": self.channel,
                "Net &speech": self.seconds,
            }
        )
        hearing = row(
            button("Play the &exhibit", self._play_exhibit),
            button("Play a &copy", self._play_copy),
            button("Stop", self.player.stop),
            STRETCH,
            self.propose,
        )
        editor = holding(
            column(self.list, fields, hearing, self._remarks, grow=self.list, spacing=8)
        )
        self.as_it_is = QCheckBox(
            "Make no copies, and validate on the lab's recordings as they are"
        )
        self.as_it_is.toggled.connect(editor.setDisabled)
        self.as_it_is.setChecked(bool(without_copies))
        introduction = label(
            "The lab's recordings will be copied so that they sound like each exhibit. Listen to "
            "both, and change a recipe whose copy sounds unlike its exhibit."
        )
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(next((at for at, one in enumerate(offers) if one.remarks), 0))
        self.finished.connect(lambda _: self._stop())
        self.accepted.connect(lambda: chosen(None if self.as_it_is.isChecked() else self._recipes))
        self.show_with(column(introduction, editor, self.as_it_is, grow=editor, spacing=10), 720)
        self.as_it_is.setVisible(without_copies is not None)

    @property
    def _offer(self) -> RecipeOffer:
        return self._offers[self.list.currentRow()]

    @property
    def _applied(self) -> Recipe:
        return shared(self._recipes)[self._offer.name]

    def _line(self, offer: RecipeOffer) -> str:
        recipe, applied = self._recipes[offer.name], shared(self._recipes)[offer.name]
        state = "as proposed" if recipe == offer.proposed else "changed by you"
        if applied != recipe:
            state += ", and shared with a similar, harder exhibit"
        return (
            f"{ROLE_NAMES[offer.side]}: {offer.name} ({state})\nCopies get {recipe_text(applied)}."
        )

    def _show(self) -> None:
        self._stop()
        offer = self._offer
        recipe = self._recipes[offer.name]
        self.room.offer({room: _sentence(room_text(room)) for room in ROOMS}, recipe.room)
        self.channel.offer(
            {one: _sentence(channel_text(one)) for one in offer.channels}, recipe.channel
        )
        fields = {self.snr: _DECIBELS, self.seconds: _SECONDS}
        for field, own, applied in zip(
            fields, _numbers(recipe), _numbers(self._applied), strict=True
        ):
            unit, got = fields[field], field.textFromValue(applied)
            if got != field.textFromValue(own):
                unit += f", but {got} {unit.split()[0]} in the shared copies"
            with QSignalBlocker(field):
                field.setSuffix(unit)
                field.setValue(own)
        self.propose.setEnabled(recipe != offer.proposed)
        self._remarks.setText(" ".join(offer.remarks))
        for at, one in enumerate(self._offers):
            self.list.item(at).setText(self._line(one))

    def _set(self, recipe: Recipe) -> None:
        self._recipes[self._offer.name] = recipe
        self._show()

    def _change(self, **steps: Any) -> None:
        self._set(replace(self._recipes[self._offer.name], **steps))

    def _change_noise(self, snr: float) -> None:
        like = self._offer.proposed.noise or PINK_NOISE
        self._change(noise=Noise(snr, like.spectrum_db) if snr < _NO_NOISE_FROM else None)

    def _play_exhibit(self) -> None:
        self._stop()
        self._play((self._offer.exhibit, equal_gains([self._offer.measures])[0]))

    def _play_copy(self) -> None:
        work = partial(sample_under, self._offer, self._applied)
        self._session.worker.submit("copy to hear", work, self._play)

    def _play(self, sound: tuple[Recording, float]) -> None:
        try:
            self.player.play(sound[0], 0, sound[1])
        except UserError as error:
            set_text(self.problem, str(error))

    def _watch_device(self) -> None:
        try:
            self.player.require_device()
        except UserError as error:
            set_text(self.problem, str(error))

    def _stop(self) -> None:
        self._session.worker.withdraw("copy to hear")
        self.player.stop()


def _numbers(recipe: Recipe) -> tuple[float, float]:
    snr = recipe.noise.snr_db if recipe.noise else _NO_NOISE_FROM
    return snr, recipe.speech_seconds or _LONGEST


def _number(name: str, unit: str, low: float, high: float, decimals: int) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=unit, decimals=decimals, minimum=low, maximum=high)
    field.setKeyboardTracking(False)
    field.setAccessibleName(name)
    return field


def _sentence(phrase: str) -> str:
    """The μ of μ-law must stay small."""
    return phrase[0].upper() + phrase[1:] if phrase[0].isascii() else phrase
