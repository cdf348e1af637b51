"""The optional verbal scale."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog, number_in
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, form, holding
from workbench.gui.widgets.parts import label, line_edit
from workbench.study.model.verbal import checked_scale, sample_scale

_SPARE_BANDS = 3


class VerbalScaleDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Verbal scale")
        self._session = session
        scale = session.study.verbal_scale or sample_scale()
        self.used = QCheckBox("&Put the LR into words in case reports")
        self.used.setChecked(session.study.verbal_scale is not None)
        self.name = line_edit("Name of the scale", scale.name)
        texts = [(f"{start:.10g}", words) for start, words in scale.bands] + [
            ("", "")
        ] * _SPARE_BANDS
        self.bands = [
            (line_edit("From LR", start), line_edit("Wording", words)) for start, words in texts
        ]
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 3)
        for line, widgets in enumerate([(label("From LR"), label("Wording")), *self.bands]):
            for at, widget in enumerate(widgets):
                grid.addWidget(widget, line, at)
        note = label(
            "An LR under 1 takes the words of 1/LR. Reports print the whole scale.", "muted"
        )
        editor = holding(column(form({"&Name": self.name}), grid, note))
        editor.setEnabled(self.used.isChecked())
        self.used.toggled.connect(editor.setEnabled)
        self.show_with(column(self.used, editor), 520)

    def finish(self) -> None:
        scale = None
        if self.used.isChecked():
            bands = [(number_in(start), words.text().strip()) for start, words in self.bands]
            if any(start is None and words for start, words in bands):
                raise UserError("Give every band the LR at which it starts.")
            scale = checked_scale(
                self.name.text().strip(),
                [(start, words) for start, words in bands if start is not None],
            )
        self._session.edit(replace(self._session.study, verbal_scale=scale))
