"""The results grid: each questioned recording against each suspect. It selects what is shown."""

from pathlib import PureWindowsPath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from workbench.gui.session import Session
from workbench.gui.widgets.layouts import column
from workbench.gui.widgets.live import Live
from workbench.gui.widgets.parts import tip
from workbench.pages.result import grid_page, without_details
from workbench.scores.joining import stem_of
from workbench.study.casework.checks.check import Past
from workbench.study.casework.grid import without_words
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.study import Study
from workbench.study.storage.document import Document
from workbench.study.storage.results import Results

_MOST_ROWS_SHOWN = 4
_MOST_COLUMNS_STRETCHED = 3


def _inputs(document: Document) -> tuple[Study, Case | None, Results, tuple[Past, ...]]:
    document = without_details(document)
    case = document.case
    pasts = tuple(map(document.past, case.cells())) if case else ()
    return document.study, case, document.results, pasts


def _header(block: CaseRecording) -> QTableWidgetItem:
    more = f" +{len(block.joined)}" if block.joined else ""
    item = QTableWidgetItem(stem_of(PureWindowsPath(block.name).name) + more)
    item.setToolTip(tip(block.label))
    return item


class ResultsGrid(Live):
    def __init__(self, session: Session) -> None:
        self.table = table = QTableWidget()
        self._shown: Case | None = None
        table.setAccessibleName("Results grid")
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.verticalHeader().setMaximumWidth(15 * table.fontMetrics().averageCharWidth())
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
            header.setHighlightSections(False)
            header.setSectionsClickable(False)
        super().__init__(
            session, "grid", column(table), grid_page, _inputs, self._fill, shows_lrs=True
        )
        table.currentCellChanged.connect(self._select)
        session.changed.connect(self._mark)

    def _subject_of(self, document: Document) -> object:
        return document.study, document.case

    def _fill(self, texts: dict[tuple[str, str], str]) -> None:
        case, table = self._session.case, self.table
        assert case
        self._shown = None
        table.setRowCount(len(case.all_questioned))
        table.setColumnCount(len(case.all_suspects))
        # A header that fits its contents would measure every cell again for each new one.
        modes = QHeaderView.ResizeMode
        table.horizontalHeader().setSectionResizeMode(modes.Fixed)
        for at, suspect in enumerate(case.all_suspects):
            table.setHorizontalHeaderItem(at, _header(suspect))
        for line, questioned in enumerate(case.all_questioned):
            table.setVerticalHeaderItem(line, _header(questioned))
            for at, suspect in enumerate(case.all_suspects):
                item = QTableWidgetItem(texts[questioned.name, suspect.name])
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setToolTip(tip(f"{questioned.label} against {suspect.label}"))
                table.setItem(line, at, item)
        fits = table.columnCount() <= _MOST_COLUMNS_STRETCHED
        table.horizontalHeader().setSectionResizeMode(
            modes.Stretch if fits else modes.ResizeToContents
        )
        height = table.horizontalHeader().sizeHint().height() + 2 * table.frameWidth()
        height += min(table.rowCount(), _MOST_ROWS_SHOWN) * table.rowHeight(0)
        table.setFixedHeight(
            height + (0 if fits else table.horizontalScrollBar().sizeHint().height())
        )
        self._shown = case
        self._mark()

    def _mark(self) -> None:
        case, cell = self._shown, self._session.cell
        if case and cell and without_words(case, case.name) == without_words(cell, cell.name):
            self.table.setCurrentCell(
                case.all_questioned.index(cell.questioned), case.all_suspects.index(cell.suspect)
            )

    def _select(self, line: int, at: int) -> None:
        if (case := self._shown) and line >= 0 and at >= 0:
            self._session.look(
                questioned=case.all_questioned[line].name, suspect=case.all_suspects[at].name
            )
