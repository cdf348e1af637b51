"""A sound file, the part of it that counts, and its samples."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from workbench.core.errors import UserError
from workbench.core.wording import listed, quoted
from workbench.stats.arrays import BoolArray, FloatArray

SUFFIXES = (
    ".wav",
    ".flac",
    ".mp3",
    ".ogg",
    ".opus",
    ".sph",
    ".aif",
    ".aiff",
    ".au",
    ".gsm",
    ".m4a",
    ".aac",
    ".amr",
    ".wma",
    ".mp4",
    ".3gp",
)
_UNSUPPORTED = (".m4a", ".aac", ".amr", ".wma", ".mp4", ".3gp")
_CONVERT = "Convert it to WAV or FLAC with an audio editor, and keep the original."
LOWEST_RATE = 6000
ANY_LABEL = "*"
_BLOCK = 1 << 18
_SPARE_SECONDS = 1

Stretches = tuple[tuple[float, float], ...]


class Unusable(UserError):
    """One recording cannot be used. The others can go on."""


@dataclass(frozen=True)
class Part:
    """Which part of each recording counts. `channel` counts from 1, and is for stereo files.

    With a `tier`, only that TextGrid tier's intervals with the `label`.
    """

    channel: int | None = None
    tier: str = ""
    label: str = ""

    def text(self) -> str:
        words = [f"channel {self.channel}"] if self.channel else []
        words += [f"TextGrid tier {quoted(self.tier)}"] if self.tier else []
        words += [f"label {quoted(self.label)}"] if self.label else []
        return ", ".join(words)


@dataclass(frozen=True)
class Recording:
    """`marked` are the stretches of speech in seconds, or None for the whole recording.

    `tracks` is a file of formants that were corrected in Praat.
    """

    path: Path
    rate: int
    frames: int
    channel: int
    marked: Stretches | None
    tracks: Path | None = None

    @property
    def seconds(self) -> float:
        return self.frames / self.rate

    def is_marked(self, times: FloatArray) -> BoolArray:
        if self.marked is None:
            return np.ones(len(times), dtype=bool)
        return np.searchsorted(np.ravel(self.marked), times, side="right") % 2 == 1

    def blocks(
        self, size: int, start: int = 0, stop: int | None = None
    ) -> Generator[FloatArray, None, None]:
        """Yield the channel's samples, `size` at a time, from -1 to 1."""
        with _opened(self.path) as sound:
            at = sound.seek(start) if start and sound.seekable() else 0
            while at < start and len(skipped := sound.read(min(start - at, _BLOCK), "float32")):
                at += len(skipped)  # GSM cannot seek
            stop = self.frames if stop is None else stop
            while at < stop and len(block := sound.read(min(size, stop - at), "float32", True)):
                at += len(block)
                yield np.nan_to_num(block[:, self.channel], posinf=0, neginf=0)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with soundfile.SoundFile(path) as sound:
            yield sound
    except (soundfile.SoundFileError, OSError) as error:
        if path.suffix.lower() in _UNSUPPORTED:
            raise Unusable(
                f"{path.name} has a codec that cannot be read here.", advice=_CONVERT
            ) from error
        raise Unusable(
            f"{path.name} cannot be read: it is damaged, or has a codec such as AAC, AMR or "
            "Shorten.",
            advice=f"Copy it again. {_CONVERT}",
        ) from error


def open_recording(path: Path, part: Part) -> Recording:
    with _opened(path) as sound:
        rate, frames, channels = sound.samplerate, sound.frames, sound.channels
    if rate < LOWEST_RATE:
        raise Unusable(
            f"{path.name} has only {rate:,} samples a second.", advice="Use the original recording."
        )
    channel = part.channel if channels > 1 else 1
    if channel is None and _has_one_signal(path):
        channel = 1
    if channel is None or channel > channels:
        raise Unusable(
            f"{path.name} has {channels} channels, which may hold different speakers.",
            "channel",
            "Choose the channel.",
        )
    marked = marked_speech(path, part)
    if marked and marked[-1][1] > frames / rate + _SPARE_SECONDS:
        raise Unusable(
            f"The TextGrid of {path.name} marks speech up to {marked[-1][1]:.0f} s, and the "
            f"recording has {frames / rate:.0f} s.",
            advice="Use the TextGrid that was made for this file.",
        )
    return Recording(path, rate, frames, channel - 1, marked)


def part_needed(path: Path, chosen: Part) -> Part:
    """Drop the choices that make no difference to this file."""
    needed = chosen if textgrid_beside(path) else Part(chosen.channel)
    return needed if channels_of(path) > 1 else replace(needed, channel=None)


def channels_of(path: Path) -> int:
    """Count the channels, but as 1 if they are all alike or the file cannot be read."""
    with suppress(Unusable), _opened(path) as sound:
        if sound.channels > 1 and not _has_one_signal(path):
            return int(sound.channels)
    return 1


def _has_one_signal(path: Path) -> bool:
    with _opened(path) as sound:
        while len(block := sound.read(_BLOCK, "float32")):
            if np.any(block != block[:, :1]):
                return False
    return True


def marked_speech(path: Path, part: Part) -> Stretches | None:
    """Return the stretches that a TextGrid beside the file marks, or None if there is none."""
    if not (grid := textgrid_beside(path)):
        return None
    tiers = tiers_in(grid)
    tier = part.tier or (next(iter(tiers)) if len(tiers) == 1 else "")
    if tier not in tiers:
        raise Unusable(
            f"{grid.name} has the tiers {listed(list(map(quoted, tiers))) or 'none'}.",
            "tier",
            "Choose the one that marks the speech.",
        )
    labels = {label.casefold() for _, _, label in tiers[tier]}
    if not part.label and len(labels) > 1:
        raise Unusable(
            f"The tier {quoted(tier)} of {grid.name} has the labels "
            f"{listed(sorted(map(quoted, labels)))}.",
            "label",
            f"Choose the one that marks the speaker, or {ANY_LABEL} for all.",
        )
    marked = tuple(
        (start, end)
        for start, end, label in tiers[tier]
        if part.label.casefold() in ("", ANY_LABEL, label.casefold())
    )
    if not marked:
        raise Unusable(
            f"The tier {quoted(tier)} of {grid.name} marks nothing as "
            f"{quoted(part.label or 'speech')}.",
            "label",
            "Choose another label, or mark the speech.",
        )
    return marked


def textgrid_beside(path: Path) -> Path | None:
    return beside(path, (".TextGrid", ".textgrid", ".Textgrid"))


def beside(path: Path, endings: Sequence[str]) -> Path | None:
    """Find a file that has the recording's name, with or without its extension, and an ending."""
    names = [f"{stem}{ending}" for stem in (path.stem, path.name) for ending in endings]
    return next(filter(Path.is_file, map(path.with_name, names)), None)


def tiers_in(grid: Path) -> dict[str, list[tuple[float, float, str]]]:
    """Return the labelled intervals of each interval tier."""
    from praatio import textgrid

    try:
        tiers = textgrid.openTextgrid(
            str(grid),
            includeEmptyIntervals=False,
            reportingMode="silence",
            duplicateNamesMode="rename",
        ).tiers
    except Exception as error:  # praatio raises whatever its parsing runs into
        raise Unusable(
            f"{grid.name} cannot be read.",
            advice="Save it again from Praat as a text file, in UTF-8.",
        ) from error
    return {
        tier.name: [(start, end, label.strip()) for start, end, label in tier.entries]
        for tier in tiers
        if isinstance(tier, textgrid.IntervalTier)
    }


def merged(stretches: Iterable[tuple[float, float]]) -> Stretches:
    """Sort stretches, and join those that touch or overlap."""
    joined: list[tuple[float, float]] = []
    for start, end in sorted(stretches):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        elif start < end:
            joined.append((start, end))
    return tuple(joined)
