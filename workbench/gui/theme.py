"""Light and dark looks, and the larger type of presentation mode."""

import string
from functools import cache

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from workbench.charts.palette import DARK, LIGHT
from workbench.core.shipped import shipped

CHOICES = ("System", "Light", "Dark")
_LIGHT = LIGHT | {
    "window": "#eef1f6",
    "button": "#ffffff",
    "panel": "#f9fafc",
    "line": "#ccd3dc",
    "accent": "#1a56c4",
    "tint": "#d9e6fb",
}
_DARK = DARK | {
    "window": "#252a33",
    "button": "#343b47",
    "panel": "#20252d",
    "line": "#454e5c",
    "accent": "#3a74d8",
    "tint": "#2c4670",
}
_IMAGES = ("arrow", "arrow_up", "tick")
_ROLES = {
    "Window": "window",
    "Base": "paper",
    "AlternateBase": "window",
    "ToolTipBase": "paper",
    "Text": "ink",
    "WindowText": "ink",
    "ButtonText": "ink",
    "ToolTipText": "ink",
    "PlaceholderText": "muted",
    "Highlight": "accent",
    "Accent": "accent",
    "Link": "same",
}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = _LIGHT
        self.scale = 1.0
        self.choice = str(QSettings().value("theme", CHOICES[0]))
        self._font = QApplication.font()
        QApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    def colour(self, name: str, opacity: float = 1) -> QColor:
        colour = QColor(self.colours[name])
        colour.setAlphaF(opacity)
        return colour

    def choose(self, choice: str) -> None:
        self.choice = choice
        QSettings().setValue("theme", choice)
        self.apply()

    def enlarge(self, scale: float) -> None:
        self.scale = scale
        self.apply()

    def apply(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.choice == "Dark" or (self.choice != "Light" and system_is_dark)
        self.colours = _DARK if dark else _LIGHT
        palette = QPalette(self.colour("button"), self.colour("window"))
        for role, name in _ROLES.items():
            palette.setColor(QPalette.ColorRole[role], self.colour(name))
            if name == "ink":
                palette.setColor(
                    QPalette.ColorGroup.Disabled,
                    QPalette.ColorRole[role],
                    self.colour("muted", 0.7),
                )
        palette.setColor(QPalette.ColorRole.HighlightedText, QColor("white"))
        font = QFont(self._font)
        font.setPointSizeF(font.pointSizeF() * self.scale)
        application.setStyleSheet("")
        application.setPalette(palette)
        application.setFont(font)
        veil = self.colour("window", 0.8).name(QColor.NameFormat.HexArgb)
        style = string.Template(shipped("resources/window.qss").read_text(encoding="utf-8"))
        images = {name: shipped(f"resources/{name}.svg").as_posix() for name in _IMAGES}
        points = font.pointSizeF()
        application.setStyleSheet(
            style.substitute(
                self.colours | images, veil=veil, large=round(2 * points), title=round(1.5 * points)
            )
        )
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()
