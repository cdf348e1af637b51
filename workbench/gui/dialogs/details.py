"""The words of a case: what the report says beside the numbers."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import form
from workbench.gui.widgets.parts import line_edit
from workbench.study.model.study import Details

_TEXTS = {
    "same_proposition": "&Same-speaker proposition",
    "different_proposition": "&Different-speakers proposition",
    "population": "Relevant &population",
    "questioned_conditions": "Conditions of the &questioned recording",
    "suspect_conditions": "Conditions of the s&uspect's recording",
    "representativeness": "&Why the validation data are representative",
}


class DetailsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, details: Details) -> None:
        super().__init__(parent, "Case details")
        self._session = session
        self.reference = line_edit("Reference", details.reference)
        self.examiner = line_edit("Examiner", details.examiner)
        self.texts = {name: QPlainTextEdit(tabChangesFocus=True) for name in _TEXTS}
        for name, field in self.texts.items():
            field.setPlainText(getattr(details, name))
            field.setMinimumHeight(48)
        fields = {"&Reference": self.reference, "&Examiner": self.examiner}
        self.show_with(
            form(fields | {_TEXTS[name]: field for name, field in self.texts.items()}), 780, 560
        )

    def finish(self) -> None:
        texts = {name: field.toPlainText().strip() for name, field in self.texts.items()}
        details = Details(self.reference.text().strip(), self.examiner.text().strip(), **texts)
        self._session.edit_case(details=details)
