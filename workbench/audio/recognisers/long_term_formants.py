"""The congruence paper's explanatory system: F1 to F3, with a GMM-UBM.

Formants can be compared only under one analysis. So each analysis has a mixture of its own, and a
known recording is enrolled under each that a comparison with it could take.
"""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np

from workbench.audio.mixture import RELEVANCE, Mixture, spread_frames
from workbench.audio.phonetics.analysis import USUAL_ANALYSES, Analysis
from workbench.audio.phonetics.formants import voiced_formants
from workbench.audio.phonetics.voice import is_narrow, settled_analysis
from workbench.audio.recognisers.recogniser import Background, Parameters, Recogniser
from workbench.audio.recording import Recording
from workbench.core.progress import Progress, part, steps
from workbench.stats.arrays import FloatArray

_COMPONENTS = 8


def long_term_formants(analyses: Sequence[Analysis]) -> Recogniser:
    def train(background: Background, progress: Progress) -> Parameters:
        def frames_of(recording: Recording, step: Progress) -> list[FloatArray]:
            return [
                spread_frames(voiced_formants(recording, analysis.formants, of), len(background))
                for analysis, of in steps(analyses, step)
            ]

        described = background.each(frames_of, part(progress, 0, 0.8, "Reading the background"))
        mixtures = [
            Mixture.trained(
                np.concatenate([frames[at] for _, frames in described]), _COMPONENTS, step
            )
            for at, step in steps(
                range(len(analyses)), part(progress, 0.8, 1, "Training the model")
            )
        ]
        return {
            one.name: np.array([getattr(mixture, one.name) for mixture in mixtures])
            for one in fields(Mixture)
        }

    def enrol(parameters: Parameters, known: Recording, progress: Progress) -> FloatArray:
        """Return (analyses, components, 3), with NaN under those that it cannot take."""
        settled = settled_analysis(known, part(progress, 0, 0.3))
        offsets = np.full(parameters["means"].shape, np.nan)
        for at, step in steps(range(len(analyses)), part(progress, 0.3, 1)):
            if analyses[at] in (settled, settled.against(Analysis(is_narrow=True))):
                frames = voiced_formants(known, analyses[at].formants, step)
                offsets[at] = _mixture(parameters, at).adapted(frames)
        return offsets

    def compare(
        parameters: Parameters, questioned: Recording, offsets: FloatArray, progress: Progress
    ) -> FloatArray:
        narrow = is_narrow(questioned, part(progress, 0, 0.2))
        has_the_band = np.array([analysis.is_narrow == narrow for analysis in analyses])
        chosen = np.argmax(np.isfinite(offsets[:, :, 0, 0]) * (1 + has_the_band), axis=1)
        scores = np.zeros(len(offsets))
        for at, step in steps(np.unique(chosen).tolist(), part(progress, 0.2, 1)):
            frames = voiced_formants(questioned, analyses[at].formants, step)
            scores[chosen == at] = _mixture(parameters, at).log_ratios(
                frames, offsets[chosen == at, at]
            )
        return scores

    return Recogniser(
        key="formants",
        title="long-term formants F1 to F3, with a GMM-UBM",
        revision=2,
        settings=f"{_COMPONENTS} components; relevance factor {RELEVANCE}",
        train=train,
        enrol=enrol,
        compare=compare,
        is_classical=True,
        reads_tracks=True,
        for_analyses=long_term_formants,
    )


def _mixture(parameters: Parameters, at: int) -> Mixture:
    return Mixture(*(parameters[one.name][at] for one in fields(Mixture)))


FORMANTS = long_term_formants(USUAL_ANALYSES)
