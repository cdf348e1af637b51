"""From a sound file, the files beside it and the user's choices to a Recording."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path

import numpy as np

from workbench.audio.companions import companions_of, kind_of
from workbench.audio.decoding import SoundFile, open_sound
from workbench.audio.held_sounds import HeldSounds
from workbench.audio.marks import read_marks
from workbench.audio.notices import Notice
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.recording import Part, Recording, Samples, Stretches, Unusable
from workbench.core.progress import Progress, silent
from workbench.core.wording import quoted

_MOST_LABELS_OFFERED = 30


@dataclass(frozen=True)
class ChosenFile:
    """A sound file, or formant tracks that stand in for one, and the part of it that counts.

    `expected` are its hashes, if a study has them. One that `is_exhibit` counts where it is
    `marked`, or else whole, and a file of marks beside it plays no part.
    """

    path: Path
    part: Part
    expected: tuple[str, ...] = ()
    is_exhibit: bool = False
    marked: Stretches | None = None
    analysis: Analysis = Analysis()
    held: HeldSounds | None = field(default=None, compare=False)

    @cached_property
    def hashes(self) -> tuple[str, ...]:
        return self.expected or hashes_of(self.path, with_marks=not self.is_exhibit)

    @property
    def sha256(self) -> str:
        return self.hashes[0]

    def open(self, progress: Progress = silent) -> Recording:
        if kind_of(self.path) == "tracks":
            silence = Samples(np.zeros((0, 1)), 1)
            return Recording(self.path.name, silence, tracks=self.path, analysis=self.analysis)
        if self.held is None:
            return self.recording_in(open_sound(self.path, progress))

        def decoded() -> SoundFile:
            with self.unchanged():
                return open_sound(self.path, progress)

        return self.recording_in(self.held.recall(self.path, decoded, attrgetter("samples_held")))

    def recording_in(self, sound: SoundFile) -> Recording:
        if not self.is_exhibit:
            return replace(recording_of(sound, self.part), analysis=self.analysis)
        channel, tracks = _channel(sound, self.part.channel), companions_of(self.path).tracks
        return Recording(
            self.path.name, sound, channel, self.marked, tracks, sound.notices, self.analysis
        )

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Raise Unusable if what was read meanwhile may have been another file."""
        before = self.hashes
        yield
        if hashes_of(self.path, with_marks=not self.is_exhibit) != before:
            raise Unusable(
                f"{self.path.name}, or a file of marks or formants beside it, changed during the "
                "work.",
                advice="Restore it, or take the new file and start again.",
            )


def recording_of(sound: SoundFile, part: Part) -> Recording:
    """Take the chosen channel, and the marks and corrected formants that lie beside the file."""
    name, beside = sound.path.name, companions_of(sound.path)
    channel, marked = _channel(sound, part.channel), None
    if beside.marks:
        seconds = sound.frames / sound.rate
        marked = read_marks(beside.marks).speech_of(name, seconds, part.tier, part.label)
    elif part.tier or part.label:
        asked = f"label {quoted(part.label)}" if part.label else f"tier {quoted(part.tier)}"
        lookalike = f" {beside.unused[0].name} is not used." if beside.unused else ""
        raise Unusable(
            f"{name} has no file of marks, so it has no {asked}.{lookalike}",
            advice=f"Save its marks beside it, as {sound.path.stem}.TextGrid.",
        )
    unused = (Notice("unused_file", file=path.name) for path in beside.unused)
    return Recording(name, sound, channel, marked, beside.tracks, (*sound.notices, *unused))


def _channel(sound: SoundFile, chosen: int | None) -> int:
    channels = sound.distinct_channels
    if channels == 1:
        return 0
    if chosen is not None and not 1 <= chosen <= channels:
        raise Unusable(
            f"{sound.path.name} has {channels} channels, so there is no channel {chosen}.",
            "channel",
            f"Choose one from 1 to {channels}.",
        )
    if chosen is None:
        raise Unusable(
            f"{sound.path.name} has {channels} channels, which may hold different speakers.",
            "channel",
            "Choose the channel.",
        )
    return chosen - 1


def part_for(path: Path, chosen: Part) -> Part:
    """Of one choice for many files, the tier and label concern only those that seem marked."""
    with suppress(Unusable):  # that recording is named when it is used
        beside = companions_of(path)
        if not beside.marks and "marks" not in map(kind_of, beside.unused):
            return Part(chosen.channel)
    return chosen


def channels_of(path: Path, progress: Progress = silent) -> int:
    """Count the channels, but as 1 if they are all alike or the file cannot be read."""
    try:
        return open_sound(path, progress).distinct_channels
    except Unusable:
        return 1


def hashes_of(path: Path, *, with_marks: bool = True) -> tuple[str, ...]:
    """Hash a recording, and then any marks and formant tracks beside it."""
    beside = companions_of(path)
    files = (path, beside.marks if with_marks else None, beside.tracks)
    return tuple(sha256_of(file) for file in files if file)


def sha256_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise Unusable(
            f"{path.name} cannot be opened: {error.strerror}.", advice="Copy it again."
        ) from error


def labels_in(paths: Iterable[Path]) -> dict[str, list[str]]:
    """Return the tiers of the marks beside these recordings, each with its commonest labels.

    Marks that are no TextGrid need no tier, and come under an empty name.
    """
    counts: dict[str, Counter[str]] = {}
    for path in paths:
        with suppress(Unusable):  # that recording is named when it is used
            if beside := companions_of(path).marks:
                file = read_marks(beside)
                for tier, marks in file.tiers.items():
                    labels = counts.setdefault(tier if file.time_axis else "", Counter())
                    labels.update(mark.label for mark in marks)
    return {
        tier: [label for label, _ in labels.most_common(_MOST_LABELS_OFFERED)]
        for tier, labels in counts.items()
    }
