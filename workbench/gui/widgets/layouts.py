"""Short ways to lay widgets out."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QLayout,
    QScrollArea,
    QSplitter,
    QWidget,
)

STRETCH = None
Piece = QWidget | QLayout | None


def _box(
    direction: QBoxLayout.Direction, parts: Iterable[Piece], grow: Piece, margin: int, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, int(part is grow))
        else:
            box.addLayout(part, int(part is grow))
    return box


def row(*parts: Piece, grow: Piece = None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow, margin, spacing)


def column(*parts: Piece, grow: Piece = None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow, margin, spacing)


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    made = QFormLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, field in rows.items():
        made.addRow(title, field)
    return made


def holding(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setWidget(content)
    return made


def split(shares: Mapping[QWidget, int], *, stacked: bool = False) -> QSplitter:
    made = QSplitter(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(6)
    for widget in shares:
        made.addWidget(widget)
    made.setSizes([1000 * share for share in shares.values()])
    return made


def keep_room_for(widget: QWidget) -> None:
    """Nothing else then moves when the widget is hidden or shown."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def refill(box: QBoxLayout, widgets: Iterable[QWidget]) -> None:
    while item := box.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        box.addWidget(widget)
