"""The reported LR, and what needs attention."""

import html
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox

from workbench.core.wording import counted, lr_text
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.widgets.layouts import STRETCH, column, holding, scrolling
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import button, label, set_text
from workbench.pages.result import (
    ResultPage,
    beside_the_paper,
    needing_attention,
    result_page,
    without_details,
)
from workbench.study.casework.checks.check import Check, Past, Status
from workbench.study.methods.registry import output_name
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.storage.results import Results

_MARKS: dict[Status, tuple[str, str]] = {
    "attention": ("⚠", "attention"),
    "unchecked": ("?", "muted"),
    "passed": ("✓", "passed"),
}


def _inputs(document: Document) -> tuple[Study, Case | None, Results, Past]:
    document = without_details(document)
    return document.study, document.cell, document.results, document.past(document.cell)


class ResultPanel(Live):
    answered = Signal(bool)  # whether an LR is shown

    def __init__(self, session: Session) -> None:
        self._state = ResultPage(0)
        self.waiting = label(
            "Choose the system, the method and the basis first. Every Compute is logged.", "muted"
        )
        self.heading, self.lr = label(role="strong"), label(role="large")
        self.sentence, self.qualifiers = label(), label(role="muted")
        self.failed, self.beside = label(role="attention"), label()
        self.card = holding(
            column(
                self.heading,
                self.lr,
                self.sentence,
                self.failed,
                self.qualifiers,
                self.beside,
                margin=9,
                spacing=4,
            ),
            "card",
        )
        self.others = button(
            "Other calculations…",
            partial(session.requested.emit, "other_calculations"),
            "link",
            "How the LR came about, the other systems' and methods' LRs, and every line-up.",
        )
        self.checks = label()
        self.checks.setTextFormat(Qt.TextFormat.RichText)
        self._verdict = label(role="section", meaning="Does the validation support this case?")
        self.show_passed = QCheckBox("Show the checks that passed")
        self.show_passed.toggled.connect(self._restyle)
        self._answer = holding(column(self.card, self.others, spacing=4))
        self._checked = holding(column(self._verdict, self.checks, self.show_passed, spacing=4))
        self.to_run = button(
            "Export comparisons to run…",
            partial(session.requested.emit, "export_to_run"),
            meaning="List the pairs that the line-up and its bias check still need.",
        )
        body = scrolling(
            holding(column(self.waiting, self._answer, self.to_run, self._checked, STRETCH))
        )
        super().__init__(
            session, "case", column(body), result_page, _inputs, self._show_state, shows_lrs=True
        )
        theme().changed.connect(self._restyle)

    def _settle(self, *, problem: bool) -> None:
        super()._settle(problem=problem)
        self.answered.emit(not problem and self._state.result is not None)

    def _restyle(self) -> None:
        self._show_state(self._state)

    def _show_state(self, state: ResultPage) -> None:
        self._state, result = state, state.result
        self.waiting.setVisible(result is None)
        for part in (self._answer, self._checked):
            part.setVisible(result is not None)
        self.to_run.setText(f"Export {counted(state.to_run, 'comparison')} to run…")
        self.to_run.setVisible(state.to_run > 0)
        if result is None:
            return
        self.heading.setText(output_name(result.setup.reported))
        self.lr.setText(f"LR {lr_text(result.lr)}")
        self.sentence.setText(result.sentence())
        set_text(self.failed, needing_attention(state.checks))
        set_text(self.beside, beside_the_paper(result))
        set_text(self.qualifiers, " ".join(result.qualifiers()))
        passed = sum(check.status == "passed" for check in state.checks)
        self._verdict.setText(f"Checks: {passed} of {len(state.checks)} passed")
        everything = self.show_passed.isChecked()
        shown = [check for check in state.checks if everything or check.status != "passed"]
        set_text(self.checks, _checks_html(shown) if shown else "")


def _checks_html(checks: list[Check]) -> str:
    rows = [
        f"<tr><td style='color: {theme().colours[colour]}; padding-right: 4px'><b>{mark}</b></td>"
        f"<td style='padding-bottom: 3px'>{html.escape(check.text)}</td></tr>"
        for status, (mark, colour) in _MARKS.items()
        for check in checks
        if check.status == status
    ]
    return f"<table cellspacing=0>{''.join(rows)}</table>"
