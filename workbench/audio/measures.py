"""Net speech, signal-to-noise ratio, bandwidth and clipping."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND, Chunk, power_spectra
from workbench.audio.recording import Recording
from workbench.audio.speech import decibels, with_activity
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray, IntArray

_WINDOW_SECONDS = 0.032
_LOWEST_DB, _LEVELS = -120, 125
_HIGHEST_SNR = 60
_BELOW_THE_TELEPHONE_BAND = 1e-3
_TELEPHONE_BAND = slice(10, 109)  # 300 to 3,400 Hz, in bins of 1 / _WINDOW_SECONDS
_UPPER_FORMANTS, _ABOVE_A_CALL = slice(90, 109), range(109, 132)
_CODEC_NOISE = 1 / 16
_WIDEST_NARROW_BAND = 4500
_ABOVE_NARROW_BAND = round(_WIDEST_NARROW_BAND * _WINDOW_SECONDS)
_FLOOR_TILT_DB, _FLOOR_RIPPLE_DB, _FLOOR_SHARE = 8, 2.5, 0.02
_FULL_SCALE, _NEAR_THE_PEAK = 0.999, 0.98


@dataclass(frozen=True)
class Measures:
    """`clipping` is in per cent of the samples. `level` is that of the speech, and `peak` that of
    the loudest sample, both in dB below full scale.
    """

    speech: float
    snr: float
    bandwidth: float
    clipping: float
    level: float
    peak: float

    @property
    def is_narrow(self) -> bool:
        return self.bandwidth <= _WIDEST_NARROW_BAND


class _Meter:
    """Spectra are summed by their frame's level, because the speech is known only at the end."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.size = round(_WINDOW_SECONDS * recording.rate)
        self.spectra = np.zeros((2, _LEVELS, self.size // 2 + 1))
        self.counts = np.zeros((2, _LEVELS))

    def __call__(self, chunk: Chunk) -> FloatArray:
        """Return each frame's power, its peak, and the share of its samples that are flat there."""
        power = chunk.frames(0.02).var(axis=1)
        rows = self._recording.is_marked(chunk.times) * _LEVELS + _step(power)
        places = rows, np.arange(chunk.count)
        belongs = scipy.sparse.csr_array((np.ones(chunk.count), places), (2 * _LEVELS, chunk.count))
        spectra = power_spectra(chunk.frames(_WINDOW_SECONDS), self.size)
        self.spectra += (belongs @ spectra).reshape(self.spectra.shape)
        self.counts += belongs.sum(axis=1).reshape(self.counts.shape)
        samples = np.abs(chunk.frames(1 / FRAMES_A_SECOND))
        peak = samples.max(axis=1, keepdims=True)
        repeats = np.pad(np.diff(samples) == 0, ((0, 0), (1, 1)))
        flat = (repeats[:, 1:] | repeats[:, :-1]) & (samples >= _NEAR_THE_PEAK * peak)
        return np.column_stack((power, peak, np.mean(flat | (samples >= _FULL_SCALE), axis=1)))


def _step(power: FloatArray) -> IntArray:
    return np.clip(decibels(power) - _LOWEST_DB, 0, _LEVELS - 1).astype(int)


def measure_recording(recording: Recording, progress: Progress = silent) -> Measures:
    meter = _Meter(recording)
    rows, where = with_activity(recording, meter, progress)
    power, peak, flat = rows.astype(float).T
    speech, noise = (
        power[where.speech].mean(),
        np.median(power[where.quiet]) if where.quiet.any() else 0,
    )
    snr = min(float(decibels(max(speech - noise, 0)) - decibels(noise)), _HIGHEST_SNR)
    marked = recording.is_marked((np.arange(len(power)) + 0.5) / FRAMES_A_SECOND)
    highest = peak[marked].max()
    return Measures(
        speech=where.seconds,
        snr=round(snr, 1),
        bandwidth=round(
            _bandwidth(meter, np.percentile(power[where.speech], 10), noise) * recording.rate, -1
        ),
        clipping=round(
            100
            * float(np.mean((flat * (peak >= min(_NEAR_THE_PEAK * highest, _FULL_SCALE)))[marked])),
            2,
        ),
        level=round(float(decibels(speech)), 1),
        peak=round(float(decibels(highest**2)), 1),
    )


def _bandwidth(meter: _Meter, weakest_speech: Any, noise: Any) -> float:
    """Return, as a share of the sampling rate, the top of the band in which speech stands out."""
    loud, quiet = slice(int(_step(weakest_speech)), None), slice(int(_step(noise)) + 2)
    of_speech = meter.spectra[1, loud].sum(axis=0) / meter.counts[1, loud].sum()
    of_noise = meter.spectra[:, quiet].sum(axis=(0, 1)) / max(meter.counts[:, quiet].sum(), 1)
    typical = np.percentile(of_speech[_TELEPHONE_BAND], 60)
    stands_out = (of_speech > 2 * of_noise) & (of_speech > _BELOW_THE_TELEPHONE_BAND * typical)
    band = np.flatnonzero(scipy.ndimage.binary_opening(stands_out, np.ones(2, dtype=bool)))
    top = _without_quantising_noise(of_speech, int(band.max(initial=0)))
    return _without_codec_noise(of_speech, top) / meter.size


def _without_quantising_noise(spectrum: FloatArray, top: int) -> int:
    """ADPCM, A-law and 8-bit samples add noise that follows the speech, up to half the rate.

    It is faint, level and smooth, where speech has peaks and falls off.
    """
    above = scipy.ndimage.uniform_filter1d(spectrum, 9)[_ABOVE_NARROW_BAND:-5]
    if top <= _ABOVE_NARROW_BAND or len(above) < 20:
        return top
    levels = decibels(above / spectrum.max())
    is_floor = (
        np.ptp(levels) < min(_FLOOR_TILT_DB, len(above) / 10)
        and np.max(levels - np.minimum.accumulate(levels)) < _FLOOR_RIPPLE_DB
        and above.mean() < _FLOOR_SHARE * spectrum.mean()
    )
    return int(np.flatnonzero(spectrum > 4 * above.max()).max()) if is_floor else top


def _without_codec_noise(spectrum: FloatArray, top: int) -> int:
    """A telephone codec fills the band up to 4 kHz with faint noise that follows the speech."""
    if top not in _ABOVE_A_CALL:
        return top
    strong = spectrum[: top + 1] > _CODEC_NOISE * spectrum[_UPPER_FORMANTS].max()
    return int(np.flatnonzero(strong).max())
