"""Where the table lies in a text: its separator, its header and its first row."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from workbench.scores.numbers import is_number
from workbench.scores.vocabulary import is_known_header, says_same

SPACES = " "
_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?\d+,\d+([eE][-+]?\d+)?(?!\S)")

Row = list[str]


@dataclass(frozen=True)
class Shape:
    """`start` is the number of lines before the data, and `title_lines` those that hold a title."""

    width: int
    header: Row | None
    start: int
    title_lines: int


def find_separator(lines: list[str]) -> str:
    """Return the likeliest separator that cuts the later lines into equal numbers of cells."""
    if declared := re.fullmatch(r'"?sep=([\t;,|])"?\s*', lines[0], re.IGNORECASE):
        return declared[1]
    filled = [line for line in lines if line.strip()]
    body = filled[len(filled) // 2 :]
    # A title may hold a comma. Where cells have no spaces between them, so may a header.
    judged = body if any(len(line.split()) > 1 for line in body) else filled
    commas_are_decimal = not any("," in _DECIMAL_COMMA.sub("", line) for line in judged)
    for separator in _SEPARATORS:
        if separator == "," and commas_are_decimal:
            continue
        if sum(len(split(line, separator)) > 1 for line in body) >= len(body) / 2:
            return separator
    return "\t"


def split(line: str, separator: str) -> Row:
    if separator == SPACES:
        line = " ".join(line.split())
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [cell.strip() for cell in cells]


def find_shape(lines: list[str], separator: str, *, expect_header: bool) -> Shape | None:
    """Return None if no line holds anything."""
    split_lines = enumerate(split(line, separator) for line in lines)
    numbered = [(number, row) for number, row in split_lines if any(row)]
    if not numbered:
        return None
    rows = [row for _, row in numbered]
    widths = Counter(map(len, rows[len(rows) // 2 :]))
    width = max(widths, key=lambda cells: (widths[cells], cells))
    body = [row for row in rows[len(rows) // 2 :] if len(row) == width]
    header = _named_header(rows, width)
    first = _first_data_row(rows, body) if header is None else header + 1
    if header is None:
        used = sum(map(any, zip(*body, strict=True)))
        full = [i for i in range(first) if sum(map(bool, rows[i])) >= max(used - 1, min(used, 2))]
        # A title's words may equal the cells of a narrow file in number, but not of a wide one.
        header = next((i for i in reversed(full) if abs(len(rows[i]) - width) <= 1), None)
        if first and used == 2 and rows[first - 1][0] == "":
            header = first - 1
        if header is None and expect_header and width > 2:
            header = min(first, len(rows) - 1)
    if header is None:
        start = numbered[first][0] if first < len(rows) else len(lines)
        return Shape(width, None, start, first)
    names = _fitted(rows[header], body[-1], separator)
    return Shape(len(names), names, numbered[header][0] + 1, header)


def _named_header(rows: list[Row], width: int) -> int | None:
    def known_words(row: Row) -> int:
        if abs(len(row) - width) > 1 or any(map(is_number, row)):
            return 0
        return len({cell for cell in row if is_known_header(cell)})

    best = max(range(len(rows)), key=lambda index: known_words(rows[index]))
    return best if known_words(rows[best]) >= min(2, width) else None


def _first_data_row(rows: list[Row], body: list[Row]) -> int:
    """Find the first row that looks like the later ones."""
    columns = list(zip(*body, strict=True))
    numeric = [2 * sum(map(is_number, cells)) > sum(map(bool, cells)) for cells in columns]
    labels = [all(says_same(cell) is not None for cell in cells) for cells in columns]

    def fits(row: Row) -> bool:
        if len(row) != len(columns) or (all(columns[0]) and not row[0]):
            return False
        if sum(map(bool, row)) < min(2, sum(map(any, columns))):
            return False
        return all(
            (not is_numeric or not cell or cell == "NA" or is_number(cell))
            and (not is_label or not cell or says_same(cell) is not None)
            for cell, is_numeric, is_label in zip(row, numeric, labels, strict=True)
        )

    def numbers_name_columns(index: int) -> bool:
        """Spot the header of a matrix whose known recordings are numbered."""
        names, later = rows[index][1:], rows[index + 1 :]
        return (
            len(set(names)) == len(names) > 1
            and all(name.isdigit() for name in names)
            and all(any(row[at] for row in later if len(row) > at) for at in (1, 2))
            and all(
                any(is_number(cell) and not cell.lstrip("-").isdigit() for cell in cells)
                for cells in columns[1:3]
            )
        )

    def damaged_data(index: int) -> bool:
        """A row that shares a name with later rows is no title: it must be read, or refused."""
        later = [row for row in rows[index + 1 :] if len(row) == len(columns)]
        return not all(numeric[1:]) and any(
            cell and not is_number(cell) and any(row[at] == cell for row in later)
            for at, cell in enumerate(rows[index][: len(columns)])
        )

    first = next((index for index, row in enumerate(rows) if fits(row)), len(rows))
    if first < len(rows) and numbers_name_columns(first):
        return first + 1
    while first and damaged_data(first - 1):
        first -= 1
    return first


def _fitted(header: Row, row: Row, separator: str) -> Row:
    """Give the header as many cells as the rows have, where the reason is plain."""
    if len(header) == len(row) + 1 and not header[-1]:
        return header[:-1]
    if len(header) == len(row) - 1 and not row[-1]:
        return [*header, ""]
    # R leaves out the corner cell. Between commas, the extra cell may be half a number instead.
    if len(header) == len(row) - 1 and separator != ",":
        return ["", *header]
    return header
