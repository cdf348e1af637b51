"""Keeping a copy of unsaved work, and offering it after a crash."""

import shutil
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from workbench.gui import places
from workbench.gui.commands.open_and_save import Opened, Studies
from workbench.gui.dialogs.messages import Replies, tell
from workbench.gui.session import Session, Work, is_same_work, work_in
from workbench.study.storage import recovery


def recovery_root() -> Path:
    return places.data_folder() / "recovery"


def _lock(folder: Path) -> QLockFile | None:
    """Lock a folder, unless a running window has it."""
    lock = QLockFile(str(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, window: QWidget, session: Session, studies: Studies) -> None:
        super().__init__(window)
        self._window, self._session, self._studies = window, session, studies
        self._folder = recovery_root() / uuid.uuid4().hex
        self._lock: QLockFile | None = None
        self._kept: Work | None = None
        self._timer = QTimer(self, singleShot=True, interval=300)
        self._timer.timeout.connect(self._keep_up)
        session.changed.connect(self._timer.start)

    def offer(self) -> None:
        """Offer the newest work that a crashed window left behind."""
        folders = [folder for folder in recovery_root().glob("*/") if folder != self._folder]
        for folder in sorted(folders, key=lambda one: -one.stat().st_mtime):
            if lock := _lock(folder):
                if recovery.holds_work(folder):
                    answers: Replies = {
                        "&Recover": partial(self._recover, folder, lock),
                        "&Discard": partial(_remove, folder, lock),
                        "Later": lock.unlock,
                    }
                    home = recovery.home_of(folder)
                    work = f"work on {home.path.name}" if home else "work"
                    tell(
                        self._window,
                        f"The program last closed with {work} that was not saved.",
                        answers,
                    )
                    return
                _remove(folder, lock)

    def close(self) -> None:
        self._timer.stop()
        if self._lock:
            _remove(self._folder, self._lock)

    def _recover(self, folder: Path, lock: QLockFile) -> None:
        def work(_: object) -> Opened:
            return recovery.recover(folder), recovery.home_of(folder)

        def adopt() -> None:
            self.close()
            self._folder, self._lock = folder, lock

        self._studies.load(work, saved=False, then=adopt)

    def keep_now(
        self, then: Callable[[], object], failed: Callable[[BaseException], object]
    ) -> None:
        """Call `then` once the work as it stands would outlive a crash."""
        session, folder = self._session, self._folder
        document, home = session.document, session.home
        self._kept = work_in(document)
        try:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            failed(error)
            return
        self._lock = self._lock or _lock(folder)
        session.worker.submit(
            "recovery", lambda _: recovery.keep(document, home, folder), lambda _: then(), failed
        )

    def _keep_up(self) -> None:
        session, folder = self._session, self._folder
        unsaved = work_in(session.document) if session.modified else None
        if is_same_work(unsaved, self._kept):
            return
        if unsaved is None:
            self._kept = None
            session.worker.submit("recovery", lambda _: shutil.rmtree(folder, ignore_errors=True))
        else:
            self.keep_now(lambda: None, self._warn)

    def _warn(self, error: BaseException) -> None:
        self._session.said.emit(f"No recovery copy could be kept, so save your work. {error}")


def _remove(folder: Path, lock: QLockFile) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    lock.unlock()
