"""Recordings, and whole systems, that the validation files hold twice."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.scores.comparisons import pair_up
from workbench.scores.lookup import grid
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.congruence import spearman
from workbench.stats.copies import FEWEST_SHARED, close_pairs, copy_tolerance, distances, is_telling
from workbench.study.data.dataset import Dataset
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.model.choices import Side

_MOST_PARTNERS = 128
_FEWEST_PAIRS = 20
_SAME_ORDER = 0.9999


@dataclass(frozen=True, eq=False)
class Signatures:
    """The `scores` of one side's `recordings`, a row each, against some `partners` on the other."""

    recordings: IntArray
    partners: IntArray
    scores: FloatArray
    tolerance: float

    def like(self, against_all: FloatArray) -> list[int]:
        """Return the recordings that score as one does whose scores follow the catalogue."""
        own = against_all[None, self.partners]
        if not len(self.recordings) or not is_telling(own)[0]:
            return []
        return self.recordings[distances(own, self.scores)[0] <= self.tolerance].tolist()


@remembered
def signatures(dataset: Dataset, system: str, side: Side) -> Signatures:
    catalogue = dataset.catalogue
    partners = np.flatnonzero(catalogue.known if side == "questioned" else catalogue.questioned)
    partners = partners[:: len(partners) // _MOST_PARTNERS + 1]
    anyone = np.ones(len(catalogue.names), dtype=bool)
    is_partner = np.isin(np.arange(len(anyone)), partners)
    counts = np.zeros(len(anyone), dtype=np.int64)
    marks = (anyone, is_partner) if side == "questioned" else (is_partner, anyone)
    for own in dataset.comparisons(system, *marks):
        if own.named:
            counts += np.bincount(getattr(own, side), minlength=len(anyone))
    recordings = np.flatnonzero(counts >= FEWEST_SHARED)
    if side == "questioned":
        scores = grid(dataset.scores(system), recordings, partners)
    else:
        scores = grid(dataset.scores(system), partners, recordings).T
    telling = is_telling(scores)
    return Signatures(
        recordings[telling], partners, scores[telling], copy_tolerance(scores[telling])
    )


@remembered
def copied_recordings(dataset: Dataset, side: Side) -> list[tuple[int, int]]:
    """Return the pairs of recordings that any system scores alike against everyone."""
    pairs = set()
    for system in dataset.tables:
        found = signatures(dataset, system, side)
        numbers = found.recordings.tolist()
        pairs |= {(numbers[i], numbers[j]) for i, j in close_pairs(found.scores, found.tolerance)}
    return sorted(pairs)


@remembered
def are_one_system(scope: Scope, one: str, other: str) -> bool:
    """Tell whether two systems put the validation comparisons in the same order."""
    try:
        both = pair_up([sets_of(scope, one).tested, sets_of(scope, other).tested])
    except Undefined:
        return False
    x, y = both.values[:, :: len(both) // 20_000 + 1]
    return len(both) >= _FEWEST_PAIRS and (spearman(x, y) or 0) > _SAME_ORDER
