"""One channel of some sound, and the stretches of it that count."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np

from workbench.audio.notices import Notice
from workbench.audio.phonetics.analysis import Analysis
from workbench.core.errors import UserError
from workbench.core.memory import Memory
from workbench.core.wording import quoted
from workbench.stats.arrays import BoolArray, FloatArray

ANY_LABEL = "*"

# Each is a start and an end, in seconds.
Stretches = tuple[tuple[float, float], ...]


class Unusable(UserError):
    """One recording cannot be used. The others can go on."""


class NoSpeech(Unusable):
    """A recording was read, and has too little speech."""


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


class Sound(Protocol):
    """Samples that can be read from any place, on any thread. `frames` counts one channel's."""

    @property
    def rate(self) -> int: ...

    @property
    def frames(self) -> int: ...

    @property
    def memory(self) -> Memory: ...

    def read(self, channel: int, start: int, stop: int) -> Iterator[FloatArray]:
        """Yield the samples from `start` to `stop`, from -1 to 1, in pieces of any size."""


@dataclass(frozen=True, eq=False)
class Samples:
    """Sound that is held in memory. `values` is (frames, channels)."""

    values: FloatArray
    rate: int
    memory: Memory = field(default_factory=Memory)

    @property
    def frames(self) -> int:
        return len(self.values)

    def read(self, channel: int, start: int, stop: int) -> Iterator[FloatArray]:
        yield self.values[start:stop, channel]


@dataclass(frozen=True)
class Recording:
    """`channel` counts from 0. `marked` are the stretches that count, in any order, or None.

    `tracks` is a file of formants that were corrected in Praat.
    """

    name: str
    sound: Sound
    channel: int = 0
    marked: Stretches | None = None
    tracks: Path | None = None
    notices: tuple[Notice, ...] = ()
    analysis: Analysis = Analysis()

    def __post_init__(self) -> None:
        if self.marked is not None:
            object.__setattr__(self, "marked", merged(self.marked))

    @property
    def rate(self) -> int:
        return self.sound.rate

    @property
    def frames(self) -> int:
        return self.sound.frames

    @property
    def seconds(self) -> float:
        return self.frames / self.rate

    def is_marked(self, times: FloatArray) -> BoolArray:
        if self.marked is None:
            return np.ones(len(times), dtype=bool)
        return np.searchsorted(np.ravel(self.marked), times, side="right") % 2 == 1

    def blocks(self, size: int, start: int = 0, stop: int | None = None) -> Iterator[FloatArray]:
        """Yield the channel's samples, marked or not, `size` at a time."""
        start, stop = max(start, 0), self.frames if stop is None else min(stop, self.frames)
        waiting = np.zeros(0, np.float32)
        for piece in self.sound.read(self.channel, start, stop) if start < stop else ():
            waiting = np.concatenate((waiting, piece))
            while len(waiting) >= size:
                yield waiting[:size]
                waiting = waiting[size:]
        if len(waiting):
            yield waiting


def merged(stretches: Iterable[tuple[float, float]]) -> Stretches:
    """Sort stretches, and join those that touch or overlap."""
    joined: list[tuple[float, float]] = []
    for start, end in sorted(stretches):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        elif start < end:
            joined.append((start, end))
    return tuple(joined)


def outside(stretches: Stretches, holes: Stretches) -> Stretches:
    """Return what is left of the stretches without the holes. Both are as `merged` gives them."""
    left, ends = [], [end for _, end in holes]
    for start, end in stretches:
        at = bisect_right(ends, start)
        while at < len(holes) and holes[at][0] < end:
            if holes[at][0] > start:
                left.append((start, holes[at][0]))
            start, at = holes[at][1], at + 1
        if start < end:
            left.append((start, end))
    return tuple(left)
