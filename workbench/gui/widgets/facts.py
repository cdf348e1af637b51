"""Findings under their titles."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from workbench.gui.widgets.layouts import column, refill
from workbench.gui.widgets.parts import label


class FactList(QWidget):
    def __init__(self, meanings: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._meanings, self._lines = meanings or {}, column(spacing=1)
        self.setLayout(self._lines)

    def show_facts(self, facts: Mapping[str, str]) -> None:
        labels = []
        for title, text in facts.items():
            if text:
                # A sign stays with its number.
                finding = label(text.replace("− ", "−\N{NO-BREAK SPACE}"))
                finding.setContentsMargins(0, 0, 0, 8)
                labels += [label(title, "strong", meaning=self._meanings.get(title, "")), finding]
        refill(self._lines, labels)
