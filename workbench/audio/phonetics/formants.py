"""F1 to F3 by Burg's linear prediction, as in Praat."""

from pathlib import Path

import numpy as np

from workbench.audio.frames import FRAMES_A_SECOND, Chunk, chunks
from workbench.audio.levels import speech_frames
from workbench.audio.phonetics.analysis import FormantSetting
from workbench.audio.phonetics.tracks import read_tracks
from workbench.audio.praat import require_same_times
from workbench.audio.recording import Recording, Unusable
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import BoolArray, FloatArray

_WINDOW_SECONDS, _EMPHASIS_FROM = 0.05, 50
_MARGIN_HERTZ = 50
FEWEST_FRAMES = 50


def burg(frames: FloatArray, order: int) -> FloatArray:
    """Return the prediction polynomial of each of `frames` (n, length): (n, order + 1)."""
    forward, backward = frames[:, 1:], frames[:, :-1]
    polynomial = np.zeros((len(frames), order + 1))
    polynomial[:, 0] = 1
    for step in range(1, order + 1):
        energy = np.einsum("ij,ij->i", forward, forward) + np.einsum("ij,ij->i", backward, backward)
        reflection = (-2 * np.einsum("ij,ij->i", forward, backward) / (energy + 1e-30))[:, None]
        polynomial[:, : step + 1] += reflection * polynomial[:, step::-1]
        forward, backward = (
            (forward + reflection * backward)[:, 1:],
            (backward + reflection * forward)[:, :-1],
        )
    return polynomial


def formants_of(
    chunk: Chunk, setting: FormantSetting, wanted: BoolArray | slice = slice(None)
) -> FloatArray:
    """Return F1 to F3 of each frame in Hz, or NaN where there are not three: (frames, 3)."""
    rate, order = 2 * setting.ceiling, round(2 * setting.count)
    frames = (
        chunk.at_rate(rate)
        .emphasised(np.exp(-2 * np.pi * _EMPHASIS_FROM / rate))
        .frames(_WINDOW_SECONDS, wanted)
    )
    window = np.exp(-48 * np.linspace(-0.5, 0.5, frames.shape[1]) ** 2)
    companion = np.tile(np.eye(order, k=-1), (len(frames), 1, 1))
    companion[:, 0] = -burg(frames * window, order)[:, 1:]
    poles = np.linalg.eigvals(companion)
    hertz = np.angle(poles) * rate / (2 * np.pi)
    inside = (hertz > _MARGIN_HERTZ) & (hertz < rate / 2 - _MARGIN_HERTZ)
    return np.sort(np.where(inside, hertz, np.nan), axis=1)[:, :3]


def voiced_formants(
    recording: Recording, setting: FormantSetting, progress: Progress = silent
) -> FloatArray:
    """Return F1 to F3 of the voiced frames: (frames, 3). Tracks beside the recording come first."""
    if recording.tracks:
        return corrected_formants(recording, recording.tracks, progress)
    voiced = speech_frames(recording, part(progress, 0, 0.3)).voiced
    formants = formants_at(recording, setting, voiced, part(progress, 0.3, 1))
    return usable_formants(recording.name, formants)


def formants_at(
    recording: Recording, setting: FormantSetting, frames: BoolArray, progress: Progress
) -> FloatArray:
    formants: list[FloatArray] = [np.zeros((0, 3))]
    for chunk in chunks(recording, progress):
        if (wanted := frames[chunk.first : chunk.first + chunk.count]).any():
            formants.append(formants_of(chunk, setting, wanted))
    return np.concatenate(formants).astype(np.float32)


def corrected_formants(recording: Recording, file: Path, progress: Progress) -> FloatArray:
    """Keep the voiced, marked frames of corrected tracks, which have values for pauses too."""
    tracks = read_tracks(file)
    if tracks.times is None and recording.marked is not None:
        raise Unusable(
            f"{file.name} has no column of times, so the marks of {recording.name} cannot tell "
            "whose formants it holds.",
            advice="Save the table with its times.",
        )
    if tracks.times is None or not recording.frames:
        return usable_formants(file.name, tracks.formants)
    has_time = np.isfinite(tracks.times)
    times, formants = tracks.times[has_time], tracks.formants[has_time]
    span = tracks.time_axis or (times.min(initial=0), times.max(initial=0))
    require_same_times(
        file, span, recording.name, recording.seconds, is_whole=tracks.time_axis is not None
    )
    voiced = speech_frames(recording, progress).voiced
    is_voiced = voiced.take((times * FRAMES_A_SECOND).astype(int), mode="clip")
    return usable_formants(file.name, formants[is_voiced & recording.is_marked(times)])


def usable_formants(name: str, formants: FloatArray) -> FloatArray:
    formants = formants[np.all(formants > 0, axis=1)]
    if len(formants) < FEWEST_FRAMES:
        raise Unusable(
            f"{name} has only {len(formants)} voiced frames with three formants, and needs "
            f"{FEWEST_FRAMES}.",
            advice="Use a longer recording.",
        )
    return formants
