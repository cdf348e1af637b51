"""A field that holds a further file of an import."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from workbench.gui.dialogs.files import ask_for_file
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import row
from workbench.gui.widgets.parts import Elided, button, small_button
from workbench.scores.tables.files import InputFile


class FileField(QWidget):
    def __init__(
        self, name: str, chosen: Callable[[InputFile | None], object], session: Session
    ) -> None:
        super().__init__()
        self._name = Elided()

        def read(path: Path) -> None:
            dialog = self.window()
            assert isinstance(dialog, QDialog)
            dialog.finished.connect(lambda: session.worker.withdraw("file"))
            session.worker.submit(
                "file", lambda _: InputFile.read(path), chosen, text=f"Reading {path.name}"
            )

        self.choose = button("Choose…", lambda: ask_for_file(self, name, read))
        self.choose.setAccessibleName(f"Choose: {name}")
        self.choose.setAutoDefault(False)  # once a file is chosen, Enter imports
        self._clear = small_button("×", f"Remove: {name}", lambda: chosen(None))
        self.setLayout(row(self._name, self._clear, self.choose, grow=self._name))

    def show_file(self, file: InputFile | None) -> None:
        self._name.setText(file.name if file else "none")
        self._clear.setVisible(file is not None)
