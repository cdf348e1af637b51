"""Who speaks in each recording of a score file, and the labels that follow."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from workbench.core.errors import InputError
from workbench.core.wording import counted, listed, quoted
from workbench.scores.labels import labelled_also
from workbench.scores.rows import DIFFERENT, SAME, UNLABELLED, Rows
from workbench.scores.source import LINKED, Meaning
from workbench.scores.tables.text import BLANK, Coded
from workbench.stats.arrays import IntArray

_FIELD = re.compile(r"[^_\-/\\(). ]+")
_MOST_FIELDS = 12
_ROWS_TRIED_FIRST = 200


@dataclass(frozen=True, eq=False)
class Speakers:
    """A speaker for each name. `field` is the field of the names that gave them, if one did.

    `inferred` is that field, or LINKED, where the labels had to tell who speaks.
    """

    names: list[str]
    field: int | None = None
    inferred: int | None = None

    @property
    def linked(self) -> bool:
        return self.inferred == LINKED


def fields(name: str) -> list[str]:
    return _FIELD.findall(name)


def from_field(names: list[str], field: int) -> list[str]:
    return ["".join(fields(name)[field - 1 : field]) for name in names]


def from_rule(names: list[str], meaning: Meaning) -> list[str]:
    """Apply the system's pattern or field. A pattern gives its first group, or all it matches."""
    if not meaning.speaker_pattern:
        field = meaning.speaker_field
        return from_field(names, field) if field else [""] * len(names)
    try:
        pattern = re.compile(meaning.speaker_pattern)
    except re.error as error:
        raise InputError(
            f"The speaker pattern is not a regular expression: {error}.", "speaker_field"
        ) from error
    matches = map(pattern.search, names)
    group = 1 if pattern.groups else 0
    return [(match[group] or "") if match else "" for match in matches]


def field_candidates(names: list[str]) -> dict[int, list[str]]:
    """Return the speakers that each field of the names would give."""
    by_field: dict[int, dict[str, None]] = {}
    for name in names:
        for field, text in enumerate(fields(name)[:_MOST_FIELDS], start=1):
            by_field.setdefault(field, {})[text] = None
    return {field: list(speakers) for field, speakers in by_field.items()}


def identify(
    rows: Rows,
    in_table: list[str | None],
    meaning: Meaning,
    infer: Callable[[Rows, list[str]], int] | None,
) -> tuple[Rows, Speakers]:
    """Combine every source of speakers, and label the rows by them.

    `in_table` is None for a name that the recordings table lacks. `infer` gives the field of the
    names for speakers that no source names. Without it, they stay blank.
    """
    speakers = [""] * len(rows.names)
    sources = {
        "the recordings table": [speaker or "" for speaker in in_table],
        "the speaker columns": [rows.speakers.get(name, "") for name in rows.names],
        "the speakers in the names": from_rule(rows.names, meaning),
    }
    for source, named in sources.items():
        if any(named):
            _require_one_spelling(named, f"{rows.origin}, with {source}")
            rows = labelled_also(rows, _labels(rows, named), source)
            speakers = _filled(speakers, named, in_table)
    if sum(map(any, sources.values())) > 1:
        rows = labelled_also(rows, _labels(rows, speakers), "their speakers")
    if infer is None:
        return rows, Speakers(speakers, meaning.speaker_field)
    labelled = rows.label != UNLABELLED
    if not labelled.any():
        raise InputError(no_labels_message(rows, any(speakers)), "speaker_field")
    unnamed = np.array([not speaker for speaker in speakers])
    if not np.any(labelled & (unnamed[rows.questioned] | unnamed[rows.known])):
        return rows, Speakers(speakers, meaning.speaker_field)
    return _inferred(rows, speakers, infer(rows, speakers))


def _require_one_spelling(speakers: list[str], where: str) -> None:
    """Taking one person for two would turn same-speaker comparisons into different-speaker ones."""
    spelling: dict[str, str] = {}
    for speaker in dict.fromkeys(speakers):
        if (other := spelling.setdefault(speaker.casefold(), speaker)) != speaker:
            raise InputError(
                f"{where}: the speakers {quoted(speaker)} and {quoted(other)} differ only in "
                "letter case. Spell them alike if they are one person, or rename one."
            )


def _labels(rows: Rows, speakers: list[str]) -> IntArray:
    codes = Coded.of(speakers).codes
    questioned, known = codes.take(rows.questioned), codes.take(rows.known)
    label = (questioned == known).view(np.int8)
    if codes.min() == BLANK:
        label[(questioned == BLANK) | (known == BLANK)] = UNLABELLED
    return label


def _filled(speakers: list[str], other: list[str], in_table: list[str | None]) -> list[str]:
    """Fill blanks from another source, which may call the same people by other names."""
    called = {theirs: ours for ours, theirs in zip(speakers, other, strict=True) if ours and theirs}
    left_blank = any(in_table)
    return [
        ours or ("" if left_blank and listed == "" else called.get(theirs, theirs))
        for ours, theirs, listed in zip(speakers, other, in_table, strict=True)
    ]


def field_agrees(rows: Rows, speakers: list[str], field: int) -> bool:
    """Tell whether a field of the names, for the speakers still blank, fits every label."""
    # A few rows rule out most fields before every name is split.
    tried = np.arange(0, len(rows), len(rows) // _ROWS_TRIED_FIRST + 1)
    for row in tried[rows.label[tried] != UNLABELLED]:
        one, other = from_field(
            [rows.names[rows.questioned[row]], rows.names[rows.known[row]]], field
        )
        if (one == other) != rows.label[row]:
            return False
    labels = _labels(rows, _with_field(rows, speakers, field))
    return bool(np.all((rows.label == labels) | (rows.label == UNLABELLED)))


def guess_speaker_field(rows: Rows, speakers: list[str]) -> int:
    fitting = (at for at in range(1, _MOST_FIELDS + 1) if field_agrees(rows, speakers, at))
    return next(fitting, LINKED)


def _with_field(rows: Rows, speakers: list[str], field: int) -> list[str]:
    return _filled(speakers, from_field(rows.names, field), [None] * len(speakers))


def _inferred(rows: Rows, speakers: list[str], field: int) -> tuple[Rows, Speakers]:
    if field != LINKED:
        note = f"Speakers are field {field} of the names, which agrees with every label."
        return rows.noting(note), Speakers(_with_field(rows, speakers, field), field, field)
    linked = _linked(rows, speakers)
    rows = rows.noting(
        "No field of the names gives the speakers, so recordings that same-speaker comparisons "
        "link count as one speaker. One person may then count as several."
    ).listing("To name the speakers, add a recordings table.")
    if contrary := int(np.sum((rows.label == DIFFERENT) & (_labels(rows, linked) == SAME))):
        rows = rows.noting(
            f"{counted(contrary, 'comparison')} labelled different-speaker lie within one linked "
            "speaker. Their labels stand."
        )
    return rows, Speakers(linked, inferred=LINKED)


def _linked(rows: Rows, speakers: list[str]) -> list[str]:
    same = rows.label == SAME
    links = scipy.sparse.coo_array(
        (np.ones(same.sum(), dtype=bool), (rows.questioned[same], rows.known[same])),
        shape=(len(speakers), len(speakers)),
    )
    groups = scipy.sparse.csgraph.connected_components(links, directed=False)[1].tolist()
    # A group takes the name of its speaker, or else of its first recording.
    called = dict(zip(reversed(groups), reversed(rows.names), strict=True))
    called |= {group: speaker for group, speaker in zip(groups, speakers, strict=True) if speaker}
    return [speaker or called[group] for group, speaker in zip(groups, speakers, strict=True)]


def no_labels_message(rows: Rows, some_speakers: bool, *, takes_key: bool = True) -> str:
    offers = [
        f"field {field} gives {counted(len(speakers), 'speaker')} ({listed(speakers, 2)})"
        for field, speakers in field_candidates(rows.names).items()
    ]
    cause = (
        "its speakers do not give both kinds of comparison"
        if some_speakers
        else "it names no speakers"
    )
    files = "a recordings table or a key" if takes_key else "a recordings table"
    return (
        f"{rows.origin} has no labels, and {cause}. Add {files}, or choose the "
        f"field of the names that holds the speaker: {'; '.join(offers)}."
    )
