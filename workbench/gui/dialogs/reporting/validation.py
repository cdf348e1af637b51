"""The lab's choice of methods, and its words in the validation report."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from workbench.core.errors import UserError
from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, form, keep_room_for, row
from workbench.gui.widgets.parts import Choice, caption, label, line_edit, text_edit
from workbench.study.casework.lab_method import chosen_for_cases
from workbench.study.methods.registry import (
    is_a_variant_on_screen,
    lr_outputs,
    method_of,
    output_name,
    outputs,
    plottable,
    reportable_methods,
)
from workbench.study.model.choices import BASES, Output
from workbench.study.model.display_names import gives_lrs
from workbench.study.model.study import JudgedMethod
from workbench.study.validation.criteria import chosen_rows, judged, judged_text, was_concluded_on

_LINES = {"number": "Document number", "author": "Author", "approver": "Approver"}
_TEXTS = {"scope": "Scope", "population": "Population", "data": "Where the data come from"}
_HINTS = {
    "scope": "The casework that the methods are meant for",
    "population": "The speakers that the data stand for",
    "data": "How the recordings were collected and prepared",
}


class ValidationDetailsDialog(Dialog):
    """The conclusion is asked for beside the results that it is about."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Validation details")
        self._session = session
        self._outcome: tuple[JudgedMethod, ...] = ()
        details = self._details = session.study.validation
        self._lines = {
            name: line_edit(title, getattr(details, name)) for name, title in _LINES.items()
        }
        self._texts = {
            name: text_edit(title, getattr(details, name), _HINTS[name])
            for name, title in _TEXTS.items()
        }
        self._outputs = list(
            dict.fromkeys(
                [
                    *lr_outputs(session.study, BASES),
                    *outputs(session.study, reportable_methods()),
                    *(
                        one
                        for one in plottable(session.study)
                        if gives_lrs(session.study.inputs, one)
                    ),
                ]
            )
        )
        self.methods = QListWidget()
        self.methods.setAccessibleName("Chosen methods")
        for output in self._outputs:
            item = QListWidgetItem(output_name(output), self.methods)
            item.setCheckState(
                Qt.CheckState.Checked if output in details.methods else Qt.CheckState.Unchecked
            )
        self.methods.itemChanged.connect(self._judge)
        variants = QCheckBox("&Variants")
        variants.toggled.connect(self._list_variants)
        self._list_variants(False)
        self.default = Choice("Method of new cases", meaning="New cases report this by default.")
        self.default.setPlaceholderText("Choose one of the ticked methods…")
        self.results, self.conclusion = label(), text_edit("Conclusion", details.conclusion)
        self.still_holds = QCheckBox(
            "The results have changed since I wrote this, and it still holds"
        )
        self.finished.connect(lambda: session.worker.withdraw("details"))
        words = form(
            {
                field.accessibleName(): field
                for field in (*self._lines.values(), *self._texts.values())
            }
        )
        chosen = column(
            row(
                label("The methods that the lab will use", "strong", wrap=False), STRETCH, variants
            ),
            self.methods,
            caption("&New cases report", self.default),
            self.default,
            grow=self.methods,
        )
        both = row(words, chosen, spacing=16)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        self.show_with(
            column(
                both,
                label("Conclusion", "strong"),
                self.results,
                self.conclusion,
                self.still_holds,
                grow=both,
            ),
            900,
            540,
        )
        self._judge()

    def _list_variants(self, wanted: bool) -> None:
        """A variant that is ticked always stays in sight."""
        ticked = self._ticked()
        for at, output in enumerate(self._outputs):
            is_spare = is_a_variant_on_screen(method_of(output)) and output not in ticked
            self.methods.setRowHidden(at, is_spare and not wanted)

    def _ticked(self) -> tuple[Output, ...]:
        return tuple(
            output
            for at, output in enumerate(self._outputs)
            if self.methods.item(at).checkState() == Qt.CheckState.Checked
        )

    def _judge(self) -> None:
        study = replace(
            self._session.study, validation=replace(self._details, methods=self._ticked())
        )
        offered = {output: output_name(output) for output in chosen_for_cases(study)}
        named = self.default.value if self.default.count() > 1 else self._details.default_method
        self.default.offer(offered, next(iter(offered)) if len(offered) == 1 else named)
        self.default.setEnabled(len(offered) > 1)
        self.ok.setEnabled(False)
        keep_room_for(self.still_holds)
        self.still_holds.hide()
        self._session.worker.submit(
            "details",
            lambda progress: judged(study.limits, chosen_rows(study, progress)),
            self._show,
            text="Validating",
        )

    def _show(self, outcome: tuple[JudgedMethod, ...]) -> None:
        self._outcome = outcome
        self.results.setText(
            judged_text(outcome) or "Tick the methods that the report is to judge."
        )
        self.still_holds.setVisible(
            bool(self._details.conclusion) and not was_concluded_on(self._details, outcome)
        )
        self.ok.setEnabled(True)

    def finish(self) -> None:
        words: dict[str, Any] = {name: field.text().strip() for name, field in self._lines.items()}
        words |= {name: field.toPlainText().strip() for name, field in self._texts.items()}
        default = self.default.value if self.default.count() > 1 else None
        if self.default.count() > 1 and default is None:
            raise UserError("Several methods are ticked. Choose the one that new cases report.")
        details = replace(self._details, methods=self._ticked(), default_method=default, **words)
        conclusion = self.conclusion.toPlainText().strip()
        if conclusion != details.conclusion or self.still_holds.isChecked():
            details = replace(details, conclusion=conclusion, concluded_on=self._outcome)
        self._session.edit(replace(self._session.study, validation=details))
