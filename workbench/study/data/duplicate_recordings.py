"""Recordings that the validation files hold twice."""

from dataclasses import dataclass

import numpy as np

from workbench.core.memory import remembered
from workbench.scores.lookup import grid
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.score_distance import (
    FEWEST_SHARED,
    close_pairs,
    copy_tolerance,
    distances,
    is_telling,
)
from workbench.study.data.dataset import Dataset
from workbench.study.model.choices import Side

_MOST_PARTNERS = 128


@dataclass(frozen=True, eq=False)
class Signatures:
    """The `scores` of one side's `recordings`, a row each, against some `partners` on the other."""

    recordings: IntArray
    partners: IntArray
    scores: FloatArray
    tolerance: float


@remembered
def signatures(dataset: Dataset, system: str, side: Side) -> Signatures:
    catalogue = dataset.catalogue
    partners = np.flatnonzero(catalogue.known if side == "questioned" else catalogue.questioned)
    partners = partners[:: len(partners) // _MOST_PARTNERS + 1]
    anyone = np.ones(len(catalogue.names), dtype=bool)
    is_partner = np.isin(np.arange(len(anyone)), partners)
    counts = np.zeros(len(anyone), dtype=np.int64)
    marks = (anyone, is_partner) if side == "questioned" else (is_partner, anyone)
    for comparisons in dataset.comparisons(system, *marks):
        if comparisons.named:
            counts += np.bincount(getattr(comparisons, side), minlength=len(anyone))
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
def recordings_like(
    dataset: Dataset, system: str, side: Side, against_all: FloatArray
) -> list[int]:
    """Return the recordings that score as one does whose scores follow the catalogue."""
    of_side = signatures(dataset, system, side)
    signature = against_all[None, of_side.partners]
    if not len(of_side.recordings) or not is_telling(signature)[0]:
        return []
    return of_side.recordings[distances(signature, of_side.scores)[0] <= of_side.tolerance].tolist()


@remembered
def duplicate_recordings(dataset: Dataset, side: Side) -> list[tuple[int, int]]:
    """Return the pairs of recordings that any system scores alike against everyone."""
    if dataset.inputs.on_copies:
        return _renumbered(dataset, duplicate_recordings(dataset.before_copying, side))
    pairs = set()
    for system in dataset.tables:
        of_system = signatures(dataset, system, side)
        numbers = of_system.recordings.tolist()
        pairs |= {
            (numbers[i], numbers[j]) for i, j in close_pairs(of_system.scores, of_system.tolerance)
        }
    return sorted(pairs)


@remembered
def duplicates_across_sides(dataset: Dataset) -> list[tuple[int, int]]:
    """Pair known recordings with their speaker's questioned ones that score alike.

    Only a system that can score any pair shows these.
    """
    pairs = set()
    for system in dataset.tables:
        known = signatures(dataset, system, "known")
        catalogue = dataset.catalogue
        questioned = np.flatnonzero(catalogue.questioned & ~catalogue.known)
        if not len(known.recordings):
            continue
        rows = grid(dataset.scores(system), known.partners, questioned).T
        telling = is_telling(rows)
        for number, scores in zip(questioned[telling].tolist(), rows[telling], strict=True):
            theirs = catalogue.speaker.codes[known.recordings] == catalogue.speaker.codes[number]
            close = distances(scores[None], known.scores[theirs])[0] <= known.tolerance
            pairs |= {(original, number) for original in known.recordings[theirs][close].tolist()}
    return sorted(pairs)


def _renumbered(dataset: Dataset, of_originals: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each copy has a noise of its own, so only the originals show that two are one recording."""
    names, numbers = dataset.before_copying.catalogue.names, dataset.catalogue.numbers
    named = ((names[one], names[other]) for one, other in of_originals)
    return [
        (numbers[one], numbers[other]) for one, other in named if {one, other} <= numbers.keys()
    ]
