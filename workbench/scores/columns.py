"""From a table and its column roles to rows of comparisons."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores import vocabulary
from workbench.scores.doubts.questions import BETWEEN_WORDS, ORDER, Question, Questions
from workbench.scores.doubts.truth import further_labels
from workbench.scores.labels import labelled_also, read_labels
from workbench.scores.roles import Roles, columns_with, score_columns, side_columns
from workbench.scores.rows import SAME, UNLABELLED, Rows
from workbench.scores.source import MatrixColumns
from workbench.scores.tables.files import require_count
from workbench.scores.tables.numbers import is_number, parse_numbers, to_number
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import BLANK, Coded, as_text
from workbench.scores.vocabulary import (
    CONDITION,
    CONFIDENCE,
    JUDGEMENT,
    KNOWN,
    KNOWN_SPEAKER,
    LABEL,
    QUESTIONED,
    QUESTIONED_SPEAKER,
    label_word,
    says_same,
)
from workbench.stats.arrays import FloatArray, IntArray


def matrix_rows(table: Table, matrix: MatrixColumns) -> Rows:
    """Read a matrix whose rows are the questioned recordings."""
    if table.header is None:
        raise InputError(f"{table.name} is no matrix: it has no row of names.", "roles")
    corner, columns = matrix.names, score_columns(table, matrix)
    height, width = len(table.lines), len(columns)
    require_count(table.name, height * width)
    row_names = Coded.of_cells(table.columns[corner])
    _require_names(table, row_names.codes, "name")
    for at in columns:
        if not table.header[at]:
            raise InputError(f"{table.name}: column {at + 1} has scores but no name. Give it one.")
    names = Coded.of([*row_names.texts(), *map(table.title, columns)])
    score = parse_numbers(
        as_text(*(table.columns[at] for at in columns)),
        lambda cell: f"{table.place(cell % height)}, under {table.title(columns[cell // height])}",
    )
    rows = Rows(
        origin=table.name,
        names=names.values,
        questioned=np.tile(names.codes[:height], width),
        known=np.repeat(names.codes[height:], height),
        score=score,
        label=np.full(len(score), UNLABELLED, np.int8),
        line=np.tile(table.lines, width),
        read=len(score),
        left_out=_skipped(table),
        is_matrix=True,
    )
    if notes := [table.title(at) for at in matrix.notes]:
        return rows.listing(f"Left out, as they hold no score: the columns {listed(notes)}.")
    return rows


def table_rows(
    table: Table, roles: Roles, score_column: int | None, same_label: str, questions: Questions
) -> Rows:
    """Read one comparison a row. A key has no scores, and gets zeros."""
    count = len(table.lines)
    require_count(table.name, count)
    names = Coded([], np.zeros(2 * count, np.int32))
    if all(columns := side_columns(roles)):
        names = Coded.of_cells(*(_joined_cells(table, side) for side in columns))
    sides = {QUESTIONED: names.codes[:count], KNOWN: names.codes[count:]}
    for side, codes in sides.items():
        _require_names(table, codes, f"{side} name")
    label = np.full(count, UNLABELLED, np.int8)
    if LABEL in roles:
        at = roles.index(LABEL)
        unwanted = questions.settle("third-label", lambda: further_labels(table, at, same_label))
        label = read_labels(table, at, same_label, unwanted)
    rows = Rows(
        origin=table.name,
        names=names.values,
        questioned=sides[QUESTIONED],
        known=sides[KNOWN],
        score=_scores(table, roles, score_column, same_label, questions),
        label=label,
        line=table.lines,
        read=count,
        left_out=_skipped(table),
    )
    if QUESTIONED_SPEAKER in roles or KNOWN_SPEAKER in roles:
        rows = _with_speakers(rows, table, roles)
    return _with_conditions(rows, table, roles) if rows.names else rows


def _skipped(table: Table) -> Counter[str]:
    return +Counter(
        {"lines above the table": table.layout.shape.title_lines, "empty rows": table.empty_rows}
    )


def _require_names(table: Table, codes: IntArray, what: str) -> None:
    if codes.min() == BLANK:
        row = int(np.argmin(codes))
        raise InputError(f"{table.place(row)}: the {what} is missing. Add it, or delete the line.")


def _joined_cells(table: Table, columns: list[int]) -> pa.ChunkedArray:
    if len(columns) == 1:
        return table.columns[columns[0]]
    # The side of a call comes last and in lower case, however the file has it.
    sides = [
        at for at in columns if vocabulary.header_word(table.title(at)) in vocabulary.SIDE_HEADERS
    ]
    cells = [
        pc.utf8_trim_whitespace(as_text(table.columns[at])) for at in columns if at not in sides
    ]
    cells += [pc.utf8_lower(pc.utf8_trim_whitespace(as_text(table.columns[at]))) for at in sides]
    return pc.binary_join_element_wise(*cells, ":")


def _scores(
    table: Table, roles: Roles, score_column: int | None, same_label: str, questions: Questions
) -> FloatArray:
    if score_column is not None:
        return parse_numbers(as_text(table.columns[score_column]), table.place)
    if JUDGEMENT in roles:
        return _listeners_scores(table, roles, same_label, questions.answers.get(ORDER, ""))
    return np.zeros(len(table.lines))


def _listeners_scores(table: Table, roles: Roles, same_label: str, order: str) -> FloatArray:
    """Two answers count ±1, or ± the confidence. More answers are a scale, in the given `order`."""
    at = roles.index(JUDGEMENT)
    answers = Coded.of_cells(table.columns[at])
    if len(set(map(label_word, answers.values))) > 2 and None in map(says_same, answers.values):
        signs = _on_a_scale(table, answers, order)
    else:
        judgement = read_labels(table, at, same_label)
        signs = np.where(judgement == UNLABELLED, np.nan, np.where(judgement == SAME, 1, -1))
    if CONFIDENCE not in roles:
        return signs
    confidence = parse_numbers(as_text(table.columns[roles.index(CONFIDENCE)]), table.place)
    if np.any(negative := confidence < 0):
        raise InputError(
            f"{table.place(int(np.argmax(negative)))}: a confidence cannot be negative. If this "
            "column is signed already, make it the score."
        )
    return signs * confidence


def _on_a_scale(table: Table, answers: Coded, order: str) -> FloatArray:
    """Number the answers in equal steps, with the middle of the scale at 0."""
    if all(map(is_number, answers.values)):
        return answers.lookup(list(map(to_number, answers.values)), np.nan)
    words = [word.strip().casefold() for word in order.split(BETWEEN_WORDS)]
    given = {value.casefold(): value for value in answers.values}
    if not given.keys() <= set(words):
        raise Question(
            f"{table.name}: the listeners' answers are "
            f"{listed(list(map(quoted, given.values())), 12)}. Put them in order, from most "
            "surely different speakers to most surely the same.",
            ORDER,
            {},
            list(given.values()),
        )
    places = [words.index(value.casefold()) - (len(words) - 1) / 2 for value in answers.values]
    return answers.lookup(places, np.nan)


def _per_name(rows: Rows, recordings: IntArray, cells: Coded) -> tuple[dict[str, str], IntArray]:
    """Return each recording's value, and the rows that give their recording another one."""
    code = np.full(len(rows.names), BLANK)
    filled = cells.codes != BLANK
    code[recordings[filled]] = cells.codes[filled]
    named = zip(rows.names, code.tolist(), strict=True)
    values = {name: cells.values[value] for name, value in named if value != BLANK}
    return values, np.flatnonzero(filled & (code[recordings] != cells.codes))


def _with_speakers(rows: Rows, table: Table, roles: Roles) -> Rows:
    sides = {QUESTIONED_SPEAKER: rows.questioned, KNOWN_SPEAKER: rows.known}
    given = [role for role in sides if role in roles]
    cells = Coded.of_cells(*(table.columns[roles.index(role)] for role in given))
    if not rows.names:
        if len(given) < 2:
            return rows
        questioned, known = np.split(cells.codes, 2)
        blank = (questioned == BLANK) | (known == BLANK)
        return labelled_also(
            rows, np.where(blank, UNLABELLED, questioned == known), "the speaker columns"
        )
    recordings = np.concatenate([sides[role] for role in given])
    speakers, conflicts = _per_name(rows, recordings, cells)
    if len(conflicts):
        name = rows.names[recordings[conflicts[0]]]
        raise InputError(
            f"{table.place(conflicts[0] % len(rows))}: {name} has the speaker "
            f"{cells[conflicts[0]]} here and {speakers[name]} elsewhere. Correct one of them."
        )
    return replace(rows, speakers=speakers)


def _with_conditions(rows: Rows, table: Table, roles: Roles) -> Rows:
    """Keep each further column that describes a recording, on whichever side it does."""
    conditions: dict[str, dict[str, str]] = {}
    unusable = []
    for at in columns_with(roles, CONDITION):
        named_side, column = vocabulary.side_and_condition(table.title(at))
        cells = Coded.of_cells(table.columns[at])
        described: dict[str, str] = {}
        for side, recordings in ((QUESTIONED, rows.questioned), (KNOWN, rows.known)):
            values, conflicts = _per_name(rows, recordings, cells)
            if named_side in (side, None) and not len(conflicts):
                described |= values
        if described:
            conditions[column] = conditions.get(column, {}) | described
        elif cells.values:
            unusable.append(table.title(at))
    if unusable:
        rows = rows.noting(f"Not used, as they describe no one recording: {listed(unusable, 10)}.")
    return replace(rows, conditions=conditions)
