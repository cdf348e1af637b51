"""One Source in, clean rows out: the steps from table to comparisons, in order."""

from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted
from workbench.scores import roles as column
from workbench.scores.columns import matrix_rows, table_rows
from workbench.scores.labels import labelled_also, labelled_by_key
from workbench.scores.reader import Reader
from workbench.scores.recordings import Recordings
from workbench.scores.repeats import panel_means, with_axes_alike, with_other_half, without_repeats
from workbench.scores.roles import MATRIX_ROLES, Roles
from workbench.scores.rows import DIFFERENT, SAME, Rows, joined
from workbench.scores.source import Meaning, Resolved, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import CONDITION, IGNORE, LISTENER, SPLIT, header_word
from workbench.stats.arrays import FloatArray, IntArray, run_starts
from workbench.stats.metrics import LN_10


def read_source(
    reader: Reader, source: Source, meaning: Meaning, recordings: Recordings | None
) -> tuple[Rows, Source]:
    """Return the rows, and the source with the outcome of each guess that was made."""
    source = replace(source, roles=source.roles or column.propose_roles(reader.table(source)))
    pieces, resolved = [], []
    key = None
    if source.key:
        key, found = _read_key(reader, source.key, source)
        resolved.append(found)
    for file in filter(None, (source.file, source.different)):
        rows, found = _read_file(reader, file, source, meaning, recordings, key)
        pieces.append(rows)
        resolved.append(found)
    if source.different:
        pieces = [
            labelled_also(piece, np.full(len(piece), label), "the file that they are in")
            for piece, label in zip(pieces, (SAME, DIFFERENT), strict=True)
        ]
    return combined(pieces, source.average_repeats), replace(source, resolved=tuple(resolved))


def combined(pieces: list[Rows], average_repeats: bool) -> Rows:
    rows = joined(pieces)
    if rows.names and not all(piece.names for piece in pieces):
        raise InputError(f"{rows.origin}: files with names and files without cannot be one system.")
    return without_repeats(rows, average_repeats) if len(pieces) > 1 and rows.names else rows


def held_values(values: FloatArray, meaning: Meaning) -> FloatArray:
    """Turn values as a system writes them into raw scores or log10 LRs that rise for the same."""
    if meaning.scale == "lr":
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.log10(values)
    elif meaning.scale == "ln":
        values = values / LN_10
    return -values if meaning.lower_is_same else values


def held_value(value: float, meaning: Meaning) -> float:
    held = float(held_values(np.array([value]), meaning)[0])
    if np.isnan(held):
        raise InputError(f"{value:g} cannot be a score of this system: an LR is never negative.")
    return held


def _read_file(
    reader: Reader,
    file: InputFile,
    source: Source,
    meaning: Meaning,
    recordings: Recordings | None,
    key: Rows | None,
) -> tuple[Rows, Resolved]:
    table, roles, stored = reader.table(source, file), source.roles, source.resolved_for(file)
    if roles != MATRIX_ROLES and len(roles) != len(table.columns):
        raise InputError(
            f"{file.name} has {counted(len(table.columns), 'column')}, and {source.file.name} has "
            f"{len(roles)}. Save both in the same layout."
        )
    column.require_complete(table, roles)
    if stored.layout != table.layout:
        stored = Resolved(file.sha256)
    matrix = score_column = None
    if roles == MATRIX_ROLES:
        matrix = stored.matrix or reader.guesses.matrix_columns(table)
        rows = with_axes_alike(matrix_rows(table, matrix))
    else:
        table, score_column, elsewhere = _part(table, roles, source.part)
        rows = table_rows(table, roles, score_column, source.same_label)
        rows = replace(rows, read=rows.read + elsewhere).counting(
            "rows of other systems", elsewhere
        )
        rows = _with_scale_note(rows, table, score_column, meaning)

    swapped = bool(source.swap_sides)
    # Only a header over each side says for certain which side is which.
    if source.swap_sides is None and rows.names and (matrix or table.header is None):
        if stored.swapped is None:
            swapped = reader.guesses.sides_swapped(rows, table, recordings)
        else:
            swapped = stored.swapped
        if swapped:
            rows = rows.noting("The sides are swapped, going by the recordings' roles.")
    if key is not None:
        rows = labelled_by_key(rows, key)
    rows = _with_usable_scores(rows.swapped() if swapped else rows, meaning)
    if rows.names:
        rows = rows.without(rows.questioned == rows.known, "recordings against themselves")
    if not len(rows):
        raise InputError(f"{file.name} has no score that can be used. Export it again.")
    if rows.names:
        rows = _one_row_a_pair(rows, table, source, score_column)
    return rows, Resolved(file.sha256, table.layout, matrix=matrix, swapped=swapped)


def _one_row_a_pair(rows: Rows, table: Table, source: Source, score_column: int | None) -> Rows:
    roles = source.roles
    if roles != MATRIX_ROLES and score_column is None:
        listener = _codes(table, roles.index(LISTENER), rows) if LISTENER in roles else None
        return panel_means(rows, listener)
    rows = without_repeats(
        rows, source.average_repeats, lambda repeats: _telling_column(table, roles, repeats)
    )
    return with_other_half(rows) if roles == MATRIX_ROLES else rows


def _read_key(reader: Reader, file: InputFile, source: Source) -> tuple[Rows, Resolved]:
    stored = source.resolved_for(file)
    table = reader.tables.read(file, layout=stored.layout)
    roles = stored.key_roles or reader.guesses.key_roles(table)
    column.require_complete(table, roles, key=True)
    resolved = Resolved(file.sha256, table.layout, key_roles=roles, swapped=False)
    return table_rows(table, roles, None, source.same_label), resolved


def _part(table: Table, roles: Roles, part: str) -> tuple[Table, int | None, int]:
    """Return one system's rows and score column, and the number of other rows."""
    parts = column.parts(table, roles)
    if len(parts) > 1 and part not in parts:
        problem = f"no system {quoted(part)}" if part else "several systems"
        raise InputError(
            f"{table.name} holds {problem}. Choose one of {listed(list(parts), 12)}.", "part"
        )
    score_column, value = parts[part] if part in parts else next(iter(parts.values()))
    if value is None:
        return table, score_column, 0
    cells = Coded.of_cells(table.columns[roles.index(SPLIT)])
    wanted = cells.codes == cells.values.index(value)
    columns = [cells.filter(wanted) for cells in table.columns]
    others = len(wanted) - int(wanted.sum())
    return replace(table, columns=columns, lines=table.lines[wanted]), score_column, others


def _with_scale_note(rows: Rows, table: Table, score_column: int | None, meaning: Meaning) -> Rows:
    title = "" if score_column is None else table.title(score_column)
    if meaning.scale == "raw" and header_word(title) in ("llr", "loglr", "loglikelihoodratio"):
        return rows.listing(
            f"{quoted(title)} does not tell the base: declare the scale to use these as LRs."
        )
    return rows


def _with_usable_scores(rows: Rows, meaning: Meaning) -> Rows:
    if meaning.scale == "lr" and len(negative := np.flatnonzero(rows.score < 0)):
        raise InputError(
            f"{rows.origin}, {rows.describe(negative, 1)}: an LR cannot be negative. "
            "These may be log LRs or raw scores. Choose the right scale.",
            "scale",
        )
    empty = np.isnan(rows.score)
    if empty.any():
        where = rows.describe(np.flatnonzero(empty), 10)
        rows = rows.without(empty, "empty or NaN scores").listing(f"No score at {where}.")
    return replace(rows, score=held_values(rows.score, meaning))


def _codes(table: Table, at: int, rows: Rows) -> IntArray:
    return Coded.of_cells(table.columns[at]).codes[np.searchsorted(table.lines, rows.line)]


def _telling_column(table: Table, roles: Roles, repeats: Rows) -> str:
    pairs = repeats.pairs()
    telling = {}
    for at, role in enumerate(roles):
        if role in (CONDITION, IGNORE):
            codes = _codes(table, at, repeats)
            order = np.lexsort((codes, pairs))
            if np.all(run_starts(pairs[order]) | run_starts(codes[order])):
                telling[table.title(at)] = len(np.unique(codes))
    if not telling:
        return ""
    return (
        f"The column {quoted(min(telling, key=telling.__getitem__))} tells them apart: "
        "split the file into systems by it, or make it part of a name. "
    )
