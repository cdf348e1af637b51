"""The recordings table: who speaks in each recording, and under what conditions."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted
from workbench.scores import vocabulary
from workbench.scores.accounting import how_it_was_decoded
from workbench.scores.doubts.questions import Questions
from workbench.scores.doubts.spellings import (
    Sex,
    other_spellings,
    respelt,
    sex_named,
    sex_spellings,
)
from workbench.scores.joining import Join, NameIndex
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded, fold
from workbench.scores.vocabulary import KNOWN, QUESTIONED, gives_sex, header_word
from workbench.stats.arrays import BoolArray, IntArray

_NOBODY = ("?", "-", "unknown")


@dataclass(frozen=True, eq=False)
class Recordings:
    """`side` is 1 where the role is questioned, -1 where it is known, and 0 elsewhere."""

    source: RecordingsSource
    names: list[str]
    speakers: list[str]
    columns: dict[str, list[str]]
    side: IntArray
    notes: tuple[str, ...]
    doubts: tuple[str, ...]

    @property
    def origin(self) -> str:
        return self.source.file.name

    @cached_property
    def _index(self) -> NameIndex:
        return NameIndex(self.names)

    def join(self, names: list[str]) -> Join:
        return self._index.join(names)

    @cached_property
    def sexes(self) -> dict[str, Sex | None]:
        """Give each recording's, where a column says it in a known word."""
        cells = next((cells for title, cells in self.columns.items() if gives_sex(title)), [])
        values = set(cells)
        named = {value: sex_named(value, values) for value in values}
        return dict(zip(self.names, map(named.get, cells), strict=False))

    @cached_property
    def background(self) -> BoolArray:
        """Mark the recordings of the speakers whom a system was trained on."""
        roles = next(
            (cells for title, cells in self.columns.items() if header_word(title) == "role"),
            [""] * len(self.names),
        )
        marked = [header_word(role) == "background" for role in roles]
        people = {speaker.casefold() for speaker in compress(self.speakers, marked)} - {""}
        return np.array(
            [
                is_marked or speaker.casefold() in people
                for is_marked, speaker in zip(marked, self.speakers, strict=True)
            ]
        )


def propose_columns(table: Table) -> tuple[int, int]:
    """Return the recording's and the speaker's column, or -1. Two bare columns are utt2spk."""
    if not table.header:
        return (0, 1) if len(table.columns) == 2 else (-1, -1)
    words = [header_word(title) for title in table.header]
    recording, speaker = (
        next((words.index(word) for word in headers if word in words), -1)
        for headers in (vocabulary.RECORDING_HEADERS, vocabulary.SPEAKER_HEADERS)
    )
    return recording, speaker


def read_recordings(table: Table, source: RecordingsSource, questions: Questions) -> Recordings:
    """`source` has its layout and its columns filled in."""
    titles = [table.title(at) for at in range(len(table.columns))]
    name_at, speaker_at = source.recording_column, source.speaker_column
    if name_at is None or name_at < 0:
        raise InputError(
            f"{table.name}: no column was recognised as the recording's name. The columns are "
            f"{listed(titles, 12)}. Head that column {quoted('recording')}."
        )
    for at, title in enumerate(titles):
        if header_word(title) in map(header_word, titles[:at]) and header_word(title):
            raise InputError(f"{table.name} has two columns named {quoted(title)}. Rename one.")
    cells = [Coded.of_cells(column).texts() for column in table.columns]
    rows = _distinct_rows(table, cells, name_at)
    cells = [[column[row] for row in rows] for column in cells]
    notes = [] if table.header else [f"{table.name} has no header, so it is read as utt2spk."]
    if skipped := len(table.lines) - len(rows):
        notes.append(f"{counted(skipped, 'row')} of {table.name} had no name or were repeats.")
    speakers = [""] * len(rows)
    if speaker_at is not None and speaker_at >= 0:
        speakers = ["" if text.casefold() in _NOBODY else text for text in cells[speaker_at]]
        if speakers != cells[speaker_at]:
            notes.append(f"The speakers {listed(list(map(quoted, _NOBODY)))} count as blank.")
        if "NA" in speakers:
            notes.append(f"{quoted('NA')} is read as one speaker's name, not as a blank.")
    columns = {
        title: cells[at] for at, title in enumerate(titles) if at not in (name_at, speaker_at)
    }
    for topic, find in (("sexes", sex_spellings), ("spellings", other_spellings)):
        if merges := questions.settle(topic, partial(find, columns)):
            columns = respelt(columns, merges)
            notes.append(
                f"Several spellings of {listed(list(dict.fromkeys(map(quoted, merges[2::3]))))} "
                "count as one."
            )
    notes += how_it_was_decoded(table)
    roles = next((cells for title, cells in columns.items() if header_word(title) == "role"), None)
    side = np.zeros(len(rows), dtype=np.int8)
    if roles:
        coded, sign = Coded.of(roles), {QUESTIONED: 1, KNOWN: -1}
        side = coded.lookup([sign.get(vocabulary.role_of(r) or "", 0) for r in coded.values], 0)
    doubts = (*questions.unsettled, *(f"{table.name}: {doubt}" for doubt in table.doubts))
    return Recordings(
        replace(source, outcomes=questions.outcomes),
        cells[name_at],
        speakers,
        columns,
        side,
        tuple(notes),
        doubts,
    )


def _distinct_rows(table: Table, cells: list[list[str]], name_at: int) -> list[int]:
    first: dict[str, int] = {}
    for row, name in enumerate(cells[name_at]):
        earlier = first.setdefault(name, row) if name else row
        if earlier != row and any(fold(column[row]) != fold(column[earlier]) for column in cells):
            raise InputError(
                f"{table.place(row)}: {name} is on line {table.lines[earlier]} too, with other "
                "values. Keep one of the lines."
            )
    return list(first.values())
