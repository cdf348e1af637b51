"""Pairs that occur more than once: repeats, listeners' judgements and mirrors."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.scores.joining import stem_of
from workbench.scores.rows import UNLABELLED, Rows, joined
from workbench.scores.tables.text import Coded
from workbench.stats.arrays import IntArray, find, run_starts, stable_order

Hint = Callable[[Rows], str]


def _no_hint(repeats: Rows) -> str:
    return ""


def without_repeats(rows: Rows, average: bool, hint: Hint = _no_hint) -> Rows:
    """Return one row a pair. `hint` may name a column that tells repeats apart."""
    pairs = rows.pairs()
    pairs.sort()
    if run_starts(pairs).all():
        return rows
    rows = _with_one_label_a_pair(rows.take(np.lexsort((rows.score, rows.pairs()))), hint)
    distinct = rows.without(~run_starts(pairs) & ~run_starts(rows.score), "identical repeats")
    again = ~run_starts(distinct.pairs())
    if not again.any():
        return distinct
    if not average:
        repeats = distinct.take(again | np.append(again[1:], False))
        raise InputError(
            f"{rows.origin} has different scores for one pair: "
            f"{repeats.describe(np.arange(len(repeats)), 2)}. {hint(repeats)}"
            "To use each pair's mean score, average the repeats.",
            "average_repeats",
        )
    return _means(distinct).counting("repeats averaged into one score", int(again.sum()))


def panel_means(rows: Rows, listener: IntArray | None) -> Rows:
    """Turn listeners' signed confidences into one mean score a pair."""
    judge = np.arange(len(rows)) if listener is None else listener
    order = np.lexsort((rows.score, judge, rows.pairs()))
    rows = _with_one_label_a_pair(rows.take(order))
    again = ~run_starts(rows.pairs()) & ~run_starts(judge[order])
    rows = rows.without(again & ~run_starts(rows.score), "identical repeats")
    means = _means(rows)
    return means.noting(
        f"{len(rows):,} judgements gave {len(means):,} scores, each the mean of the listeners' "
        "answers."
    )


def _with_one_label_a_pair(rows: Rows, hint: Hint = _no_hint) -> Rows:
    first = run_starts(rows.pairs())
    label = np.maximum.reduceat(rows.label, np.flatnonzero(first))[np.cumsum(first) - 1]
    if len(conflicts := np.flatnonzero((rows.label != label) & (rows.label != UNLABELLED))):
        repeats = rows.take(np.isin(rows.pairs(), rows.pairs()[conflicts]))
        telling = hint(repeats)
        raise InputError(
            f"{rows.origin} repeats a pair with both labels: "
            f"{repeats.describe(np.arange(len(repeats)), 2)}. {telling}"
            f"{'Otherwise correct' if telling else 'Correct'} the labels.",
            "roles" if telling else "",
        )
    return replace(rows, label=label)


def _means(rows: Rows) -> Rows:
    starts = np.flatnonzero(run_starts(rows.pairs()))
    with np.errstate(invalid="ignore"):
        mean = np.add.reduceat(rows.score, starts) / np.diff(starts, append=len(rows))
    means = replace(rows.take(starts), score=mean)
    return means.without(np.isnan(mean), "pairs with both infinities")


def with_other_half(rows: Rows) -> Rows:
    """Complete a triangular matrix, which has every pair of its recordings one way round."""
    count = len(rows.names)
    if count < 3 or len(rows) != count * (count - 1) // 2:
        return rows
    both = replace(
        joined([rows, rows.swapped()]), read=rows.read, left_out=rows.left_out, listings=()
    )
    if not run_starts(np.sort(both.pairs())).all():
        return rows
    return both.noting("One half of the matrix is empty, and is taken to mirror the other.")


def with_axes_alike(rows: Rows) -> Rows:
    """Merge `a` and `a.wav` where only that hides a symmetric matrix and its diagonal."""
    stems = Coded.of([stem_of(name) for name in rows.names])
    if 2 * len(stems.values) != len(rows.names):
        return rows
    spelling = dict(zip(stems.texts(), rows.names, strict=True))
    names = Coded.of([spelling[stem] for stem in stems.texts()])
    merged = replace(
        rows,
        names=names.values,
        questioned=names.codes[rows.questioned],
        known=names.codes[rows.known],
    )
    if mirror_rows(merged) is None:
        return rows
    return merged.noting("Names that differ only in their audio extension are one recording.")


def mirror_rows(rows: Rows) -> IntArray | None:
    """Return each row's mirror, if every row has one with the same score."""
    if not np.any((rows.questioned == rows.known[0]) & (rows.known == rows.questioned[0])):
        return None
    order = stable_order(rows.pairs())
    mirror = find(rows.pairs()[order], rows.swapped().pairs())
    return (
        order[mirror]
        if mirror.min() >= 0 and np.all(rows.score[order[mirror]] == rows.score)
        else None
    )
