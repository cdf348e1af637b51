"""Proposing each column's role, from the header or else from the order of the columns."""

import re
from collections.abc import Collection, Sequence

from workbench.scores import vocabulary
from workbench.scores.roles import (
    MATRIX_ROLES,
    Roles,
    columns_with,
    distinct_values,
    parts,
    score_columns,
)
from workbench.scores.source import MatrixColumns, Scale
from workbench.scores.tables.numbers import is_fraction, is_number
from workbench.scores.tables.table import Table
from workbench.scores.vocabulary import (
    CONDITION,
    CONFIDENCE,
    IGNORE,
    JUDGEMENT,
    KNOWN,
    KNOWN_SPEAKER,
    LABEL,
    QUESTIONED,
    QUESTIONED_SPEAKER,
    ROLE_NAMES,
    SCORE,
    SPLIT,
    header_word,
)

_SIDE, _SEX, _DECISION, _ANYTHING = "side", "sex", "decision", "anything"
# Layouts without a header, likeliest first. Each column must pass the test for its role.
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
    (_ANYTHING, SCORE, LABEL),
    (_ANYTHING, LABEL, SCORE),
    (KNOWN, QUESTIONED, _ANYTHING, LABEL, SCORE),
    (KNOWN, QUESTIONED, _ANYTHING, SCORE, LABEL),
    (_SEX, KNOWN, _DECISION, QUESTIONED, SCORE),
)


_KEY_LAYOUTS = (
    (KNOWN, QUESTIONED, LABEL),
    (LABEL, KNOWN, QUESTIONED),
    (KNOWN, QUESTIONED, _SIDE, LABEL),
    (KNOWN, QUESTIONED, _ANYTHING, LABEL),
    (KNOWN, QUESTIONED),
)


_FEWEST_TO_BE_AN_INDEX = 5
_TITLES_OF_A_VECTOR = re.compile("x|v1|0|values?|ss|ds|different|nontarget|genuine|impostor")


def propose_roles(table: Table, *, key: bool = False, one_class: bool = False) -> Roles:
    """With `one_class`, the table is known to hold the scores of one class only."""
    if not key and _is_a_vector(table, one_class):
        return (IGNORE, SCORE)
    if one_class and table.header and _is_untitled(table) and _is_index(table, 0):
        return (IGNORE, *column_roles(table)[1:])
    if table.header is None:
        return _by_position(table, _KEY_LAYOUTS if key else _SCORE_LAYOUTS)
    if not key and _is_matrix(table, table.header):
        return MATRIX_ROLES
    return column_roles(table, key=key)


def column_roles(table: Table, *, key: bool = False) -> Roles:
    """Propose roles from the header, taking the table for anything but a matrix."""
    header = table.header or ("",) * len(table.columns)
    roles = [vocabulary.role_of(title) or (CONDITION if title else IGNORE) for title in header]
    if SPLIT in roles and len(set(distinct_values(table, roles.index(SPLIT)))) == 1:
        roles[roles.index(SPLIT)] = IGNORE
    for at, title in enumerate(header):
        if header_word(title) in vocabulary.SIDE_HEADERS and _holds_sides(table, at):
            roles[at] = QUESTIONED
        elif roles[at] in (QUESTIONED, KNOWN) and roles[at] in roles[:at]:
            roles[at] = IGNORE
        elif roles[at] == SCORE and (key or not _holds_numbers(table, at, or_nothing=True)):
            named = vocabulary.is_known_header(title) and not key
            roles[at] = SCORE if named else IGNORE
    if JUDGEMENT in roles and CONFIDENCE not in roles:
        for at in columns_with(tuple(roles), CONDITION):
            if vocabulary.HOW_SURE.search(header_word(header[at])) and _holds_numbers(table, at):
                roles[at] = CONFIDENCE
    # A header that merely contains "score" does not outrank other columns of numbers.
    plain = any(
        role == SCORE and vocabulary.is_known_header(title)
        for role, title in zip(roles, header, strict=True)
    )
    if not key and not plain and CONFIDENCE not in roles and JUDGEMENT not in roles:
        for at, title in enumerate(header):
            unlikely = vocabulary.NOT_SCORES.search(header_word(title))
            unlikely_or_known = unlikely or vocabulary.is_known_header(title)
            if not unlikely_or_known and _holds_numbers(table, at):
                roles[at] = SCORE
    for at in columns_with(tuple(roles), SCORE):
        if roles.count(SCORE) > 1 and _is_index(table, at):
            roles[at] = IGNORE
        elif roles.count(SCORE) > 1 and _holds_labels(table, at):
            roles[at] = IGNORE if LABEL in roles else LABEL
    return tuple(roles)


def rows_are_known(table: Table) -> bool:
    """Tell whether a matrix's corner cell says that its rows are the known recordings."""
    return (
        table.header is not None
        and vocabulary.role_of(table.header[int(_has_index(table))]) == KNOWN
    )


def matrix_columns(table: Table) -> MatrixColumns:
    """The names stand under a blank corner, if there is one. Beside that there may be notes."""
    if table.header and _has_index(table):
        return MatrixColumns(1, (0,))
    if not table.header or "" not in table.header:
        return MatrixColumns(0)
    corner = table.header.index("")
    others = [at for at in range(len(table.header)) if at != corner]
    return MatrixColumns(corner, tuple(at for at in others if _holds_only_words(table, at)))


def _is_a_vector(table: Table, one_class: bool) -> bool:
    """R and pandas write a vector as two columns: the rows' numbers or names, and its values."""
    if len(table.columns) != 2 or not _holds_numbers(table, 1) or _holds_labels(table, 1):
        return False
    if one_class:
        return not _holds_labels(table, 0) and not any(map(is_fraction, table.sample(0)))
    # Under any other title, this may be a matrix of one recording against numbered ones.
    title = table.title(1)
    is_no_name = _TITLES_OF_A_VECTOR.fullmatch(header_word(title)) or (
        vocabulary.role_of(title) in (SCORE, LABEL)
    )
    is_numbered = all(map(str.isdecimal, table.sample(0))) and not _holds_labels(table, 0)
    return bool(table.header and is_no_name and _is_untitled(table) and is_numbered)


def _is_matrix(table: Table, header: Sequence[str]) -> bool:
    matrix = matrix_columns(table)
    corner, scores = matrix.names, score_columns(table, matrix)
    if not scores or vocabulary.role_of(header[corner]) in (LABEL, SCORE):
        return False
    titles = [
        title for at, title in enumerate(header) if at != corner and (at or not _has_index(table))
    ]
    if len(scores) >= _FEWEST_TO_BE_AN_INDEX:
        # A column of fractions holds no labels, whatever its title.
        fractional = [
            table.title(at) for at in scores[-6:] if any(map(is_fraction, table.sample(at)))
        ]
        titles = [
            one for one in titles if one not in fractional or vocabulary.role_of(one) != LABEL
        ]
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
    values = set(distinct_values(table, at)) - {"NA"}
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
                return 2 if len(distinct_values(table, at)) <= 4 else 0
            if len(cells) <= 4 and {True, False} <= {
                *map(vocabulary.says_same, cells - {"0", "1"})
            }:
                return 1.9
            has_two = len(cells) <= 2 and len(distinct_values(table, at)) == 2
            return 0.9 if len(table.columns) == 2 or has_two else 0
        if role == _SEX:
            return 2 if cells <= {"M", "F", "m", "f"} else 0
        if role == _DECISION:
            return 2 if cells <= {"0", "1", "t", "f"} else 0
        if role == _ANYTHING:
            return 0.5
        if role == _SIDE:
            return 2 if _holds_sides(table, at) else 0
        return 1

    def total(layout: Roles) -> float:
        fits = [fit(role, at) for at, role in enumerate(layout, start=skipped)]
        return sum(fits) if all(fits) else 0

    skipped = int(len(table.columns) > 1 and _is_index(table, 0) and not _is_a_name(table))
    best = max(
        (layout for layout in layouts if len(layout) == len(table.columns) - skipped),
        key=total,
        default=(),
    )
    if not total(best):
        return (IGNORE,) * len(table.columns)
    roles = [
        QUESTIONED if role == _SIDE else role if role in ROLE_NAMES else IGNORE
        for role in (IGNORE,) * skipped + best
    ]
    # bob's files may have one placeholder for the recordings of all speakers.
    if QUESTIONED_SPEAKER in roles and len(
        distinct_values(table, roles.index(QUESTIONED))
    ) == 1 < len(distinct_values(table, roles.index(QUESTIONED_SPEAKER))):
        roles = [IGNORE if role in (QUESTIONED, KNOWN) else role for role in roles]
    return tuple(roles)


def _is_index(table: Table, at: int) -> bool:
    """Tell whether a column only numbers the rows."""
    cells = table.sample(at)
    counted_from = (
        [str(number) for number in range(first, first + len(cells))] for first in (0, 1)
    )
    return len(cells) >= _FEWEST_TO_BE_AN_INDEX and cells in counted_from


def _is_a_name(table: Table) -> bool:
    """In three columns that end in a score, numbers in the first are recordings."""
    return len(table.columns) == 3 and not any(_holds_labels(table, at) for at in (1, 2))


def _is_untitled(table: Table) -> bool:
    title = header_word(table.header[0] if table.header else "")
    return bool(re.fullmatch(r"|index|unnamed0|nr|no|row|x", title))


def _has_index(table: Table) -> bool:
    """pandas and R put the rows' numbers in front of their names."""
    return (
        _is_untitled(table)
        and len(table.columns) > 2
        and _is_index(table, 0)
        and not _holds_numbers(table, 1, or_nothing=True)
    )


def _holds_labels(table: Table, at: int) -> bool:
    def are_labels(cells: Collection[str]) -> bool:
        return len(cells) <= 2 and None not in map(vocabulary.says_same, cells)

    return are_labels(set(table.sample(at)) - {""}) and are_labels(distinct_values(table, at))


def _holds_numbers(table: Table, at: int, *, or_nothing: bool = False) -> bool:
    cells = [cell for cell in table.sample(at, 40) if cell not in ("", "NA")]
    return 2 * sum(map(is_number, cells)) >= len(cells) if cells else or_nothing


def _holds_sides(table: Table, at: int) -> bool:
    """NIST names the two sides of a telephone call a and b."""
    return {cell.lower() for cell in table.sample(at)} <= {"a", "b"}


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


def propose_scale(table: Table, roles: Roles, part: str) -> Scale:
    score, _ = parts(table, roles).get(part, (None, None))
    if score is None:
        return "raw"
    return vocabulary.scale_of(table.title(score)) or "raw"
