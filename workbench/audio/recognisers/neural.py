"""The recogniser that runs the user's network, and adapts its cosines to the background."""

from dataclasses import asdict, replace
from typing import NoReturn

import numpy as np

from workbench.audio.network.embedder import REVISION, Embedder
from workbench.audio.network.network import NetworkFile
from workbench.audio.recipes.background import embedded_excerpts
from workbench.audio.recipes.recipe import STANDARD_RECIPES
from workbench.audio.recognisers.recogniser import Background, Parameters, Recogniser
from workbench.audio.recording import Recording
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part
from workbench.scores.embeddings.backends import (
    FEWEST_SPEAKERS,
    Adaptation,
    adaptable_speakers,
    adaptation_text,
    fitted_adaptation,
)
from workbench.scores.tables.text import Coded
from workbench.stats.arrays import FloatArray


def _without_a_network(*_: object) -> NoReturn:
    raise InputError("The system neural needs the file of a speaker network.", "network")


NEURAL = Recogniser(
    key="neural",
    title="a neural speaker network",
    revision=REVISION,
    settings="",
    train=_without_a_network,
    enrol=_without_a_network,
    compare=_without_a_network,
    needs_network=True,
)


def neural(embedder: Embedder) -> Recogniser:
    def train(background: Background, progress: Progress) -> Parameters:
        described = background.each(
            embedder.embed, part(progress, 0, 0.2, "Reading the background")
        )
        names, unit = [name for name, _ in described], np.array([one for _, one in described])
        speakers, further = Coded.of(names), None
        if (count := adaptable_speakers(unit, speakers.codes)) >= FEWEST_SPEAKERS:
            step = part(progress, 0.2, 1, "Making the standard copies")
            if copies := embedded_excerpts(embedder, background, STANDARD_RECIPES, step):
                codes = [speakers.values.index(name) for name in copies]
                vectors = np.concatenate(list(copies.values()))
                further = vectors, np.repeat(codes, len(STANDARD_RECIPES))
        adaptation = fitted_adaptation(unit, speakers.codes, further)
        network = asdict(embedder.network.file)
        return {
            **{f"network_{field}": np.array(value) for field, value in network.items()},
            **vars(adaptation),
            "background_speakers": np.array(count),
        }

    def enrol(parameters: Parameters, known: Recording, progress: Progress) -> FloatArray:
        adaptation = Adaptation(parameters["mean"], parameters["whitening"])
        return adaptation(embedder.embed(known, progress))

    def compare(
        parameters: Parameters, questioned: Recording, enrolled: FloatArray, progress: Progress
    ) -> FloatArray:
        return enrolled @ enrol(parameters, questioned, progress)

    return replace(
        NEURAL,
        embedder=embedder,
        settings=f"the network {embedder.network.file.text()}",
        train=train,
        enrol=enrol,
        compare=compare,
    )


def network_of(parameters: Parameters) -> NetworkFile | None:
    """Return the network that a model was trained with, if it is a neural one."""
    if "network_sha256" not in parameters:
        return None
    return NetworkFile(
        *(parameters[f"network_{field}"].item() for field in ("name", "sha256", "family"))
    )


def is_adapted(parameters: Parameters) -> bool:
    return int(parameters["background_speakers"]) >= FEWEST_SPEAKERS


def back_end_text(parameters: Parameters) -> str:
    """Say whether a neural model's back end is adapted, or why not."""
    return adaptation_text(int(parameters["background_speakers"]))
