"""Doubts about what says that two recordings are of one speaker."""

from dataclasses import replace

import numpy as np
import scipy

from workbench.core.wording import counted, listed, quoted
from workbench.scores import vocabulary
from workbench.scores.doubts.questions import MUST_BE_ASKED, Doubt, Option
from workbench.scores.recordings import Recordings
from workbench.scores.repeats import mirror_rows
from workbench.scores.rows import DIFFERENT, SAME, UNLABELLED, Rows
from workbench.scores.source import Meaning
from workbench.scores.speaker_labels import field_candidates, from_rule
from workbench.scores.tables.numbers import is_number
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.scores.vocabulary import KNOWN, LABEL, QUESTIONED

_DECISION_WORDS = {"true", "false", "yes", "no"}
_FEWEST_WORDS, _FEWEST_NUMBERS = 6, 20
_FEWEST_SPEAKERS = 3


def decisions(rows: Rows, table: Table, column: int, *, has_other_labels: bool) -> Doubt | None:
    """A threshold on the score reproduces a system's own decisions, and seldom the truth."""
    is_headed_as_truth = table.header and vocabulary.role_of(table.header[column]) == LABEL
    words = {vocabulary.label_word(cell) for cell in table.sample(column)} - {""}
    fewest = _FEWEST_WORDS if words <= _DECISION_WORDS else _FEWEST_NUMBERS
    if not rows.names and fewest == _FEWEST_NUMBERS:
        return None  # nothing else could label these
    if len(rows) < fewest or not words <= {*_DECISION_WORDS, "1", "0", "-1"}:
        return None
    scored = ~np.isnan(rows.score)
    same, different = (rows.score[scored & (rows.label == kind)] for kind in (SAME, DIFFERENT))
    if (
        not len(same)
        or not len(different)
        or (same.min() < different.max() and different.min() < same.max())
    ):
        return None
    if is_headed_as_truth and not _contradict_each_other(rows):
        return None
    title = quoted(table.title(column))
    ignore = {"decisions": Option("They are the system's decisions", (table.title(column),))}
    return Doubt(
        f"the labels in {title} may be the system's own decisions.",
        f"a threshold on the score gives exactly the values of {title}. Are they the truth about "
        "the speakers, or the system's own decisions? Decisions are ignored, and the truth must "
        "then come from a key or from the speakers.",
        ignore if has_other_labels else ignore | {"truth": Option("They are the truth")},
    )


def _contradict_each_other(rows: Rows) -> bool:
    """If A is B and B is C, then true labels cannot say that A is not C."""
    if not rows.names:
        return False
    same, different = rows.label == SAME, rows.label == DIFFERENT
    links = scipy.sparse.coo_array(
        (np.ones(same.sum()), (rows.questioned[same], rows.known[same])), (len(rows.names),) * 2
    )
    _, group = scipy.sparse.csgraph.connected_components(links, directed=False)
    return bool(np.any(group[rows.questioned[different]] == group[rows.known[different]]))


def speakers_as_names(rows: Rows, meaning: Meaning, recordings: Recordings | None) -> Doubt | None:
    """Where nothing else is a same-speaker pair, a name against itself may be two recordings."""
    itself = rows.questioned == rows.known
    if (
        np.count_nonzero(itself) < _FEWEST_SPEAKERS
        or np.any(rows.label[~itself] == SAME)
        or _share_speakers(rows, meaning, recordings)
    ):
        return None
    highest = np.full(len(rows.names), -np.inf)
    np.fmax.at(highest, rows.questioned, rows.score)
    could_be_itself = (
        np.all(rows.score[itself] >= highest[rows.questioned[itself]])
        or mirror_rows(rows) is not None
    )
    speakers = {"speakers": Option("The names are speakers", ("speakers",))}
    return Doubt(
        "the names may be speakers, not recordings.",
        "both sides have the same names, and nothing else marks a same-speaker pair. Are the "
        "names speakers, each with two recordings? Or is a name against itself one recording? "
        "Then the speakers must come from a recordings table.",
        speakers | {"recordings": Option("The names are recordings")}
        if could_be_itself
        else speakers,
    )


def _share_speakers(rows: Rows, meaning: Meaning, recordings: Recordings | None) -> bool:
    named = [list(rows.speakers.values()), from_rule(rows.names, meaning)]
    if recordings:
        named.append(
            [recordings.speakers[row] for row in recordings.join(rows.names).row if row >= 0]
        )
    named = [given for speakers in named if (given := list(filter(None, speakers)))]
    if named or np.any(rows.label != UNLABELLED):
        return any(len(set(speakers)) < len(speakers) for speakers in named)
    return any(
        2 < len(speakers) < len(rows.names) for speakers in field_candidates(rows.names).values()
    )


def with_a_recording_a_side(rows: Rows) -> Rows:
    """Give each speaker a questioned and a known recording."""
    spelt = [f"{name} ({side})" for side in (QUESTIONED, KNOWN) for name in rows.names]
    names = Coded.of(spelt)
    questioned, known = np.split(names.codes, 2)
    return replace(
        rows,
        names=names.values,
        questioned=questioned[rows.questioned],
        known=known[rows.known],
        speakers=dict(zip(spelt, 2 * rows.names, strict=True)),
        conditions={
            column: {
                spelling: values[name]
                for spelling, name in zip(spelt, 2 * rows.names, strict=True)
                if name in values
            }
            for column, values in rows.conditions.items()
        },
    ).noting("The names are speakers, so a name against itself is a same-speaker comparison.")


def further_labels(table: Table, column: int, same_label: str) -> Doubt | None:
    """Beside the two labels that are understood there may be others, such as `spoof`."""
    cells = Coded.of_cells(table.columns[column])
    meanings = [vocabulary.says_same(value) for value in cells.values]
    others = tuple(
        value for value, meaning in zip(cells.values, meanings, strict=True) if meaning is None
    )
    if (
        same_label
        or not {True, False} <= set(meanings)
        or not 0 < len(others) <= 20
        or any(map(is_number, others))
    ):
        return None
    marked = np.flatnonzero(cells.lookup([meaning is None for meaning in meanings], False))
    return Doubt(
        "it has a third label.",
        f"{table.title(column)} also holds {listed(list(map(quoted, others)))}, in "
        f"{counted(len(marked), 'row')}, first on line {table.lines[marked[0]]}. That is neither "
        "same speaker nor different speakers. Correct the labels, or leave those rows out.",
        {"drop": Option("Leave those rows out", others), **MUST_BE_ASKED},
    )
