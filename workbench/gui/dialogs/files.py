"""Asking for files to read and to write."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

ANY_FILE = "All files (*)"


def _open(
    parent: QWidget, title: str, filters: str, chosen: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(QSettings().value("folder", "")), filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def remember() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        QSettings().setValue("folder", str(paths[0].parent))
        chosen(paths)

    dialog.accepted.connect(remember)
    return dialog


def ask_for_files(parent: QWidget, title: str, chosen: Callable[[list[Path]], object]) -> None:
    dialog = _open(parent, title, ANY_FILE, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def ask_for_file(
    parent: QWidget, title: str, chosen: Callable[[Path], object], filters: str = ANY_FILE
) -> None:
    dialog = _open(parent, title, filters, lambda paths: chosen(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _open(parent, title, "", lambda paths: chosen(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def ask_where_to_write(
    parent: QWidget,
    title: str,
    name: str,
    kind: Mapping[str, str],
    chosen: Callable[[Path], object],
) -> None:
    """`kind` maps the file's extension to its description."""
    ((suffix, description),) = kind.items()

    def with_suffix(paths: list[Path]) -> None:
        # Qt takes the dot in "case 12.3" for an extension, and then adds none.
        path = paths[0]
        if path.suffix.lower() == f".{suffix.lower()}":
            chosen(path)
        else:
            ask_where_to_write(
                parent, f"{title} (the name must end in .{suffix})", path.name, kind, chosen
            )

    dialog = _open(parent, title, f"{description} (*.{suffix})", with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    safe = re.sub(r'[\\/:*?"<>|]+', "-", name)
    dialog.selectFile(f"{safe}.{suffix}")
    dialog.open()
