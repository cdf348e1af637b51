"""Labels, buttons and fields. Text from files is always shown as plain text."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from workbench.gui.widgets.eliding import MOST_TOLD_APART, elided_apart


def tip(text: str) -> str:
    """Qt guesses whether a tooltip is rich text, so make it so, with the text escaped."""
    return f"<qt style='white-space: pre-wrap'>{html.escape(text)}</qt>" if text else ""


def literal(text: str) -> str:
    """Keep an ampersand in a name from becoming a keyboard mnemonic."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", *, wrap: bool = True, meaning: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    made.setToolTip(tip(meaning))
    if wrap:
        made.setMinimumWidth(1)  # a long name must not widen its panel
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def set_text(target: QLabel, text: str, role: str | None = None) -> None:
    """Set a label's text, hiding the label while it has none."""
    target.setText(text)
    target.setVisible(bool(text))
    if role is not None and role != target.property("role"):
        target.setProperty("role", role)
        target.style().polish(target)


def caption(text: str, field: QWidget) -> QLabel:
    made = QLabel(text)
    made.setBuddy(field)
    return made


class Elided(QLabel):
    """One line that loses its middle if it does not fit. A sentence is better `cut` at its end."""

    def __init__(
        self, text: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._cut = cut
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self._cut, self.width())
        side = self.alignment() & Qt.AlignmentFlag.AlignHorizontal_Mask
        QPainter(self).drawText(self.rect(), side | Qt.AlignmentFlag.AlignVCenter, text)


def button(
    text: str, action: Callable[[], object], role: str = "", meaning: str = ""
) -> QPushButton:
    made = QPushButton(text, autoDefault=True)  # so that Enter presses it
    made.setProperty("role", role)
    made.setToolTip(tip(meaning))
    made.clicked.connect(lambda: action())
    return made


def small_button(text: str, name: str, action: Callable[[], object] | QMenu) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    made.setProperty("role", "quiet" if text == "×" else "")
    attach(made, action)
    return made


def attach(made: QToolButton, action: Callable[[], object] | QMenu) -> None:
    if isinstance(action, QMenu):
        made.setMenu(action)
        made.setProperty("opens", True)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    else:
        made.clicked.connect(lambda: action())


def line_edit(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint)
    made.setAcceptDrops(False)  # a dropped file is for the window
    made.setAccessibleName(name)
    return made


def text_edit(name: str, text: str = "", hint: str = "") -> QPlainTextEdit:
    made = QPlainTextEdit(tabChangesFocus=True, placeholderText=hint)
    made.setPlainText(text)
    made.setAccessibleName(name)
    made.setMinimumHeight(48)
    return made


class Choice(QComboBox):
    """A list of Python values. `chosen` is called for the user's choices only."""

    def __init__(
        self, name: str, chosen: Callable[[Any], object] | None = None, meaning: str = ""
    ) -> None:
        super().__init__()
        self._options: dict[Any, str] = {}
        self.setAccessibleName(name)
        self.setToolTip(tip(meaning))
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        if chosen:
            self.activated.connect(lambda _: chosen(self.value))

    def sizeHint(self) -> QSize:
        lines = max(16, self.minimumContentsLength() // 2)
        return super().sizeHint().boundedTo(QSize(lines * self.fontMetrics().height(), 999))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isEditable() or self.currentIndex() < 0 or self.count() > MOST_TOLD_APART:
            super().paintEvent(event)
            return
        option, painter = QStyleOptionComboBox(), QStylePainter(self)
        self.initStyleOption(option)
        control, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        width = self.style().subControlRect(control, option, field, self).width()
        option.currentText = elided_apart(
            self.currentText(), self._options.values(), self.fontMetrics(), width
        )
        painter.drawComplexControl(control, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        super().showPopup()

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), 90), hint.height())

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(
        self, options: Mapping[Any, str] | Iterable[str], current: Any, none: str = ""
    ) -> "Choice":
        """`none` is the text of a first option, None. A `current` not on offer leaves it blank."""
        options = (
            dict(options) if isinstance(options, Mapping) else {text: text for text in options}
        )
        if none:
            options = {None: none} | options
        if list(options.items()) != list(self._options.items()):
            self._options = options
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(list(options).index(current) if current in options else -1)
        return self
