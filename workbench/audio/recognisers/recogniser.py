"""What a recogniser is. The window, the commands and the study know no more of one than this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from workbench.audio.network.embedder import Embedder
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.recording import Recording
from workbench.core.progress import Progress
from workbench.stats.arrays import FloatArray

Value = TypeVar("Value")
# All that training learnt, as named arrays of numbers or text. The model file stores them.
Parameters = Mapping[str, np.ndarray]


class Background(Protocol):
    """The recordings that a recogniser may train on."""

    def __len__(self) -> int: ...

    def each(
        self, describe: Callable[[Recording, Progress], Value], progress: Progress
    ) -> list[tuple[str, Value]]:
        """Return the speaker and the description of each usable recording."""


@dataclass(frozen=True)
class Recogniser:
    """`enrol` describes a known recording, as an array of one shape for all recordings.

    `compare` takes a questioned recording and those arrays stacked, and returns a score for each,
    higher for the same speaker. Both raise Unusable for a recording that they cannot use,
    and may run on two threads at once.

    Raise `revision` with any change that can alter a score. Older models then score nothing more.
    `settings` is for reports. With `reads_tracks`, it uses formants that were corrected in Praat.
    One that `needs_network` refuses to work until it has an `embedder`: see `neural.py`.
    With `for_analyses`, it scores the lab anew for each case, under that case's formant settings.
    """

    key: str
    title: str
    revision: int
    settings: str
    train: Callable[[Background, Progress], Parameters]
    enrol: Callable[[Parameters, Recording, Progress], FloatArray]
    compare: Callable[[Parameters, Recording, FloatArray, Progress], FloatArray]
    is_classical: bool = False
    reads_tracks: bool = False
    needs_network: bool = False
    embedder: Embedder | None = None
    for_analyses: Callable[[Sequence[Analysis]], "Recogniser"] | None = None
