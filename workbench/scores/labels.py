"""Same-speaker and different-speaker labels: from a column, from a key, and where they conflict."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted
from workbench.scores.doubts.questions import MUST_BE_ASKED, Doubt, Option, Questions
from workbench.scores.joining import NameIndex
from workbench.scores.rows import DIFFERENT, UNLABELLED, UNWANTED, Rows
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import label_word, says_same
from workbench.stats.arrays import IntArray, find, run_starts, stable_order


def read_labels(
    table: Table, column: int, same_label: str = "", unwanted: Collection[str] = ()
) -> IntArray:
    cells = Coded.of_cells(table.columns[column])
    if unwanted:
        return cells.lookup(
            [UNWANTED if value in unwanted else says_same(value) for value in cells.values],
            UNLABELLED,
        ).astype(np.int8)
    words = [label_word(value) for value in cells.values]
    meanings = [says_same(value) for value in cells.values]
    examples = listed(
        [quoted(value.replace("\n", " ")) for value in cells.values[:9]], 8, len(cells.values)
    )
    # With 1, 0 and -1 together, one of them may well mean "unknown".
    unclear = None in meanings or {"0", "-1"} <= set(words)
    if not unclear and label_word(same_label) not in words:
        same_label = ""  # it is meant for another column
    if (unclear or same_label) and len(set(words)) > 2:
        odd = np.bincount(cells.codes[cells.codes >= 0]).argmin()
        raise InputError(
            f"{table.place(int(np.argmax(cells.codes == odd)))}: {table.title(column)} holds "
            f"{len(set(words)):,} labels ({examples}), and there can be only two: same speaker and "
            "different speakers. Correct the labels, or choose another column."
        )
    if same_label:
        meanings = [word == label_word(same_label) for word in words]
        unclear = len(set(words)) == 2 and not any(meanings)
    if unclear:
        raise InputError(
            f"{table.name}: the labels are {examples}. Say which means the same speaker.",
            "same_label",
        )
    return cells.lookup(meanings, UNLABELLED).astype(np.int8)


def labelled_also(rows: Rows, label: IntArray, source: str) -> Rows:
    """Add labels from another source. Where two sources disagree, stop."""
    conflicts = np.flatnonzero(
        (rows.label != label) & (rows.label != UNLABELLED) & (label != UNLABELLED)
    )
    if len(conflicts):
        raise InputError(
            f"{rows.origin}: {counted(len(conflicts), 'comparison')} labelled one way in the "
            f"files, and the other way by {source}: {rows.describe(conflicts)}. "
            "Correct whichever is wrong."
        )
    return replace(rows, label=np.maximum(rows.label, label).astype(np.int8))


def labelled_by_key(rows: Rows, key: Rows, questions: Questions, *, has_speakers: bool) -> Rows:
    if not rows.names:
        raise InputError(f"{rows.origin} has no names, so the key {key.origin} cannot be joined.")
    key = key.take(stable_order(key.pairs()))
    repeated = ~run_starts(key.pairs())
    if len(conflicts := np.flatnonzero(repeated & run_starts(key.label))):
        raise InputError(
            f"{key.origin} labels a pair both ways: {key.describe(conflicts)}. Correct the key."
        )
    key = key.take(~repeated)
    in_key = _names_in_key(rows, key, questions)
    questioned, known = in_key[rows.questioned], in_key[rows.known]
    # A comparison has one label whichever way round the key names it.
    forward, backward = (
        find(key.pairs(), np.where((first < 0) | (second < 0), -1, first * len(key.names) + second))
        for first, second in ((questioned, known), (known, questioned))
    )
    entry = np.where(forward >= 0, forward, backward)
    if entry.max() < 0:
        raise InputError(
            f"No pair of {rows.origin} is in the key {key.origin}. The scores begin with "
            f"{rows.describe(np.arange(1))}, the key with {key.describe(np.arange(1))}. "
            "Choose the key that belongs to these scores.",
            "key",
        )
    unlisted = (
        DIFFERENT
        if questions.settle(
            "unlisted", lambda: _unlisted(rows, key, entry, questions, has_speakers)
        )
        else UNLABELLED
    )
    label = np.where(entry >= 0, key.label[entry], unlisted)
    wanted = label != UNWANTED
    rows = labelled_also(
        rows.without(~wanted, "rows with a third label"), label[wanted], key.origin
    )
    if unlisted == DIFFERENT:
        rows = rows.noting("Pairs that the key lacks count as different-speaker.")
    unscored = np.count_nonzero(np.bincount(entry[entry >= 0], minlength=len(key)) == 0)
    return replace(
        rows.counting("pairs in the key that have no score", int(unscored)),
        speakers=key.speakers | rows.speakers,
        conditions=key.conditions | rows.conditions,
    )


def _names_in_key(rows: Rows, key: Rows, questions: Questions) -> IntArray:
    """Names join as they do in the recordings table: with or without folder and extension."""
    joined = NameIndex(key.names).join(rows.names).row
    code = {name: number for number, name in enumerate(key.names)}
    exact = np.array([code.get(name, -1) for name in rows.names])
    loosely = Doubt(
        "some names are in the key under another spelling, and stay unlabelled.",
        "",
        {"join": Option("", ("loosely",))},
    )
    return (
        joined
        if questions.settle("key-names", lambda: None if np.array_equal(joined, exact) else loosely)
        else exact
    )


def _unlisted(
    rows: Rows, key: Rows, entry: IntArray, questions: Questions, has_speakers: bool
) -> Doubt | None:
    options = {"different": Option("They are different-speaker pairs", ("different",))}
    if questions.answers.get("unlisted") == "different":
        return Doubt("", "", options)
    if (
        entry.min() >= 0
        or np.any(key.label == DIFFERENT)
        or np.any(rows.label == DIFFERENT)
        or has_speakers
    ):
        return None
    return Doubt(
        "its key lists same-speaker pairs only.",
        f"the key {key.origin} lists same-speaker pairs only. Are the "
        f"{np.count_nonzero(entry < 0):,} pairs that it lacks all different-speaker pairs? If "
        "not, complete the key.",
        options | MUST_BE_ASKED,
    )
