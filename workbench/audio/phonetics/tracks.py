"""Formant tracks that were corrected in Praat, and saved as a Formant or as a table."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from workbench.audio.praat import Values, object_class, text_of
from workbench.audio.recording import Unusable
from workbench.scores.tables.layout import SPACES, Cells, split
from workbench.scores.tables.numbers import to_number
from workbench.scores.vocabulary import header_word
from workbench.stats.arrays import FloatArray

_FORMANTS = ("f1", "f2", "f3")
_TIME = re.compile(r"(time|zeit|tijd|temps).*|t|ts|sec|seconds")
_MOST_TITLE_LINES = 20
_SAVE = "In Praat, save the Formant as a text file, or its table as a tab-separated file."


@dataclass(frozen=True, eq=False)
class Tracks:
    """`formants` is (frames, 3), in Hz. A table may lack `times`, and states no `time_axis`."""

    formants: FloatArray
    times: FloatArray | None
    time_axis: tuple[float, float] | None = None


def read_tracks(path: Path) -> Tracks:
    text = text_of(path)
    try:
        match object_class(text):
            case "Formant":
                tracks = _formant_object(Values(text))
            case "Table":
                tracks = _from_rows(_table_object(Values(text)))
            case _:
                tracks = _from_rows(table_rows(text))
    except (ValueError, IndexError) as error:
        raise Unusable(
            f"{path.name} cannot be read as formant tracks: it is cut short, or lacks a column "
            "F1, F2 or F3.",
            advice=_SAVE,
        ) from error
    measured = tracks.formants[tracks.formants > 0]
    if len(measured) and not 200 < np.median(measured) < 5000:
        raise Unusable(f"The formants in {path.name} are not in Hz.", advice=_SAVE)
    return tracks


def _formant_object(values: Values) -> Tracks:
    time_axis = values.number(), values.number()
    count, step, first, _ = values.count(), values.number(), values.number(), values.count()
    rows = []
    for _ in range(count):
        values.number()  # the intensity
        with_bandwidths = [values.number() for _ in range(2 * values.count())]
        rows.append([*with_bandwidths[::2], np.nan, np.nan, np.nan][:3])
    values.require_end()
    return Tracks(np.array(rows).reshape(-1, 3), first + step * np.arange(count), time_axis)


def _table_object(values: Values) -> list[Cells]:
    def row() -> Cells:
        return [values.text() for _ in range(values.count())]

    return [row(), *(row() for _ in range(values.count()))]


def table_rows(text: str) -> list[Cells]:
    """Return the rows from the header on, or none if no early line names F1, F2 and F3.

    A title may name them too, so the header is the last such line.
    """
    lines = list(filter(str.strip, text.splitlines()))
    for at, line in reversed(list(enumerate(lines[:_MOST_TITLE_LINES]))):
        for separator in ("\t", ";", ",", SPACES):
            if set(_FORMANTS) <= set(map(_column_word, split(line, separator))):
                return [split(line, separator) for line in lines[at:]]
    return []


def _column_word(title: str) -> str:
    return header_word(title).removesuffix("hz")


def _from_rows(table: list[Cells]) -> Tracks:
    header, *rows = table
    words, rows = list(map(_column_word, header)), list(filter(any, rows))

    def column(at: int) -> FloatArray:
        return np.array([to_number(row[at]) for row in rows])

    formants = np.column_stack([column(words.index(name)) for name in _FORMANTS])
    for at, word in enumerate(words):
        if _TIME.fullmatch(word):
            return Tracks(formants, column(at) / (1000 if word.endswith("ms") else 1))
    return Tracks(formants, None)
