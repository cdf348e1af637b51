"""Icons that follow the theme, and buttons that carry them."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QToolButton

from workbench.gui.theme import theme
from workbench.gui.widgets.parts import attach, tip


def icon(name: str, colour: str = "ink") -> QIcon:
    import qtawesome

    return qtawesome.icon(
        f"mdi6.{name}", color=theme().colour(colour), color_disabled=theme().colour("muted", 0.5)
    )


class IconButton(QToolButton):
    def __init__(self) -> None:
        super().__init__()
        self._icon = ("", "ink")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        theme().changed.connect(self._restyle)

    def show_icon(self, name: str, colour: str = "ink") -> None:
        if (name, colour) != self._icon:
            self._icon = name, colour
            self._restyle()

    def _restyle(self) -> None:
        self.setIcon(icon(*self._icon))
        self.setIconSize(QSize(18, 18) * theme().scale)


def tool(
    text: str, icon_name: str, action: Callable[[], object] | QMenu, meaning: str
) -> IconButton:
    """Without a `text`, the button is known by its `meaning`."""
    made = IconButton()
    made.show_icon(icon_name)
    made.setText(text)
    made.setToolTip(tip(meaning))
    made.setAccessibleName(text or meaning)
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    attach(made, action)
    return made
