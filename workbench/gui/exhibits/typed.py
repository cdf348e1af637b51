"""A field whose text goes into the study as one edit, once the user is done with it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from workbench.gui.session import Session


class Typed(QObject):
    """That is when the field is left, and before any command runs, such as Save."""

    def __init__(
        self,
        session: Session,
        field: QLineEdit | QPlainTextEdit | QComboBox,
        store: Callable[[str], object],
    ) -> None:
        super().__init__(field)
        self.field, self._store = field, store
        self._owner: object = None
        self._text = ""
        line = field.lineEdit() if isinstance(field, QComboBox) else field
        assert line
        self._line = line
        field.installEventFilter(self)
        session.settling.connect(self.settle)
        if isinstance(line, QLineEdit):
            line.returnPressed.connect(self.settle)
        if isinstance(field, QComboBox):
            field.activated.connect(self.settle)

    def show(self, owner: object, text: str) -> None:
        """What is being typed stays, unless the stored text or its `owner` is now another."""
        if (owner, text) == (self._owner, self._text):
            return
        self._owner, self._text = owner, text
        if isinstance(self._line, QLineEdit):
            self._line.setText(text)
            self._line.setCursorPosition(0)
        else:
            self._line.setPlainText(text)

    def settle(self) -> None:
        line = self._line
        text = (line.text() if isinstance(line, QLineEdit) else line.toPlainText()).strip()
        if text != self._text:
            self._text = text
            self._store(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.settle()
        return False
