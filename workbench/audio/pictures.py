"""A stretch of a recording as a waveform and a spectrogram, of one size however long it is."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from workbench.audio.frames import power_spectra
from workbench.audio.recording import Recording, Unusable
from workbench.audio.speech import decibels
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import BoolArray, FloatArray

COLUMNS = 1000
HIGHEST_HERTZ = 5000
_WINDOW_SECONDS, _SIZE_IN_WINDOWS = 0.006, 8
_RANGE_DB = 55
_MOST_SPECTRA_A_COLUMN = 8
_OVERVIEW_COLUMNS, _ZOOM_OF_THE_OVERVIEW = 30_000, 60
_LONGEST_DECODED_SECONDS = 60


@dataclass(frozen=True, eq=False)
class Picture:
    """`extremes` is (columns, 2). `darkness` runs from 0 to 255, from `top` Hz down to 0."""

    start: float
    stop: float
    extremes: FloatArray
    darkness: np.ndarray
    top: float
    marked: BoolArray


@dataclass(frozen=True, eq=False)
class _Columns:
    """Columns of `width` samples from sample `first`, with their extremes and mean `spectra`."""

    first: int
    width: int
    extremes: FloatArray
    spectra: FloatArray

    def between(self, first: int, last: int) -> "_Columns":
        """Cut out a stretch, and join neighbours until about COLUMNS are left."""
        low, high = first // self.width, -(-last // self.width)
        joined = max((high - low) // COLUMNS, 1)
        extremes, starts = self.extremes[low:high], np.arange(0, high - low, joined)
        return _Columns(
            low * self.width,
            joined * self.width,
            np.column_stack(
                (
                    np.minimum.reduceat(extremes[:, 0], starts),
                    np.maximum.reduceat(extremes[:, 1], starts),
                )
            ),
            np.add.reduceat(self.spectra[low:high], starts) / joined,
        )


def picture(
    recording: Recording, start: float, stop: float, progress: Progress = silent
) -> Picture:
    """A long stretch is cut from an overview that is made once, and a short one is decoded."""
    rate, (_, size, bins) = recording.rate, _analysis(recording.rate)
    first, last = max(round(start * rate), 0), min(round(stop * rate), recording.frames)
    if first >= last:
        raise Unusable(f"{recording.name} holds no sound here.", advice="Copy it again.")
    shortest_cut = max(_LONGEST_DECODED_SECONDS * rate, recording.frames // _ZOOM_OF_THE_OVERVIEW)
    if last - first <= shortest_cut:
        columns = _decoded_columns(recording, first, last, COLUMNS, progress)
    else:
        whole = partial(
            _decoded_columns, recording, 0, recording.frames, _OVERVIEW_COLUMNS, progress
        )
        overview = recording.sound.memory.recall(("overview", recording.channel), whole, progress)
        columns = overview.between(first, last)
    levels = decibels(columns.spectra)
    darkness = np.clip(1 + (levels - np.percentile(levels, 99.8)) / _RANGE_DB, 0, 1)
    times = (columns.first + (np.arange(len(levels)) + 0.5) * columns.width) / rate
    pixels = np.ascontiguousarray(255 * darkness.T[::-1] ** 1.5, np.uint8)
    return Picture(
        first / rate,
        last / rate,
        columns.extremes,
        pixels,
        (bins - 1) * rate / size,
        recording.is_marked(times),
    )


def _analysis(rate: int) -> tuple[int, int, int]:
    """Return the window, the transform's size and the bins shown. Short windows show formants."""
    window = round(_WINDOW_SECONDS * rate)
    size = scipy.fft.next_fast_len(_SIZE_IN_WINDOWS * window, real=True)
    return window, size, min(HIGHEST_HERTZ * size // rate, size // 2) + 1


def _decoded_columns(
    recording: Recording, first: int, last: int, count: int, progress: Progress
) -> _Columns:
    window, size, bins = _analysis(recording.rate)
    width = -((first - last) // count)
    extremes: list[FloatArray] = []
    spectra: list[FloatArray] = []
    within = np.linspace(
        0, max(width - window, 0), min(width // window + 1, _MOST_SPECTRA_A_COLUMN)
    ).astype(int)
    for block in recording.blocks(width * max(2**18 // width, 1), first, last):
        progress(sum(map(len, extremes)) / count, "")
        columns = np.pad(block, (0, -len(block) % width)).reshape(-1, width)
        extremes.append(np.column_stack((columns.min(axis=1), columns.max(axis=1))))
        emphasised = np.pad(block[1:] - 0.95 * block[:-1], (0, width + window))
        starts = np.add.outer(np.arange(len(columns)) * width, within)
        frames = np.lib.stride_tricks.sliding_window_view(emphasised, window)[starts.ravel()]
        spectra.append(
            power_spectra(frames, size)[:, :bins].reshape(*starts.shape, bins).mean(axis=1)
        )
    return _Columns(first, width, np.concatenate(extremes), np.concatenate(spectra))
