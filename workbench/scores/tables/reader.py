"""From a file to its table, by a stored layout or by a guess."""

from workbench.core.errors import InputError
from workbench.core.memory import Memory
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Layout, LayoutGuesses
from workbench.scores.tables.table import Table, first_lines, parse_table
from workbench.scores.tables.unpacking import (
    decoded,
    is_workbook,
    read_workbook,
    sheet_as_text,
    without_gzip,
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
        expect_header: bool = False,
    ) -> Table:
        """Read by `layout`, unless there is none or it is of another sheet. Then guess."""
        if layout and sheet in ("", layout.sheet):
            return self._tables.recall((file, layout), lambda: self._as_stored(file, layout))
        table = self._tables.recall(
            (file, sheet, expect_header), lambda: self._guessing(file, sheet, expect_header)
        )
        self._tables.also_under((file, table.layout), table)
        return table

    def sheet_names(self, file: InputFile) -> list[str]:
        if not is_workbook(file.data):
            return []
        return self._guesses.sheets_with_tables(self._workbook(file, file.data))

    def _workbook(self, file: InputFile, data: bytes) -> dict[str, list]:
        return self._workbooks.recall(file, lambda: read_workbook(file.name, data))

    def _as_stored(self, file: InputFile, layout: Layout) -> Table:
        data = without_gzip(file)
        if is_workbook(data):
            unpacked = sheet_as_text(file.name, self._workbook(file, data), layout.sheet)
        else:
            unpacked = decoded(file.name, data, (layout.encoding,))
        return parse_table(file.name, unpacked.text, layout)

    def _guessing(self, file: InputFile, sheet: str, expect_header: bool) -> Table:
        guesses, data = self._guesses, without_gzip(file)
        if is_workbook(data):
            book = self._workbook(file, data)
            offered = {title: book[title] for title in guesses.sheets_with_tables(book)}
            unpacked = sheet_as_text(file.name, offered, sheet)
        else:
            unpacked = decoded(file.name, data, guesses.encodings)
        lines = first_lines(unpacked.text)
        separator = unpacked.separator or guesses.separator(lines)
        shape = guesses.shape(lines, separator, expect_header)
        if shape is None:
            raise InputError(f"{file.name} is empty. Export it again.")
        layout = Layout(unpacked.encoding, unpacked.sheet, separator, shape)
        return parse_table(file.name, unpacked.text, layout)
