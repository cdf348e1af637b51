"""Process-wide settings, and the main loop."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from workbench import PRODUCT, __version__
from workbench.core.errors import UserError
from workbench.core.shipped import shipped
from workbench.gui.log import log_fault, start_log
from workbench.gui.window import Window


def switch_interval(platform: str) -> float:
    """Windows waits in whole milliseconds, and would take less than one for no wait at all."""
    return 0.001 if platform == "win32" else 0.0002


class OpensFiles(QObject):
    """macOS hands a file that was opened in the Finder to the running program as an event."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.take_files([Path(event.file())])
        return isinstance(event, QFileOpenEvent)


def prepare(application: QApplication) -> None:
    application.setOrganizationName(PRODUCT)
    application.setApplicationName(PRODUCT)
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("forensic-voice-workbench")
    application.setWindowIcon(QIcon(str(shipped("resources/icon.svg"))))
    application.setStyle("Fusion")
    # A repaint takes Python's lock hundreds of times, and each time waits for a busy worker.
    sys.setswitchinterval(switch_interval(sys.platform))
    # Qt objects must die on this thread, so only this thread may collect garbage.
    gc.disable()
    gc.freeze()
    collector = QTimer(application, interval=1000)
    collector.timeout.connect(_collect_garbage)
    collector.start()


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    # A few objects can hold much: each of FFmpeg's resamplers is a cycle of some megabytes.
    if young > 100:
        gc.collect(2 if old > 10 else 1 if middle > 10 else 0)


def run(application: QApplication, files: list[Path], *, example: bool) -> int:
    prepare(application)
    start_log()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()

    def report_fault(_: type, error: BaseException, __: object) -> None:
        if not isinstance(error, UserError):
            log_fault("the window", error)
        window.session.failed.emit(error)

    sys.excepthook = report_fault
    if sys.platform == "darwin":
        application.installEventFilter(OpensFiles(window))
    window.show()

    QTimer.singleShot(50, lambda: window.begin(files, example=example))
    return application.exec()
