"""A Sheet on screen. It sorts, copies and exports."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QColor, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QTableView,
    QToolButton,
    QWidget,
)

from workbench.charts.sheet import Sheet
from workbench.core.writing import write_file
from workbench.gui.dialogs.files import ask_where_to_write
from workbench.gui.session import Session
from workbench.gui.theme import theme
from workbench.gui.widgets.eliding import MOST_TOLD_APART, elided_apart
from workbench.gui.widgets.parts import literal, small_button, tip
from workbench.stats.arrays import IntArray

_ROWS_MEASURED = 60
_WIDEST_COLUMN = 260
_CELL_MARGINS = 13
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
        shown, aside = sheet_column.shown(at), sheet_column.aside(at)
        return f"{shown}  ({aside})" if aside else shown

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


class _Cells(QStyledItemDelegate):
    """A selected cell keeps its own colour, which may say that a criterion is not met.

    A name that is cut short stays unlike the others of its column.
    """

    def initStyleOption(self, option: Any, index: Index) -> None:
        super().initStyleOption(option, index)
        option.palette.setBrush(QPalette.ColorRole.HighlightedText, option.palette.text())
        model, table = index.model(), option.widget
        width = table.columnWidth(index.column()) - _CELL_MARGINS
        is_cut = option.fontMetrics.horizontalAdvance(option.text) > width
        spans = table.columnSpan(index.row(), index.column()) > 1
        if is_cut and not spans and not table.wordWrap() and model.rowCount() <= MOST_TOLD_APART:
            fellows = (model.index(row, index.column()).data() for row in range(model.rowCount()))
            option.text = elided_apart(option.text, fellows, option.fontMetrics, width)


class DataTable(QTableView):
    """Row numbers that go in and out are the Sheet's, whatever the order on screen."""

    picked = Signal()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session, self._model, self._selecting = session, SheetModel(), False
        self.setModel(self._model)
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.selectionModel().selectionChanged.connect(self._announce)

        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.menu = QMenu(self)
        self.offer("&Copy", self.copy).setShortcut(QKeySequence.StandardKey.Copy)
        self.offer("&Export as CSV…", self.export)
        self._sorting = self.menu.addMenu("&Sort by")
        self._sorting.aboutToShow.connect(self._list_columns)
        self.addAction(self._sorting.menuAction())
        theme().changed.connect(self._fit)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    def offer(self, text: str, action: Callable[[], object]) -> QAction:
        """Add a command to the table's menu."""
        made = self.menu.addAction(text, action)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addAction(made)
        return made

    def menu_button(self) -> QToolButton:
        return small_button("Table", f"Copy, export or sort: {self.accessibleName()}", self.menu)

    def show_sheet(self, sheet: Sheet, selected: Sequence[int] | IntArray = ()) -> None:
        if sheet is not self.sheet:
            self._reset(sheet)
            self._fit()
        self.select(selected)

    def height_of(self, rows: int) -> int:
        rows_high = rows * (self.fontMetrics().height() + 4)
        return self.horizontalHeader().sizeHint().height() + rows_high + 2 * self.frameWidth()

    def fit_to(self, rows: int) -> None:
        """Be this many rows high, and let the first column give way to the others."""
        header = self.horizontalHeader()
        header.setSectionResizeMode(0, header.ResizeMode.Stretch)
        self.setFixedHeight(self.height_of(rows))

    def wrap_last_column(self) -> None:
        """For a last column of sentences, which would else run out of sight."""
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def selected(self) -> IntArray:
        selection = self.selectionModel().selection()
        ranges = sorted(
            (one.top(), one.bottom() + 1) for one in map(selection.at, range(selection.count()))
        )
        return np.concatenate([self._model.order[:0], *(self._model.order[a:b] for a, b in ranges)])

    def select(self, rows: Sequence[int] | IntArray) -> None:
        if np.array_equal(np.sort(rows), np.sort(self.selected())):
            return
        shown = np.flatnonzero(np.isin(self._model.order, rows))
        selection, last = QItemSelection(), self._model.columnCount() - 1
        for run in np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1) if len(shown) else ():
            selection.select(
                self._model.index(int(run[0]), 0), self._model.index(int(run[-1]), last)
            )
        self._selecting = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if len(shown):
            first = self._model.index(int(shown[0]), 0)
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._selecting = False

    def copy(self) -> None:
        sheet, rows = self.sheet, self.selected() if len(self.selected()) else self._model.order
        self._session.worker.submit(
            "copy",
            lambda _: sheet.delimited(rows, "\t"),
            QApplication.clipboard().setText,
            text="Copying",
        )

    def export(self) -> None:
        export_sheet(self, self._session, self.sheet, self.accessibleName(), self._model.order)

    def _announce(self) -> None:
        if not self._selecting:
            self.picked.emit()

    def _reset(self, sheet: Sheet) -> None:
        header = self.horizontalHeader()
        order = np.arange(len(sheet))
        if 0 <= header.sortIndicatorSection() < len(sheet.columns):
            order = sheet.columns[header.sortIndicatorSection()].order()
            order = (
                order[::-1]
                if header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
                else order
            )
        self._model.beginResetModel()
        self._model.sheet, self._model.order = sheet, order
        self._model.endResetModel()
        self.clearSpans()
        for row in np.flatnonzero(np.isin(order, list(sheet.reasons))).tolist():
            self.setSpan(row, sheet.reason_column, 1, len(sheet.columns) - sheet.reason_column)

    def _sort(self) -> None:
        selected = self.selected()
        self._reset(self.sheet)
        self.select(selected)

    def _list_columns(self) -> None:
        header = self.horizontalHeader()
        self._sorting.clear()
        for at, column in enumerate(self.sheet.columns):
            rising = (
                header.sortIndicatorSection() == at
                and header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            )
            order = Qt.SortOrder.DescendingOrder if rising else Qt.SortOrder.AscendingOrder
            self._sorting.addAction(
                literal(column.title), partial(header.setSortIndicator, at, order)
            )

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 4)
        spread = range(0, len(self.sheet), len(self.sheet) // _ROWS_MEASURED + 1)
        rows = [row for row in spread if self._model.order[row] not in self.sheet.reasons]
        for at in range(len(self.sheet.columns)):
            widest = max(
                map(
                    metrics.horizontalAdvance,
                    [
                        *(f"{line}  " for line in self._model.title(at).splitlines()),
                        *(
                            self._model.text(row, at)
                            for row in (spread if at < self.sheet.reason_column else rows)
                        ),
                    ],
                )
            )
            last = at == len(self.sheet.columns) - 1
            self.setColumnWidth(at, widest + 15 if last else min(widest + 15, _WIDEST_COLUMN))
            if last and self.wordWrap():
                self.horizontalHeader().setSectionResizeMode(at, QHeaderView.ResizeMode.Stretch)


def export_sheet(
    parent: QWidget, session: Session, sheet: Sheet, name: str, rows: IntArray | None = None
) -> None:
    def write(path: Path) -> None:
        session.write(path, lambda _: write_file(path, sheet.csv(rows)))

    ask_where_to_write(parent, f"Export: {name}", name, {"csv": "CSV table"}, write)
