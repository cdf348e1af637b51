"""The ways from two embeddings to a score."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.stats.arrays import FloatArray, IntArray

# Other machines round the last digits differently, and duplicates must still tie.
_DECIMALS = 12
FEWEST_SPEAKERS = 15

Transform = Callable[[FloatArray], FloatArray]


@dataclass(frozen=True)
class Backend:
    """Embeddings are rows of length 1.

    `fit` takes the background's embeddings and their speakers' codes, and returns what is done to
    every embedding. `score` takes two sets of the results, and returns a matrix.
    """

    fit: Callable[[FloatArray, IntArray], Transform]
    score: Callable[[FloatArray, FloatArray], FloatArray]


def _unadapted(background: FloatArray, speakers: IntArray) -> Transform:
    return lambda unit: unit


def _cosines(rows: FloatArray, columns: FloatArray) -> FloatArray:
    return np.round(rows @ columns.T, _DECIMALS)


@dataclass(frozen=True, eq=False)
class Adaptation:
    """Within-class covariance normalisation (Hatch et al. 2006), of a vector or of rows."""

    mean: FloatArray
    whitening: FloatArray

    def __call__(self, unit: FloatArray) -> FloatArray:
        return _of_length_one((unit - self.mean) @ self.whitening)


def adaptable_speakers(background: FloatArray, speakers: IntArray) -> int:
    """Count the speakers with two different embeddings or more. A code under 0 is nobody's."""
    codes = np.unique(speakers[speakers >= 0])
    return sum(bool(np.ptp(background[speakers == code], axis=0).any()) for code in codes)


def fitted_adaptation(
    background: FloatArray, speakers: IntArray, copies: tuple[FloatArray, IntArray] | None = None
) -> Adaptation:
    """`copies` are further embeddings, and their speakers. Too few speakers leave the cosine."""
    identity = np.eye(size := background.shape[1])
    if adaptable_speakers(background, speakers) < FEWEST_SPEAKERS:
        return Adaptation(np.zeros(size), identity)
    mean = background.mean(axis=0)
    within = _within_speakers(background - mean, speakers)
    if copies:
        together = np.concatenate((background, copies[0])) - mean
        within = (within + _within_speakers(together, np.append(speakers, copies[1]))) / 2
    values, axes = np.linalg.eigh((within + np.trace(within) / size * identity) / 2)
    return Adaptation(mean, axes / np.sqrt(values) @ axes.T)


def _within_speakers(centred: FloatArray, speakers: IntArray) -> FloatArray:
    unit, speakers = _of_length_one(centred[speakers >= 0]), speakers[speakers >= 0]
    for code in np.unique(speakers):
        unit[speakers == code] -= unit[speakers == code].mean(axis=0)
    return unit.T @ unit / len(unit)


def _of_length_one(vectors: FloatArray) -> FloatArray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def adaptation_text(speakers: int) -> str:
    """Say what became of the adapted back end, given the `adaptable_speakers`."""
    if speakers < FEWEST_SPEAKERS:
        return (
            f"The adapted back end needs {FEWEST_SPEAKERS} background speakers with two recordings "
            f"or more, and has {speakers}, so the plain cosine is used."
        )
    return (
        "The back end is adapted: the embeddings are first centred, and normalised for the "
        f"variation within {speakers:,} background speakers."
    )


COSINE = Backend(_unadapted, _cosines)
ADAPTED = Backend(fitted_adaptation, _cosines)
