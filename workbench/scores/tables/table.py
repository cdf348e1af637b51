"""A file as a table of text cells that knows its line numbers."""

import io
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from workbench.core.errors import InputError
from workbench.core.memory import Memory
from workbench.core.wording import counted
from workbench.scores.tables import files
from workbench.scores.tables.layout import SPACES, Cells, Layout, Shape, split, without_comment_mark
from workbench.scores.tables.numbers import is_fraction
from workbench.scores.tables.quotes import lines_with_stray_quotes, without_stray_quotes
from workbench.scores.tables.text import clean
from workbench.stats.arrays import IntArray

LINES_SAMPLED = 60
_SAMPLE_ROWS = 200


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    layout: Layout
    header: tuple[str, ...] | None
    columns: list[pa.ChunkedArray]
    lines: IntArray
    empty_rows: int
    doubts: tuple[str, ...] = ()
    memory: Memory = field(default_factory=lambda: Memory(2), init=False)

    def title(self, column: int) -> str:
        return (self.header and self.header[column]) or f"column {column + 1}"

    def place(self, row: int) -> str:
        return f"{self.name}, line {self.lines[row]}"

    def sample(self, column: int, rows: int = _SAMPLE_ROWS) -> list[str]:
        return [clean(cell) for cell in self.columns[column][:rows].to_pylist()]


def first_lines(text: bytes) -> list[str]:
    with io.TextIOWrapper(io.BytesIO(text), encoding="utf-8-sig") as stream:
        return [line.rstrip("\n") for line in islice(stream, LINES_SAMPLED)] or [""]


def parse_table(name: str, text: bytes, layout: Layout) -> Table:
    lines, separator, shape = first_lines(text), layout.separator, layout.shape
    fractional = _fractional_columns(lines, layout)
    _require_few_enough_rows(name, text, shape, len(fractional))
    if separator == SPACES:
        text = _without_spaces_beside(text.replace(b"\t", b" "), 1, b" \r\n")
        text = _without_spaces_beside(text, -1, b"\r\n")
    elif any(f'{separator} "' in line for line in lines):
        text = text.replace(f'{separator} "'.encode(), f'{separator}"'.encode())

    strays = lines_with_stray_quotes(text, layout)
    if layout.stray_quotes:
        text = without_stray_quotes(text, strays, separator)
    columns, line_numbers, lines_read = _parse(name, text, layout, fractional)
    table = table_of(name, layout, _header(lines, layout), columns, line_numbers, lines_read)
    if strays and not layout.stray_quotes:
        return replace(table, doubts=(f"A stray quote on line {strays[0] + 1} may hide rows.",))
    return table


def table_of(
    name: str,
    layout: Layout,
    header: Cells | None,
    columns: list[pa.ChunkedArray],
    line_numbers: IntArray,
    lines_read: int,
) -> Table:
    """Drop the rows and the columns that hold nothing."""
    filled = _filled_rows(columns)
    if filled is not None:
        columns = [column.filter(filled) for column in columns]
        line_numbers = line_numbers[filled]
    if not len(line_numbers):
        raise InputError(f"{name} has no rows of data. Export it again.")
    used = [at for at, column in enumerate(columns) if (header and header[at]) or _any_text(column)]
    return Table(
        name=name,
        layout=layout,
        header=tuple(header[at] for at in used) if header else None,
        columns=[columns[at] for at in used],
        lines=line_numbers,
        empty_rows=lines_read - len(line_numbers),
    )


def _header(lines: list[str], layout: Layout) -> Cells | None:
    shape = layout.shape
    if not shape.header:
        return None
    cells = [clean(cell) for cell in split(lines[: shape.start][-1], layout.separator)]
    return header_cells(
        without_comment_mark(cells, layout.separator) if len(cells) > shape.width else cells, shape
    )


def header_cells(cells: Cells, shape: Shape) -> Cells:
    if shape.corner_missing:
        cells = ["", *cells]
    return cells[: shape.width] + [""] * (shape.width - len(cells))


def _fractional_columns(lines: list[str], layout: Layout) -> list[int]:
    """Find the columns of scores, going by the first rows. This affects speed alone."""
    rows = [split(line, layout.separator) for line in lines[layout.shape.start :][-5:]]
    return [
        at
        for at in range(layout.shape.width)
        if any(is_fraction(row[at]) for row in rows if at < len(row))
    ]


def _require_few_enough_rows(name: str, text: bytes, shape: Shape, score_columns: int) -> None:
    """Refuse a file that is far too long without parsing it. The exact count comes later."""
    # A comparison takes at least two bytes.
    if len(text) > 2 * files.MOST_COMPARISONS:
        a_row = score_columns if score_columns > files.MOST_SYSTEMS else 1
        if text.count(b"\n", 0, len(text) // 100) * a_row < files.MOST_COMPARISONS / 400:
            return
        estimate = (text.count(b"\n") - shape.start) * a_row
        if estimate > 1.01 * files.MOST_COMPARISONS:
            files.require_count(name, estimate)


def _without_spaces_beside(text: bytes, offset: int, neighbours: bytes) -> bytes:
    """Drop each space that has one of `neighbours`, or an end of the text, at `offset`: 1 or -1."""
    characters = np.frombuffer(text, np.uint8)
    here, beside = (slice(None, -1), slice(1, None))[::offset]
    is_neighbour = np.zeros(len(characters[beside]), dtype=bool)
    for neighbour in neighbours:
        is_neighbour |= characters[beside] == neighbour
    is_stray = characters == ord(" ")
    is_stray[here] &= is_neighbour
    return characters[~is_stray].tobytes() if is_stray.any() else text


def _parse(
    name: str, text: bytes, layout: Layout, fractional: list[int]
) -> tuple[list[pa.ChunkedArray], IntArray, int]:
    """Return the columns, each row's line, and the number of lines read."""
    separator, shape = layout.separator, layout.shape
    titles = [str(number) for number in range(shape.width)]
    # Names and labels repeat, and take a fraction of the memory when each is stored once.
    kinds = dict.fromkeys(titles, pa.dictionary(pa.int32(), pa.string()))
    kinds |= {str(number): pa.string() for number in fractional}
    odd_rows: list[pyarrow.csv.InvalidRow] = []

    def holds_text(row: pyarrow.csv.InvalidRow) -> bool:
        return bool(row.text.replace(separator, "").strip(" \t`"))

    def note(row: pyarrow.csv.InvalidRow) -> str:
        odd_rows.append(row)
        return "error" if holds_text(row) else "skip"

    def parse(*, carefully: bool) -> pa.Table:
        # Arrow numbers odd rows only when it reads on one thread.
        return pyarrow.csv.read_csv(
            pa.BufferReader(text if text.endswith((b"\n", b"\r")) else text + b"\n"),
            pyarrow.csv.ReadOptions(
                column_names=titles,
                skip_rows=shape.start,
                use_threads=not carefully,
                block_size=max(1 << 22, shape.width << 12),
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                ignore_empty_lines=False,
                newlines_in_values=b'"' in text,
                invalid_row_handler=note if carefully else None,
            ),
            pyarrow.csv.ConvertOptions(column_types=kinds, check_utf8=False),
        )

    try:
        parsed = parse(carefully=False)
    except pa.ArrowInvalid:
        try:
            parsed = parse(carefully=True)
        except pa.ArrowInvalid as error:
            if odd_rows and holds_text(row := odd_rows[-1]):
                raise InputError(
                    f"{name}, line {row.number}: this row has "
                    f"{counted(row.actual_columns, 'cell')}, but the table has {shape.width}. "
                    "The file may be cut short, or a cell may hold the separator or a stray quote. "
                    "Correct the line, or export the file again."
                ) from error
            raise InputError(
                f"{name} has no rows of data that can be read. Export it again."
            ) from error
    lines_read = parsed.num_rows + len(odd_rows)
    first = shape.start + 1
    lines = np.arange(first, first + lines_read, dtype=np.int32)
    if odd_rows:
        lines = np.delete(lines, [row.number - first for row in odd_rows])
    return parsed.columns, lines, lines_read


def _has_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    def of_text(cells: pa.Array) -> pa.Array:
        if pa.types.is_dictionary(cells.type):
            return of_text(cells.dictionary).take(cells.indices)
        return pc.and_not(pc.cast(pc.binary_length(cells), pa.bool_()), pc.utf8_is_space(cells))

    return pa.chunked_array(map(of_text, column.chunks), pa.bool_())


def _any_text(column: pa.ChunkedArray) -> bool:
    return any(pc.any(_has_text(part)).as_py() for part in (column[:_SAMPLE_ROWS], column))


def _filled_rows(columns: list[pa.ChunkedArray]) -> np.ndarray | None:
    """Mark the rows that hold anything, or return None if they all do."""
    first = [
        chunk.dictionary if pa.types.is_dictionary(chunk.type) else chunk
        for chunk in columns[0].chunks
    ]
    if pc.all(_has_text(pa.chunked_array(first, pa.string())), min_count=0).as_py():
        return None
    filled = None
    for column in columns:
        filled = _has_text(column) if filled is None else pc.or_(filled, _has_text(column))
        if pc.all(filled, min_count=0).as_py():
            return None
    return np.asarray(filled, dtype=bool)
