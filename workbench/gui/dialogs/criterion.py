"""A criterion on a column of the recordings table: a set of values, or a range."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.dialogs.messages import tell
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, form, holding, row
from workbench.gui.widgets.parts import Choice, label, line_edit
from workbench.scores.catalogue import Catalogue
from workbench.scores.tables.numbers import is_number
from workbench.study.model.choices import SIDES, Criterion, Side

_SIDES = {SIDES: "Both sides", ("questioned",): "Questioned side", ("known",): "Known side"}
_MOST_VALUES_LISTED = 5000


class CriterionDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        catalogue: Catalogue,
        added: Callable[[Criterion, tuple[Side, ...]], object],
        *,
        for_foils: bool = False,
    ) -> None:
        super().__init__(parent, "Filter for the foils" if for_foils else "Filter", "Add")
        self._catalogue, self._added = catalogue, added
        columns = sorted(catalogue.columns, key=lambda name: name.lower() == "role")
        self.column = Choice("Column", self._list_values).offer(columns, columns[0])
        self.sides = Choice("Side").offer(_SIDES, SIDES)
        self.values = QListWidget()
        self.values.setAccessibleName("Values to keep")
        self.low, self.high = line_edit("From", hint="no limit"), line_edit("To", hint="no limit")
        self._range = holding(
            row(label("or a range, from", wrap=False), self.low, label("to", wrap=False), self.high)
        )
        fields = form({"&Column": self.column, "&Side": self.sides})
        fields.setRowVisible(self.sides, not for_foils)
        self.show_with(
            column(fields, label("Tick the values to keep"), self.values, self._range), 420, 420
        )
        self._list_values(self.column.value)

    def _list_values(self, name: str) -> None:
        values = self._catalogue.columns[name].values
        numeric = 2 * sum(map(is_number, values[:200])) > len(values[:200])
        self.values.clear()
        for value in sorted(
            values[:_MOST_VALUES_LISTED], key=lambda text: (len(text) * numeric, text)
        ):
            QListWidgetItem(value, self.values).setCheckState(Qt.CheckState.Unchecked)
        self.low.clear()
        self.high.clear()
        self._range.setEnabled(numeric)

    def finish(self) -> None:
        items = map(self.values.item, range(self.values.count()))
        ticked = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        low, high = number_in(self.low), number_in(self.high)
        if bool(ticked) == (low is not None or high is not None):
            or_range = ", or else give a range" if self._range.isEnabled() else ""
            raise UserError(f"Tick at least one value{or_range}.")
        if low is not None and high is not None and low > high:
            raise UserError("The range ends before it starts.")
        self._added(Criterion(self.column.value, ticked, low, high), self.sides.value)


def ask_for_criterion(
    parent: QWidget,
    session: Session,
    catalogue: Catalogue | None,
    added: Callable[[Criterion, tuple[Side, ...]], object],
    *,
    for_foils: bool = False,
) -> None:
    if catalogue and catalogue.columns:
        CriterionDialog(parent, catalogue, added, for_foils=for_foils)
    else:
        answers = {"Add one…": lambda: session.requested.emit("add_recordings"), "Cancel": None}
        tell(parent, "Filters need a recordings table that describes the recordings.", answers)
