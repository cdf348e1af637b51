"""Every guess that can change a result, in one record.

A guess is made once, at import, and the study stores its outcome. These may therefore be improved
freely. Studies that stored no outcomes have their own, frozen, record of guesses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.scores import vocabulary
from workbench.scores.proposing import matrix_columns, propose_roles, rows_are_known
from workbench.scores.recordings import Recordings, propose_columns
from workbench.scores.roles import Roles
from workbench.scores.rows import Rows
from workbench.scores.source import MatrixColumns
from workbench.scores.speaker_labels import guess_speaker_field
from workbench.scores.tables import shape
from workbench.scores.tables.layout import LayoutGuesses
from workbench.scores.tables.table import Table


@dataclass(frozen=True)
class Guesses:
    """`speaker_field` takes labelled rows and the speakers known so far, and may give LINKED.

    Without `asks`, a doubt is no reason to stop: the files were accepted long ago.
    """

    layout: LayoutGuesses
    key_roles: Callable[[Table], Roles]
    matrix_columns: Callable[[Table], MatrixColumns]
    sides_swapped: Callable[[Rows, Table, Recordings | None], bool]
    speaker_field: Callable[[Rows, list[str]], int]
    recordings_columns: Callable[[Table], tuple[int, int]]
    is_matched: Callable[[str], bool]
    is_sex: Callable[[str], bool]
    asks: bool = True


def present_guesses() -> Guesses:
    return Guesses(
        layout=LayoutGuesses(
            encodings=("utf_8", "utf_16", "cp1252"),
            sheets_with_tables=shape.sheets_with_tables,
            separator=shape.find_separator,
            shape=shape.find_shape,
        ),
        key_roles=partial(propose_roles, key=True),
        matrix_columns=matrix_columns,
        sides_swapped=_sides_are_swapped,
        speaker_field=guess_speaker_field,
        recordings_columns=propose_columns,
        is_matched=vocabulary.is_matched_header,
        is_sex=vocabulary.gives_sex,
    )


def _sides_are_swapped(rows: Rows, table: Table, recordings: Recordings | None) -> bool:
    if recordings is None or not recordings.side.any():
        return rows_are_known(table)
    row = recordings.join(rows.names).row
    side = np.where(row >= 0, recordings.side[row], 0)
    return bool(side[rows.questioned].mean() < side[rows.known].mean())
