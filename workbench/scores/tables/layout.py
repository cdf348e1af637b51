"""Where the table lies in a file. A study stores this, so it is guessed only once."""

import csv
from collections.abc import Callable
from dataclasses import dataclass

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)
_MOST_COLUMNS = 10**7
Cells = list[str]


@dataclass(frozen=True)
class Shape:
    """`start` is the number of lines before the data. The last of them is any `header`.

    With `corner_missing` the header lacks its first cell. `title_lines` hold a title.
    """

    width: int
    start: int
    title_lines: int
    header: bool = False
    corner_missing: bool = False


@dataclass(frozen=True)
class Layout:
    """A text file has an `encoding`, and a spreadsheet a `sheet`.

    With `stray_quotes`, a quote that its line does not close is text. With `merged`, a merged
    cell's value holds for all its rows.
    """

    encoding: str
    sheet: str
    separator: str
    shape: Shape
    stray_quotes: bool = False
    merged: bool = False

    @property
    def is_possible(self) -> bool:
        first_line = 1 if self.shape.header else 0
        fits = 0 < self.shape.width <= _MOST_COLUMNS and self.shape.start >= first_line
        return fits and self.separator in SEPARATORS


@dataclass(frozen=True)
class LayoutGuesses:
    """`shape` takes the first rows, the separator and whether a header is expected.

    Only `careful` guesses look for stray quotes, merged cells and unsound workbooks.
    """

    encodings: tuple[str, ...]
    sheets_with_tables: Callable[[dict[str, list]], list[str]]
    separator: Callable[[list[str]], str]
    shape: Callable[[list[Cells], str, bool], Shape | None]
    careful: bool = True


def split(line: str, separator: str) -> Cells:
    if separator == SPACES:
        line = " ".join(line.split())
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [cell.strip() for cell in cells]


def without_comment_mark(cells: Cells, separator: str) -> Cells:
    """NumPy writes a header after a `#` and a space."""
    return cells[1:] if separator == SPACES and cells[:1] == ["#"] and cells[1:] else cells
