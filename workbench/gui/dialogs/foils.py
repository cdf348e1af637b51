"""Small questions about the foil cohort."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import column, form
from workbench.gui.widgets.parts import Choice, label
from workbench.study.model.choices import Cohort


class DrawDialog(Dialog):
    def __init__(
        self, parent: QWidget, cohort: Cohort, pool: int, drawn: Callable[[int | None, int], object]
    ) -> None:
        super().__init__(parent, "Random draw")
        self._drawn = drawn
        self.size_field = QSpinBox(minimum=1, maximum=max(pool, 1), value=cohort.draw or pool)
        self.seed = QSpinBox(minimum=0, maximum=999_999, value=cohort.seed)
        self.everyone = QCheckBox("Use &all foils, with no draw")
        for field in (self.size_field, self.seed):
            self.everyone.toggled.connect(field.setDisabled)
        note = label(
            "The same seed always draws the same speakers. Fewer foils lower the highest LR.",
            "muted",
        )
        self.show_with(
            column(form({"&Foils": self.size_field, "&Seed": self.seed}), self.everyone, note), 380
        )

    def finish(self) -> None:
        self._drawn(
            None if self.everyone.isChecked() else self.size_field.value(), self.seed.value()
        )


class PickDialog(Dialog):
    def __init__(
        self, parent: QWidget, recordings: list[str], current: str, picked: Callable[[str], object]
    ) -> None:
        super().__init__(parent, "The speaker's recording")
        self._picked = picked
        self.recording = Choice("Recording").offer(recordings, current)
        self.show_with(form({"&Recording": self.recording}))

    def finish(self) -> None:
        self._picked(self.recording.value)
