"""Array types, and a few operations on keys."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.floating[Any]]
IntArray = NDArray[np.signedinteger[Any]]
BoolArray = NDArray[np.bool_]

# Work on this many numbers stays in the processor's cache, and is several times faster for it.
CACHE_SIZED = 1 << 15


def find(sorted_keys: IntArray, wanted: IntArray) -> IntArray:
    """Return where each of `wanted` (m,) is in `sorted_keys` (n,), or -1 where it is absent."""
    if not len(sorted_keys):
        return np.full(len(wanted), -1)
    before, span = int(sorted_keys[0]) - 1, int(sorted_keys[-1]) - int(sorted_keys[0]) + 3
    if span < 4 * len(wanted):  # A table of every key is then several times faster than a search.
        places = np.full(span, -1)
        places[sorted_keys[::-1].astype(np.intp) - before] = np.arange(len(sorted_keys))[::-1]
        return places.take(wanted.astype(np.intp) - before, mode="clip")
    position = np.minimum(np.searchsorted(sorted_keys, wanted), len(sorted_keys) - 1)
    return np.where(sorted_keys[position] == wanted, position, -1)


def run_starts(sorted_values: NDArray[Any]) -> BoolArray:
    """Mark the first element of each run of equal values: (n,) to (n,)."""
    starts = np.ones(len(sorted_values), dtype=bool)
    starts[1:] = sorted_values[1:] != sorted_values[:-1]
    return starts


def stable_order(keys: IntArray) -> IntArray:
    """Return the stable argsort of non-negative keys: (n,) to (n,).

    Sorting the keys with their positions in the low bits is several times faster than argsort.
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    packed = np.left_shift(keys, bits, dtype=np.int64)
    packed |= np.arange(len(keys), dtype=np.min_scalar_type(-len(keys)))
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def members_by_key(keys: IntArray) -> list[IntArray]:
    """Return the rising places in `keys` (n,) of each small number, from 0 to the greatest key."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, keys.take(order).searchsorted(np.arange(1, keys.max() + 1)))


def numbered(count: int, *numbers: IntArray) -> tuple[IntArray, IntArray]:
    """Return the distinct numbers, and for each of all `count` its place among them, or -1."""
    present = np.zeros(count, dtype=bool)
    for some in numbers:
        present[some] = True
    return np.flatnonzero(present), np.where(present, np.cumsum(present) - 1, -1).astype(np.int32)


def small_type(largest: int) -> type[np.signedinteger[Any]]:
    """Return the type in which millions of numbers up to `largest` take the least memory."""
    return np.int16 if largest < 2**15 else np.int32


def pairs_rise(first: IntArray, second: IntArray) -> bool:
    """Tell whether n pairs are distinct, and sorted by `first` and then by `second`."""
    stays = (first[1:] == first[:-1]) & (second[1:] > second[:-1])
    return bool(np.all(stays | (first[1:] > first[:-1])))


def sorted_with(values: FloatArray, weights: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Sort values (n,), taking their weights along. Weights that are all 1 need no argsort."""
    if np.all(weights == 1):
        return np.sort(values), weights
    order = np.argsort(values)
    return values[order], weights[order]
