"""Which columns of the recordings table describe a condition, and which merely name things."""

import re
from collections.abc import Collection

import numpy as np

from workbench.scores.catalogue import Catalogue
from workbench.scores.tables.numbers import is_number, to_number
from workbench.scores.vocabulary import is_matched_header

_NAMING_WORD = re.compile(r"name|naam|nom\b|\b(id|no|nr|number|code|ref|reference|initials)\b")
_STAFF_WORD = re.compile(
    r"interviewer|officer|operator|examiner|analyst|interpreter|translator|transcriber|annotator"
    r"|investigator|detective|technician|interlocutor|\bby$|vernehmer|beamt|dolmetscher|ermittler"
    r"|bearbeiter|verhoorder|verbalisant|rechercheur|\btolk|enqu[eê]teur|interpr[eè]te"
)
_PERSON_WORD = re.compile(f"surname|(first|last|full|family|given) ?name|{_STAFF_WORD.pattern}")
_LONG_NUMBER = re.compile(r"\+?[\d ()-]{4,}")
_MEASURE_WORD = re.compile(r"dur|length|speech|year|\b(age|ms|snr|hz|rate|samples|clipping)\b")
_NOTES_WORD = re.compile("note|comment|remark|description|bemerkung|opmerking")
_MOST_NAMED_CONDITIONS = 20


def _words(column: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", column).casefold()


def holds_notes(column: str) -> bool:
    return bool(_NOTES_WORD.search(_words(column)))


def measure_in(text: str) -> tuple[float, str] | None:
    """Read a number with its unit, as in 1.4 s. A clock time gives seconds."""
    if is_number(text):
        return to_number(text), ""
    if re.fullmatch(r"\d+(:\d\d){1,2}([.,]\d+)?", text):
        parts = reversed(text.replace(",", ".").split(":"))
        return sum(float(part) * 60**at for at, part in enumerate(parts)), "s"
    match = re.fullmatch(r"([-+]?\d[\d.,]*) ?([^\W\d]+|%)\.?", text)
    return (to_number(match[1]), match[2].casefold()) if match and is_number(match[1]) else None


def condition_columns(catalogue: Catalogue, matched: Collection[str]) -> list[str]:
    """List the columns whose values say what a recording is like, and not whose it is."""
    return [
        column
        for column in catalogue.conditions
        if column in matched or names_nobody(catalogue, column)
    ]


def names_nobody(catalogue: Catalogue, column: str) -> bool:
    """Tell whether a report may print a column's values. Matching on it does not make it so."""
    if is_matched_header(column) and not _PERSON_WORD.search(_words(column)):
        return True
    return not (holds_notes(column) or _names_things(catalogue, column))


def names_staff(column: str) -> bool:
    return bool(_STAFF_WORD.search(_words(column)))


def _names_things(catalogue: Catalogue, column: str) -> bool:
    cells, words = catalogue.columns[column], _words(column)
    speakers = {
        name.casefold() for name in catalogue.speaker.values if len(name) > 3 and not name.isdigit()
    }
    if _PERSON_WORD.search(words) or any(value.casefold() in speakers for value in cells.values):
        return True
    if _MEASURE_WORD.search(words) and all(measure_in(value) for value in cells.values):
        return False
    says_so = bool(_NAMING_WORD.search(words))
    if says_so and len(cells.values) > _MOST_NAMED_CONDITIONS:
        return True
    filled = np.flatnonzero(cells.codes >= 0)
    pairs = np.unique(np.stack((cells.codes[filled], catalogue.speaker.codes[filled])), axis=1)
    is_one_persons = np.bincount(pairs[0], minlength=len(cells.values)) == 1
    if not len(filled) or is_one_persons[cells.codes[filled]].mean() < 0.5:
        return False
    if says_so or not all(map(is_number, cells.values)):
        return says_so or len(cells.values) > 2
    return all(map(_LONG_NUMBER.fullmatch, cells.values))
