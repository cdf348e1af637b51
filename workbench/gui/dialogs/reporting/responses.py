"""The examiner's responses to the checks that need attention, and the conclusion."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.dialogs.reporting.details import with_offer
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, holding, scrolling
from workbench.gui.widgets.parts import label
from workbench.study.casework.phrasebook import check_title, findings_text
from workbench.study.casework.responses import answer_to, answers, latest, with_responses
from workbench.study.model.findings import Response
from workbench.study.storage.checked_cells import CheckedCell, conclusions_asked, responses_asked


class ResponsesDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, checked_cells: Sequence[CheckedCell]
    ) -> None:
        super().__init__(parent, "Responses and conclusion")
        self._session, self._case = session, checked_cells[0].cell
        self._fields: dict[Response, QPlainTextEdit] = {}
        self._content = column(spacing=4)
        responses = responses_asked(checked_cells)
        intro = "No check needs attention."
        if responses:
            intro = "The report is a draft until each of these checks has your response."
        self._content.addWidget(label(intro, "muted"))
        for number, asked in enumerate(responses, start=1):
            where = f" ({asked.questioned} against {asked.suspect})" if self._case.is_grid else ""
            self._ask(
                asked,
                f"Response {number}",
                f"⚠ Check not passed: {check_title(asked.check)}{where}",
                findings_text(asked.findings),
            )
        for asked in conclusions_asked(checked_cells):
            title = f"Conclusion on {asked.suspect}"
            lrs = "; ".join(findings_text([finding]) for finding in asked.findings)
            self._ask(asked, title, title, f"LR of {lrs}")
        self._content.addStretch(1)
        height = min(170 + 130 * len(self._fields), 620)
        self.show_with(column(scrolling(holding(self._content))), 760, height)
        for field in list(self._fields.values())[:1]:
            field.setFocus()

    def _ask(self, asked: Response, name: str, title: str, finding: str) -> None:
        field = self._fields[asked] = QPlainTextEdit(tabChangesFocus=True)
        field.setPlainText(answer_to(self._case, asked))
        field.setAccessibleName(name)
        field.setFixedHeight(4 * self.fontMetrics().height())
        earlier = latest(self._case, asked)
        self._content.addSpacing(8)
        self._content.addWidget(label(title, "strong"))
        self._content.addWidget(label(finding))
        if earlier and not answers(earlier, asked):
            self._content.addWidget(with_offer(field, earlier.text, "an earlier result"))
        else:
            self._content.addWidget(field)

    def finish(self) -> None:
        given = [
            replace(asked, text=field.toPlainText().strip())
            for asked, field in self._fields.items()
        ]
        self._session.edit_case(responses=with_responses(self._case, given).responses)
