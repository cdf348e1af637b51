"""What verifying a study found, and a reviewer's decision."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.gui.dialogs.base import Dialog
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column, form, row
from workbench.gui.widgets.parts import button, caption, label, line_edit, set_text, text_edit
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
        super().__init__(parent, "What was verified", None)
        self.verdict = label()
        self.lines = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.lines.setAccessibleName("What was found")
        self.fingerprint = line_edit("Fingerprint", hint="or document code, from a report's foot")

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


class DecisionDialog(Dialog):
    """The reviewer either `signs_off` the study, or returns it to the examiner."""

    def __init__(
        self, parent: QWidget, session: Session, decided: Callable[[], object], *, signs_off: bool
    ) -> None:
        verb, words = ("Sign off", "Remarks") if signs_off else ("Return", "Comments")
        super().__init__(parent, verb, f"{verb} and save")
        self._session, self._signs_off = session, signs_off
        self.reviewer = line_edit("Reviewer", session.document.user)
        self.remarks = text_edit(words)
        effect = (
            "that you reviewed the study as it now stands. Any later edit or Compute ends that."
            if signs_off
            else "your comments, and the annex of later reports prints them."
        )
        note = label(
            f"The history will keep {effect} Names are not authenticated, so this is no "
            "electronic signature. Nobody who edited or computed a case may review it.",
            "muted",
        )
        self.accepted.connect(lambda: decided())
        fields = form({"&Reviewer": self.reviewer, words.replace("m", "&m", 1): self.remarks})
        self.show_with(column(fields, note, grow=fields), 560, 300)
        self.reviewer.selectAll()

    def finish(self) -> None:
        document = self._session.document
        decide = document.signed_off if self._signs_off else document.returned
        decided = decide(self.reviewer.text().strip(), self.remarks.toPlainText().strip())
        self._session.replace_document(decided)
