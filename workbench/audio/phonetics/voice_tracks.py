"""The f0 and the formants along a stretch, to be drawn over its spectrogram."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from workbench.audio.frames import FRAMES_A_SECOND, chunks
from workbench.audio.levels import speech_frames
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.phonetics.formants import formants_at
from workbench.audio.phonetics.pitch import pitch_of
from workbench.audio.phonetics.tracks import read_tracks
from workbench.audio.phonetics.voice import settled_analysis
from workbench.audio.recording import Recording, Samples, Unusable
from workbench.core.progress import Progress
from workbench.stats.arrays import FloatArray

LONGEST_SECONDS = 30


@dataclass(frozen=True, eq=False)
class VoiceTracks:
    """Rows of a time and a frequency, for the voiced frames. `formants` has F1 to F3 together."""

    analysis: Analysis
    f0: FloatArray
    formants: FloatArray
    are_corrected: bool


def voice_tracks(
    recording: Recording, start: float, stop: float, progress: Progress
) -> VoiceTracks | None:
    """Return None for a stretch so long that the dots would hide the spectrogram."""
    if stop - start > LONGEST_SECONDS:
        return None
    # On whole seconds, the frames are those that the recogniser takes.
    first, last = math.floor(start), math.ceil(stop)
    blocks = recording.blocks(recording.rate, first * recording.rate, last * recording.rate)
    samples = np.concatenate([np.zeros(0, np.float32), *blocks])
    stretch = Recording(
        recording.name, Samples(samples[:, None], recording.rate), analysis=recording.analysis
    )
    try:
        analysis, speech = settled_analysis(stretch), speech_frames(stretch)
    except Unusable:
        return None
    pitch = np.concatenate(
        [pitch_of(chunk, *analysis.pitch) for chunk in chunks(stretch, progress)]
    )
    times = first + (np.arange(len(pitch)) + 0.5) / FRAMES_A_SECOND
    f0 = np.column_stack((times, pitch))[speech.speech & np.isfinite(pitch)]
    times, formants = (
        times[speech.voiced],
        formants_at(stretch, analysis.formants, speech.voiced, progress),
    )
    corrected = _corrected(recording)
    if corrected:
        times, formants = corrected
    points = np.column_stack((np.repeat(times, 3), formants.ravel()))
    is_drawn = (points[:, 0] >= start) & (points[:, 0] <= stop) & (points[:, 1] > 0)
    return VoiceTracks(analysis, f0, points[is_drawn], corrected is not None)


def _corrected(recording: Recording) -> tuple[FloatArray, FloatArray] | None:
    with suppress(Unusable):  # scoring says what is wrong with them
        if recording.tracks and (tracks := read_tracks(recording.tracks)).times is not None:
            return tracks.times, tracks.formants
    return None
