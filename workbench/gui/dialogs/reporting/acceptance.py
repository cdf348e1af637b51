"""The lab's own acceptance criteria."""

from dataclasses import replace

from PySide6.QtWidgets import QListWidget, QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, row
from workbench.gui.widgets.parts import Choice, button, label, line_edit, set_text
from workbench.study.methods.registry import lr_outputs, output_name
from workbench.study.model.choices import Limit
from workbench.study.model.display_names import METRIC_NAMES, is_rate, limit_text

_EVERY_ROW = "every row"


class AcceptanceDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Acceptance criteria")
        self._session, self._limits = session, list(session.study.limits)
        rows = {output: output_name(output) for output in lr_outputs(session.study)}
        self.output = Choice("Row").offer(rows, None, _EVERY_ROW)
        metrics = {
            metric: f"{name} (%)" if is_rate(metric) else name
            for metric, name in METRIC_NAMES.items()
        }
        self.measure = Choice("Metric").offer(metrics, "cllr")
        self.below = line_edit("Upper limit")
        self.add = button("&Add", self._add_or_explain)
        self.listed = QListWidget()
        self.listed.setAccessibleName("Criteria")
        self._list()
        new = row(self.output, self.measure, label("is under", wrap=False), self.below, self.add)
        self.show_with(
            column(new, self.listed, row(button("&Remove", self._remove), STRETCH)), 600, 340
        )

    def _list(self) -> None:
        self.listed.clear()
        self.listed.addItems(
            [
                f"{limit_text(one)} for {output_name(one.output) if one.output else _EVERY_ROW}"
                for one in self._limits
            ]
        )
        self.listed.setCurrentRow(len(self._limits) - 1)

    def _add(self) -> None:
        if (below := number_in(self.below)) is None or below <= 0:
            raise UserError("Give an upper limit above zero.")
        metric = self.measure.value
        self._limits.append(
            Limit(metric, below / 100 if is_rate(metric) else below, self.output.value)
        )
        self.below.clear()
        self.problem.hide()
        self._list()

    def _add_or_explain(self) -> None:
        try:
            self._add()
        except UserError as error:
            set_text(self.problem, str(error))

    def _remove(self) -> None:
        if self._limits:
            del self._limits[self.listed.currentRow()]
            self._list()

    def finish(self) -> None:
        if self.below.text().strip():  # typed, but not yet added
            self._add()
        self._session.edit(replace(self._session.study, limits=tuple(dict.fromkeys(self._limits))))
