"""Verifying a study file, and reviewing one without being able to change it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.gui.commands.studies import STUDY_FILES, Studies
from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.dialogs.review import SignOffDialog, VerificationDialog
from workbench.gui.session import Session
from workbench.study.record.verify import Verification, verify


class Reviewing:
    def __init__(self, window: QWidget, session: Session, studies: Studies) -> None:
        self._window, self._session, self._studies = window, session, studies

    def ask_to_verify(self) -> None:
        ask_for_file(self._window, "Verify a study", self._verify, STUDY_FILES)

    def ask_to_review(self) -> None:
        ask_for_file(self._window, "Review a study", self._studies.open_for_review, STUDY_FILES)

    def show_verification(self) -> None:
        assert self._session.path and self._session.review
        self._show(self._session.path, self._session.review)

    def sign_off(self) -> None:
        SignOffDialog(self._window, self._session, self._studies.save)

    def _verify(self, path: Path) -> None:
        self._run(path, "", partial(self._show, path))

    def _show(self, path: Path, found: Verification) -> None:
        dialog = VerificationDialog(self._window, found, partial(self._run, path))
        dialog.finished.connect(lambda: self._session.worker.withdraw("verify"))

    def _run(self, path: Path, fingerprint: str, done: Callable[[Verification], None]) -> None:
        work = partial(verify, path, fingerprint=fingerprint or None)
        self._session.worker.submit("verify", work, done, text=f"Verifying {path.name}")
