"""Mel-frequency cepstral coefficients of the telephone band, with their deltas."""

import numpy as np
import scipy

from workbench.audio.frames import Chunk, power_spectra
from workbench.audio.recording import Recording
from workbench.audio.speech import RATE, with_activity
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray

_COEFFICIENTS, _FILTERS, _SIZE = 19, 24, 256
_BAND = (300, 3400)


def _mel(hertz: FloatArray) -> FloatArray:
    return 1127 * np.log1p(hertz / 700)


def _cepstra(chunk: Chunk) -> FloatArray:
    low, high = _mel(np.array(_BAND))
    edges = np.linspace(low, high, _FILTERS + 2)
    bins = _mel(scipy.fft.rfftfreq(_SIZE, 1 / RATE))
    filters = np.maximum(1 - np.abs(bins[:, None] - edges[1:-1]) / (edges[1] - edges[0]), 0)
    energies = power_spectra(chunk.at_rate(RATE).emphasised(0.97).frames(0.025), _SIZE) @ filters
    return scipy.fft.dct(np.log(energies + 1e-12), norm="ortho")[:, 1 : _COEFFICIENTS + 1]


def speech_mfccs(recording: Recording, progress: Progress = silent) -> FloatArray:
    """Return the speech frames' coefficients less their mean, and their deltas: (frames, 38)."""
    cepstra, where = with_activity(recording, _cepstra, progress)
    deltas = scipy.ndimage.correlate1d(cepstra, np.arange(-2, 3) / 10, axis=0, mode="nearest")
    cepstra = cepstra[where.speech]
    return np.hstack((cepstra - cepstra.mean(axis=0), deltas[where.speech]))
