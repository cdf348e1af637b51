"""Verifying a study file and reviewing it, without being able to change it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.gui.audio.folders import places_of
from workbench.gui.commands.open_and_save import STUDY_FILES, Studies
from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.dialogs.reporting.review import DecisionDialog, VerificationDialog
from workbench.gui.session import Session
from workbench.study.storage.verify import Verification, verify


class Reviewing:
    def __init__(self, window: QWidget, session: Session, studies: Studies) -> None:
        self._window, self._session, self._studies = window, session, studies
        self._fingerprint = ""
        session.closing.connect(self._forget_fingerprint)

    def _forget_fingerprint(self) -> None:
        self._fingerprint = ""

    def ask_to_review(self) -> None:
        ask_for_file(self._window, "Verify and review", self._studies.open_for_review, STUDY_FILES)

    def show_verification(self) -> None:
        session = self._session
        path = session.path
        assert path and session.review

        def verify_with(fingerprint: str, show: Callable[[Verification], None]) -> None:
            def done(verification: Verification) -> None:
                self._fingerprint = fingerprint
                session.review = verification  # a wrong fingerprint must stop the sign-off too
                session.changed.emit()
                show(verification)

            self._run(path, fingerprint, done)

        dialog = VerificationDialog(self._window, session.review, verify_with)
        dialog.finished.connect(lambda: session.worker.withdraw("verify"))

    def verify_again(self) -> None:
        """Check the sound that has come to hand."""
        session = self._session

        def done(verification: Verification) -> None:
            session.review = verification
            session.changed.emit()

        if session.path:
            self._run(session.path, self._fingerprint, done)

    def sign_off(self) -> None:
        DecisionDialog(self._window, self._session, self._studies.save, signs_off=True)

    def send_back(self) -> None:
        DecisionDialog(self._window, self._session, self._studies.save, signs_off=False)

    def _run(self, path: Path, fingerprint: str, done: Callable[[Verification], None]) -> None:
        work = partial(verify, path, fingerprint=fingerprint or None, places=places_of)
        self._session.worker.submit("verify", work, done, text=f"Verifying {path.name}")
