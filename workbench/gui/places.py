"""Where the window keeps its own files, in the user's profile."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def data_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )
