"""What all dialogs share."""

import re

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QLineEdit, QWidget

from workbench.core.errors import UserError
from workbench.core.wording import quoted
from workbench.gui.widgets.layouts import column
from workbench.gui.widgets.parts import label, set_text
from workbench.scores.tables.numbers import to_number

_TITLE_BAR = 40


class Dialog(QDialog):
    """`finish` runs when the user accepts. On a UserError, the dialog stays and says why."""

    def __init__(self, parent: QWidget, title: str, accept_text: str | None = "OK") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = label(role="attention")
        self.problem.hide()
        self._room_for_problem = 0
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(
            standard.Ok | standard.Cancel if accept_text else standard.Close
        )
        self.ok = self.buttons.button(standard.Ok if accept_text else standard.Close)
        self.ok.setText(accept_text or "Close")
        self.buttons.accepted.connect(self._try_to_finish)
        self.buttons.rejected.connect(self.reject)

    def show_with(self, content: QLayout, width: int = 420, height: int = 0) -> None:
        self.setLayout(
            column(content, self.problem, self.buttons, grow=content, margin=14, spacing=10)
        )
        self.setMinimumWidth(min(width, 640))
        self.resize(width, height)
        self.ok.setDefault(True)
        self._make_room()
        self.open()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._make_room()
        return super().event(event)

    def _make_room(self) -> None:
        """Qt would squeeze the fields for wrapped text, and shift them for a problem's line."""
        if layout := self.layout():
            before, self._room_for_problem = self._room_for_problem, self._problem_height(layout)
            height = self.height() + self._room_for_problem - before
            needed = layout.totalMinimumHeightForWidth(self.width())
            resize_within_screen(self, self.width(), max(height, needed))

    def _problem_height(self, layout: QLayout) -> int:
        if self.problem.isHidden():
            return 0
        return self.problem.heightForWidth(layout.contentsRect().width()) + layout.spacing()

    def finish(self) -> None:
        """A dialog that only shows something has nothing to finish."""

    def _try_to_finish(self) -> None:
        try:
            self.finish()
        except UserError as error:
            set_text(self.problem, str(error))
        else:
            self.accept()


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    room = window.screen().availableSize()
    window.resize(min(width, room.width()), min(height, room.height() - _TITLE_BAR))


def number_in(field: QLineEdit) -> float | None:
    """Read a typed number, with a decimal point or comma. None if the field is empty."""
    if not (text := field.text().strip()):
        return None
    if not np.isfinite(number := to_number(text)):
        raise UserError(f"{field.accessibleName()}: {quoted(text)} is not a number.")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise UserError(
            f"{field.accessibleName()}: write {text} with a decimal point, or with no comma."
        )
    return number
