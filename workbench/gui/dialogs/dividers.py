"""Dividers typed by hand."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.widgets.layouts import form
from workbench.gui.widgets.parts import line_edit
from workbench.stats.congruence import Point


class DividersDialog(Dialog):
    def __init__(self, parent: QWidget, dividers: Point, chosen: Callable[[Point], object]) -> None:
        super().__init__(parent, "Dividers")
        self._chosen = chosen
        self.values = [
            line_edit(name, f"{value:.6g}") for name, value in zip("xy", dividers, strict=True)
        ]
        self.show_with(
            form({"On the &x axis": self.values[0], "On the &y axis": self.values[1]}), 320
        )

    def finish(self) -> None:
        x, y = map(number_in, self.values)
        if x is None or y is None:
            raise UserError("Give both values.")
        self._chosen((x, y))
