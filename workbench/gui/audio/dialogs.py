"""Choosing the part of the lab's recordings that counts, and a system to score them with."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.audio.recording import ANY_LABEL, Part
from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import STRETCH, column, form
from workbench.gui.widgets.parts import Choice, label, set_text
from workbench.scores.classical_mark import CAVEAT

_WHERE_TO_GET_ONE = (
    "You will be asked for the ONNX file of a neural network from WeSpeaker or 3D-Speaker. This "
    "program downloads nothing. WeSpeaker lists its own at github.com/wenet-e2e/wespeaker, and "
    "the manual's page Neural recogniser says which files to get."
)


class PartDialog(Dialog):
    """`labels` are those of each TextGrid tier. It asks only what the files leave open."""

    def __init__(
        self,
        parent: QWidget,
        earlier: Part,
        channels: int,
        labels: Mapping[str, list[str]],
        chosen: Callable[[Part], object],
    ) -> None:
        super().__init__(parent, "Which part is the speaker's?", "Use this part")
        self._labels, self._needs_channel = labels, channels > 1
        numbers = {
            number: f"Channel {number}" + {1: " (left)", 2: " (right)"}.get(number, "")
            for number in range(1, channels + 1)
        }
        self.channel = Choice("Channel").offer(numbers, earlier.channel)
        self.label = Choice("Label")
        self.tier = Choice("Tier", self._list_labels).offer(
            labels.keys(), earlier.tier or next(iter(labels), None)
        )
        self._list_labels(self.tier.value, earlier.label)
        fields = form(
            {
                "&Channel of stereo files": self.channel,
                "TextGrid &tier": self.tier,
                "&Label of the speech": self.label,
            }
        )
        fields.setRowVisible(self.channel, self._needs_channel)
        fields.setRowVisible(self.tier, any(labels))
        fields.setRowVisible(self.label, bool(labels))
        for field in (self.channel, self.tier, self.label):
            field.setPlaceholderText("Choose…")
        self.accepted.connect(
            lambda: chosen(Part(self.channel.value, self.tier.value or "", self.label.value or ""))
        )
        note = label("Only this part is measured, scored and played.", "muted")
        self.show_with(column(label("All the lab's files", "strong"), fields, note), 460)

    def _list_labels(self, tier: str | None, current: str = "") -> None:
        labels = self._labels.get(tier or "", [])
        self.label.offer(
            {**{text: text for text in labels}, ANY_LABEL: "any label"},
            labels[0] if len(labels) == 1 else current,
        )

    def finish(self) -> None:
        if (self._needs_channel and self.channel.value is None) or (
            self._labels and self.label.value is None
        ):
            raise UserError("Make each choice. The wrong one would give another person's speech.")


class ScoreDialog(Dialog):
    def __init__(self, parent: QWidget, chosen: Callable[[Recogniser], object]) -> None:
        super().__init__(parent, "Score the recordings", "Score…")
        self._caveat = label(role="muted")
        titles = {one: f"{one.key}: {one.title}" for one in RECOGNISERS.values()}
        self.system = Choice("System", self._describe).offer(titles, next(iter(titles)))
        self._describe(self.system.value)
        self.accepted.connect(lambda: chosen(self.system.value))
        note = label(
            "The speakers whose role in the recordings table is background train its model, and "
            "enter no validation set or line-up.",
            "muted",
        )
        self.show_with(column(form({"&System": self.system}), note, self._caveat, STRETCH), 520)

    def _describe(self, recogniser: Recogniser) -> None:
        set_text(
            self._caveat,
            f"This system is {CAVEAT}"
            if recogniser.is_classical
            else _WHERE_TO_GET_ONE
            if recogniser.needs_network
            else "",
        )
