"""Finding embeddings that are means of a speaker's others.

Toolkits write these beside the recordings' embeddings. Compared with the recordings that it was
made from, a mean gives same-speaker scores that no case can have.
"""

import re
from collections import defaultdict

import numpy as np
import scipy

from workbench.scores.embeddings.embedding import FEWEST_TO_JUDGE
from workbench.stats.arrays import BoolArray, FloatArray, IntArray

# Distances are between vectors of length 1. Two this near differ only by rounding.
_ALIKE = 2e-3
# A mean's distance from the sum of its parts, as a share of that from the nearest part.
_MOST_UNEXPLAINED = 0.03
# A mean's distance from the centre of many recordings, as a share of theirs.
_MOST_OFF_CENTRE = 0.2
_CELLS_AT_ONCE = 1 << 22


def speakers_means(names: list[str], unit: FloatArray, speakers: list[str]) -> list[str]:
    """Name the means, whatever their weights and length. Those of a blank speaker are not sought.

    A mean's name may hide its speaker, so each speaker's nearest stranger is judged too.
    """
    if unit.shape[1] < FEWEST_TO_JUDGE:
        return []
    by_speaker = defaultdict(list)
    for row, speaker in enumerate(speakers):
        if speaker:
            by_speaker[speaker].append(row)
    groups = list(by_speaker.values())
    means: set[int] = set()
    twins: set[int] = set()
    for rows, stranger in zip(groups, _nearest_strangers(unit, groups), strict=True):
        group = np.array(rows if stranger in rows else [*rows, stranger])
        if len(group) ** 2 > _CELLS_AT_ONCE:
            means.update(group[_means_among(unit[group])].tolist())
            continue
        is_alike = _distances(unit[group]) < _ALIKE
        twins.update(group[is_alike.sum(axis=1) > 1].tolist())
        distinct = np.flatnonzero(~np.tril(is_alike, -1).any(axis=1))
        for at in distinct[_means_among(unit[group[distinct]])]:
            means.update(group[is_alike[at]].tolist())

    def pattern(row: int) -> str:
        return re.sub(r"\d+", "0", names[row].replace(speakers[row], ""))

    # The mean of one recording is that recording again. Only its name tells which is which.
    patterns = set(map(pattern, means))
    patterns -= {pattern(row) for row in range(len(names)) if row not in means and row not in twins}
    means.update(row for row in twins if pattern(row) in patterns)
    if not means:
        return []
    # A speaker's second mean may have stood behind the first.
    rest = [row for row in range(len(names)) if row not in means]
    further = speakers_means(
        [names[row] for row in rest], unit[rest], [speakers[row] for row in rest]
    )
    return sorted([*(names[row] for row in means), *further])


def _nearest_strangers(unit: FloatArray, groups: list[list[int]]) -> list[int]:
    coarse, step = unit.astype(np.float32), max(_CELLS_AT_ONCE // len(unit), 1)
    strangers: list[int] = []
    for start in range(0, len(groups), step):
        some = groups[start : start + step]
        nearness = np.array([coarse[rows].sum(axis=0) for rows in some]) @ coarse.T
        for at, rows in enumerate(some):
            nearness[at, rows] = -np.inf
        strangers += nearness.argmax(axis=1).tolist()
    return strangers


def _distances(unit: FloatArray) -> FloatArray:
    return np.sqrt(np.maximum(2 - 2 * unit @ unit.T, 0))


def _means_among(unit: FloatArray) -> IntArray:
    """Return the rows that are sums of others, with positive weights."""
    count, dimensions = unit.shape
    if count < 3:
        return np.zeros(0, dtype=int)
    centre = np.median(unit, axis=0) if count <= dimensions else unit.mean(axis=0)
    off_centre = np.linalg.norm(unit - centre / (np.linalg.norm(centre) or 1), axis=1)
    # Among many recordings every mean lies near the centre, and no recording does.
    near = _MOST_OFF_CENTRE * np.quantile(off_centre, 0.25) if count > FEWEST_TO_JUDGE else 0
    is_mean = off_centre < near
    if count > 2 * dimensions:
        return np.flatnonzero(is_mean)
    allowed = _MOST_UNEXPLAINED * (_distances(unit) + 2 * np.eye(count)).min(axis=1)
    suspects = np.flatnonzero(_in_span_of_others(unit, ~is_mean, allowed))
    while len(suspects):
        row = suspects[np.argmin(off_centre[suspects])]
        suspects = suspects[suspects != row]
        others = ~is_mean & (np.arange(count) != row)
        weights, unexplained = scipy.optimize.nnls(unit[others].T, unit[row], maxiter=30 * count)
        # With more vectors than dimensions, a recording may be such a sum by chance.
        is_no_chance = (
            np.count_nonzero(weights > _ALIKE) < dimensions - 2 or off_centre[row] < 2 * near
        )
        if unexplained < allowed[row] and is_no_chance:
            is_mean[row] = True
            suspects = suspects[_in_span_of_others(unit, ~is_mean, allowed)[suspects]]
    return np.flatnonzero(is_mean)


def _in_span_of_others(unit: FloatArray, among: BoolArray, allowed: FloatArray) -> BoolArray:
    """One inverse gives every row's distance from the span of the others, which saves most fits."""
    gram = unit[among] @ unit[among].T + 1e-12 * np.eye(among.sum())
    marked = np.zeros(len(unit), dtype=bool)
    marked[among] = np.abs(np.diag(np.linalg.inv(gram))) * allowed[among] ** 2 > 1
    return marked
