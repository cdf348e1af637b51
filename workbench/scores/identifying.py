"""Which columns of the recordings table describe a condition, and which merely name things."""

import re
from collections.abc import Collection

import numpy as np

from workbench.scores.catalogue import Catalogue
from workbench.scores.tables.numbers import is_number

_NAMING_WORD = re.compile(r"name|naam|nom\b|\b(id|no|nr|number|code|ref|reference|initials)\b")
_MEASURE_WORD = re.compile(r"dur|length|speech|year|\b(age|ms|snr|hz|rate|samples)\b")
_NOTES_WORD = re.compile("note|comment|remark|description|bemerkung|opmerking")
_MOST_NAMED_CONDITIONS = 20


def _words(column: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", column).casefold()


def holds_notes(column: str) -> bool:
    return bool(_NOTES_WORD.search(_words(column)))


def condition_columns(catalogue: Catalogue, matched: Collection[str]) -> list[str]:
    """List the columns whose values say what a recording is like, and not whose it is."""
    return [
        column
        for column in catalogue.conditions
        if column in matched or not (holds_notes(column) or _names_things(catalogue, column))
    ]


def _names_things(catalogue: Catalogue, column: str) -> bool:
    cells, words = catalogue.columns[column], _words(column)
    says_so = bool(_NAMING_WORD.search(words))
    if says_so and len(cells.values) > _MOST_NAMED_CONDITIONS:
        return True
    filled = np.flatnonzero(cells.codes >= 0)
    pairs = np.unique(np.stack((cells.codes[filled], catalogue.speaker.codes[filled])), axis=1)
    is_one_persons = np.bincount(pairs[0], minlength=len(cells.values)) == 1
    if not len(filled) or is_one_persons[cells.codes[filled]].mean() < 0.5:
        return False
    if says_so or not all(map(is_number, cells.values)):
        return says_so or len(cells.values) > 2
    are_long_numbers = all(value.isdigit() and len(value) > 3 for value in cells.values)
    return are_long_numbers and not _MEASURE_WORD.search(words)
