"""Comparisons with their speakers, for leaving speakers out and for drawing them again.

Both come down to a count for each speaker: 0 or 1 in a fold, any number in a bootstrap draw.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np

from workbench.core.cores import on_two_cores, pieces
from workbench.core.errors import Undefined
from workbench.core.memory import Memory, remembered
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray, IntArray, members_by_key

FEWEST_TO_CROSS_VALIDATE = 4
MOST_LEFT_OUT_SINGLY = 100
GROUPS = 10


def unit_weights(count: int) -> FloatArray:
    """Return ones (count,) that take no memory."""
    return np.broadcast_to(1.0, count)


def weights_at(weight: FloatArray, rows: IntArray | BoolArray | slice) -> FloatArray:
    """Return `weight[rows]`. What `unit_weights` made still takes no memory."""
    if weight.strides[0] or isinstance(rows, slice):
        return weight[rows]
    return unit_weights(int(np.count_nonzero(rows)) if rows.dtype == bool else len(rows))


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

    @classmethod
    def of_one_speaker(cls, same: BoolArray, weight: FloatArray) -> "Trials":
        """For weights alone, where it does not matter who speaks."""
        nobody = np.zeros(len(same), dtype=np.int8)
        return cls(nobody, nobody, same, weight, 1)

    @cached_property
    def speakers(self) -> IntArray:
        """The numbers of the speakers who take part, rising."""
        present = np.zeros(self.speaker_numbers, dtype=bool)
        present[self.questioned_speaker] = present[self.known_speaker] = True
        return np.flatnonzero(present)

    @cached_property
    def memory(self) -> Memory:
        return Memory()

    def everyone(self) -> IntArray:
        """Return a count of 1 for each speaker: (speaker_numbers,)."""
        return np.ones(self.speaker_numbers, dtype=np.int64)

    def weighted(self, counts: IntArray) -> FloatArray:
        """Return each comparison's weight (n,): its speaker's count, or the product of both."""
        other = np.where(self.same, 1, counts.take(self.questioned_speaker))
        return counts.take(self.known_speaker) * other * self.weight

    def take(self, rows: IntArray | BoolArray | slice) -> "Trials":
        """Keep some of the comparisons."""
        return Trials(
            self.questioned_speaker[rows],
            self.known_speaker[rows],
            self.same[rows],
            weights_at(self.weight, rows),
            self.speaker_numbers,
        )


@dataclass(frozen=True, eq=False)
class Fold:
    """`counts` is 0 for the speakers left out; `tested` are the comparisons among them."""

    counts: IntArray
    tested: IntArray
    speakers_kept: int


@remembered
def folds(trials: Trials) -> list[Fold]:
    """Return a fold for each pair of speakers, or of groups of speakers, that was compared."""
    speakers = trials.speakers
    if len(speakers) < FEWEST_TO_CROSS_VALIDATE:
        raise Undefined(
            f"Cross-validation needs at least {FEWEST_TO_CROSS_VALIDATE} speakers, "
            f"and has only {len(speakers)}."
        )
    groups = len(speakers) if len(speakers) <= MOST_LEFT_OUT_SINGLY else GROUPS
    group = np.zeros(trials.speaker_numbers, dtype=np.int16)
    group[speakers] = np.arange(len(speakers)) % groups
    meets = np.zeros((trials.speaker_numbers, groups), dtype=bool)

    def by_pair_of_groups(rows: slice) -> list[IntArray]:
        """Also mark which groups each speaker meets."""
        questioned = trials.questioned_speaker[rows].astype(np.intp)
        known = trials.known_speaker[rows].astype(np.intp)
        first, second = group.take(questioned), group.take(known)
        meets[questioned, second] = meets[known, first] = True
        pair = np.minimum(first, second) * groups + np.maximum(first, second)
        return [(rows.start + members).astype(np.int32) for members in members_by_key(pair)]

    by_piece = on_two_cores(by_pair_of_groups, pieces(len(trials.same), 2 * CACHE_SIZED))
    groups_met, each_fold = meets.sum(axis=1), []
    for pair, parts in enumerate(zip_longest(*by_piece, fillvalue=np.zeros(0, np.int32))):
        if len(tested := np.concatenate(parts)):
            one, other = divmod(pair, groups)
            kept = (group != one) & (group != other)
            still_compared = groups_met > meets[:, sorted({one, other})].sum(axis=1)
            speakers_kept = int(np.sum(kept & still_compared))
            each_fold.append(Fold(kept.astype(np.int64), tested, speakers_kept))
    return each_fold
