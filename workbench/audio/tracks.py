"""Formant tracks that were corrected in Praat, and saved beside their recording."""

import re
from itertools import islice
from pathlib import Path

import numpy as np

from workbench.audio.recording import Unusable, beside
from workbench.core.errors import UserError
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import SPACES, split
from workbench.scores.tables.numbers import to_number
from workbench.scores.tables.unpacking import UNICODE, decoded
from workbench.scores.vocabulary import header_word
from workbench.stats.arrays import FloatArray

_TABLES = (".Table", ".table", ".tsv", ".csv", ".txt")
TRACK_SUFFIXES = (*_TABLES, ".Formant")
_NUMBER = re.compile(r"(?<![\w\[])-?\d+\.?\d*(?:e[-+]?\d+)?(?![\w\]])")
_HEADER = re.compile(r"f1.*[\t;, ]\W?f2.*[\t;, ]\W?f3", re.IGNORECASE)


def holds_tracks(path: Path) -> bool:
    """A text file counts only if it is headed like formants. It may be a transcript."""
    if path.suffix not in _TABLES:
        return path.suffix == ".Formant"
    with path.open("rb") as stream:
        return bool(_HEADER.search(stream.readline(600).replace(b"\0", b"").decode("latin-1")))


def tracks_beside(path: Path) -> Path | None:
    found = (beside(path, (ending,)) for ending in TRACK_SUFFIXES)
    return next(filter(holds_tracks, filter(None, found)), None)


def read_tracks(path: Path) -> tuple[FloatArray, FloatArray, bool]:
    """Return the times, F1 to F3 in Hz, and whether these cover the whole recording unchosen."""
    advice = "In Praat, save the Formant as a text file, or its table as a tab-separated file."
    try:
        text = decoded(path.name, InputFile.read(path).data, (*UNICODE, "cp1252"))[0].decode(
            "utf-8-sig"
        )
        is_object = path.suffix == ".Formant"
        times, formants = _formant_object(text) if is_object else _formant_table(text)
    except (UserError, ValueError, LookupError, StopIteration) as error:
        raise Unusable(f"{path.name} cannot be read as formant tracks.", advice=advice) from error
    if np.any(formants > 0) and not 200 < np.median(formants[formants > 0]) < 5000:
        raise Unusable(f"The formants in {path.name} are not in Hz.", advice=advice)
    return times, formants, is_object


def _formant_object(text: str) -> tuple[FloatArray, FloatArray]:
    """The long and the short text form have the same numbers, in the same order."""
    numbers = map(float, _NUMBER.findall(text.split("\n", 2)[2]))
    _, _, count, step, first, _ = islice(numbers, 6)
    formants = []
    for _ in range(int(count)):
        _, found = next(numbers), int(next(numbers))
        formants.append([*list(islice(numbers, 2 * found))[::2], *[np.nan] * 3][:3])
    return first + step * np.arange(len(formants)), np.array(formants).reshape(-1, 3)


def _formant_table(text: str) -> tuple[FloatArray, FloatArray]:
    lines = list(filter(str.strip, text.splitlines()))
    separator = next((own for own in "\t;," if own in lines[0]), SPACES)
    header, *rows = (split(line, separator) for line in lines)
    words = [header_word(title).removesuffix("hz") for title in header]
    formants = [[to_number(row[words.index(name)]) for name in ("f1", "f2", "f3")] for row in rows]
    at = next((at for at, word in enumerate(words) if word.startswith("time")), None)
    times = [np.nan if at is None else to_number(row[at]) for row in rows]
    return np.array(times), np.array(formants).reshape(-1, 3)
