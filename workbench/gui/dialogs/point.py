"""A point typed onto the congruence plot."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import form
from workbench.gui.widgets.parts import label, line_edit
from workbench.pages.case_points import axis_value
from workbench.scores.source import SCALE_NAMES
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Output
from workbench.study.model.study import TypedPoint


class PointDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, axes: tuple[Output, Output]) -> None:
        super().__init__(parent, "Add a point", "Add")
        self._session, self._axes = session, axes
        study = session.study
        self.name = line_edit("Label", f"Point {len(study.points) + 1}")
        self.values = [line_edit(output_name(axis)) for axis in axes]
        fields = form({"&Label": self.name})
        for axis, field in zip(axes, self.values, strict=True):
            scale = study.system(axis.system).meaning.scale if axis.is_score else "log10"
            fields.addRow(label(f"{output_name(axis)} ({SCALE_NAMES[scale]})", wrap=False), field)
        self.show_with(fields)

    def finish(self) -> None:
        study, (x, y) = self._session.study, map(number_in, self.values)
        if x is None or y is None or not self.name.text().strip():
            raise UserError("Give a label and both values.")
        values = tuple(zip(self._axes, (x, y), strict=True))
        for axis, value in values:
            axis_value(study.inputs, axis, value)
        self._session.edit(
            replace(study, points=(*study.points, TypedPoint(self.name.text().strip(), values)))
        )
