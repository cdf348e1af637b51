"""From a file to its table, by a stored layout or by a guess."""

from dataclasses import replace

from workbench.core.errors import InputError
from workbench.core.memory import Memory
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Cells, Layout, LayoutGuesses, Shape, split
from workbench.scores.tables.quotes import lines_with_stray_quotes
from workbench.scores.tables.table import Table, first_lines, parse_table
from workbench.scores.tables.unpacking import UNICODE, decoded, without_gzip
from workbench.scores.tables.workbook import (
    Workbook,
    chosen_sheet,
    first_rows_of,
    is_workbook,
    read_workbook,
    sheet_table,
)


class TableReader:
    """Reads files as tables. It holds the last few, because an import asks again and again."""

    def __init__(self, guesses: LayoutGuesses) -> None:
        self._guesses = guesses
        self._tables, self._workbooks = Memory(3, while_used=True), Memory(1)

    def read(
        self,
        file: InputFile,
        sheet: str = "",
        layout: Layout | None = None,
        *,
        encoding: str = "",
        expect_header: bool = False,
    ) -> Table:
        """Read by `layout`, unless there is none or it does not fit the user's choices. Then guess.

        The chosen `encoding` is for a file that is not Unicode.
        """
        if (
            layout
            and sheet in ("", layout.sheet)
            and (not encoding or layout.encoding in ("", encoding, *UNICODE))
        ):
            return self._tables.recall((file, layout), lambda: self._as_stored(file, layout))
        table = self._tables.recall(
            (file, sheet, encoding, expect_header),
            lambda: self._guessing(file, sheet, encoding, expect_header),
        )
        self._tables.also_under((file, table.layout), table)
        return table

    def sheet_names(self, file: InputFile) -> list[str]:
        if not is_workbook(file.data):
            return []
        return self._guesses.sheets_with_tables(
            self._workbook(file, file.data, careful=self._guesses.careful).rows
        )

    def _workbook(self, file: InputFile, data: bytes, *, careful: bool) -> Workbook:
        return self._workbooks.recall(file, lambda: read_workbook(file.name, data, careful=careful))

    def _as_stored(self, file: InputFile, layout: Layout) -> Table:
        data = without_gzip(file)
        if is_workbook(data):
            return sheet_table(file.name, self._workbook(file, data, careful=False), layout)
        return parse_table(file.name, decoded(file.name, data, (layout.encoding,))[0], layout)

    def _guessing(self, file: InputFile, sheet: str, encoding: str, expect_header: bool) -> Table:
        guesses, data = self._guesses, without_gzip(file)

        def shape_of(rows: list[Cells], separator: str) -> Shape:
            if shape := guesses.shape(rows, separator, expect_header):
                return shape
            raise InputError(f"{file.name} is empty. Export it again.")

        if is_workbook(data):
            book = self._workbook(file, data, careful=guesses.careful)
            sheet = chosen_sheet(file.name, guesses.sheets_with_tables(book.rows), sheet)
            layout = Layout(
                "", sheet, ";", shape_of(first_rows_of(book, sheet), ";"), merged=guesses.careful
            )
            return sheet_table(file.name, book, layout)
        text, encoding = decoded(
            file.name, data, (*UNICODE, encoding) if encoding else guesses.encodings
        )
        lines = first_lines(text)
        separator = guesses.separator(lines)
        layout = Layout(
            encoding, "", separator, shape_of([split(line, separator) for line in lines], separator)
        )
        if guesses.careful and lines_with_stray_quotes(text, layout):
            layout = replace(layout, stray_quotes=True)
        return parse_table(file.name, text, layout)
