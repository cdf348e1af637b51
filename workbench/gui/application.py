"""Process-wide settings, and the main loop."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from workbench import PRODUCT, __version__
from workbench.core.errors import UserError
from workbench.core.shipped import shipped
from workbench.gui.log import log_fault, start_log
from workbench.gui.window import Window


def prepare(application: QApplication) -> None:
    application.setOrganizationName(PRODUCT)
    application.setApplicationName(PRODUCT)
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("forensic-voice-workbench")
    application.setWindowIcon(QIcon(str(shipped("resources/icon.svg"))))
    application.setStyle("Fusion")
    # A repaint takes Python's lock hundreds of times, and each time waits for a busy worker.
    sys.setswitchinterval(0.0002)
    # Qt objects must die on this thread, so only this thread may collect garbage.
    gc.disable()
    gc.freeze()
    collector = QTimer(application, interval=1000)
    collector.timeout.connect(_collect_garbage)
    collector.start()


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    if young > 2000:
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
    window.show()

    QTimer.singleShot(50, lambda: window.begin(files, example=example))
    return application.exec()
