"""Measuring a recording's noise, and making noise like it."""

from dataclasses import dataclass

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND, Chunk, chunks, power_spectra
from workbench.audio.levels import speech_frames
from workbench.audio.recipes.recipe import NARROW_RATE, NOISE_HERTZ, WIDE_RATE, Noise
from workbench.audio.recording import Recording
from workbench.audio.speech import decibels
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import BoolArray, FloatArray

_TELEPHONE_BAND = 300, 3400
_WINDOW_SECONDS = 0.032
# Noise hides the weak ends of speech from the detector. With margins, it finds the same stretches.
_MARGIN_SECONDS = 0.1
_NEAR_THE_SPEECH_FRAMES, _SMOOTHED_FRAMES, _FEWEST_PAUSE_FRAMES = 200, 10, 30
_ABOVE_THE_FLOOR = 4
_DIGITAL_SILENCE = 1e-11
_LOWEST_SNR, _NOISELESS_SNR = -5, 50
_DEPTH_DB = 80


@dataclass(frozen=True, eq=False)
class BandPowers:
    """The mean power of the speech alone and of the noise, from 300 to 3,400 Hz."""

    speech: float
    noise: float
    pauses: BoolArray


def band_powers(recording: Recording, progress: Progress = silent) -> BandPowers:
    key = band_powers, recording.channel, recording.marked
    return recording.sound.memory.recall(key, lambda: _band_powers(recording, progress), progress)


def _band_powers(recording: Recording, progress: Progress) -> BandPowers:
    speech = speech_frames(recording, part(progress, 0, 0.5)).widened(_MARGIN_SECONDS)
    powers = np.concatenate(
        [
            _spectra(chunk, NARROW_RATE)[:, _in_band(round(_WINDOW_SECONDS * NARROW_RATE))].sum(1)
            for chunk in chunks(recording, part(progress, 0.5, 1))
        ]
    ).astype(float)
    smoothed = scipy.ndimage.uniform_filter1d(powers, _SMOOTHED_FRAMES)
    is_near = scipy.ndimage.maximum_filter1d(speech, 2 * _NEAR_THE_SPEECH_FRAMES + 1)
    has_sound = scipy.ndimage.minimum_filter1d(powers, _SMOOTHED_FRAMES) > _DIGITAL_SILENCE
    if (is_near & has_sound & ~speech).sum() >= _FEWEST_PAUSE_FRAMES:
        is_near &= has_sound  # padding is no noise, unless the pauses hold nothing else
    floor = np.percentile(smoothed[is_near], 5)
    # Going by level keeps out other voices, which lie outside the marks.
    pauses = is_near & ~speech & (smoothed <= _ABOVE_THE_FLOOR * floor)
    if pauses.sum() < _FEWEST_PAUSE_FRAMES:
        pauses = is_near & (smoothed <= floor)
    noise, total = float(powers[pauses].mean()), float(powers[speech].mean())
    return BandPowers(max(total - noise, total / 100), noise, pauses)


def _spectra(chunk: Chunk, rate: int, wanted: BoolArray | slice = slice(None)) -> FloatArray:
    """Return spectra whose bins add up to each frame's power."""
    frames = chunk.at_rate(rate).frames(_WINDOW_SECONDS, wanted)
    size = frames.shape[1]
    return power_spectra(frames, size) * (2 / size / np.sum(np.hanning(size) ** 2))


def _in_band(size: int, rate: int = NARROW_RATE) -> BoolArray:
    hertz = np.fft.rfftfreq(size, 1 / rate)
    return (hertz >= _TELEPHONE_BAND[0]) & (hertz <= _TELEPHONE_BAND[1])


def noise_of(recording: Recording, progress: Progress = silent) -> Noise | None:
    """Return the spectrum of the pauses and the SNR, or None if there is next to no noise."""
    powers = band_powers(recording, part(progress, 0, 0.7))
    snr = max(float(decibels(powers.speech) - decibels(powers.noise)), _LOWEST_SNR)
    if snr >= _NOISELESS_SNR:
        return None
    hertz = np.fft.rfftfreq(round(_WINDOW_SECONDS * WIDE_RATE), 1 / WIDE_RATE)
    spectrum = np.zeros(len(hertz))
    for chunk in chunks(recording, part(progress, 0.7, 1)):
        if (wanted := powers.pauses[chunk.first : chunk.first + chunk.count]).any():
            spectrum += _spectra(chunk, WIDE_RATE, wanted).sum(axis=0)
    weights = np.array([np.interp(hertz, NOISE_HERTZ, peak) for peak in np.eye(len(NOISE_HERTZ))])
    bands = weights @ spectrum / weights.sum(axis=1)
    levels = np.maximum(decibels(bands / bands.max()), -_DEPTH_DB)
    return Noise(float(round(snr)), tuple(levels.round(1).tolist()))


def made_noise(noise: Noise, count: int, rate: int, random: np.random.Generator) -> FloatArray:
    """Return `count` samples whose power in the telephone band is 1."""
    size = scipy.fft.next_fast_len(max(count, rate // FRAMES_A_SECOND), real=True)
    hertz = np.fft.rfftfreq(size, 1 / rate)
    shape = 10 ** (np.interp(hertz, NOISE_HERTZ, noise.spectrum_db) / 20)
    shape /= np.sqrt(2 / size * np.sum(shape[_in_band(size, rate)] ** 2))
    return scipy.fft.irfft(scipy.fft.rfft(random.standard_normal(size)) * shape, size)[:count]
