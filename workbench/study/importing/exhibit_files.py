"""From a case's sound files, their marks and its recordings table to exhibits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from workbench.audio.companions import companions_of, kind_of
from workbench.audio.decoding import open_sound
from workbench.audio.folder import exhibit_paths
from workbench.audio.marks import Mark, read_marks, textgrid_text
from workbench.audio.opening import ChosenFile, hashes_of, sha256_of
from workbench.audio.recording import ANY_LABEL, Part, Unusable
from workbench.core.errors import UserError
from workbench.core.progress import Progress, silent
from workbench.core.wording import listed, quoted
from workbench.scores.recordings import Recordings
from workbench.scores.vocabulary import header_word
from workbench.study.casework.sound.whose_voice import what_is_open
from workbench.study.model.exhibit import READING_COLUMNS, Exhibit

ONE_VOICE = "all"
MOST_VOICES = 12


def exhibit_in(name: str, path: Path, progress: Progress = silent) -> Exhibit:
    """Read a file. Nothing is marked or declared yet."""
    sha256, sound = sha256_of(path), open_sound(path, progress)
    if sha256_of(path) != sha256:
        raise Unusable(
            f"{path.name} changed while it was read.", advice="Add it once it has been copied."
        )
    return Exhibit(name, sha256, sound.original, sound.distinct_channels, sound.notices)


def chosen_file(exhibit: Exhibit, path: Path, hashes: tuple[str, ...] = ()) -> ChosenFile:
    """`hashes` are those that the file had when it was measured, with any corrected formants."""
    hashes = hashes or (exhibit.sha256, *hashes_of(path, with_marks=False)[1:])
    return ChosenFile(
        path, Part(exhibit.channel), hashes, is_exhibit=True, marked=exhibit.times_used
    )


def with_marks(exhibit: Exhibit, marks: Sequence[Mark]) -> Exhibit:
    """Put these marks in the place of all others. Labels that differ in case are one voice."""
    spellings: dict[str, str] = {}
    stretches: dict[str, list[tuple[float, float]]] = {}
    for mark in sorted(marks):
        name = spellings.setdefault(mark.label.casefold(), mark.label)
        stretches.setdefault(name, []).append((mark.start, mark.end))
    # A label in another file need not mean the same person, so the voice is chosen anew.
    exhibit = replace(exhibit, voices=(), compared="", has_one_voice=False)
    for name, times in stretches.items():
        exhibit = exhibit.with_voice(name, tuple(times))
    return exhibit


def with_few_voices(exhibit: Exhibit, marks: Sequence[Mark], origin: Path) -> Exhibit:
    """Refuse a tier of words or phones, whose every label would become a voice."""
    if (count := len({mark.label.casefold() for mark in marks})) > MOST_VOICES:
        raise Unusable(
            f"{origin.name} has {count:,} different labels there, so they are not voices.",
            advice="Import a tier whose labels say who speaks.",
        )
    return with_marks(exhibit, marks)


def as_textgrid(exhibit: Exhibit) -> str:
    """Each voice has its own tier, as voices may overlap."""
    tiers = {
        voice.name: [Mark(*times, voice.name) for times in voice.stretches]
        for voice in exhibit.marked_voices
    }
    return textgrid_text(tiers, exhibit.seconds)


@dataclass(frozen=True)
class Declaration:
    """How a case's table, or else the options, say that a file is read."""

    voice: str = ""
    marks: str = ""
    tier: str = ""
    track: str = ""

    @classmethod
    def in_row(cls, table: Recordings, row: int, options: Part = Part()) -> "Declaration":
        cells = {header_word(title): cells[row] for title, cells in table.columns.items()}
        fallbacks: Mapping[str, str] = {
            "voice": options.label,
            "tier": options.tier,
            "track": str(options.channel or ""),
        }
        return cls(**{one: cells.get(one) or fallbacks.get(one, "") for one in READING_COLUMNS})


def as_declared(exhibit: Exhibit, path: Path, declared: Declaration) -> Exhibit:
    """Take the marks, the channel and the voice. Whatever is not given stays open."""
    exhibit = replace(exhibit, channel=_channel(exhibit, declared.track))
    marks_path = path.parent / declared.marks if declared.marks else companions_of(path).marks
    if declared.voice.casefold() == ONE_VOICE:
        if declared.marks:
            raise Unusable(
                f"The voice {ONE_VOICE} takes the whole of {exhibit.name}, so {declared.marks} "
                "would not be used.",
                advice=f"Give the label to compare, or {ANY_LABEL} for all that is marked.",
            )
        return replace(exhibit, has_one_voice=True)
    if marks_path is None:
        if declared.voice:
            raise Unusable(
                f"{exhibit.name} has no file of marks, and so no voice {quoted(declared.voice)}.",
                advice=f"Save its marks beside it, as {path.stem}.TextGrid, or name their file in "
                "the column marks.",
            )
        return exhibit
    marks = read_marks(marks_path).voices_in(path.name, exhibit.seconds, declared.tier)
    if declared.voice == ANY_LABEL:
        marks = [replace(mark, label="all that is marked") for mark in marks]
        return replace(with_marks(exhibit, marks), compared=marks[0].label if marks else "")
    if not declared.voice:
        return with_few_voices(exhibit, marks, marks_path)
    exhibit = with_marks(exhibit, marks)
    names = {voice.name.casefold(): voice.name for voice in exhibit.voices}
    if declared.voice.casefold() not in names:
        raise Unusable(
            f"{marks_path.name} marks nothing as {quoted(declared.voice)}.",
            advice=f"It has the labels {listed(list(map(quoted, names.values())))}.",
        )
    return replace(exhibit, compared=names[declared.voice.casefold()])


def declared_file(name: str, path: Path, declared: Declaration) -> ChosenFile:
    """Return a case's file as a command scores it. Refuse one whose voice is left open."""
    if not declared.voice:
        raise UserError(
            f"Nothing says whose voice is compared in {name}.",
            advice="In the column voice of the case's table, give the label that marks it, or "
            f"{ONE_VOICE} if the file has one voice throughout.",
        )
    if kind_of(path) == "tracks":
        if declared.voice.casefold() != ONE_VOICE:
            raise UserError(f"{path.name} has formants alone, so its voice must be {ONE_VOICE}.")
        return ChosenFile(path, Part())
    exhibit = as_declared(exhibit_in(name, path), path, declared)
    if not exhibit.is_declared:
        state, advice = what_is_open(exhibit)
        if exhibit.lacks_channel:
            advice = "Give the speaker's in the column track of the case's table."
        raise UserError(f"{name} {state}.", advice=advice)
    return chosen_file(exhibit, path)


def _channel(exhibit: Exhibit, track: str) -> int | None:
    """Where all channels are alike, there is nothing to choose."""
    if not track or exhibit.distinct_channels == 1:
        return None
    if track not in map(str, range(1, exhibit.distinct_channels + 1)):
        raise Unusable(
            f"{exhibit.name} has {exhibit.distinct_channels} channels, so it has no track "
            f"{quoted(track)}.",
            advice="Give the channel's number, from 1.",
        )
    return int(track)


def unused_beside(path: Path, declared: Declaration) -> list[str]:
    """Name the files beside a sound that look like its marks or formants, and play no part."""
    beside = companions_of(path)
    unused = list(beside.unused)
    if beside.marks and (declared.marks or declared.voice.casefold() == ONE_VOICE):
        unused.append(beside.marks)
    return [
        f"{one.name} looks like {'marks' if kind_of(one) == 'marks' else 'marks or formants'} of "
        f"{path.name}, and is not used."
        for one in unused
        if one != path.parent / declared.marks
    ]


def case_files(table: Recordings, paths: Mapping[str, Path]) -> dict[str, Path]:
    """Find the file of each recording in a case's table, which must have both roles."""
    named = exhibit_paths(table.names, paths)
    if absent := [name for name in table.names if name not in named]:
        raise UserError(f"No folder has {listed(absent)}. Give the case's folder too.")
    if not table.side.all() or np.ptp(table.side) == 0:
        raise UserError(
            f"{table.origin} needs a role column that calls each recording questioned or known."
        )
    return named
