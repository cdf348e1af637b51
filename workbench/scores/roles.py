"""What each column holds, and what follows from that."""

import re

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores import vocabulary
from workbench.scores.source import MatrixColumns
from workbench.scores.tables.files import MOST_SYSTEMS
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import (
    CONDITION,
    CONFIDENCE,
    JUDGEMENT,
    KNOWN,
    KNOWN_SPEAKER,
    LABEL,
    MATRIX,
    QUESTIONED,
    QUESTIONED_SPEAKER,
    SCORE,
    SPLIT,
    header_word,
)

Roles = tuple[str, ...]
MATRIX_ROLES: Roles = (MATRIX,)
MAY_BE_EMBEDDINGS = "If each row is one recording's embedding, add the file as embeddings."
_SHORTEST_EMBEDDING = 16
_SINGLE_ROLES = (LABEL, QUESTIONED_SPEAKER, KNOWN_SPEAKER, SPLIT, JUDGEMENT, CONFIDENCE)


def score_columns(table: Table, matrix: MatrixColumns) -> list[int]:
    return [at for at in range(len(table.columns)) if at != matrix.names and at not in matrix.notes]


def distinct_values(table: Table, at: int) -> list[str]:
    return Coded.of_cells(table.columns[at]).values


def find_column(table: Table, name: str) -> int:
    """Find a column by its header, or by its number from 1."""
    titles = [table.title(at) for at in range(len(table.columns))]
    for reduce in (str.strip, header_word):
        if reduce(name) in (reduced := list(map(reduce, titles))):
            return reduced.index(reduce(name))
    if name.isdecimal() and 1 <= int(name) <= len(titles):
        return int(name) - 1
    raise InputError(f"{table.name} has no column {quoted(name)}. It has {listed(titles, 20)}.")


def columns_with(roles: Roles, role: str) -> list[int]:
    return [at for at, held in enumerate(roles) if held == role]


def side_columns(roles: Roles) -> tuple[list[int], list[int]]:
    """Return the columns that name each side. In bob's files a speaker stands for a recording."""
    questioned, known = columns_with(roles, QUESTIONED), columns_with(roles, KNOWN)
    return questioned, known or (columns_with(roles, KNOWN_SPEAKER) if questioned else [])


def has_numbered_columns(table: Table) -> bool:
    """Tell whether many columns have no titles, or only count, as an embedding's numbers do."""
    if len(table.columns) <= _SHORTEST_EMBEDDING:
        return False
    numbers = [re.sub(r"^\D*", "", title) for title in (table.header or ())[-_SHORTEST_EMBEDDING:]]
    return all(map(str.isdecimal, numbers)) and bool(np.all(np.diff(list(map(int, numbers))) == 1))


def require_complete(table: Table, roles: Roles, *, key: bool = False) -> None:
    if roles == MATRIX_ROLES:
        return
    questioned, known = side_columns(roles)
    # Unknown columns may hold names, and taking the file for nameless would hide its repeats.
    unknown = [
        at
        for at in columns_with(roles, CONDITION)
        if not vocabulary.is_known_header(table.title(at))
    ]
    nameless = not (questioned or known or key or len(unknown) > 1)
    needed = {
        "questioned recording": questioned or nameless,
        "known recording": known or nameless,
        "label": LABEL in roles or not key or len(roles) == 2,
        "score": key or SCORE in roles or JUDGEMENT in roles,
    }
    titles = listed([table.title(at) for at in range(len(table.columns))], 12)
    if missing := [what for what, is_there in needed.items() if not is_there]:
        remedy = "Head its columns questioned, known and label." if key else "Say which it is."
        if not key and has_numbered_columns(table):
            raise InputError(
                f"{table.name} has no names over its many columns. A matrix of scores needs "
                f"them. {MAY_BE_EMBEDDINGS}",
                "embeddings",
            )
        raise InputError(
            f"{table.name}: no column was recognised as the {' or the '.join(missing)}. "
            f"The columns are {titles}. {remedy}",
            "" if key else "roles",
        )
    for role in _SINGLE_ROLES:
        if len(columns := columns_with(roles, role)) > 1:
            raise InputError(
                f"{table.name}: {listed([table.title(at) for at in columns])} could each be the "
                f"{role.replace('_', ' ')}. Choose one.",
                "roles",
            )


def parts(table: Table, roles: Roles) -> dict[str, tuple[int | None, str | None]]:
    """Name the systems in a table, each with its score column and its value of the split column.

    The only system of a table has the name "".
    """
    scores: list[int | None] = [*columns_with(roles, SCORE)] or [None]
    values: list[str | None] = (
        [*distinct_values(table, roles.index(SPLIT))] if SPLIT in roles else [None]
    )
    if len(scores) * len(values) > MOST_SYSTEMS:
        raise InputError(
            f"{table.name} would hold {len(scores) * len(values):,} systems, over the limit of "
            f"{MOST_SYSTEMS}. Check which columns hold scores and which splits them.",
            "roles",
        )
    systems = {}
    for score in scores:
        for value in values:
            title = table.title(score) if score is not None and len(scores) > 1 else None
            systems[" ".join(filter(None, (value, title)))] = (score, value)
    if len(systems) < len(scores) * len(values):
        raise InputError(f"{table.name} has two score columns of one name. Choose one.", "roles")
    return systems
