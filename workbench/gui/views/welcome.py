"""What the window offers while nothing is loaded."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from workbench import PRODUCT
from workbench.core.shipped import shipped
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, holding, refill, row
from workbench.gui.widgets.parts import button, label, literal

_WAYS_IN = {
    "example": ("Open the example", "Three systems and five mock cases, ready to explore."),
    "add_scores": (
        "Add scores…",
        "Your own exports: matrices, tables, Kaldi and NIST files, spreadsheets.",
    ),
    "link": ("Link recordings…", "A folder of sound files, to hear, measure and score."),
    "open": (
        "Open a study…",
        "A study file holds the scores, the choices, the results and the history.",
    ),
    "learn": ("Learn", "A course of 45 minutes, from what an LR is to a mock case."),
}


class Welcome(QWidget):
    def __init__(self, session: Session, open_study: Callable[[Path], object]) -> None:
        super().__init__()
        self._open_study = open_study
        icon = QLabel(pixmap=QIcon(str(shipped("resources/icon.svg"))).pixmap(64))
        title = column(
            label(PRODUCT, "large"),
            label(
                "Congruence plots, speaker line-ups and validation for voice comparison.", "muted"
            ),
            spacing=2,
        )
        grid = QGridLayout()
        grid.setSpacing(12)
        grid.setColumnStretch(1, 1)
        self.buttons = {}
        for line, (command, (text, meaning)) in enumerate(_WAYS_IN.items()):
            self.buttons[command] = made = button(
                text, partial(session.requested.emit, command), "" if line else "primary"
            )
            made.setMinimumSize(170, 34)
            grid.addWidget(made, line, 0)
            grid.addWidget(label(meaning), line, 1)
        self._recent = column(spacing=2)
        self._recent_section = holding(column(label("Recent studies", "section"), self._recent))
        note = label(
            "You can drop files anywhere on this window. Nothing leaves this computer.", "muted"
        )
        card = holding(
            column(
                row(icon, title, grow=title, spacing=16),
                grid,
                self._recent_section,
                note,
                margin=32,
                spacing=22,
            ),
            "card",
        )
        card.setFixedWidth(720)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH, STRETCH))

    def show_recent(self, paths: list[Path]) -> None:
        links = [
            button(literal(path.name), partial(self._open_study, path), meaning=str(path))
            for path in paths[:5]
        ]
        for link in links:
            link.setProperty("role", "link")
            link.setCursor(Qt.CursorShape.PointingHandCursor)
        refill(self._recent, links)
        self._recent_section.setVisible(bool(paths))
