"""Messages and questions, always in plain text."""

import traceback
from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from workbench import PRODUCT
from workbench.gui.log import log_path

Replies = Mapping[str, Callable[[], object] | None]


def tell(
    parent: QWidget,
    text: str,
    answers: Replies | None = None,
    *,
    warning: bool = False,
    details: str = "",
    cautious: bool = False,
) -> None:
    """Show a message. Escape gives the last answer, and Enter the first unless `cautious`."""
    box = QMessageBox(parent.window())
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(PRODUCT)
    box.setIcon(QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    actions = {
        box.addButton(answer, QMessageBox.ButtonRole.AcceptRole): action
        for answer, action in (answers or {"OK": None}).items()
    }
    buttons = list(actions)
    box.setDefaultButton(buttons[-1] if cautious else buttons[0])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        if action := actions.get(box.clickedButton()):  # type: ignore[call-overload]
            action()

    box.finished.connect(answered)
    box.open()


def tell_of_fault(parent: QWidget, error: BaseException) -> None:
    text = (
        "There is not enough memory for this. Close other programs, or load fewer scores."
        if isinstance(error, MemoryError)
        else "That did not work, because of a fault in the program. Please report the details."
    )
    details = "".join(traceback.format_exception(error))
    details += f"\nThis is also in {log_path()}."
    tell(parent, f"{text} Your study is unchanged.", warning=True, details=details)
