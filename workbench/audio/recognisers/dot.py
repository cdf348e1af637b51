"""The classical recogniser that compares MFCCs by dot scoring."""

import numpy as np

from workbench.audio.mfcc import speech_mfccs
from workbench.audio.mixture import RELEVANCE, Mixture, spread_frames
from workbench.audio.recognisers.recogniser import Background, Parameters, Recogniser
from workbench.audio.recording import Recording
from workbench.core.progress import Progress, part
from workbench.stats.arrays import FloatArray

_COMPONENTS = 64


def _train(background: Background, progress: Progress) -> Parameters:
    def frames_of(recording: Recording, step: Progress) -> FloatArray:
        return spread_frames(speech_mfccs(recording, step), len(background))

    described = background.each(frames_of, part(progress, 0, 0.4, "Reading the background"))
    frames = np.concatenate([frames for _, frames in described])
    return vars(Mixture.trained(frames, _COMPONENTS, part(progress, 0.4, 1, "Training the model")))


def _enrol(parameters: Parameters, known: Recording, progress: Progress) -> FloatArray:
    return Mixture(**parameters).adapted(speech_mfccs(known, progress))


def _compare(
    parameters: Parameters, questioned: Recording, offsets: FloatArray, progress: Progress
) -> FloatArray:
    """Take the log likelihood ratio to first order: a dot product (Glembek et al. 2009)."""
    frames = speech_mfccs(questioned, progress)
    return np.tensordot(offsets, Mixture(**parameters).statistics(frames)[1]) / len(frames)


DOT = Recogniser(
    key="dot",
    title="MFCC dot scoring",
    revision=2,
    settings=f"{_COMPONENTS} components; relevance factor {RELEVANCE}",
    train=_train,
    enrol=_enrol,
    compare=_compare,
    is_classical=True,
)
