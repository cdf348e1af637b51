"""One Source in, clean rows out: the steps from table to comparisons, in order."""

from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted
from workbench.scores import roles as column
from workbench.scores.columns import matrix_rows, table_rows
from workbench.scores.labels import labelled_also, labelled_by_key
from workbench.scores.recordings import Recordings
from workbench.scores.repeats import panel_means, with_axes_alike, with_other_half, without_repeats
from workbench.scores.roles import MATRIX_ROLES, Roles
from workbench.scores.rows import DIFFERENT, SAME, Rows, joined
from workbench.scores.source import InputFile, Meaning, Source
from workbench.scores.table import Table, read_table
from workbench.scores.text import Coded
from workbench.scores.vocabulary import CONDITION, IGNORE, LISTENER, SPLIT, header_word
from workbench.stats.arrays import FloatArray, IntArray, run_starts
from workbench.stats.metrics import LN_10


def read_source(source: Source, meaning: Meaning, recordings: Recordings | None) -> Rows:
    rows = _read_file(source.file, source, meaning, recordings)
    if source.different is None:
        return rows
    others = _read_file(source.different, source, meaning, recordings)
    return combined(
        [
            labelled_also(piece, np.full(len(piece), label), "the file that they are in")
            for piece, label in ((rows, SAME), (others, DIFFERENT))
        ],
        source.average_repeats,
    )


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
    file: InputFile, source: Source, meaning: Meaning, recordings: Recordings | None
) -> Rows:
    table = read_table(file, source.sheet)
    roles = source.roles or column.propose_roles(table)
    if roles != MATRIX_ROLES and len(roles) != len(table.columns):
        raise InputError(
            f"{file.name} has {counted(len(table.columns), 'column')}, and {source.file.name} has "
            f"{len(roles)}. Save both in the same layout."
        )
    column.require_complete(table, roles)
    swap = source.swap_sides
    score_column = None
    if roles == MATRIX_ROLES:
        rows = with_axes_alike(matrix_rows(table))

    else:
        table, score_column, elsewhere = _part(table, roles, source.part)
        rows = table_rows(table, roles, score_column, source.same_label)
        rows = replace(rows, read=rows.read + elsewhere).counting(
            "rows of other systems", elsewhere
        )
        rows = rows.noting(*_scale_notes(table, score_column, meaning))
    # Only a header over each side says for certain which side is which.
    if swap is None and (roles == MATRIX_ROLES or table.header is None) and rows.names:
        swap = _sides_are_swapped(rows, table, recordings)
        rows = rows.noting(*["The sides are swapped, going by the recordings' roles."] * swap)
    if source.key:
        rows = labelled_by_key(rows, _read_key(source.key, source.same_label))
    rows = _with_usable_scores(rows.swapped() if swap else rows, meaning)
    if rows.names:
        rows = rows.without(rows.questioned == rows.known, "recordings against themselves")
    if not len(rows):
        raise InputError(f"{file.name} has no score that can be used. Export it again.")
    if not rows.names:
        return rows
    if roles != MATRIX_ROLES and score_column is None:
        listener = _codes(table, roles.index(LISTENER), rows) if LISTENER in roles else None
        return panel_means(rows, listener)
    rows = without_repeats(
        rows, source.average_repeats, lambda repeats: _telling_column(table, roles, repeats)
    )
    return with_other_half(rows) if roles == MATRIX_ROLES else rows


def _read_key(file: InputFile, same_label: str) -> Rows:
    table = read_table(file, "")
    roles = column.propose_roles(table, key=True)
    column.require_complete(table, roles, key=True)
    return table_rows(table, roles, None, same_label)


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


def _sides_are_swapped(rows: Rows, table: Table, recordings: Recordings | None) -> bool:
    if recordings is None or not recordings.side.any():
        return column.rows_are_known(table)
    row = recordings.join(rows.names).row
    side = np.where(row >= 0, recordings.side[row], 0)
    return bool(side[rows.questioned].mean() < side[rows.known].mean())


def _scale_notes(table: Table, score_column: int | None, meaning: Meaning) -> list[str]:
    title = "" if score_column is None else table.title(score_column)
    if meaning.scale == "raw" and header_word(title) in ("llr", "loglr", "loglikelihoodratio"):
        return [f"{quoted(title)} does not tell the base: declare the scale to use these as LRs."]
    return []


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
