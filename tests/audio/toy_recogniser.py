"""A whole recogniser in one file. It compares long-term spectra, and trains no mixture."""

import numpy as np
import scipy.signal

from workbench.audio.recognisers.recogniser import Recogniser


def spectrum(recording, progress):
    samples = np.concatenate(list(recording.blocks(recording.rate)))
    return np.log(scipy.signal.welch(samples, nperseg=128)[1][:32])


def train(background, progress):
    spectra = [value for _speaker, value in background.each(spectrum, progress)]
    return {"spread": np.std(spectra, axis=0)}


def enrol(parameters, known, progress):
    return spectrum(known, progress) / parameters["spread"]


def compare(parameters, questioned, enrolled, progress):
    return -np.linalg.norm(enrolled - enrol(parameters, questioned, progress), axis=1)


TOY = Recogniser(
    key="toy",
    title="the distance of long-term spectra",
    revision=1,
    settings="32 bands",
    train=train,
    enrol=enrol,
    compare=compare,
)
