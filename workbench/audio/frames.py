"""A recording as frames 10 ms apart, a few seconds at a time, so that none fills the memory."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np
import scipy

from workbench.audio.recording import Recording
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import BoolArray, FloatArray

FRAMES_A_SECOND = 100
_CHUNK_SECONDS = 10
_CONTEXT_SECONDS = 0.2


@dataclass(frozen=True, eq=False)
class Chunk:
    """`samples` reach _CONTEXT_SECONDS beyond the chunk's `count` frames on each side."""

    samples: FloatArray
    rate: int
    first: int
    count: int

    @property
    def times(self) -> FloatArray:
        return (self.first + np.arange(self.count) + 0.5) / FRAMES_A_SECOND

    def at_rate(self, rate: int) -> "Chunk":
        if rate == self.rate:
            return self
        return replace(
            self, samples=scipy.signal.resample_poly(self.samples, rate, self.rate), rate=rate
        )

    def emphasised(self, factor: float) -> "Chunk":
        return replace(self, samples=np.append(0, self.samples[1:] - factor * self.samples[:-1]))

    def frames(self, seconds: float, wanted: BoolArray | slice = slice(None)) -> FloatArray:
        """Return the samples around each frame's centre: (frames, length)."""
        length = round(seconds * self.rate)
        centres = (np.arange(self.count)[wanted] + 0.5) / FRAMES_A_SECOND + _CONTEXT_SECONDS
        starts = np.rint(centres * self.rate - length / 2).astype(int)
        return np.lib.stride_tricks.sliding_window_view(self.samples, length)[starts]


def chunks(recording: Recording, progress: Progress = silent) -> Iterator[Chunk]:
    context = round(_CONTEXT_SECONDS * recording.rate)
    before, first = np.zeros(context, np.float32), 0
    blocks = chain(recording.blocks(_CHUNK_SECONDS * recording.rate), [before[:0]])
    for block, following in pairwise(blocks):
        progress(min(first / FRAMES_A_SECOND / max(recording.seconds, 1), 1), "")
        after = np.pad(following[:context], (0, context - len(following[:context])))
        if count := len(block) * FRAMES_A_SECOND // recording.rate:
            yield Chunk(np.concatenate((before, block, after)), recording.rate, first, count)
        before, first = block[-context:], first + count


def power_spectra(frames: FloatArray, size: int) -> FloatArray:
    """Return the power in each bin of Hann-windowed frames: (frames, size / 2 + 1)."""
    centred = frames - frames.mean(axis=1, keepdims=True)
    spectra = scipy.fft.rfft(centred * np.hanning(frames.shape[1]).astype(np.float32), size)
    return spectra.real**2 + spectra.imag**2
