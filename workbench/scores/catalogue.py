"""Every recording of a study under one numbering, with its speaker and conditions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.core.errors import InputError
from workbench.scores.recordings import Recordings
from workbench.scores.score_table import ScoreTable
from workbench.scores.tables.text import BLANK, Coded, fold
from workbench.scores.vocabulary import header_word, is_missing, is_sex_header
from workbench.stats.arrays import BoolArray, IntArray

SPEAKER = "speaker"


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Recordings in the order of their names, which are spelt as the first score file has them.

    `scored` marks those in a validation or calibration set. `known` and `questioned` mark their
    sides. `numbers` finds a recording under any of its spellings.
    """

    names: list[str]
    numbers: dict[str, int]
    speaker: Coded
    columns: dict[str, Coded]
    scored: BoolArray
    known: BoolArray
    questioned: BoolArray
    can_be_foil: BoolArray
    recordings: Recordings | None

    @property
    def conditions(self) -> list[str]:
        return [name for name in self.columns if name != SPEAKER]

    def column_name(self, name: str) -> str | None:
        """Find a column however its name is typed."""
        return next((column for column in self.columns if same_column(column, name)), None)

    def find(self, name: str) -> int | None:
        """Find a recording by its name, or by what the recordings table takes that name for."""
        if name not in self.numbers and self.recordings:
            row = self.recordings.join([name])
            if row.row[0] >= 0 and not row.suffix:
                name = self.recordings.names[row.row[0]]
        return self.numbers.get(name)

    def numbers_of(self, table: ScoreTable) -> IntArray:
        """Return the number of each of a table's names, or -1."""
        listed = self.recordings.names if self.recordings else []
        return np.array(
            [
                self.numbers.get(listed[row] if row >= 0 else name, -1)
                for name, row in zip(table.rows.names, table.table_row.tolist(), strict=True)
            ],
            dtype=np.int32,
        )

    def of_speakers(self, speakers: Sequence[str]) -> BoolArray:
        """Mark these speakers' recordings. Letter case is ignored, to err towards leaving out."""
        wanted = {speaker.casefold() for speaker in speakers}
        return self.speaker.lookup(
            [name.casefold() in wanted for name in self.speaker.values], False
        )

    def pairs(self, questioned: IntArray, known: IntArray) -> IntArray:
        return questioned.astype(np.int64) * len(self.names) + known


def same_column(one: str, other: str) -> bool:
    return one == other or header_word(one) == header_word(other) != ""


def build_catalogue(
    tables: Sequence[ScoreTable],
    recordings: Recordings | None,
    measured: Mapping[str, Mapping[str, str]],
) -> Catalogue:
    """`measured` are further values, by recording and column."""
    names, numbers = _numbered(tables, recordings)
    speakers = [""] * len(names)
    columns: dict[str, list[str]] = {}
    scored, known, questioned, questioned_by_role = np.zeros((4, len(names)), dtype=bool)
    if recordings:
        listed = [numbers[name] for name in recordings.names]
        _fill(speakers, listed, recordings.speakers)
        for column, values in recordings.columns.items():
            _fill(columns.setdefault(column, [""] * len(names)), listed, values)
        questioned_by_role[listed] = recordings.side > 0
    # Speakers that a file names outrank speakers that were only linked.
    for table in sorted(tables, key=lambda table: table.speakers.linked):
        row_numbers = [numbers[name] for name in table.rows.names]
        if not row_numbers:
            continue
        _fill(speakers, row_numbers, table.speakers.names)
        for column, by_name in table.rows.conditions.items():
            column = next((held for held in columns if same_column(held, column)), column)
            values = [by_name.get(name, "") for name in table.rows.names]
            _fill(columns.setdefault(column, [""] * len(names)), row_numbers, values)
        for marks, side in zip((questioned, known), table.sides(), strict=True):
            marks[np.array(row_numbers)[side]] = True
        scored[row_numbers] = True
    for name in measured.keys() & numbers.keys():
        for column, value in measured[name].items():
            columns.setdefault(column, [""] * len(names))[numbers[name]] = value
    speaker = Coded.of(speakers)
    coded = {column: _one_spelling_each(values) for column, values in columns.items()}
    for column in coded:
        if is_sex_header(column):
            coded[column] = _with_models(coded[column], names, speaker)
    if speaker.values:
        coded.setdefault(SPEAKER, speaker)
    # An all-against-all matrix has every recording on both sides, whatever its role.
    can_be_foil = np.where(scored, known & ~(questioned & questioned_by_role), ~questioned_by_role)
    if recordings:
        can_be_foil[listed] &= scored[listed] | ~recordings.background
    return Catalogue(
        names=names,
        numbers=numbers,
        speaker=speaker,
        columns=coded,
        scored=scored,
        known=known,
        questioned=questioned,
        can_be_foil=can_be_foil,
        recordings=recordings,
    )


def _numbered(
    tables: Sequence[ScoreTable], recordings: Recordings | None
) -> tuple[list[str], dict[str, int]]:
    """Return the names, and the number of each spelling. One table row is one recording."""
    listed = recordings.names if recordings else []
    spelling: dict[str, str] = {}
    for table in tables:
        for name, row in zip(table.rows.names, table.table_row.tolist(), strict=True):
            first = spelling.setdefault(listed[row], name) if row >= 0 else name
            if spelling.setdefault(name, first) != first and row >= 0:
                raise InputError(
                    f"{table.rows.origin}: {name} stands for another recording in another file. "
                    "Use the same names in all files."
                )
    for name in listed:
        spelling.setdefault(name, name)
    names = Coded.of(list(spelling.values()))
    return names.values, dict(zip(spelling, names.codes.tolist(), strict=True))


def _fill(held: list[str], numbers: list[int], values: list[str]) -> None:
    for number, value in zip(numbers, values, strict=True):
        held[number] = held[number] or value


def _one_spelling_each(values: list[str]) -> Coded:
    """Give values that differ only in spelling their commonest form."""
    counts = Counter(values)
    usual: dict[str, str] = {}
    for value in sorted(counts, key=lambda value: (-counts[value], value)):
        usual.setdefault(fold(value), value)
    spelling = {
        value: "" if not value or is_missing(value) else usual[fold(value)] for value in counts
    }
    return Coded.of([spelling[value] for value in values])


def _with_models(sex: Coded, names: list[str], speaker: Coded) -> Coded:
    """An enrolment model that is named after its speaker has that speaker's sex."""
    of_speaker = np.full(len(speaker.values) + 1, BLANK)
    of_speaker[speaker.codes[sex.codes != BLANK]] = sex.codes[sex.codes != BLANK]
    is_model = np.array(
        [name == speaker_name for name, speaker_name in zip(names, speaker.texts(), strict=True)]
    )
    return Coded(
        sex.values, np.where(is_model & (sex.codes == BLANK), of_speaker[speaker.codes], sex.codes)
    )
