"""Embeddings of the background speakers under many recipes."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from workbench.audio.fingerprint import fingerprint
from workbench.audio.network.embedder import Embedder
from workbench.audio.recipes.copies import copy_of, excerpt_of, original_of
from workbench.audio.recipes.recipe import Recipe
from workbench.audio.recognisers.recogniser import Background
from workbench.audio.recording import NoSpeech, Recording
from workbench.core.progress import Progress, part, steps
from workbench.stats.arrays import FloatArray


def embedded_excerpts(
    embedder: Embedder, background: Background, recipes: Sequence[Recipe], progress: Progress
) -> dict[str, FloatArray]:
    """Embed 10 s of each speaker's first recording, never of a copy, under each recipe.

    Each speaker gets (recipes, dimensions). One whose speech a recipe drowns is left out.
    """

    def identify(recording: Recording, _: Progress) -> str:
        excerpt_of(original_of(recording))  # so that an unusable one is nobody's first
        return fingerprint(original_of(recording))

    firsts = dict(reversed(background.each(identify, part(progress, 0, 0.05))))

    def embed(recording: Recording, step: Progress) -> FloatArray | None:
        if fingerprint(original := original_of(recording)) in firsts.values():
            with suppress(NoSpeech):
                excerpt = excerpt_of(original)
                return np.array(
                    [embedder.embed(copy_of(excerpt, one), of) for one, of in steps(recipes, step)]
                )
        return None

    embedded = background.each(embed, part(progress, 0.05, 1))
    return {speaker: vectors for speaker, vectors in embedded if vectors is not None}
