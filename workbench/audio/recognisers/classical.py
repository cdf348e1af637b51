"""The two classical recognisers, which adapt a Gaussian mixture to each known recording."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.audio.formants import voiced_formants
from workbench.audio.mfcc import speech_mfccs
from workbench.audio.mixture import RELEVANCE, Mixture
from workbench.audio.recognisers.recogniser import Background, Parameters, Recogniser
from workbench.audio.recording import Recording
from workbench.core.progress import Progress, part
from workbench.stats.arrays import FloatArray

_MOST_TRAINING_FRAMES = 100_000


@dataclass(frozen=True)
class _MixtureSystem:
    """`scores` takes the mixture, a questioned recording's features and the known offsets."""

    components: int
    features: Callable[[Recording, Progress], FloatArray]
    scores: Callable[[Mixture, FloatArray, FloatArray], FloatArray]

    def train(self, background: Background, progress: Progress) -> Parameters:
        most = _MOST_TRAINING_FRAMES // max(len(background), 1) + 1

        def spread_frames(recording: Recording, step: Progress) -> FloatArray:
            frames = self.features(recording, step)
            return frames[np.linspace(0, len(frames) - 1, min(most, len(frames))).astype(int)]

        described = background.each(spread_frames, part(progress, 0, 0.4, "Reading the background"))
        frames = np.concatenate([frames for _, frames in described])
        step = part(progress, 0.4, 1, "Training the model")
        return vars(Mixture.trained(frames, self.components, step))

    def enrol(self, parameters: Parameters, known: Recording, progress: Progress) -> FloatArray:
        return Mixture(**parameters).adapted(self.features(known, progress))

    def compare(
        self, parameters: Parameters, questioned: Recording, offsets: FloatArray, progress: Progress
    ) -> FloatArray:
        return self.scores(Mixture(**parameters), self.features(questioned, progress), offsets)

    def recogniser(
        self, key: str, title: str, *, revision: int, reads_tracks: bool = False
    ) -> Recogniser:
        return Recogniser(
            key=key,
            title=title,
            revision=revision,
            settings=f"{self.components} components; relevance factor {RELEVANCE}",
            train=self.train,
            enrol=self.enrol,
            compare=self.compare,
            is_classical=True,
            reads_tracks=reads_tracks,
        )


def _dot_products(mixture: Mixture, frames: FloatArray, offsets: FloatArray) -> FloatArray:
    """Take the log likelihood ratio to first order: a dot product (Glembek et al. 2009)."""
    return np.tensordot(offsets, mixture.statistics(frames)[1]) / len(frames)


DOT = _MixtureSystem(64, speech_mfccs, _dot_products).recogniser(
    "dot", "MFCC dot scoring", revision=2
)
FORMANTS = _MixtureSystem(8, voiced_formants, Mixture.log_ratios).recogniser(
    "formants", "long-term formants F1 to F3, with a GMM-UBM", revision=2, reads_tracks=True
)
