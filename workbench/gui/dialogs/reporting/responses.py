"""The examiner's responses to the checks that need attention, and the conclusion."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.core.wording import listed
from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.reporting.details import with_offer
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, holding, row, scrolling
from workbench.gui.widgets.parts import button, label, text_edit
from workbench.study.casework.phrasebook import check_title, findings_text
from workbench.study.casework.responses import alike, answer_to, answers, latest, with_responses
from workbench.study.model.findings import CONCLUSION, Response
from workbench.study.storage.checked_cells import CheckedCell, conclusions_asked, responses_asked

_WIDTH, _ROOM_FOR_BUTTONS = 760, 80


class ResponsesDialog(Dialog):
    """A field answers one or more cells. Each cell keeps a response to its own findings."""

    def __init__(
        self, parent: QWidget, session: Session, checked_cells: Sequence[CheckedCell]
    ) -> None:
        super().__init__(parent, "Responses and conclusion")
        self._session, self._case = session, checked_cells[0].cell
        self._fields: dict[Response, QPlainTextEdit] = {}
        groups = alike(self._case, responses_asked(checked_cells))
        intro = "No check needs attention. The report is a draft until it has your conclusion."
        if groups:
            intro = (
                "The report is a draft until it has each response, and your conclusion. The "
                "statement prints them for the court."
            )
        content, conclusions = column(label(intro, "muted")), conclusions_asked(checked_cells)
        for number, group in enumerate(groups, start=1):
            content.addWidget(self._about_a_check(group, f"Response {number}"))
        for asked in conclusions:
            title = f"Conclusion on {asked.suspect}"
            content.addWidget(self._question([asked], title, title, _lrs(asked)))
        content.addStretch(1)
        questions = holding(content)
        height = questions.heightForWidth(_WIDTH - _ROOM_FOR_BUTTONS) + _ROOM_FOR_BUTTONS
        self.show_with(column(scrolling(questions)), _WIDTH, height)
        next(iter(self._fields.values())).setFocus()

    def _about_a_check(self, group: list[Response], name: str) -> QWidget:
        title = f"⚠ Check not passed: {check_title(group[0].check)}"
        layout = column()

        def ask_for_each(text: str = "") -> None:
            for number, asked in enumerate(group, start=1):
                where = f" ({_pair(asked)})" if self._case.is_grid else ""
                field_name = f"{name}.{number}" if len(group) > 1 else name
                finding = findings_text(asked.findings)
                layout.addWidget(self._question([asked], field_name, title + where, finding))
                if text:
                    self._fields[asked].setPlainText(text)

        if len(group) == 1:
            ask_for_each()
            return holding(layout)
        shared = self._question(group, name, f"{title} ({len(group)} results)", _findings(group))

        def separate() -> None:
            shared.hide()
            apart.hide()
            ask_for_each(self._fields[group[0]].toPlainText())

        apart = button("Answer each result separately", separate)
        apart.setAutoDefault(False)
        layout.addWidget(shared)
        layout.addLayout(row(STRETCH, apart))
        return holding(layout)

    def _question(self, group: list[Response], name: str, title: str, finding: str) -> QWidget:
        field = text_edit(name, answer_to(self._case, group[0]))
        field.setFixedHeight(6 * self.fontMetrics().height())
        self._fields |= dict.fromkeys(group, field)
        earlier = latest(self._case, group[0])
        answer: QWidget = field
        if earlier and not answers(earlier, group[0]):
            answer = with_offer(field, earlier.text, "an earlier result")
            if isinstance(earlier, Response) and earlier.check == CONCLUSION:
                finding += (
                    f"\nYour earlier conclusion was written for the {_lrs(earlier)}. If you use it "
                    "again, correct any LR in it."
                )
        return holding(column(label(title, "strong"), label(finding), answer, spacing=4))

    def finish(self) -> None:
        given = [
            replace(asked, text=field.toPlainText().strip())
            for asked, field in self._fields.items()
        ]
        self._session.edit_case(responses=with_responses(self._case, given).responses)


def _lrs(conclusion: Response) -> str:
    return f"LR of {'; '.join(findings_text([finding]) for finding in conclusion.findings)}"


def _pair(asked: Response) -> str:
    return f"{asked.questioned} against {asked.suspect}"


def _findings(group: list[Response]) -> str:
    """Show every finding that the one response will answer, and those of all its cells once."""
    shared = [one for one in group[0].findings if all(one in asked.findings for asked in group)]
    lines = [f"{listed(list(map(_pair, group)), 2)}: {findings_text(shared)}"] if shared else []
    pairs: dict[str, list[str]] = {}
    for asked in group:
        if own := [finding for finding in asked.findings if finding not in shared]:
            pairs.setdefault(findings_text(own), []).append(_pair(asked))
    lines += [f"• {listed(cells, 1)}: {findings}" for findings, cells in pairs.items()]
    return "\n".join(lines)
