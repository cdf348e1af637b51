"""Cells as numbers, with decimal points or decimal commas."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.scores.tables.text import as_array
from workbench.stats.arrays import FloatArray

_NUMBER = r"[-+−]?((\d+[.,]?\d*|[.,]\d+)(e[-+−]?\d+)?|inf|infinity|nan)"
_MISSING = r"^(NA)?$"
_THOUSANDS = r"^[-+]?([1-9]\d{0,2},\d{3}|\d{1,3})?$"


def is_number(text: str) -> bool:
    return re.fullmatch(_NUMBER, text, re.IGNORECASE | re.ASCII) is not None


def to_number(text: str) -> float:
    """Return the number, or NaN for any other text."""
    return float(text.replace(",", ".").replace("−", "-")) if is_number(text) else np.nan


def parse_numbers(cells: pa.ChunkedArray, place: Callable[[int], str]) -> FloatArray:
    """Return the cells' values, with NaN for an empty one. `place` names a cell in messages."""
    try:
        numbers = pc.cast(cells, pa.float64())
    except pa.ArrowInvalid:
        numbers = pc.cast(_plainly_written(cells, place), pa.float64())
    return np.concatenate([np.zeros(0), *map(as_array, numbers.chunks)])


def _plainly_written(cells: pa.ChunkedArray, place: Callable[[int], str]) -> pa.ChunkedArray:
    def refuse_first(marked: pa.ChunkedArray, problem: str) -> None:
        if (row := pc.index(marked, True).as_py()) >= 0:
            raise InputError(f"{place(row)}: {quoted(cells[row].as_py()[:60])} {problem}")

    cells = pc.replace_substring(pc.utf8_trim_whitespace(cells), "−", "-")
    missing = pc.match_substring_regex(cells, _MISSING)
    number = pc.match_substring_regex(cells, f"^{_NUMBER}$", ignore_case=True)
    refuse_first(
        pc.invert(pc.or_(missing, number)),
        "is not a number. Correct it, or empty the cell to leave that comparison out.",
    )
    comma = pc.match_substring(cells, ",")
    if pc.any(comma).as_py():
        remedy = "Save the file with decimal points and without thousands separators."
        if pc.any(pc.match_substring(cells, ".")).as_py():
            refuse_first(comma, f"has a comma, but other numbers have a point. {remedy}")
        if pc.all(pc.match_substring_regex(cells, _THOUSANDS)).as_py():
            refuse_first(comma, f"could have a decimal comma or a thousands separator. {remedy}")
    return pc.if_else(missing, "nan", pc.replace_substring(cells, ",", "."))


def is_fraction(cell: str) -> bool:
    return is_number(cell) and not cell.lstrip("-").isdigit()
