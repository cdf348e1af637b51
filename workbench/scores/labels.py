"""Same-speaker and different-speaker labels: from a column, from a key, and where they conflict."""

from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted
from workbench.scores.rows import UNLABELLED, Rows
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import label_word, says_same
from workbench.stats.arrays import IntArray, find, run_starts, stable_order


def read_labels(table: Table, column: int, same_label: str = "") -> IntArray:
    cells = Coded.of_cells(table.columns[column])
    words = [label_word(value) for value in cells.values]
    meanings = [says_same(value) for value in cells.values]
    found = listed(
        [quoted(value.replace("\n", " ")) for value in cells.values[:9]], 8, len(cells.values)
    )
    # With 1, 0 and -1 together, one of them may well mean "unknown".
    unclear = None in meanings or {"0", "-1"} <= set(words)
    if (unclear or same_label) and len(set(words)) > 2:
        odd = np.bincount(cells.codes[cells.codes >= 0]).argmin()
        raise InputError(
            f"{table.place(int(np.argmax(cells.codes == odd)))}: {table.title(column)} holds "
            f"{len(set(words)):,} labels ({found}), and there can be only two: same speaker and "
            "different speakers. Correct the labels, or choose another column."
        )
    if same_label:
        meanings = [word == label_word(same_label) for word in words]
        unclear = len(set(words)) == 2 and not any(meanings)
    if unclear:
        raise InputError(
            f"{table.name}: the labels are {found}. Say which means the same speaker.", "same_label"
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


def labelled_by_key(rows: Rows, key: Rows) -> Rows:
    if not rows.names:
        raise InputError(f"{rows.origin} has no names, so the key {key.origin} cannot be joined.")
    key = key.take(stable_order(key.pairs()))
    repeated = ~run_starts(key.pairs())
    if len(conflicts := np.flatnonzero(repeated & run_starts(key.label))):
        raise InputError(
            f"{key.origin} labels a pair both ways: {key.describe(conflicts)}. Correct the key."
        )
    key = key.take(~repeated)
    code = {name: number for number, name in enumerate(key.names)}
    in_key = np.array([code.get(name, -1) for name in rows.names])
    questioned, known = in_key[rows.questioned], in_key[rows.known]
    # A comparison has one label whichever way round the key names it.
    forward, backward = (
        find(key.pairs(), np.where((first < 0) | (second < 0), -1, first * len(code) + second))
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
    rows = labelled_also(rows, np.where(entry >= 0, key.label[entry], UNLABELLED), key.origin)
    unscored = np.count_nonzero(np.bincount(entry[entry >= 0], minlength=len(key)) == 0)
    return replace(
        rows.counting("pairs in the key that have no score", int(unscored)),
        speakers=key.speakers | rows.speakers,
        conditions=key.conditions | rows.conditions,
    )
