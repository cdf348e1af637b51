"""Recognising a lab's recording in a case's, also when it was trimmed or encoded again.

Two utterances of one speaker may have close embeddings, but never the same waveform.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND, chunks, power_spectra
from workbench.audio.levels import speech_frames
from workbench.audio.network.embedder import Embedder
from workbench.audio.recognisers.run import Files, Run
from workbench.audio.recording import Recording
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import FloatArray

_RATE, _HOP = 8000, 80
_LOWEST_HERTZ, _HIGHEST_HERTZ = 300, 2000
_OUTLINE_BINS = slice(10, 106)  # 300 to 3,300 Hz
_OUTLINE_BANDS = 4
_FEWEST_FRAMES, _MOST_FRAMES = 200, 1000
_SLACK_SAMPLES = 400
_WINDOW = 512
# Two utterances of one speaker reached 0.02 in 10 s, and chance is five times that in 2 s.
_COHERENT = 0.2
_NEAREST_VOICES = 20


@dataclass(frozen=True)
class SharedSound:
    """The other recording has at `offset` seconds what this one has at 0. It may be negative."""

    offset: float
    coherence: float


def duplicates_in_lab(
    recording: Recording, of_lab: Files, embedder: Embedder | None, progress: Progress = silent
) -> dict[str, SharedSound]:
    """Name the lab's recordings that hold this one's marked speech, or a part of it.

    With a network, only those nearest in voice are compared.
    """
    if embedder and len(of_lab) > _NEAREST_VOICES:
        voice = embedder.embed(recording)
        # Even a known embedding takes the decoding of its file to find.
        embed_all = partial(Run().described, of_lab, embedder.embed, part(progress, 0, 0.9))
        files = tuple((name, file.hashes, file.part) for name, file in of_lab.items())
        voices = embedder.network.memory.recall(files, embed_all, progress)
        nearest = sorted(voices, key=lambda name: -voices[name] @ voice)[:_NEAREST_VOICES]
        of_lab, progress = {name: of_lab[name] for name in nearest}, part(progress, 0.9, 1)
    outcomes = Run().described(
        of_lab, lambda other, step: shared_sound(recording, other, step), progress
    )
    return {name: outcome for name, outcome in outcomes.items() if outcome}


def shared_sound(
    recording: Recording, other: Recording, progress: Progress = silent
) -> SharedSound | None:
    """Align the two by the rise and fall of their levels, and then compare their waveforms."""
    speech = speech_frames(recording).widened(0.1)
    outline, of_other = _outline(recording, progress) * speech[:, None], _outline(other, progress)
    agreement = scipy.signal.fftconvolve(of_other, outline[::-1], axes=0).sum(axis=1)
    overlap = scipy.signal.fftconvolve(np.ones(len(of_other)), speech[::-1].astype(float))
    if overlap.max() < _FEWEST_FRAMES:
        return None
    strength = np.where(overlap >= _FEWEST_FRAMES, agreement / np.sqrt(overlap.clip(1)), -np.inf)
    lag = int(strength.argmax()) - (len(outline) - 1)
    first, last = max(-lag, 0), min(len(outline), len(of_other) - lag)
    count = min(last - first, _MOST_FRAMES)
    so_far = np.append(0, np.cumsum(speech[first:last]))
    first += int(np.argmax(so_far[count:] - so_far[: len(so_far) - count]))
    ours = _samples(recording, first, count) * np.repeat(speech[first : first + count], _HOP)
    theirs = np.pad(_samples(other, first + lag, count), _SLACK_SAMPLES)
    shift = int(np.abs(scipy.signal.correlate(np.diff(theirs), np.diff(ours), "valid")).argmax())
    theirs = theirs[shift : shift + len(ours)] * np.repeat(speech[first : first + count], _HOP)
    coherence = _coherence(ours, theirs)
    if coherence < _COHERENT:
        return None
    offset = lag / FRAMES_A_SECOND + (shift - _SLACK_SAMPLES) / _RATE
    return SharedSound(round(offset, 2), round(coherence, 2))


def _coherence(ours: FloatArray, theirs: FloatArray) -> float:
    """Each window counts alike, so that one loud vowel cannot agree by chance."""
    hertz = np.fft.rfftfreq(_WINDOW, 1 / _RATE)
    in_band = (hertz >= _LOWEST_HERTZ) & (hertz <= _HIGHEST_HERTZ)
    windows = np.lib.stride_tricks.sliding_window_view([ours, theirs], _WINDOW, axis=1)
    spectra = scipy.fft.rfft(windows[:, :: _WINDOW // 2] * np.hanning(_WINDOW))[..., in_band]
    spectra /= np.linalg.norm(spectra, axis=2, keepdims=True) + 1e-12
    shared = np.abs(np.sum(spectra[0] * spectra[1].conj(), axis=0)) ** 2
    return float(np.mean(shared / (np.sum(np.abs(spectra) ** 2, axis=1).prod(axis=0) + 1e-20)))


def _outline(recording: Recording, progress: Progress) -> FloatArray:
    """Return how the level in a few bands changes at each frame: (frames, bands)."""

    def measured() -> FloatArray:
        levels = [np.zeros((0, _OUTLINE_BANDS))]
        for chunk in chunks(recording, progress):
            power = power_spectra(chunk.at_rate(_RATE).frames(0.032), 256)[:, _OUTLINE_BINS]
            levels.append(np.log(power.reshape(len(power), _OUTLINE_BANDS, -1).sum(axis=2) + 1e-9))
        every = np.concatenate(levels)
        return np.tanh(every - np.roll(every, 2, axis=0))

    return recording.sound.memory.recall((_outline, recording.channel), measured, progress)


def _samples(recording: Recording, first: int, count: int) -> FloatArray:
    start, stop = (frame * recording.rate // FRAMES_A_SECOND for frame in (first, first + count))
    samples = np.concatenate(list(recording.blocks(recording.rate, start, stop)))
    samples = scipy.signal.resample_poly(samples, _RATE, recording.rate)[: count * _HOP]
    return np.pad(samples, (0, count * _HOP - len(samples)))
