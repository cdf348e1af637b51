"""A Sheet as Qt's item model. Only the cells in view are ever formatted."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from workbench.charts.sheet import Sheet
from workbench.gui.theme import theme
from workbench.gui.widgets.parts import tip
from workbench.stats.arrays import IntArray

Index = QModelIndex | QPersistentModelIndex
_NO_PARENT = QModelIndex()
_DISPLAY, _TOOL_TIP, _ALIGNMENT = (
    Qt.ItemDataRole.DisplayRole.value,
    Qt.ItemDataRole.ToolTipRole.value,
    Qt.ItemDataRole.TextAlignmentRole.value,
)
_FOREGROUND, _BACKGROUND = (
    Qt.ItemDataRole.ForegroundRole.value,
    Qt.ItemDataRole.BackgroundRole.value,
)
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class SheetModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet()
        self.order: IntArray = np.arange(0)

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.sheet.columns)

    def text(self, row: int, column: int) -> str:
        sheet_column, at = self.sheet.columns[column], self.order[row]
        return sheet_column.shown(at) + (
            f"  ({aside})" if (aside := sheet_column.aside(at)) else ""
        )

    def title(self, column: int) -> str:
        """Break a long title over numbers in two, so that a wide table still fits."""
        sheet_column = self.sheet.columns[column]
        folds = sheet_column.text and len(sheet_column.title) > 7 and len(self.sheet.columns) > 6
        return sheet_column.title.replace(" ", "\n", 1) if folds else sheet_column.title

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_FOREGROUND, _BACKGROUND):
            return self._colour(self.order[index.row()], index.column(), role)
        if role not in (_DISPLAY, _TOOL_TIP, _ALIGNMENT):
            return None
        numeric = self.sheet.columns[index.column()].text is not None
        is_covered = index.column() >= self.sheet.reason_column
        reason = self.sheet.reasons.get(self.order[index.row()]) if is_covered else None
        if role == _ALIGNMENT:
            return _RIGHT if numeric and not reason else _LEFT
        text = reason or self.text(index.row(), index.column())
        return text if role == _DISPLAY else tip(text)

    def _colour(self, row: int, column: int, role: int) -> QColor | None:
        if role == _BACKGROUND:
            return theme().colour("window") if row in self.sheet.shaded else None
        colours = self.sheet.columns[column].colours
        name = "muted" if row in self.sheet.reasons else colours and colours[row]
        return theme().colour(name) if isinstance(name, str) and name else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.sheet.columns):
            return None
        column = self.sheet.columns[section]
        if role == _ALIGNMENT:
            return _RIGHT if column.text else _LEFT
        if role == _TOOL_TIP:
            return tip(column.meaning)
        return self.title(section) if role == _DISPLAY else None
