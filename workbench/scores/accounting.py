"""Telling the user how a file was read: its encoding, its columns and its sides."""

from workbench.core.wording import listed, quoted
from workbench.scores.classical_mark import caveat_in
from workbench.scores.roles import MATRIX_ROLES, Roles
from workbench.scores.rows import Rows
from workbench.scores.tables.table import Table
from workbench.scores.tables.unpacking import ENCODINGS, UNICODE
from workbench.scores.vocabulary import IGNORE, KNOWN, LABEL, QUESTIONED, ROLE_NAMES, SCORE
from workbench.stats.arrays import IntArray


def how_it_was_decoded(table: Table) -> list[str]:
    layout, notes = table.layout, []
    if layout.encoding not in ("", *UNICODE):
        name = ENCODINGS.get(layout.encoding, layout.encoding)
        notes.append(
            f"{table.name} is not Unicode, and was read as {name}. If names look wrong, choose "
            "another encoding."
        )
    if layout.stray_quotes:
        notes.append("Quotes that their lines do not close are read as text.")
    return notes


SWAP_IF_WRONG = "If that is wrong, swap the sides."


def with_what_is_what(
    rows: Rows,
    table: Table,
    roles: Roles,
    score_column: int | None,
    swapped: bool,
    role_of_name: IntArray | None,
) -> Rows:
    """`rows` have their sides as they will be used.

    `role_of_name` is 1 where the recordings table says questioned, and -1 where it says known.
    """
    if roles == MATRIX_ROLES:
        first, second = ("known", "questioned") if swapped else ("questioned", "known")
        rows = rows.noting(
            f"The matrix has {first} recordings as rows, and {second} ones as columns."
        )
    else:
        rows = rows.noting(f"Columns: {'; '.join(_columns(table, roles, score_column, swapped))}.")
    if rows.names and (roles == MATRIX_ROLES or table.header is None):
        questioned, known = rows.names[rows.questioned[0]], rows.names[rows.known[0]]
        is_certain = (caveat_in(table) and not swapped) or (
            role_of_name is not None
            and (role_of_name > 0)[rows.questioned].all()
            and (role_of_name < 0)[rows.known].all()
        )
        doubt = "" if is_certain else f" {SWAP_IF_WRONG}"
        rows = rows.listing(f"So {questioned} is questioned, and {known} is known.{doubt}")
    return rows.noting(*how_it_was_decoded(table), *filter(None, [caveat_in(table)]))


def _columns(table: Table, roles: Roles, score_column: int | None, swapped: bool) -> list[str]:
    by_role: dict[str, list[str]] = {}
    for at, role in enumerate(roles):
        if swapped and role.startswith((QUESTIONED, KNOWN)):
            role = (
                role.replace(QUESTIONED, KNOWN)
                if role.startswith(QUESTIONED)
                else role.replace(KNOWN, QUESTIONED)
            )
        name = {IGNORE: "not used", SCORE: "score" if at == score_column else "other systems"}.get(
            role
        )
        title = (
            table.title(at) if not table.header or not table.header[at] else quoted(table.title(at))
        )
        by_role.setdefault(name or ROLE_NAMES[role].lower(), []).append(title)
    return [
        f"{role} is {listed(titles, 12)}"
        if role in ("score", QUESTIONED, KNOWN, LABEL)
        else f"{role}: {listed(titles, 12)}"
        for role, titles in by_role.items()
    ]
