"""Embeddings in a table of text: which column names them, and which columns are their numbers."""

import re
from collections import Counter

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores.embeddings.embedding import FEWEST_TO_JUDGE, Embedding
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Cells, Layout, Shape, split, without_comment_mark
from workbench.scores.tables.numbers import is_fraction, is_number, parse_numbers, to_number
from workbench.scores.tables.shape import find_separator
from workbench.scores.tables.table import Table, first_lines, parse_table
from workbench.scores.tables.text import Coded, as_text
from workbench.scores.tables.unpacking import UNICODE, decoded, without_gzip
from workbench.scores.tables.workbook import is_workbook
from workbench.scores.vocabulary import NOT_SCORES, RECORDING_HEADERS, header_word
from workbench.stats.arrays import BoolArray, FloatArray

# pandas and R give these titles to any column, so they do not say that it is a dimension.
_DEFAULT_SERIES = ("", "v", "x", "column", "unnamed")
_MOST_BESIDE = 4
_FAR_LARGER = 5
_FAR_OFF_CENTRE = 2.5
_FEWEST_TO_SHOW_ROUNDING = 4


def embeddings_in_table(file: InputFile, encoding: str = "") -> list[Embedding]:
    """A row is a name and then numbers."""
    table = _parsed(file, encoding)
    numeric = [at for at in range(len(table.columns)) if _holds_numbers(table, at)]
    names_at = _names_column(table, numeric)
    dimensions = _dimensions(table, numeric, names_at)
    height = len(table.lines)
    vectors = (
        parse_numbers(
            as_text(*(table.columns[at] for at in dimensions)),
            lambda cell: table.place(cell % height),
        )
        .reshape(-1, height)
        .T
    )
    if _series(table, dimensions) in (None, *_DEFAULT_SERIES) and (odd := _measures(vectors)).any():
        titles = [_title(table, dimensions[at]) for at in np.flatnonzero(odd)]
        raise InputError(
            f"{file.name}: the numbers in {listed(titles, 5)} are unlike the others, as a duration "
            "or a label would be, and would distort every cosine. Delete what is no part of the "
            "embeddings. If all of it is, head the columns recording, dim1, dim2 and so on."
        )
    unused = tuple(
        _title(table, at) for at in sorted(set(range(len(table.columns))) - {names_at, *dimensions})
    )
    names = Coded.of_cells(table.columns[names_at]).texts()
    return [
        Embedding(name, {"": vector}, unused=unused)
        for name, vector in zip(names, vectors, strict=True)
    ]


def _parsed(file: InputFile, encoding: str) -> Table:
    if is_workbook(file.data):
        raise InputError(f"{file.name} is a spreadsheet. Save the embeddings as CSV.")
    text, _ = decoded(file.name, without_gzip(file), (*UNICODE, encoding or "cp1252"))
    lines = first_lines(text)
    separator = find_separator(lines)
    first = without_comment_mark(split(lines[0], separator), separator)
    last = split(next(filter(None, reversed(lines)), ""), separator)
    has_header = _is_header(first, last)
    shape = Shape(len(last), int(has_header), 0, has_header, len(first) == len(last) - 1)
    return parse_table(file.name, text, Layout("utf_8", "", separator, shape))


def _is_header(first: Cells, last: Cells) -> bool:
    """A header has words over numbers, or counts the columns. Other whole numbers are data."""
    if any(map(is_fraction, first[1:])):
        return False
    if len(first) != len(last):
        return True
    over_numbers = [title for title, cell in zip(first, last, strict=True) if is_number(cell)]
    if any(title not in ("", "NA") and not is_number(title) for title in over_numbers):
        return True
    later = [to_number(title) for title in over_numbers[len(over_numbers) // 2 :]]
    return not any(first[:1]) or (len(later) > 1 and bool(np.all(np.diff(later) == 1)))


def _holds_numbers(table: Table, at: int) -> bool:
    cells = [cell for cell in table.sample(at) if cell not in ("", "NA")]
    return 2 * sum(map(is_number, cells)) >= len(cells)


def _is_whole(table: Table, at: int) -> bool:
    return not any(map(is_fraction, table.sample(at)))


def _title(table: Table, at: int) -> str:
    return (
        f"the column {quoted(table.title(at))}"
        if table.header and table.header[at]
        else table.title(at)
    )


def _names_column(table: Table, numeric: list[int]) -> int:
    words = [header_word(title) for title in table.header or ()]
    headed = [at for at, word in enumerate(words) if word in RECORDING_HEADERS]
    texts = sorted(set(range(len(table.columns))) - set(numeric))
    if headed:
        return min(headed, key=lambda at: at not in texts)
    if len(texts) == 1:
        return texts[0]
    if not texts and _is_whole(table, 0):
        return 0
    raise _no_embeddings(table)


def _no_embeddings(table: Table) -> InputError:
    return InputError(
        f"{table.name} needs one column of names, headed recording, and then the numbers of "
        "each embedding."
    )


def _stem(table: Table, at: int) -> str:
    return re.sub(r"\d", "", header_word(table.title(at)))


def _series(table: Table, columns: list[int]) -> str | None:
    """Return what most titles are without their numbers, as dim is of dim0, dim1 and so on."""
    stem, count = Counter(_stem(table, at) for at in columns).most_common(1)[0]
    return stem if table.header and count > len(columns) / 2 else None


def _dimensions(table: Table, numeric: list[int], names_at: int) -> list[int]:
    """A dimension may hold any numbers, zeros too, so its place and its title decide."""
    before, after = [at for at in numeric if at < names_at], [at for at in numeric if at > names_at]
    columns = max(after, before, key=len)
    if len(columns) < 2:
        raise _no_embeddings(table)
    series = _series(table, columns)
    dimensions = []
    for at in columns:
        if _stem(table, at) == series:
            dimensions.append(at)
        elif NOT_SCORES.search(header_word(table.title(at)) or "x"):
            continue
        elif series is None:
            dimensions.append(at)
        elif not _is_whole(table, at):
            raise InputError(
                f"{table.name} has {_title(table, at)}, which is not headed like the embedding's "
                "numbers. Move it to the recordings table."
            )
    if len(dimensions) < 2:
        raise _no_embeddings(table)
    return dimensions


def _measures(vectors: FloatArray) -> BoolArray:
    """Mark columns that are rounded more than the rest, or far larger, or far off centre."""
    height, width = vectors.shape
    odd = np.zeros(width, dtype=bool)
    if not np.isfinite(vectors).all():  # refused later, by the recording's name
        return odd
    shows_rounding = np.count_nonzero(vectors, axis=0) >= _FEWEST_TO_SHOW_ROUNDING
    for decimals in range(4):
        is_exact = np.isclose(vectors, vectors.round(decimals), rtol=1e-7, atol=0)
        is_rounded = is_exact.all(axis=0) & shows_rounding
        if is_rounded.sum() < shows_rounding.sum() / 2:
            odd |= is_rounded
    beside = min(_MOST_BESIDE, max(width // 4, 1))
    inner = slice(beside, -beside)

    def exceeds(values: FloatArray, factor: float) -> BoolArray:
        """Further columns usually stand at the ends, so only the inner ones set the standard."""
        second, largest = np.sort(np.r_[0, values[inner]])[-2:]
        is_the_standard = (values == largest) & (width > FEWEST_TO_JUDGE)
        return values > factor * np.where(is_the_standard, float(second), float(largest))

    if np.count_nonzero(vectors[:, inner]) >= 2 * FEWEST_TO_JUDGE:
        odd |= exceeds(np.sqrt(np.mean(vectors**2, axis=0)), _FAR_LARGER)
    if min(height, width) >= FEWEST_TO_JUDGE:
        has_one_sign = np.all(vectors > 0, axis=0) | np.all(vectors < 0, axis=0)
        odd |= has_one_sign & exceeds(np.abs(vectors.mean(axis=0)), _FAR_OFF_CENTRE)
    return odd
