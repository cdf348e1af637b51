"""Two classical systems, and the model file with which a later case is scored in the same way."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from workbench.audio.folder import hashes_of
from workbench.audio.formants import voiced_formants
from workbench.audio.mfcc import speech_mfccs
from workbench.audio.mixture import Mixture
from workbench.audio.recording import Part, Unusable
from workbench.core.errors import InputError, UserError
from workbench.core.progress import Progress, part, steps
from workbench.scores.tables.files import InputFile
from workbench.stats.arrays import FloatArray

# Raise this with any change that can alter a score. Older models are then refused.
REVISION = 1
FEWEST_BACKGROUND_SPEAKERS = 5
_MOST_TRAINING_FRAMES = 100_000


@dataclass(frozen=True)
class ClassicalSystem:
    """`scores` takes the mixture, a questioned recording's features and the known offsets."""

    key: str
    title: str
    components: int
    features: Callable[[Path, Part, Progress], FloatArray]
    scores: Callable[[Mixture, FloatArray, FloatArray], FloatArray]


def _dot_products(mixture: Mixture, frames: FloatArray, offsets: FloatArray) -> FloatArray:
    """Take the log likelihood ratio to first order: a dot product (Glembek et al. 2009)."""
    return np.tensordot(offsets, mixture.statistics(frames)[1]) / len(frames)


CLASSICAL = {
    system.key: system
    for system in (
        ClassicalSystem("dot", "MFCC dot scoring", 64, speech_mfccs, _dot_products),
        ClassicalSystem(
            "formants",
            "long-term formants F1 to F3, with a GMM-UBM",
            8,
            voiced_formants,
            Mixture.log_ratios,
        ),
    )
}


@dataclass(frozen=True, eq=False)
class Model:
    """`heard` are hashes of the background's recordings and speakers' names."""

    system: ClassicalSystem
    mixture: Mixture
    heard: frozenset[str]

    def file(self, name: str) -> InputFile:
        output = io.BytesIO()
        np.savez(
            output,
            system=self.system.key,
            revision=REVISION,
            heard=sorted(self.heard),
            **vars(self.mixture),
        )
        return InputFile.of(name, output.getvalue())

    @classmethod
    def of(cls, file: InputFile) -> "Model":
        try:
            arrays = np.load(io.BytesIO(file.data), allow_pickle=False)
            mixture = Mixture(arrays["weights"], arrays["means"], arrays["variances"])
            model, revision = (
                cls(CLASSICAL[str(arrays["system"])], mixture, frozenset(arrays["heard"].tolist())),
                int(arrays["revision"]),
            )
        except (ValueError, LookupError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{file.name} is not a model file of this program. Choose the one that was "
                "written with the scores."
            ) from error
        if revision != REVISION:
            raise InputError(
                f"{file.name} is from a release that scored in another way. Score the validation "
                "recordings again."
            )
        return model


def speaker_hash(speaker: str) -> str:
    return hashlib.sha256(speaker.casefold().encode()).hexdigest()


class Scoring:
    """One run of a system. An unusable recording goes into `skipped`, and the rest go on."""

    def __init__(self, system: ClassicalSystem, parts: Mapping[Path, Part]) -> None:
        self.system, self._parts = system, parts
        self.skipped: dict[str, UserError] = {}

    def _features(
        self, paths: Mapping[str, Path], progress: Progress
    ) -> Iterator[tuple[str, FloatArray]]:
        for name, step in steps(sorted(paths), progress):
            try:
                yield (name, self.system.features(paths[name], self._parts[paths[name]], step))
            except Unusable as reason:
                self.skipped[name] = reason

    def train(
        self, paths: Mapping[str, Path], speakers: Mapping[str, str], progress: Progress
    ) -> Model:
        most = _MOST_TRAINING_FRAMES // max(len(paths), 1) + 1
        frames = {
            name: own[np.linspace(0, len(own) - 1, min(most, len(own))).astype(int)]
            for name, own in self._features(paths, part(progress, 0, 0.4, "Reading the background"))
        }
        people = {speakers[name] or name for name in frames}
        if len(people) < FEWEST_BACKGROUND_SPEAKERS:
            raise InputError(
                " ".join(
                    [
                        f"The model needs usable recordings of {FEWEST_BACKGROUND_SPEAKERS} "
                        f"background speakers, and has {len(people)}. Give some speakers the "
                        "role background in the recordings table.",
                        *map(str, list(self.skipped.values())[:1]),
                    ]
                ),
                next((one.setting for one in self.skipped.values() if one.setting), "model"),
            )
        step = part(progress, 0.4, 1, "Training the model")
        mixture = Mixture.trained(
            np.concatenate(list(frames.values())), self.system.components, step
        )
        heard = {*map(speaker_hash, people), *(hashes_of(paths[name])[0] for name in frames)}
        return Model(self.system, mixture, frozenset(heard))

    def score(
        self,
        model: Model,
        questioned: Mapping[str, Path],
        known: Mapping[str, Path],
        progress: Progress,
    ) -> dict[str, dict[str, float]]:
        """Return each questioned recording's scores, by known recording."""
        share = len(known) / max(len(known) + len(questioned), 1)
        adapted = {
            name: model.mixture.adapted(own)
            for name, own in self._features(
                known, part(progress, 0, share, "Modelling the known recordings")
            )
        }
        offsets = np.array(list(adapted.values()))
        return {
            name: dict(
                zip(adapted, self.system.scores(model.mixture, own, offsets).tolist(), strict=True)
            )
            for name, own in self._features(
                questioned if adapted else {},
                part(progress, share, 1, "Scoring the questioned recordings"),
            )
        }
