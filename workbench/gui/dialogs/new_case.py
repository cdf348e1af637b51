"""The one way to start a case: say what there is of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.widgets.layouts import column
from workbench.gui.widgets.parts import button, label

Start = Callable[[], object]


class NewCaseDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        has_scores: bool,
        *,
        from_scores: Start,
        from_sound: Start,
        by_hand: Start,
    ) -> None:
        super().__init__(parent, "New case", None)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Cancel)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Cancel)
        ways = (
            ("&Score files…", from_scores, "One from each system, and any table of the case's."),
            ("S&ound files…", from_sound, "The questioned recordings and the suspects'."),
            ("&Names or one score…", by_hand, "Choose two scored recordings, or type a score."),
        )
        grid = QGridLayout()
        grid.setSpacing(10)
        grid.setColumnStretch(1, 1)
        for line, (text, start, meaning) in enumerate(ways):
            way = button(text, partial(self._take, start))
            way.setEnabled(has_scores or start is from_sound)
            grid.addWidget(way, line, 0)
            about = meaning if way.isEnabled() else "Add the lab's validation scores first."
            grid.addWidget(label(about), line, 1)
        self.show_with(
            column(label("What do you have of the case?", "strong"), grid, spacing=12), 560
        )

    def _take(self, start: Start) -> None:
        self.accept()
        start()
