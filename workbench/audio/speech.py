"""Which frames are speech, and which of those are voiced.

Speech stands out from the recording's own noise floor, and lies near a voice. Steady noise fails
the first test, bursts of noise the second, and tones count as no voice.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND, Chunk, chunks, power_spectra
from workbench.audio.recording import NoSpeech, Recording, Unusable
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import BoolArray, FloatArray

RATE = 8000
FEWEST_SECONDS = 1.0
_WINDOW_SECONDS = 0.04
_SIZE = 512
_LAGS = slice(RATE // 500, RATE // 60)
_VOICED = 0.5
_ABOVE_THE_FLOOR_DB, _BELOW_THE_PEAK_DB, _SILENCE_DB = 6, 40, -75
_FAR_OVER_FULL_SCALE_DB = 20
_NEAR_A_VOICE_FRAMES = 30
_SHORTEST_VOICE_FRAMES, _SHORTEST_TONE_FRAMES = 4, 20
_PURE = 0.98


@dataclass(frozen=True, eq=False)
class Activity:
    """One value for each frame. `quiet` frames hold the noise floor."""

    speech: BoolArray
    voiced: BoolArray
    quiet: BoolArray

    @property
    def seconds(self) -> float:
        """The net speech."""
        return round(float(self.speech.sum() / FRAMES_A_SECOND), 1)


def cues(chunk: Chunk) -> FloatArray:
    """Return each frame's level in dB, periodicity, purity and strongest bin: (frames, 4)."""
    narrow = chunk.at_rate(RATE)
    level = decibels(narrow.frames(0.02).var(axis=1))
    frames = narrow.frames(_WINDOW_SECONDS)
    power = power_spectra(frames, _SIZE)
    # As in Boersma (1993), the window's own autocorrelation is divided out.
    of_window = scipy.fft.irfft(np.abs(scipy.fft.rfft(np.hanning(frames.shape[1]), _SIZE)) ** 2)
    correlation = scipy.fft.irfft(power) / of_window.clip(1e-9)
    periodicity = correlation[:, _LAGS].max(axis=1) / (correlation[:, 0] + 1e-20)
    in_two_peaks = np.partition(power, -12, axis=1)[:, -12:].sum(axis=1) / (
        power.sum(axis=1) + 1e-20
    )
    return np.column_stack((level, periodicity, in_two_peaks, power.argmax(axis=1))).astype(
        np.float32
    )


def decibels(power: Any) -> Any:
    return 10 * np.log10(power + 1e-12)


def activity(recording: Recording, all_cues: FloatArray) -> Activity:
    """Raise NoSpeech if there is under FEWEST_SECONDS of speech."""
    level, periodicity, purity, peak = all_cues.reshape(-1, 4).T
    name = recording.name
    if recording.seconds < FEWEST_SECONDS or not len(level):
        raise NoSpeech(
            f"{name} is too short: {recording.seconds:.1f} s.", advice="Use a longer recording."
        )
    if level.max() < _SILENCE_DB:
        raise NoSpeech(
            f"{name} is silent.", advice="Check the channel, and that this is the right file."
        )
    if level.max() > _FAR_OVER_FULL_SCALE_DB:
        raise Unusable(
            f"{name} has samples far beyond full scale.",
            advice="Save it again as 16-bit WAV, normalised.",
        )
    marked = recording.is_marked((np.arange(len(level)) + 0.5) / FRAMES_A_SECOND)
    is_tone = _in_runs(purity > _PURE, _SHORTEST_TONE_FRAMES) & _holds_its_pitch(peak)
    is_tone = scipy.ndimage.binary_dilation(is_tone, iterations=_SHORTEST_TONE_FRAMES // 2 + 3)
    # Digital silence, as from padding, is no noise floor, unless the pauses hold nothing else.
    floor = float(np.percentile(level[level > _SILENCE_DB], 5))
    if (
        np.mean(level <= _SILENCE_DB) > 0.05
        and np.percentile(level, 98) - floor < 3 * _ABOVE_THE_FLOOR_DB
    ):
        floor = _SILENCE_DB
    candidates = marked & ~is_tone
    loudest = np.percentile(level[candidates], 98) if candidates.any() else 0
    threshold = max(floor + _ABOVE_THE_FLOOR_DB, loudest - _BELOW_THE_PEAK_DB)
    speech = candidates & (level > threshold)
    voiced = _in_runs(speech & (periodicity > _VOICED), _SHORTEST_VOICE_FRAMES)
    if recording.marked is None:
        speech &= scipy.ndimage.binary_dilation(voiced, iterations=_NEAR_A_VOICE_FRAMES)
    if (seconds := speech.sum() / FRAMES_A_SECOND) < FEWEST_SECONDS:
        raise NoSpeech(
            f"{name} has only {seconds:.1f} s of speech.",
            advice="Use a longer recording, or mark more of the speech.",
        )
    quiet = level <= floor + _ABOVE_THE_FLOOR_DB / 2
    return Activity(speech, voiced, quiet & (level > _SILENCE_DB) if floor > _SILENCE_DB else quiet)


def _in_runs(marked: BoolArray, shortest: int) -> BoolArray:
    return scipy.ndimage.binary_opening(marked, np.ones(shortest, dtype=bool))


def _holds_its_pitch(peak: FloatArray) -> BoolArray:
    """The strongest bin of a tone, or of two, keeps to the same few values."""
    window = _SHORTEST_TONE_FRAMES
    low, high = (
        extreme(peak, window)
        for extreme in (scipy.ndimage.minimum_filter1d, scipy.ndimage.maximum_filter1d)
    )
    is_at_an_end = (peak == low) | (peak == high)
    return scipy.ndimage.minimum_filter1d(is_at_an_end, window)


def with_activity(
    recording: Recording, features: Callable[[Chunk], FloatArray], progress: Progress = silent
) -> tuple[FloatArray, Activity]:
    """Read a recording once, for a row of `features` for each frame and for where it has speech."""
    rows: list[FloatArray] = []

    def add_rows(chunk: Chunk) -> None:
        rows.append(features(chunk).astype(np.float32))

    where = activity(recording, _cues_with(recording, add_rows, progress))
    if not rows:
        for chunk in chunks(recording, progress):
            add_rows(chunk)
    return np.concatenate(rows), where


def cues_of(recording: Recording, progress: Progress = silent) -> FloatArray:
    """A channel is read once for these, whatever is marked on it."""
    return _cues_with(recording, lambda _: None, progress)


def _cues_with(
    recording: Recording, also: Callable[[Chunk], object], progress: Progress
) -> FloatArray:
    """If the recording has to be read, `also` gets each of its chunks."""

    def read() -> FloatArray:
        all_cues: list[FloatArray] = [np.zeros((0, 4))]
        for chunk in chunks(recording, progress):
            also(chunk)
            all_cues.append(cues(chunk))
        return np.concatenate(all_cues)

    return recording.sound.memory.recall((cues, recording.channel), read, progress)
