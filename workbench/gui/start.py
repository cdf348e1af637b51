"""Starting Qt, or saying what is missing. Qt itself would abort."""

import builtins
import os
import sys
from importlib import import_module
from pathlib import Path

from workbench.core.errors import UserError

_NO_DISPLAY = (
    "The window needs a graphical desktop, and none can be reached. Start the program from a "
    "desktop session (over SSH, use ssh -X). The commands work without one: see workbench --help."
)
_NO_LIBRARIES = (
    "The window needs system libraries that are missing. On Debian or Ubuntu, install them with:\n"
    "  sudo apt install libglib2.0-0 libgl1 libegl1 libxkbcommon0 libdbus-1-3 libfontconfig1 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0\n"
    "The commands work without them: see workbench --help."
)


def require_qt() -> None:
    plain_import = builtins.__import__
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        remedy = _NO_LIBRARIES if sys.platform == "linux" else "Install the program again."
        raise UserError(f"Qt cannot be loaded ({error}). {remedy}") from error
    # PySide hooks every import, for a feature that is not used here. The hook inspects modules
    # that are still half imported, which now and then breaks pydantic on a worker thread.
    builtins.__import__ = plain_import


def start(files: list[Path], *, example: bool) -> int:
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and not has_screen:
        raise UserError(_NO_DISPLAY)
    require_qt()
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    said: list[str] = []

    def explain_failure(kind: QtMsgType, _: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            unreachable = any("could not connect to display" in line for line in said)
            print(
                f"Error: {_NO_DISPLAY if unreachable else _NO_LIBRARIES}",
                file=sys.stderr,
                flush=True,
            )
            os._exit(2)

    qInstallMessageHandler(explain_failure)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)

    from workbench.gui.application import run

    return run(application, files, example=example)
