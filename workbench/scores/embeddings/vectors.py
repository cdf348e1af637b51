"""One system's embeddings, and their cosines."""

from dataclasses import dataclass

import numpy as np

from workbench.stats.arrays import BoolArray, FloatArray

# Other machines round the last digits differently, and copies must still tie.
_DECIMALS = 12


@dataclass(frozen=True, eq=False)
class Vectors:
    """`unit` has a row of length 1 for each name. `sides` mark the questioned and the known."""

    model: str
    unit: FloatArray
    sides: tuple[BoolArray, BoolArray]


def cosines(rows: FloatArray, columns: FloatArray) -> FloatArray:
    return np.round(rows @ columns.T, _DECIMALS)
