"""F1 to F3 by Burg's linear prediction, set as Praat would be for four formants under 3,500 Hz."""

import numpy as np

from workbench.audio.frames import FRAMES_A_SECOND, Chunk
from workbench.audio.recording import Recording, Unusable
from workbench.audio.speech import with_activity
from workbench.audio.tracks import read_tracks
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray

_RATE, _ORDER = 7000, 8
_WINDOW_SECONDS, _EMPHASIS_FROM = 0.05, 50
_MARGIN_HERTZ, _BROADEST_HERTZ = 50, 700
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


def formants_of(chunk: Chunk) -> FloatArray:
    """Return F1 to F3 of each frame in Hz, or NaN where there are not three: (frames, 3)."""
    frames = (
        chunk.at_rate(_RATE)
        .emphasised(np.exp(-2 * np.pi * _EMPHASIS_FROM / _RATE))
        .frames(_WINDOW_SECONDS)
    )
    window = np.exp(-48 * np.linspace(-0.5, 0.5, frames.shape[1]) ** 2)
    companion = np.tile(np.eye(_ORDER, k=-1), (len(frames), 1, 1))
    companion[:, 0] = -burg(frames * window, _ORDER)[:, 1:]
    poles = np.linalg.eigvals(companion)
    hertz = np.angle(poles) * _RATE / (2 * np.pi)
    inside = (hertz > _MARGIN_HERTZ) & (hertz < _RATE / 2 - _MARGIN_HERTZ)
    # Where only three formants lie in the band, the spare pole pair is broad, and is none.
    broad = np.abs(poles) < np.exp(-np.pi * _BROADEST_HERTZ / _RATE)
    inside &= ~broad | (np.sum(inside & ~broad, axis=1, keepdims=True) < 3)
    return np.sort(np.where(inside, hertz, np.nan), axis=1)[:, :3]


def voiced_formants(recording: Recording, progress: Progress = silent) -> FloatArray:
    """Return F1 to F3 of the voiced frames: (frames, 3). Tracks beside the recording come first."""
    path, tracks = recording.path, recording.tracks
    if tracks == path:
        return usable_formants(path.name, read_tracks(path)[1])
    if tracks is None:
        formants, where = with_activity(recording, formants_of, progress)
        return usable_formants(path.name, formants[where.voiced])
    times, formants, is_whole = read_tracks(tracks)
    wanted = recording.is_marked(times) | np.isnan(times)
    if is_whole:  # a Formant object has values for the pauses too
        voiced = with_activity(recording, lambda chunk: np.zeros((chunk.count, 0)), progress)[
            1
        ].voiced
        wanted &= voiced.take((times * FRAMES_A_SECOND).astype(int), mode="clip")
    return usable_formants(tracks.name, formants[wanted])


def usable_formants(name: str, formants: FloatArray) -> FloatArray:
    formants = formants[np.all(formants > 0, axis=1)]
    if len(formants) < FEWEST_FRAMES:
        raise Unusable(
            f"{name} has only {len(formants)} voiced frames with three formants, and needs "
            f"{FEWEST_FRAMES}.",
            advice="Use a longer recording.",
        )
    return formants
