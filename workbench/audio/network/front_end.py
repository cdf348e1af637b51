"""What each family of networks takes: Kaldi's 80 log mel bands, at 16 kHz and without dither."""

from functools import cache
from typing import Literal

import numpy as np
import scipy

from workbench.stats.arrays import FloatArray

Family = Literal["wespeaker", "3d-speaker"]
FAMILY_NAMES: dict[Family, str] = {"wespeaker": "WeSpeaker", "3d-speaker": "3D-Speaker"}

RATE, BANDS, WINDOW_SECONDS = 16_000, 80, 0.025
_FULL_SCALES = {"wespeaker": 32_768, "3d-speaker": 1}
_WINDOWS = {"wespeaker": "hamming", "3d-speaker": "povey"}
_SIZE, _EMPHASIS = 512, 0.97


@cache
def _window_and_bands(family: Family) -> tuple[FloatArray, FloatArray]:
    import kaldi_native_fbank as kaldi

    options = kaldi.FbankOptions()
    options.mel_opts.num_bins, options.frame_opts.window_type = BANDS, _WINDOWS[family]
    window = kaldi.FeatureWindowFunction(options.frame_opts).window
    bands = kaldi.MelBanks(options.mel_opts, options.frame_opts, 1.0).get_matrix()
    return np.array(window, np.float32) * _FULL_SCALES[family], np.array(bands, np.float32).T


def log_mel_bands(frames: FloatArray, family: Family) -> FloatArray:
    """Turn frames of samples from -1 to 1, (frames, 400), into (frames, 80).

    Kaldi's own loop takes ten times as long, and cannot skip the pauses.
    """
    window, bands = _window_and_bands(family)
    centred = (frames - frames.mean(axis=1, keepdims=True)).astype(np.float32)
    emphasised = centred - _EMPHASIS * np.column_stack((centred[:, 0], centred[:, :-1]))
    spectra = scipy.fft.rfft(emphasised * window, _SIZE)[:, : len(bands)]
    energies = (spectra.real**2 + spectra.imag**2) @ bands
    return np.log(np.maximum(energies, np.finfo(np.float32).eps))
