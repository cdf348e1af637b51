"""The ways from two embeddings to a score."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workbench.stats.arrays import FloatArray, IntArray

# Other machines round the last digits differently, and duplicates must still tie.
_DECIMALS = 12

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


COSINE = Backend(_unadapted, _cosines)
