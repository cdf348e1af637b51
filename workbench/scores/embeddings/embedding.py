"""One recording's embedding, as a file gives it."""

from dataclasses import dataclass, field

import numpy as np

from workbench.stats.arrays import BoolArray, FloatArray

FEWEST_TO_JUDGE = 8
_FAR_NEARER = 100


@dataclass(frozen=True, eq=False)
class Embedding:
    """One recording's vector from each model that its file names, and what else the file says.

    `unused` names the columns or files beside it that are no part of any embedding.
    """

    name: str
    by_model: dict[str, FloatArray]
    values: dict[str, str] = field(default_factory=dict)
    unused: tuple[str, ...] = ()


def is_mean_of_all(matrix: FloatArray) -> BoolArray:
    if min(matrix.shape) < FEWEST_TO_JUDGE:
        return np.zeros(len(matrix), dtype=bool)
    # The mean of the others is also the mean of all.
    distances = np.abs(matrix - matrix.mean(axis=0)).max(axis=1)
    return distances < np.median(distances) / _FAR_NEARER
