"""The banner over a study that is open for review."""

from functools import partial

from PySide6.QtWidgets import QFrame

from workbench.gui.session import Session
from workbench.gui.widgets.layouts import row
from workbench.gui.widgets.parts import button, label, set_text
from workbench.study.history.reviews import open_return


class ReviewBanner(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.verdict = session, label()
        request = session.requested.emit
        self.sign_off = button("Sign off…", partial(request, "sign_off"), "primary")
        self.find_sound = button("Link the sound…", partial(request, "link"))
        self.setProperty("role", "card")
        self.setLayout(
            row(
                label("Review, read-only", "section", wrap=False),
                self.verdict,
                self.find_sound,
                button("What was verified…", partial(request, "verification")),
                button("History…", partial(request, "history")),
                button("Return…", partial(request, "send_back")),
                self.sign_off,
                grow=self.verdict,
                margin=6,
                spacing=10,
            )
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        review = self._session.review
        self.setVisible(review is not None)
        if review is None:
            return
        document = self._session.document
        signed = [f"Signed off by {entry.user}." for entry in document.sign_offs()]
        if returned := open_return(document.history):
            signed.append(f"Returned by {returned.user}.")
        role = "attention" if review.differences else ""
        set_text(self.verdict, " ".join([review.summary(), *signed]), role)
        self.find_sound.setVisible(bool(review.sound.absent or review.sound.differences))
        self.sign_off.setEnabled(not review.differences)
