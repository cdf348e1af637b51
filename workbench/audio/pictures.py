"""A stretch of a recording as a waveform and a spectrogram, of one size however long it is."""

from dataclasses import dataclass

import numpy as np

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


@dataclass(frozen=True, eq=False)
class Picture:
    """`extremes` is (columns, 2). `darkness` runs from 0 to 255, from `top` Hz down to 0."""

    start: float
    stop: float
    extremes: FloatArray
    darkness: np.ndarray
    top: float
    marked: BoolArray


def picture(
    recording: Recording, start: float, stop: float, progress: Progress = silent
) -> Picture:
    """The short window gives a wide-band spectrogram, which shows the formants."""
    rate, window = recording.rate, round(_WINDOW_SECONDS * recording.rate)
    first, last = round(start * rate), min(round(stop * rate), recording.frames)
    width = max(-((first - last) // COLUMNS), 1)
    size = _SIZE_IN_WINDOWS * window
    extremes: list[FloatArray] = []
    spectra: list[FloatArray] = []
    bins = min(HIGHEST_HERTZ * size // rate, size // 2) + 1
    within = np.linspace(
        0, max(width - window, 0), min(width // window + 1, _MOST_SPECTRA_A_COLUMN)
    ).astype(int)
    for block in recording.blocks(width * max(2**18 // width, 1), first, last):
        progress(sum(map(len, extremes)) / COLUMNS, "")
        columns = np.pad(block, (0, -len(block) % width)).reshape(-1, width)
        extremes.append(np.column_stack((columns.min(axis=1), columns.max(axis=1))))
        emphasised = np.pad(block[1:] - 0.95 * block[:-1], (0, width + window))
        starts = np.add.outer(np.arange(len(columns)) * width, within)
        frames = np.lib.stride_tricks.sliding_window_view(emphasised, window)[starts.ravel()]
        spectra.append(
            power_spectra(frames, size)[:, :bins].reshape(*starts.shape, bins).mean(axis=1)
        )
    if not spectra:
        raise Unusable(f"{recording.path.name} holds no sound here.", advice="Copy it again.")
    levels = decibels(np.concatenate(spectra))
    darkness = np.clip(1 + (levels - np.percentile(levels, 99.8)) / _RANGE_DB, 0, 1)
    times = (first + (np.arange(len(levels)) + 0.5) * width) / rate
    pixels = np.ascontiguousarray(255 * darkness.T[::-1] ** 1.5, np.uint8)
    return Picture(
        first / rate,
        last / rate,
        np.concatenate(extremes),
        pixels,
        (bins - 1) * rate / size,
        recording.is_marked(times),
    )
