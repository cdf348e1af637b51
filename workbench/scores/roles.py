"""What each column holds. Recognising a layout does no more than propose these roles."""

from collections.abc import Sequence

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores import vocabulary
from workbench.scores.source import MatrixColumns, Scale
from workbench.scores.tables.files import MOST_SYSTEMS
from workbench.scores.tables.numbers import is_number
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import (
    CONDITION,
    CONFIDENCE,
    IGNORE,
    JUDGEMENT,
    KNOWN,
    KNOWN_SPEAKER,
    LABEL,
    MATRIX,
    QUESTIONED,
    QUESTIONED_SPEAKER,
    ROLE_NAMES,
    SCORE,
    SPLIT,
    header_word,
)

Roles = tuple[str, ...]
MATRIX_ROLES: Roles = (MATRIX,)
_SINGLE_ROLES = (LABEL, QUESTIONED_SPEAKER, KNOWN_SPEAKER, SPLIT, JUDGEMENT, CONFIDENCE)

# Layouts without a header, likeliest first. Each column must pass the test for its role.
_SIDE = "side"
_SCORE_LAYOUTS = (
    (SCORE,),
    (LABEL, SCORE),
    (SCORE, LABEL),
    (KNOWN, QUESTIONED, SCORE),
    (SCORE, KNOWN, QUESTIONED),
    (KNOWN, QUESTIONED, _SIDE, SCORE),
    (KNOWN, QUESTIONED, SCORE, LABEL),
    (KNOWN, QUESTIONED, LABEL, SCORE),
    (LABEL, KNOWN, QUESTIONED, SCORE),
    (SCORE, KNOWN, QUESTIONED, LABEL),
    (KNOWN_SPEAKER, QUESTIONED_SPEAKER, QUESTIONED, SCORE),
    (KNOWN_SPEAKER, KNOWN, QUESTIONED_SPEAKER, QUESTIONED, SCORE),
)
_KEY_LAYOUTS = (
    (KNOWN, QUESTIONED, LABEL),
    (LABEL, KNOWN, QUESTIONED),
    (KNOWN, QUESTIONED, _SIDE, LABEL),
)


def propose_roles(table: Table, *, key: bool = False) -> Roles:
    if table.header is None:
        return _by_position(table, _KEY_LAYOUTS if key else _SCORE_LAYOUTS)
    if not key and _is_matrix(table, table.header):
        return MATRIX_ROLES
    return column_roles(table, key=key)


def column_roles(table: Table, *, key: bool = False) -> Roles:
    """Propose roles from the header, taking the table for anything but a matrix."""
    header = table.header or ("",) * len(table.columns)
    roles = [vocabulary.role_of(title) or (CONDITION if title else IGNORE) for title in header]
    if SPLIT in roles and len(set(_values(table, roles.index(SPLIT)))) == 1:
        roles[roles.index(SPLIT)] = IGNORE
    for at, title in enumerate(header):
        if header_word(title) in vocabulary.SIDE_HEADERS and _holds_sides(table, at):
            roles[at] = QUESTIONED
        elif roles[at] in (QUESTIONED, KNOWN) and roles[at] in roles[:at]:
            roles[at] = IGNORE
        elif roles[at] == SCORE and (key or not _holds_numbers(table, at, or_nothing=True)):
            named = vocabulary.is_known_header(title) and not key
            roles[at] = SCORE if named else IGNORE
    # A header that merely contains "score" does not outrank other columns of numbers.
    plain = any(
        role == SCORE and vocabulary.is_known_header(title)
        for role, title in zip(roles, header, strict=True)
    )
    if not key and not plain and CONFIDENCE not in roles:
        for at, title in enumerate(header):
            unlikely = vocabulary.NOT_SCORES.search(header_word(title))
            unlikely_or_known = unlikely or vocabulary.is_known_header(title)
            if not unlikely_or_known and _holds_numbers(table, at):
                roles[at] = SCORE
    return tuple(roles)


def rows_are_known(table: Table) -> bool:
    """Tell whether a matrix's corner cell says that its rows are the known recordings."""
    return table.header is not None and vocabulary.role_of(table.header[0]) == KNOWN


def matrix_columns(table: Table) -> MatrixColumns:
    """The names stand under a blank corner, if there is one. Beside that there may be notes."""
    if not table.header or "" not in table.header:
        return MatrixColumns(0)
    corner = table.header.index("")
    others = [at for at in range(len(table.header)) if at != corner]
    return MatrixColumns(corner, tuple(at for at in others if _holds_only_words(table, at)))


def score_columns(table: Table, matrix: MatrixColumns) -> list[int]:
    return [at for at in range(len(table.columns)) if at != matrix.names and at not in matrix.notes]


def _is_matrix(table: Table, header: Sequence[str]) -> bool:
    matrix = matrix_columns(table)
    corner, scores = matrix.names, score_columns(table, matrix)
    if not scores or vocabulary.role_of(header[corner]) in (LABEL, SCORE):
        return False
    titles = [title for at, title in enumerate(header) if at != corner]
    # Under a blank corner, a recording may well be called "suspect".
    telling = {SCORE, LABEL, CONFIDENCE} if not header[corner] else {*ROLE_NAMES, None}
    named = any(
        vocabulary.is_known_header(title) and vocabulary.role_of(title) in telling
        for title in titles
    )
    named |= any(vocabulary.role_of(header[at]) == KNOWN for at in matrix.notes)
    return not named and all(_holds_numbers(table, at, or_nothing=True) for at in scores[:20])


def _holds_only_words(table: Table, at: int) -> bool:
    # Under a title that could be a recording's name, words are failed scores.
    if not table.title(at).replace(" ", "").isalpha() or any(map(is_number, table.sample(at, 3))):
        return False
    values = set(_values(table, at)) - {"NA"}
    return bool(values) and not any(map(is_number, values))


def _by_position(table: Table, layouts: Sequence[Roles]) -> Roles:
    def fit(role: str, at: int) -> float:
        """Score from 0, impossible, to 3."""
        cells = set(table.sample(at)) - {""}
        if role == SCORE:
            fractions = any(not cell.lstrip("-").isdigit() for cell in cells)
            if not _holds_numbers(table, at):
                return 0
            return 3 if fractions else 1
        if role == LABEL:
            if len(cells) <= 2 and all(vocabulary.says_same(cell) is not None for cell in cells):
                # Speakers and recordings may be numbered 0 and 1 too, further down.
                return 2 if len(_values(table, at)) <= 4 else 0
            return 0.9 if len(table.columns) == 2 or len(_values(table, at)) == 2 else 0
        if role == _SIDE:
            return 2 if _holds_sides(table, at) else 0
        return 1

    def total(layout: Roles) -> float:
        fits = [fit(role, at) for at, role in enumerate(layout)]
        return sum(fits) if all(fits) else 0

    best = max(
        (layout for layout in layouts if len(layout) == len(table.columns)), key=total, default=()
    )
    if not total(best):
        return (IGNORE,) * len(table.columns)
    return tuple(QUESTIONED if role == _SIDE else role for role in best)


def _values(table: Table, at: int) -> list[str]:
    return Coded.of_cells(table.columns[at]).values


def _holds_numbers(table: Table, at: int, *, or_nothing: bool = False) -> bool:
    cells = [cell for cell in table.sample(at, 40) if cell not in ("", "NA")]
    return 2 * sum(map(is_number, cells)) >= len(cells) if cells else or_nothing


def _holds_sides(table: Table, at: int) -> bool:
    """NIST names the two sides of a telephone call a and b."""
    return {cell.lower() for cell in table.sample(at)} <= {"a", "b"}


def find_column(table: Table, name: str) -> int:
    """Find a column by its header, or by its number from 1."""
    titles = [table.title(at) for at in range(len(table.columns))]
    for reduce in (str.strip, header_word):
        if reduce(name) in (reduced := list(map(reduce, titles))):
            return reduced.index(reduce(name))
    if name.isdecimal() and 1 <= int(name) <= len(titles):
        return int(name) - 1
    raise InputError(f"{table.name} has no column {quoted(name)}. It has {listed(titles, 20)}.")


def assign(table: Table, roles: Roles, role: str, columns: Sequence[int]) -> Roles:
    """Give `role` to these columns alone. Taking the other side's column swaps the sides."""
    roles = column_roles(table) if roles == MATRIX_ROLES else roles
    taken = {roles[at] for at in columns}
    swaps_sides = len(taken) == 1 and {role, *taken} == {QUESTIONED, KNOWN}
    vacated = taken.pop() if swaps_sides else IGNORE
    assigned = [vacated if held == role else held for held in roles]
    for at in columns:
        assigned[at] = role
    return tuple(assigned)


def columns_with(roles: Roles, role: str) -> list[int]:
    return [at for at, held in enumerate(roles) if held == role]


def side_columns(roles: Roles) -> tuple[list[int], list[int]]:
    """Return the columns that name each side. In bob's files a speaker stands for a recording."""
    questioned, known = columns_with(roles, QUESTIONED), columns_with(roles, KNOWN)
    return questioned, known or (columns_with(roles, KNOWN_SPEAKER) if questioned else [])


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
        "label": LABEL in roles or not key,
        "score": key or SCORE in roles or (JUDGEMENT in roles and CONFIDENCE in roles),
    }
    titles = listed([table.title(at) for at in range(len(table.columns))], 12)
    if missing := [what for what, found in needed.items() if not found]:
        remedy = "Head its columns questioned, known and label." if key else "Say which it is."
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
    values: list[str | None] = [*_values(table, roles.index(SPLIT))] if SPLIT in roles else [None]
    if len(scores) * len(values) > MOST_SYSTEMS:
        raise InputError(
            f"{table.name} would hold {len(scores) * len(values):,} systems, over the limit of "
            f"{MOST_SYSTEMS}. Check which columns hold scores and which splits them.",
            "roles",
        )
    found = {}
    for score in scores:
        for value in values:
            title = table.title(score) if score is not None and len(scores) > 1 else None
            found[" ".join(filter(None, (value, title)))] = (score, value)
    if len(found) < len(scores) * len(values):
        raise InputError(f"{table.name} has two score columns of one name. Choose one.", "roles")
    return found


def propose_scale(table: Table, roles: Roles, part: str) -> Scale:
    score, _ = parts(table, roles).get(part, (None, None))
    if score is None:
        return "raw"
    return vocabulary.scale_of(table.title(score)) or "raw"
