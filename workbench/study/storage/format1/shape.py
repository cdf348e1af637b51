"""How format 1 found a table's sheet, separator, header and first row. Frozen."""

import re
from collections import Counter

from workbench.scores.tables.layout import SPACES, Cells, Shape, split
from workbench.scores.tables.numbers import is_number
from workbench.study.storage.format1.words import is_known_header, says_same

_SEPARATORS = ("\t", ";", ",", "|", SPACES)
_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?\d+,\d+([eE][-+]?\d+)?(?!\S)")


def sheets_with_tables(sheets: dict[str, list]) -> list[str]:
    filled = [title for title, rows in sheets.items() if rows]
    return [title for title in filled if any(map(_is_tabular, sheets[title]))] or filled


def _is_tabular(row: list) -> bool:
    """A sheet of notes has neither numbers nor cells side by side."""
    cells = [cell for cell in row if cell != ""]
    return len(cells) > 1 or any(isinstance(cell, int | float) for cell in cells)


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


def find_shape(lines: list[Cells], separator: str, expect_header: bool) -> Shape | None:
    """Return None if no line holds anything. A line is passed over only if it cannot be data."""
    numbered = [(number, row) for number, row in enumerate(lines) if any(row)]
    if not numbered:
        return None
    rows = [row for _, row in numbered]
    body = _Body(rows[len(rows) // 2 :])
    header = _named_header(rows, body)
    if header is None and expect_header and len(body.used) == 2:
        # Kaldi's utt2spk has no header, and its speakers may be any mix of words and numbers.
        header = next((at for at, row in enumerate(rows) if body.is_full(row)), 0)
        if not any(map(is_known_header, rows[header])):
            return Shape(body.width, numbered[header][0], header)
    if header is None:
        first = _first_data_row(rows, body)
        header = next((at for at in reversed(range(first)) if body.could_head(rows[at])), None)
        if header is None and expect_header and len(body.used) > 2:
            header = min(first, len(rows) - 1)
        if header is None:
            start = numbered[first][0] if first < len(rows) else len(lines)
            return Shape(body.width, start, first)
    width, corner_missing = _fitted(rows[header], body.rows[-1], separator)
    return Shape(width, numbered[header][0] + 1, header, True, corner_missing)


class _Body:
    """The later rows of the sample, which are taken to be data."""

    def __init__(self, rows: list[Cells]) -> None:
        widths = Counter(map(len, rows))
        self.width = max(widths, key=lambda cells: (widths[cells], cells))
        self.rows = [row for row in rows if len(row) == self.width]
        columns = [list(filter(None, cells)) for cells in zip(*self.rows, strict=True)]
        self.used = [at for at, cells in enumerate(columns) if cells]
        self.numeric = [
            at for at in self.used if 2 * sum(map(is_number, columns[at])) > len(columns[at])
        ]
        self.fractional = [at for at in self.numeric if any(map(_is_fraction, columns[at]))]
        self.labels = [at for at in self.used if None not in map(says_same, columns[at])]

    def is_full(self, row: Cells) -> bool:
        return len(row) == self.width and all(row[at] for at in self.used)

    def could_be_data(self, row: Cells) -> bool:
        if len(row) != self.width or not row[self.used[0]]:
            return False
        if sum(map(bool, row)) < min(2, len(self.used)):
            return False
        if not self.numeric:
            return all(says_same(row[at]) is not None for at in self.labels)
        if len(self.fractional) > 1 and self._names_columns(row):
            return False
        cells = [row[at] for at in self.numeric if row[at] not in ("", "NA")]
        return not cells or any(map(is_number, cells))

    def _names_columns(self, row: Cells) -> bool:
        """Spot a matrix's header, in which some or all recordings may be numbers."""
        cells = [row[at] for at in self.fractional]
        return (
            all(cells)
            and len(set(cells)) == len(cells)
            and not any(_is_fraction(cell) or cell.startswith("-") or cell == "0" for cell in cells)
        )

    def could_head(self, row: Cells) -> bool:
        """A header has a cell over every column, except perhaps the first."""
        if len(row) == self.width:
            return all(row[at] for at in self.used[1:] or self.used) or (
                sum(map(bool, row)) >= max(2, len(self.used) - 1)
            )
        return abs(len(row) - self.width) == 1 and sum(map(bool, row)) >= max(2, len(self.used) - 1)


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and not cell.lstrip("-").isdigit()


def _named_header(rows: list[Cells], body: _Body) -> int | None:
    width = body.width

    def known_words(row: Cells) -> int:
        if abs(len(row) - width) > 1 or any(map(is_number, row)):
            return 0
        return len({cell for cell in row if is_known_header(cell)})

    # Data may hold such words too, but a header has at most a row of group names above it.
    full = [
        index for index, row in enumerate(rows) if body.is_full(row) and body.could_be_data(row)
    ]
    best = max(
        range(full[1] if full[1:] else len(rows)), key=lambda index: known_words(rows[index])
    )
    return best if known_words(rows[best]) >= min(2, width) else None


def _first_data_row(rows: list[Cells], body: _Body) -> int:
    def shares_a_name(index: int) -> bool:
        """Such a row is damaged data, not a title. It must be read, or refused."""
        later = [row for row in rows[index + 1 :] if len(row) == body.width]
        return any(
            cell and at not in body.fractional and any(row[at] == cell for row in later)
            for at, cell in enumerate(rows[index][: body.width])
        )

    first = next((index for index, row in enumerate(rows) if body.could_be_data(row)), len(rows))
    while first and len(body.fractional) < 2 and shares_a_name(first - 1):
        first -= 1
    return first


def _fitted(header: Cells, row: Cells, separator: str) -> tuple[int, bool]:
    """Return the table's width, and whether the header lacks its corner cell."""
    if len(header) == len(row) + 1 and not header[-1]:
        return len(row), False
    if len(header) == len(row) - 1 and not row[-1]:
        return len(row), False
    # R leaves out the corner cell. Between commas, the extra cell may be half a number instead.
    if len(header) == len(row) - 1 and separator != ",":
        return len(row), True
    return len(header), False
