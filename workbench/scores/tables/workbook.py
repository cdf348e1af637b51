"""A spreadsheet's cells as a table."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores.tables.files import require_size
from workbench.scores.tables.layout import Cells, Layout
from workbench.scores.tables.table import LINES_SAMPLED, Table, header_cells, table_of
from workbench.scores.tables.text import clean

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Cells per byte of a sheet, beyond which nearly all of it must be empty.
_MOST_CELLS_A_BYTE = 4
_FEWEST_CELLS_TO_MATTER = 10**6
_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)><[vif]')
_WITHOUT_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_VALUE_OF_A_FORMULA = re.compile(rb"</f><v>([^<]*)</v>")

Range = tuple[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True)
class Workbook:
    """Each sheet's rows, and the first and the last (row, column) of each of its merged cells."""

    rows: dict[str, list]
    merged: dict[str, Sequence[Range]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(name: str, data: bytes, *, careful: bool) -> Workbook:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        has_merged_cells = data.startswith(_OLD_EXCEL)
        if data.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(data))
            require_size(name, sum(entry.file_size for entry in archive.infolist()))
            for member in filter(re.compile(r"xl/worksheets/.*\.xml$").match, archive.namelist()):
                has_merged_cells = True
                if careful:
                    _require_sound(name, archive.read(member), _awaits_calculation(archive))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=has_merged_cells)
            for title in book.sheet_names
        }
        return Workbook(
            {title: sheet.to_python(skip_empty_area=False) for title, sheet in sheets.items()},
            {title: sheet.merged_cell_ranges or () for title, sheet in sheets.items()},
        )
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{name} is not a readable spreadsheet. Save it again as xlsx or CSV, with no password."
        ) from error


def _awaits_calculation(archive: zipfile.ZipFile) -> bool:
    """Programs that write formulas but cannot calculate them leave this mark, and store zeros."""
    book = "xl/workbook.xml"
    return book in archive.namelist() and b'fullCalcOnLoad="1"' in archive.read(book)


def _require_sound(name: str, sheet: bytes, awaits_calculation: bool) -> None:
    """Look at a sheet's XML first: the reader would hold every empty cell up to a stray one."""
    if b"</f>" in sheet and (formula := _WITHOUT_VALUE.search(sheet)):
        raise InputError(
            f"{name} has formulas without their values, first in {formula[1].decode()}. Open it "
            "in a spreadsheet program and save it, which stores the values."
        )
    if awaits_calculation and set(_VALUE_OF_A_FORMULA.findall(sheet)) == {b"0"}:
        raise InputError(
            f"{name} has formulas that were never calculated, and are all stored as 0. Open it in "
            "a spreadsheet program, recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it."
        )
    most = max(_FEWEST_CELLS_TO_MATTER, _MOST_CELLS_A_BYTE * len(sheet))
    declared = _DIMENSION.search(sheet[:4096])
    if declared and _column_number(declared[1]) * int(declared[2]) <= most:
        return
    cells = [
        (_column_number(letters), int(row), letters.decode())
        for letters, row in _FILLED.findall(sheet)
    ]
    if cells and max(cell[0] for cell in cells) * max(cell[1] for cell in cells) > most:
        _, row, letters = max(cells, key=lambda cell: cell[0] * cell[1])
        raise InputError(
            f"{name}, line {row}: the cell {letters}{row} lies far outside the table. Delete it, "
            "and save the file."
        )


def _column_number(letters: bytes) -> int:
    return sum(
        (letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))
    )


def chosen_sheet(name: str, titles: Sequence[str], sheet: str) -> str:
    """Take the named sheet, or else the only one."""
    if (len(titles) > 1 or sheet) and sheet not in titles:
        problem = f"no sheet {quoted(sheet)}" if sheet else "several sheets"
        raise InputError(
            f"{name} has {problem}. Choose one of {listed(list(map(quoted, titles)), 12)}.", "sheet"
        )
    return sheet or next(iter(titles), "")


def first_rows_of(book: Workbook, sheet: str) -> list[Cells]:
    return [
        [clean(_text(cell)) for cell in row] for row in book.rows.get(sheet, [])[:LINES_SAMPLED]
    ]


def sheet_table(name: str, book: Workbook, layout: Layout) -> Table:
    shape, rows = layout.shape, book.rows[chosen_sheet(name, list(book.rows), layout.sheet)]
    columns = [list(map(_text, cells)) for cells in zip(*rows[shape.start :], strict=True)]
    merged = [area for area in book.merged[layout.sheet] if shape.start <= area[0][0] < area[1][0]]
    for (top, left), (bottom, _) in merged if layout.merged else ():
        if left < len(columns) and top < len(rows):
            cells, span = columns[left], slice(top - shape.start, bottom - shape.start + 1)
            cells[span] = [cells[span.start]] * len(cells[span])
    if not columns:
        raise InputError(f"{name} has no rows of data. Export it again.")
    header = [" ".join(clean(_text(cell)).splitlines()) for cell in rows[shape.start - 1]]
    table = table_of(
        name,
        layout,
        header_cells(header, replace(shape, width=len(columns))) if shape.header else None,
        [pa.chunked_array([pa.array(cells, pa.string())]) for cells in columns],
        np.arange(shape.start + 1, len(rows) + 1, dtype=np.int32),
        len(rows) - shape.start,
    )
    return (
        replace(table, doubts=("Merged cells are read as blanks.",))
        if merged and not layout.merged
        else table
    )


def _text(cell: object) -> str:
    # A spreadsheet holds the name 121 as the number 121.0.
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
