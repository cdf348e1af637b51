"""Fundamental frequency by autocorrelation (Boersma 1993), with Praat's usual costs."""

import numpy as np
import scipy

from workbench.audio.frames import Chunk, power_spectra
from workbench.audio.speech import RATE
from workbench.stats.arrays import FloatArray

_PERIODS, _CANDIDATES, _FINER = 3, 14, 2
_VOICING, _OCTAVE_COST, _JUMP_COST, _CHANGE_COST = 0.45, 0.01, 0.35, 0.14
_SILENCE = 0.03


def pitch_of(chunk: Chunk, floor: float, ceiling: float) -> FloatArray:
    """Return each frame's f0 in Hz, or NaN where it is not periodic: (frames,)."""
    narrow = chunk.at_rate(RATE)
    hertz, strengths = _candidates(narrow.frames(_PERIODS / floor), floor, ceiling)
    peaks = np.ptp(narrow.frames(1 / floor), axis=1)
    # A frame that is faint beside its neighbours is taken for unvoiced, however periodic.
    loudness = peaks / (peaks.max() + 1e-20) * (1 + _VOICING) / _SILENCE
    unvoiced = _VOICING + np.maximum(2 - loudness, 0)
    return _best_path(
        np.column_stack((np.full(len(hertz), np.nan), hertz)),
        np.column_stack((unvoiced, strengths)),
    )


def _candidates(frames: FloatArray, floor: float, ceiling: float) -> tuple[FloatArray, FloatArray]:
    """Return the frequencies and strengths of the highest peaks: (frames, _CANDIDATES) each."""
    size, rate = scipy.fft.next_fast_len(2 * frames.shape[1], real=True), _FINER * RATE
    lags = np.arange(int(rate / ceiling), int(rate / floor) + 1)
    window = np.abs(scipy.fft.rfft(np.hanning(frames.shape[1]), size)) ** 2
    of_window = scipy.fft.irfft(window, _FINER * size)[: lags[-1] + 2]
    correlation = scipy.fft.irfft(power_spectra(frames, size), _FINER * size)[:, : lags[-1] + 2]
    correlation = correlation / (correlation[:, :1] + 1e-20) / (of_window / of_window[0])
    before, here, after = (correlation[:, lags + step] for step in (-1, 0, 1))
    is_peak = (here > before) & (here >= after)
    # A parabola through three points places each peak between them.
    shift = (after - before) / np.where(is_peak, 2 * (2 * here - before - after), np.inf)
    hertz, height = rate / (lags + shift), here + (after - before) * shift / 4
    height = np.minimum(height, 1 / np.maximum(height, 1))  # a fading frame can exceed 1
    strengths = np.where(is_peak, height - _OCTAVE_COST * np.log2(ceiling / hertz), -np.inf)
    best = np.argsort(-strengths, axis=1)[:, :_CANDIDATES]
    return np.take_along_axis(hertz, best, 1), np.take_along_axis(strengths, best, 1)


def _best_path(hertz: FloatArray, strengths: FloatArray) -> FloatArray:
    """Choose one candidate a frame, at a cost for each jump. The first candidate is unvoiced."""
    octaves = np.log2(hertz)
    costs = _JUMP_COST * np.abs(octaves[1:, :, None] - octaves[:-1, None, :])
    costs[:, 0, :] = costs[:, :, 0] = _CHANGE_COST
    costs[:, 0, 0] = 0
    totals, origins = strengths[0], []
    for cost, strength in zip(costs, strengths[1:], strict=True):
        ways = totals - cost
        origins.append(ways.argmax(axis=1))
        totals = ways.max(axis=1) + strength
    path = [totals.argmax()]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    return hertz[np.arange(len(hertz)), path[::-1]]
