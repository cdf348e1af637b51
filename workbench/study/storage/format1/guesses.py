"""How format 1 chose columns, sides and speakers. Frozen."""

import numpy as np

from workbench.scores.guesses import Guesses
from workbench.scores.recordings import Recordings
from workbench.scores.roles import Roles
from workbench.scores.rows import Rows
from workbench.scores.source import LINKED, MatrixColumns
from workbench.scores.speaker_labels import field_agrees
from workbench.scores.tables.layout import LayoutGuesses
from workbench.scores.tables.numbers import is_number
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import CONDITION, IGNORE, KNOWN, LABEL, QUESTIONED, SCORE, SPLIT
from workbench.study.storage.format1 import shape, words

_SIDE = "side"
_KEY_LAYOUTS = (
    (KNOWN, QUESTIONED, LABEL),
    (LABEL, KNOWN, QUESTIONED),
    (KNOWN, QUESTIONED, _SIDE, LABEL),
)
_MOST_FIELDS = 12


def _values(table: Table, at: int) -> list[str]:
    return Coded.of_cells(table.columns[at]).values


def _holds_sides(table: Table, at: int) -> bool:
    return {cell.lower() for cell in table.sample(at)} <= {"a", "b"}


def _key_roles(table: Table) -> Roles:
    if table.header is None:
        return _key_roles_by_position(table)
    roles = [words.role_of(title) or (CONDITION if title else IGNORE) for title in table.header]
    if SPLIT in roles and len(_values(table, roles.index(SPLIT))) == 1:
        roles[roles.index(SPLIT)] = IGNORE
    for at, title in enumerate(table.header):
        is_second_name = roles[at] in (QUESTIONED, KNOWN) and roles[at] in roles[:at]
        if words.header_word(title) in words.SIDE_HEADERS and _holds_sides(table, at):
            roles[at] = QUESTIONED
        elif is_second_name or roles[at] == SCORE:
            roles[at] = IGNORE
    return tuple(roles)


def _key_roles_by_position(table: Table) -> Roles:
    def fit(role: str, at: int) -> float:
        if role == _SIDE:
            return 2 if _holds_sides(table, at) else 0
        if role != LABEL:
            return 1
        cells = set(table.sample(at)) - {""}
        if len(cells) <= 2 and all(words.says_same(cell) is not None for cell in cells):
            return 2 if len(_values(table, at)) <= 4 else 0
        return 0.9 if len(_values(table, at)) == 2 else 0

    def total(layout: Roles) -> float:
        fits = [fit(role, at) for at, role in enumerate(layout)]
        return sum(fits) if all(fits) else 0

    fitting = [layout for layout in _KEY_LAYOUTS if len(layout) == len(table.columns)]
    best = max(fitting, key=total, default=())
    if not total(best):
        return (IGNORE,) * len(table.columns)
    return tuple(QUESTIONED if role == _SIDE else role for role in best)


def _matrix_columns(table: Table) -> MatrixColumns:
    def holds_notes(at: int) -> bool:
        values = set(_values(table, at)) - {"NA"}
        is_word = table.title(at).replace(" ", "").isalpha()
        return is_word and bool(values) and not any(map(is_number, values))

    if not table.header or "" not in table.header:
        return MatrixColumns(0)
    corner = table.header.index("")
    others = [at for at in range(len(table.header)) if at != corner]
    return MatrixColumns(corner, tuple(filter(holds_notes, others)))


def _sides_swapped(rows: Rows, table: Table, recordings: Recordings | None) -> bool:
    if recordings is None or not recordings.side.any():
        return table.header is not None and words.role_of(table.header[0]) == KNOWN
    row = recordings.join(rows.names).row
    side = np.where(row >= 0, recordings.side[row], 0)
    return bool(side[rows.questioned].mean() < side[rows.known].mean())


def _speaker_field(rows: Rows, speakers: list[str]) -> int:
    fitting = (at for at in range(1, _MOST_FIELDS + 1) if field_agrees(rows, speakers, at))
    return next(fitting, LINKED)


def _recordings_columns(table: Table) -> tuple[int, int]:
    if not table.header:
        return (0, 1) if len(table.columns) == 2 else (-1, -1)
    titles = [words.header_word(title) for title in table.header]
    recording, speaker = (
        next((titles.index(word) for word in known if word in titles), -1)
        for known in (words.RECORDING_HEADERS, words.SPEAKER_HEADERS)
    )
    return recording, speaker


FORMAT_1_GUESSES = Guesses(
    layout=LayoutGuesses(
        encodings=("utf_8", "utf_16", "cp1252"),
        sheets_with_tables=shape.sheets_with_tables,
        separator=shape.find_separator,
        shape=shape.find_shape,
        careful=False,
    ),
    key_roles=_key_roles,
    matrix_columns=_matrix_columns,
    sides_swapped=_sides_swapped,
    speaker_field=_speaker_field,
    recordings_columns=_recordings_columns,
    is_matched=words.is_matched_header,
    is_sex=words.is_sex_header,
    asks=False,
)
