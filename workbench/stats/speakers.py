"""Comparisons with their speakers, for leaving speakers out and for drawing them again.

Both come down to a count for each speaker: 0 or 1 in a fold, any number in a bootstrap draw.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.progress import Progress
from workbench.stats.arrays import BoolArray, FloatArray, IntArray, run_starts, stable_order
from workbench.stats.roc import Roc, run_edges

FEWEST_TO_CROSS_VALIDATE = 4
MOST_LEFT_OUT_SINGLY = 100
GROUPS = 10


@dataclass(frozen=True, eq=False)
class Trials:
    """Who is in each of n comparisons. Speakers are numbered in the order of their names.

    The arrays are (n,). `weight` is ½ where a pair is present in both directions, and 1 elsewhere.
    """

    questioned_speaker: IntArray
    known_speaker: IntArray
    same: BoolArray
    weight: FloatArray
    speaker_numbers: int

    @cached_property
    def speakers(self) -> IntArray:
        """The numbers of the speakers who take part, rising."""
        present = np.zeros(self.speaker_numbers, dtype=bool)
        present[self.questioned_speaker] = present[self.known_speaker] = True
        return np.flatnonzero(present)

    def everyone(self) -> IntArray:
        """Return a count of 1 for each speaker: (speaker_numbers,)."""
        return np.ones(self.speaker_numbers, dtype=np.int64)

    def weighted(self, counts: IntArray) -> FloatArray:
        """Return each comparison's weight (n,): its speaker's count, or the product of both."""
        other = np.where(self.same, 1, counts.take(self.questioned_speaker))
        return counts.take(self.known_speaker) * other * self.weight

    def take(self, rows: IntArray | BoolArray) -> "Trials":
        """Keep some of the comparisons."""
        return Trials(
            self.questioned_speaker[rows],
            self.known_speaker[rows],
            self.same[rows],
            self.weight[rows],
            self.speaker_numbers,
        )


@dataclass(frozen=True, eq=False)
class Fold:
    """`counts` is 0 for the speakers left out; `tested` are the comparisons among them."""

    counts: IntArray
    tested: IntArray
    speakers_kept: int


def folds(trials: Trials, progress: Progress) -> Iterator[Fold]:
    """Yield a fold for each pair of speakers, or of groups of speakers, that was compared."""
    speakers = trials.speakers
    if len(speakers) < FEWEST_TO_CROSS_VALIDATE:
        raise Undefined(
            f"Cross-validation needs at least {FEWEST_TO_CROSS_VALIDATE} speakers, "
            f"and there are {len(speakers)}."
        )
    groups = len(speakers) if len(speakers) <= MOST_LEFT_OUT_SINGLY else GROUPS
    group = np.zeros(trials.speaker_numbers, dtype=np.int64)
    group[speakers] = np.arange(len(speakers)) % groups
    first, second = group[trials.questioned_speaker], group[trials.known_speaker]
    meets = np.zeros((trials.speaker_numbers, groups), dtype=bool)
    meets[trials.questioned_speaker, second] = meets[trials.known_speaker, first] = True
    groups_met = meets.sum(axis=1)

    pair = np.minimum(first, second) * groups + np.maximum(first, second)
    order = stable_order(pair)
    tested_sets = np.split(order, np.flatnonzero(run_starts(pair[order]))[1:])
    for done, tested in enumerate(tested_sets):
        progress(done / len(tested_sets), "")
        one, other = divmod(int(pair[tested[0]]), groups)
        kept = (group != one) & (group != other)
        still_compared = groups_met > meets[:, sorted({one, other})].sum(axis=1)
        yield Fold(kept.astype(np.int64), tested, int(np.sum(kept & still_compared)))


class SortedClasses:
    """Each class sorted once, so that the ROC for any speaker counts costs one pass."""

    def __init__(self, scores: FloatArray, trials: Trials) -> None:
        same, different = (
            rows[np.argsort(scores[rows])]
            for rows in (np.flatnonzero(trials.same), np.flatnonzero(~trials.same))
        )
        self.same_scores, self.different_scores = scores[same], scores[different]
        self._same, self._different = trials.take(same), trials.take(different)
        self._edges = run_edges(self.same_scores, self.different_scores)

    def weights(self, counts: IntArray) -> tuple[FloatArray, FloatArray]:
        """Return the weights (n_SS,) and (n_DS,), in the order of the sorted scores.

        A same-speaker comparison weighs its speaker's count, and any other the product of both.
        """
        count, same, different = counts.astype(float), self._same, self._different
        return (
            count.take(same.known_speaker) * same.weight,
            count.take(different.questioned_speaker)
            * count.take(different.known_speaker)
            * different.weight,
        )

    def roc(self, weights: tuple[FloatArray, FloatArray]) -> Roc:
        """Return the ROC for what `weights` gave."""
        same, different = map(_sums_between, weights, self._edges)
        return Roc.from_runs(same, different)


def _sums_between(weights: FloatArray, edges: IntArray) -> FloatArray:
    filled = edges[:-1] < edges[1:]
    sums = np.zeros(len(filled))
    sums[filled] = np.add.reduceat(weights, edges[:-1][filled])
    return sums
