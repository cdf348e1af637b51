"""What verifying a study found, and a reviewer's sign-off."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, form, row
from workbench.gui.widgets.parts import button, caption, label, line_edit, set_text
from workbench.study.history.chain import WHAT_IT_PROVES
from workbench.study.storage.verify import Verification


class VerificationDialog(Dialog):
    """`verify_with` verifies the file again, against a fingerprint."""

    def __init__(
        self,
        parent: QWidget,
        verification: Verification,
        verify_with: Callable[[str, Callable[[Verification], None]], object],
    ) -> None:
        super().__init__(parent, "Verify", None)
        self.verdict = label()
        self.lines = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.lines.setAccessibleName("What was found")
        self.fingerprint = line_edit("Fingerprint", hint="from the foot of a report's page")

        def check() -> None:
            verify_with(self.fingerprint.text().strip(), self._show)

        self.check = button("Check it", check)
        asking = row(caption("&Fingerprint", self.fingerprint), self.fingerprint, self.check)
        self._show(verification)
        content = column(
            self.verdict, self.lines, asking, label(WHAT_IT_PROVES, "muted"), grow=self.lines
        )
        self.show_with(content, 760, 440)
        self.fingerprint.setFocus()
        self.fingerprint.textEdited.connect(lambda: self.check.setDefault(True))

    def _show(self, verification: Verification) -> None:
        set_text(
            self.verdict,
            verification.summary(),
            "attention" if verification.differences else "strong",
        )
        self.lines.setPlainText("\n".join(verification.lines()))


class SignOffDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, signed: Callable[[], object]) -> None:
        super().__init__(parent, "Sign off", "Sign off and save")
        self._session = session
        self.reviewer = line_edit("Reviewer", session.document.user)
        self.remarks = QPlainTextEdit(tabChangesFocus=True)
        self.remarks.setAccessibleName("Remarks")
        note = label(
            "The history will record that someone who gave this name reviewed the study as it now "
            "stands. That is no electronic signature. Any later edit or Compute ends the sign-off.",
            "muted",
        )
        self.accepted.connect(lambda: signed())
        fields = form({"&Reviewer": self.reviewer, "Re&marks": self.remarks})
        self.show_with(column(fields, note, grow=fields), 560, 280)
        self.reviewer.selectAll()

    def finish(self) -> None:
        signed = self._session.document.signed_off(
            self.reviewer.text().strip(), self.remarks.toPlainText().strip()
        )
        self._session.replace_document(signed)
