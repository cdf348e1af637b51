"""Asking which pairs a new test is to have."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import STRETCH, column, form
from workbench.gui.widgets.parts import Choice, label, set_text
from workbench.pages.listening_tests import HAND_PICKED, Wanted
from workbench.study.listening.choosing import MOST_PAIRS

_DRAWN = (
    "Equal numbers of same-speaker and different-speaker pairs are drawn, each within one sex, "
    "under the study's own conditions. No case's recordings or speakers are used."
)


def _number(name: str, lowest: int, value: int, highest: int) -> QSpinBox:
    field = QSpinBox(minimum=lowest, maximum=highest, value=value)
    field.setAccessibleName(name)
    return field


class DrawDialog(Dialog):
    def __init__(
        self, parent: QWidget, has_selection: bool, seed: int, chosen: Callable[[Wanted], object]
    ) -> None:
        super().__init__(parent, "New listening test", "Make the test")
        sources = {False: "Drawn at random"}
        if has_selection:
            sources[True] = "The points selected in the plot"
        self._hand_picked = Choice("Pairs", self._describe).offer(sources, False)
        self._each = _number("Pairs of each kind", 1, 20, MOST_PAIRS // 2)
        self._seconds = _number("Seconds of each voice", 1, 4, 30)
        self._seed = _number("Seed", 0, seed, 999_999)
        self._fields = form(
            {
                "&Pairs": self._hand_picked,
                "Pairs of each &kind": self._each,
                "Seconds of each &voice": self._seconds,
                "&Seed": self._seed,
            }
        )
        self._note = label(_DRAWN, "muted")
        self.accepted.connect(lambda: chosen(self._wanted()))
        self.show_with(column(self._fields, self._note, STRETCH), 460)

    def _describe(self, hand_picked: bool) -> None:
        self._each.setEnabled(not hand_picked)
        self._seed.setEnabled(not hand_picked)
        set_text(self._note, *((HAND_PICKED, "attention") if hand_picked else (_DRAWN, "muted")))

    def _wanted(self) -> Wanted:
        each = None if self._hand_picked.value else self._each.value()
        return Wanted(each, self._seconds.value(), self._seed.value())
