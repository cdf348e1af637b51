"""A list of criteria, each with a button that removes it."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.widgets.layouts import column, holding, refill, row
from workbench.gui.widgets.parts import Elided, label, small_button
from workbench.study.model.choices import Criterion
from workbench.study.model.display_names import criterion_text

_MATCHED = "Taken from the case's recordings. A filter of your own on this column replaces it."


class CriteriaList(QWidget):
    def __init__(self, remove: Callable[[Criterion], object]) -> None:
        super().__init__()
        self._remove, self._rows = remove, column(spacing=0)
        self._shown: list[tuple[Criterion, bool]] = []
        self.setLayout(self._rows)

    def show_criteria(
        self, criteria: Iterable[Criterion], removable: tuple[Criterion, ...]
    ) -> None:
        """Criteria that are not `removable` are marked as matched to the case."""
        shown = [(criterion, criterion not in removable) for criterion in criteria]
        if shown != self._shown:
            self._shown = shown
            refill(self._rows, [self._line(*one) for one in shown])

    def _line(self, criterion: Criterion, matched: bool) -> QWidget:
        text = Elided(criterion_text(criterion))
        action = f"Do not match on {criterion.column}" if matched else f"Remove {text.text()}"
        tags = [label("matched", "muted", wrap=False, meaning=_MATCHED)] if matched else []
        line = row(
            text,
            *tags,
            small_button("×", action, partial(self._remove, criterion)),
            grow=text,
            spacing=3,
        )
        line.setContentsMargins(6, 0, 0, 0)
        return holding(line)
