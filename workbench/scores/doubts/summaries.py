"""Rows and columns that sum up the other scores, whatever they are called."""

import re
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from workbench.core.wording import counted, listed, quoted
from workbench.scores.doubts.questions import Doubt, Option
from workbench.scores.recordings import Recordings
from workbench.scores.rows import Rows
from workbench.scores.vocabulary import TOTALS, header_word
from workbench.stats.arrays import BoolArray, FloatArray, IntArray

_FEWEST_LINES = 5
_WILD = 10
_MOST_AT_AN_END = 6
_CELLS_SAMPLED, _LINES_SAMPLED = 100_000, (40, 200)
_MOST_ROWS_SEARCHED = 1_000_000
# A statistic fits this much better than it fits a typical recording, in unexplained variance.
_CLOSER = 0.02
_CLOSER_IF_ODDLY_NAMED = 0.3
_DEVIATIONS_IF_ODDLY_NAMED = 5


def summaries(rows: Rows, recordings: Recordings | None) -> Doubt | None:
    if not rows.names:
        return None
    odd = _oddly_named(rows.names)
    is_summary = (
        np.array([header_word(name) in TOTALS for name in rows.names])
        if len(rows.names) < 10**5
        else np.zeros(len(odd), bool)
    )
    if odd.any() or len(rows) <= _MOST_ROWS_SEARCHED or rows.is_matrix:
        is_summary |= _in_a_grid(rows, odd) | _last_rows(rows, odd)
    if recordings and is_summary.any():
        is_summary &= recordings.join(rows.names).row < 0
    names = tuple(compress(rows.names, is_summary))
    if not names:
        return None
    return Doubt(
        f"{counted(len(names), 'row')} or column may sum up other scores, and is read as a "
        "recording.",
        f"{listed(list(map(quoted, names)))} looks like a summary of the other scores, not a "
        "recording. Should it be left out?",
        {"drop": Option("Leave it out", names), "keep": Option("It is a recording")},
    )


def _oddly_named(names: list[str]) -> BoolArray:
    """Mark the few names that lack what nearly all others have: digits, an extension or fields."""
    odd = np.zeros(len(names), dtype=bool)
    for trait in (r"\d", r"\.\w{2,4}$", r"[_/\\]"):
        has = np.array(
            list(map(bool, map(re.compile(trait).search, names[:: len(names) // 200 + 1])))
        )
        if has.mean() >= 0.6:
            search = re.compile(trait).search
            odd |= np.array([not search(name) for name in names])
    return odd if odd.sum() <= 4 * _MOST_AT_AN_END else np.zeros(len(names), dtype=bool)


def _in_a_grid(rows: Rows, odd: BoolArray) -> BoolArray:
    is_summary = np.zeros(len(odd), dtype=bool)
    sides = rows.questioned, rows.known
    orders = [_in_file_order(codes, len(odd)) for codes in sides]
    if len(orders[0]) * len(orders[1]) > 3 * len(rows):
        return is_summary
    for along, across in ((0, 1), (1, 0)):
        lines, columns = orders[along][~odd[orders[along]]], orders[across]
        if len(lines) > 3 * _MOST_AT_AN_END:
            lines = lines[1:-_MOST_AT_AN_END]  # those may be summaries themselves
        lines = lines[:: len(lines) // np.clip(_CELLS_SAMPLED // len(columns), *_LINES_SAMPLED) + 1]
        if min(len(lines), len(columns)) < _FEWEST_LINES:
            continue
        line_of, column_of = np.full((2, len(odd)), -1, np.int32)
        line_of[lines], column_of[columns] = np.arange(len(lines)), np.arange(len(columns))
        cells = np.flatnonzero((line_of >= 0).take(sides[along]))
        grid = np.full((len(lines), len(columns)), np.nan)
        grid[line_of[sides[along][cells]], column_of[sides[across][cells]]] = rows.score[cells]
        is_summary[columns] |= _summary_columns(
            np.where(np.abs(grid) < 1e100, grid, np.nan), odd[columns]
        )
    return is_summary


def _in_file_order(codes: IntArray, count: int) -> IntArray:
    first = np.full(count, len(codes))
    first[codes[::-1]] = np.arange(len(codes))[::-1]
    return np.argsort(first)[: np.count_nonzero(first < len(codes))]


def _summary_columns(grid: FloatArray, odd: BoolArray) -> BoolArray:
    """Try the oddly named columns, the first, and each run of last ones, against the rest."""
    places, is_summary = np.arange(len(odd)), np.zeros(len(odd), dtype=bool)
    suspects = [
        odd,
        odd | (places == 0),
        *(odd | (places >= len(odd) - last) for last in range(1, _MOST_AT_AN_END + 1)),
    ]
    for tried in suspects:
        rest = grid[:, ~tried]
        usable = (np.isfinite(rest).sum(axis=1) >= _FEWEST_LINES - 1) & ~_has_a_wild_cell(rest)
        if not tried.any() or usable.sum() < _FEWEST_LINES:
            continue
        rest, statistics = rest[usable], _statistics(rest[usable])
        typical = np.median(_misfits(rest[:, :: rest.shape[1] // 20 + 1], statistics))
        for at in np.flatnonzero(tried & ~is_summary):
            column = grid[usable, at]
            # With few lines, some statistic fits any column by chance.
            closer = (_CLOSER_IF_ODDLY_NAMED if odd[at] else _CLOSER) * min(
                1, usable.sum() / 16
            ) ** 6
            is_summary[at] = _misfits(column[:, None], statistics)[0] < closer * typical or (
                odd[at] and _is_out_of_line(column, rest)
            )
    return is_summary


def _has_a_wild_cell(grid: FloatArray) -> BoolArray:
    """An error code would spoil its line's statistics."""
    finite = grid[np.isfinite(grid)]
    low, high = np.percentile(finite, (10, 90)) if len(finite) else (0, 0)
    return np.any(np.abs(grid - (low + high) / 2) > _WILD * (high - low), axis=1)


def _statistics(grid: FloatArray) -> FloatArray:
    """Return what a line's scores may be summed up by, and its number: (statistics, lines)."""
    rising, counts, lines = (
        np.sort(grid, axis=1),
        np.isfinite(grid).sum(axis=1),
        np.arange(len(grid)),
    )
    places = np.outer(np.linspace(0, 1, 21), counts - 1)
    quantiles = (1 - places % 1) * rising[lines, places.astype(int)] + places % 1 * rising[
        lines, np.ceil(places).astype(int)
    ]
    second, spread = rising[lines, counts - 2], np.nanstd(grid, axis=1)
    others = (
        second,
        quantiles[-1] - second,
        quantiles[-1] - quantiles[0],
        np.nanmean(grid, axis=1),
        np.nansum(grid, axis=1),
        spread,
        spread**2,
        lines,
    )
    return np.vstack((quantiles, *others))


def _misfits(columns: FloatArray, statistics: FloatArray) -> FloatArray:
    """Return the least share of each column's variance that one statistic leaves unexplained."""
    filled = np.isfinite(columns)
    distinct = 1 + np.sum(np.diff(np.sort(columns, axis=0), axis=0) > 0, axis=0)
    x, y = statistics - statistics.mean(axis=1, keepdims=True), np.where(filled, columns, 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        y = (y - y.sum(axis=0) / filled.sum(axis=0)) * filled
        spreads = x**2 @ filled - (x @ filled) ** 2 / filled.sum(axis=0)
        fits = (x @ y) ** 2 / (spreads * np.sum(y**2, axis=0))
    best = np.nan_to_num(fits, posinf=0, neginf=0).max(axis=0)
    return np.where(distinct < _FEWEST_LINES, 1, 1 - best)


def _is_out_of_line(column: FloatArray, rest: FloatArray) -> bool:
    """A statistic of any other kind still has a level or a spread that no recording has."""
    column, rest = (
        column[np.isfinite(column)],
        rest[:, np.isfinite(rest).sum(axis=0) >= _FEWEST_LINES],
    )
    if len(column) < _FEWEST_LINES or rest.shape[1] < _FEWEST_LINES:
        return False
    levels, spreads = np.nanmean(rest, axis=0), np.nanstd(rest, axis=0)
    is_off_level = abs(column.mean() - levels.mean()) > _DEVIATIONS_IF_ODDLY_NAMED * levels.std()
    return bool(is_off_level or not spreads.min() / 2 < column.std() < 2 * spreads.max())


def _last_rows(rows: Rows, odd: BoolArray) -> BoolArray:
    """Under a list of comparisons, a summary is a row whose names are both odd."""
    is_summary, last = np.zeros(len(odd), dtype=bool), np.arange(len(rows))[-_MOST_AT_AN_END:]
    last = last[odd[rows.questioned[last]] & odd[rows.known[last]]]
    if not len(last) or len(rows) - len(last) < _FEWEST_LINES:
        return is_summary
    rest = np.delete(rows.score, last)
    rest = rest[np.abs(rest) < 1e100]
    statistics: list[Any] = (
        [
            len(rest),
            *(
                statistic(rest)
                for statistic in (
                    np.sum,
                    np.mean,
                    np.median,
                    np.min,
                    np.max,
                    np.std,
                    partial(np.std, ddof=1),
                )
            ),
        ]
        if len(rest) > 1
        else []
    )
    for row in last:
        names = [rows.questioned[row], rows.known[row]]
        occur_elsewhere = (
            np.isin(np.delete(rows.questioned, last), names).any()
            or np.isin(np.delete(rows.known, last), names).any()
        )
        is_summary[names] |= (
            not occur_elsewhere and np.isclose(statistics, rows.score[row], 5e-3, 5e-4).any()
        )
    return is_summary
