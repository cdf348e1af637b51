"""Excerpts of speech that differ in neither length, loudness nor sampling rate."""

from collections.abc import Sequence

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND
from workbench.audio.levels import speech_frames
from workbench.audio.playing import gains_to_one_level
from workbench.audio.recording import NoSpeech, Recording, Stretches, Unusable
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray

RATE = 48_000
_MARGIN_SECONDS, _FADE_SECONDS = 0.1, 0.01
# The K-weighting of broadcast loudness at this rate: a shelf for the head, and a cut of rumble.
_K_WEIGHTING = (
    (1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585),
    (1, -2, 1, 1, -1.99004745483398, 0.99007225036621),
)
_GAIN_AT_1_KHZ_DB = 0.691


def middle_of_the_speech(
    recording: Recording, seconds: int, progress: Progress = silent
) -> Stretches:
    """Return stretches that last `seconds` together, with long pauses cut short.

    They avoid the opening, where people greet and give their names, and begin after a pause if
    there is one.
    """
    frames = np.flatnonzero(speech_frames(recording, progress).widened(_MARGIN_SECONDS))
    wanted = seconds * FRAMES_A_SECOND
    if (spare := len(frames) - wanted) < 0:
        raise NoSpeech(f"{recording.name} has under {seconds} s of speech.")
    after_a_pause = np.flatnonzero(np.diff(frames[: spare + 1]) > 1) + 1
    first = min(after_a_pause.tolist(), key=lambda at: abs(at - spare / 2), default=spare // 2)
    frames = frames[first : first + wanted]
    runs = np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1)
    return tuple(
        (int(run[0]) / FRAMES_A_SECOND, int(run[-1] + 1) / FRAMES_A_SECOND) for run in runs
    )


def joined(recording: Recording, stretches: Stretches) -> FloatArray:
    """Return the stretches' samples at RATE. Each fades in and out, so that no join clicks."""
    pieces = []
    for start, end in stretches:
        first, last = round(start * recording.rate), round(end * recording.rate)
        if not (blocks := list(recording.blocks(recording.rate, first, last))):
            raise Unusable(f"{recording.name} has no sound at {start:g} s.")
        samples, length = np.concatenate(blocks), round((end - start) * RATE)
        samples = scipy.signal.resample_poly(samples - samples.mean(), RATE, recording.rate)[
            :length
        ]
        from_an_end = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
        faded = samples * np.minimum(from_an_end / (_FADE_SECONDS * RATE), 1)
        pieces.append(np.pad(faded, (0, length - len(faded))))
    return np.concatenate(pieces)


def loudness_and_peak(samples: FloatArray) -> tuple[float, float]:
    """Return both in dB below full scale. The samples are at RATE."""
    weighted = scipy.signal.sosfilt(np.array(_K_WEIGHTING), samples)
    loudness = 10 * np.log10(np.mean(weighted**2)) - _GAIN_AT_1_KHZ_DB
    return float(loudness), float(20 * np.log10(np.abs(samples).max()))


def gains_for_one_loudness(levels: Sequence[tuple[float, float]]) -> list[float]:
    """Take each excerpt's loudness and peak. The factors are stored, and so are rounded."""
    return [round(gain, 6) for gain in gains_to_one_level(levels)]
