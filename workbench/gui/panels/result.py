"""The reported LR, the checks, and the other LRs as cross-checks."""

import html
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt

from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.core.wording import counted, lr_text
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.widgets.layouts import STRETCH, column, holding, scrolling
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import button, label, set_text
from workbench.study.case_result import CaseResult
from workbench.study.checks import Check, Status, run_checks
from workbench.study.document import Document
from workbench.study.lineup import Lineup, rank_text
from workbench.study.model import Method, Output
from workbench.study.names import output_name
from workbench.study.outputs import is_lineup
from workbench.study.overview import loaded_scope
from workbench.study.setup import comparisons_to_run, set_up
from workbench.study.stored import stored_result

_MARKS: dict[Status, tuple[str, str]] = {
    "attention": ("⚠", "attention"),
    "unchecked": ("?", "muted"),
    "passed": ("✓", "passed"),
}


@dataclass(frozen=True)
class _State:
    to_run: int
    result: CaseResult | None = None
    checks: tuple[Check, ...] = ()


def _state(document: Document, progress: Progress) -> _State:
    case = document.case
    if case is None:
        raise Undefined("")
    loaded_scope(document.study, case, progress)
    setup = set_up(document.study, case)
    for system in setup.reported.systems:
        setup.score(system)
    to_run = len(comparisons_to_run(setup))
    if setup not in document.results:
        return _State(to_run)
    result = stored_result(document, case, progress)
    return _State(to_run, result, tuple(run_checks(result)))


class ResultPanel(Live):
    def __init__(self, session: Session) -> None:
        self._state = _State(0)
        self.waiting = label(
            "Choose the system and the method first. Every Compute is logged.", "muted"
        )
        self.heading, self.lr = label(role="strong"), label(role="large")
        self.sentence, self.qualifiers = label(), label(role="muted")
        self.card = holding(
            column(self.heading, self.lr, self.sentence, self.qualifiers, margin=9, spacing=3),
            "card",
        )
        self.checks, self.others = (
            label(),
            label(meaning="These LRs test the reported one. They are no further evidence."),
        )
        for table in (self.checks, self.others):
            table.setTextFormat(Qt.TextFormat.RichText)
        self._verdict = label(role="section", meaning="Does the validation support this case?")
        self._computed = holding(
            column(
                self.card, self._verdict, self.checks, label("Cross-checks", "section"), self.others
            )
        )
        self.to_run = button(
            "Export comparisons to run…",
            partial(session.requested.emit, "export_to_run"),
            meaning="List the pairs that the line-up and its bias check still need.",
        )
        self.report = button(
            "Write the case report…", partial(session.requested.emit, "case_report")
        )
        body = scrolling(holding(column(self.waiting, self.to_run, self._computed, STRETCH)))
        super().__init__(
            session,
            "case",
            column(body, self.report, grow=body),
            lambda document: (document.study, document.view.case, len(document.history)),
            lambda document: partial(_state, document),
            self._show_state,
            shows_lrs=True,
        )
        theme().changed.connect(lambda: self._show_state(self._state))

    def _show_state(self, state: _State) -> None:
        self._state, result = state, state.result
        self.waiting.setVisible(result is None)
        self._computed.setVisible(result is not None)
        self.report.setVisible(result is not None)
        self.to_run.setText(f"Export {counted(state.to_run, 'comparison')} to run…")
        self.to_run.setVisible(state.to_run > 0)
        if result is None:
            return
        reported, lineup = result.setup.reported, result.lineup
        rank = (
            f" · {rank_text(lineup)}"
            if is_lineup(reported.method) and isinstance(lineup, Lineup)
            else ""
        )
        self.heading.setText(output_name(reported) + rank)
        self.lr.setText(f"LR {lr_text(result.lr)}")
        self.sentence.setText(result.sentence())
        set_text(self.qualifiers, " ".join(result.qualifiers()))
        passed = sum(check.status == "passed" for check in state.checks)
        self._verdict.setText(f"Checks: {passed} of {len(state.checks)} passed")
        self.checks.setText(_checks_html(state.checks))
        self.others.setText(_cross_checks_html(result))


def _checks_html(checks: tuple[Check, ...]) -> str:
    rows = [
        f"<tr><td style='color: {theme().colours[colour]}; padding-right: 4px'><b>{mark}</b></td>"
        f"<td style='padding-bottom: 3px'>{html.escape(check.finding)}</td></tr>"
        for status, (mark, colour) in _MARKS.items()
        for check in checks
        if check.status == status
    ]
    return f"<table cellspacing=0>{''.join(rows)}</table>"


def _cross_checks_html(result: CaseResult) -> str:
    methods: tuple[Method, ...] = ("lineup", "lineup_measured", "linear")
    rows: list[tuple[str, ...]] = [("", "Line-up", "Measured", "Linear")]
    rows += [
        (system, *(result.lr_text(Output(method, (system,))) for method in methods))
        for system in result.lineups
    ]
    if fusion := result.setup.fusion:
        rows.append(("fusion", "", "", result.lr_text(fusion)))
    cells = "".join(
        f"<tr>{''.join(f'<td>{html.escape(cell)}</td>' for cell in row)}</tr>" for row in rows
    )
    reasons = "".join(f"<p>{html.escape(reason)}</p>" for reason in result.reasons())
    return (
        f"<div style='color: {theme().colours['muted']}'><table "
        f"width=100% cellspacing=4>{cells}</table>{reasons}</div>"
    )
