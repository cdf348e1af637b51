"""Where validation comparisons rank among foils, and the bias check."""

from dataclasses import dataclass

import numpy as np
import scipy

from workbench.core.errors import Undefined
from workbench.stats.arrays import BoolArray, FloatArray, IntArray, find, stable_order
from workbench.stats.speakers import Trials

SMALLEST_CHECKABLE_LINEUP = 5


@dataclass(frozen=True, eq=False)
class FoilScores:
    """Foils' scores, sorted by line-up and then by speaker.

    A line-up is numbered after its questioned recording, and holds a speaker at most once.
    """

    lineup: IntArray
    speaker: IntArray
    score: FloatArray

    @classmethod
    def of(cls, lineup: IntArray, speaker: IntArray, score: FloatArray) -> "FoilScores":
        """Sort three arrays of (n,)."""
        order = stable_order(lineup.astype(np.int64) * (speaker.max(initial=0) + 1) + speaker)
        return cls(lineup[order].astype(np.int64), speaker[order], score[order])

    def extent(self, lineup: IntArray) -> tuple[IntArray, IntArray]:
        """Return where the foils of each of `lineup` (m,) start, and how many there are."""
        start = np.searchsorted(self.lineup, lineup)
        return start, np.searchsorted(self.lineup, lineup, side="right") - start

    def rivals(self, lineup: IntArray, speaker: IntArray) -> tuple[IntArray, IntArray]:
        """Return (row, foil) for every foil of each row's line-up, except the row's speaker."""
        start, count = self.extent(lineup)
        row = np.repeat(np.arange(len(lineup)), count)
        foil = np.arange(len(row)) + (start - np.cumsum(count) + count)[row]
        other = self.speaker[foil] != speaker[row]
        return row[other], foil[other]


@dataclass(frozen=True, eq=False)
class Placings:
    """Each comparison's rank in its line-up. A size under 2 means that it has no foil."""

    rank: IntArray
    ties: IntArray
    size: IntArray

    def take(self, rows: IntArray | BoolArray) -> "Placings":
        """Keep some of the comparisons."""
        return Placings(self.rank[rows], self.ties[rows], self.size[rows])

    def histogram(self, weight: FloatArray, ranks: int) -> FloatArray:
        """Return the weight at each rank. A tie is spread over the ranks that it shares."""
        share = weight / (self.ties + 1)
        arriving = np.bincount(self.rank - 1, share, ranks + 1)
        leaving = np.bincount(self.rank + self.ties, share, ranks + 1)
        return np.maximum(np.cumsum(arriving - leaving)[:ranks], 0)


def place(scores: FloatArray, lineup: IntArray, foils: FoilScores) -> Placings:
    """Rank each score (n,) among all the foils of its line-up (n,): 1 + the number above it."""
    start, count = foils.extent(lineup)
    levels = np.sort(foils.score)
    span = len(levels) + 1
    keys = np.sort(foils.lineup * span + np.searchsorted(levels, foils.score))
    below, up_to = (
        np.searchsorted(keys, lineup * span + np.searchsorted(levels, scores, side=side))
        for side in ("left", "right")
    )
    return Placings(1 + start + count - up_to, up_to - below, count + 1)


def place_without_own_speakers(
    scores: FloatArray, lineup: IntArray, trials: Trials, foils: FoilScores
) -> Placings:
    """Rank each score with two foils gone, so that the size does not give away the label.

    They are the comparison's own speakers, then the next by name after its known speaker.
    """
    placed = place(scores, lineup, foils)
    if not len(foils.score):
        return placed
    start, count = foils.extent(lineup)
    keys = foils.lineup * trials.speaker_numbers + foils.speaker
    base = lineup * trials.speaker_numbers
    questioned = find(keys, base + trials.questioned_speaker)
    known = find(keys, base + trials.known_speaker)
    leaving = [questioned, np.where(known == questioned, -1, known)]
    after_known = np.searchsorted(keys, base + trials.known_speaker, side="right") - start
    for step in range(3):
        following = start + (after_known + step) % np.maximum(count, 1)
        usable = (step < count) & (following != questioned) & (following != known)
        leaving.append(np.where(usable, following, -1))

    rank, ties, gone = placed.rank, placed.ties, np.zeros_like(count)
    for foil in leaving:
        leaves = (foil >= 0) & (gone < 2)
        rank = rank - (leaves & (foils.score[foil] > scores))
        ties = ties - (leaves & (foils.score[foil] == scores))
        gone += leaves
    return Placings(rank, ties, placed.size - gone)


@dataclass(frozen=True)
class BiasCheck:
    """How often the suspect came first for questioned recordings of other speakers."""

    first: float
    lineups: int
    expected: float
    p_value: float

    @property
    def bias_found(self) -> bool:
        """Over three times the expected count, and unlikely to be chance."""
        return self.first > 3 * self.expected and self.p_value < 0.05

    @property
    def bias_suspected(self) -> bool:
        """The same from twice the expected count."""
        return self.first >= 2 * self.expected and self.p_value < 0.05


def check_bias(
    suspect_scores: FloatArray, lineup: IntArray, speaker: IntArray, foils: FoilScores
) -> BiasCheck:
    """Run the line-up against other people's recordings, as in a mock-witness test.

    The arrays are (n,), for n questioned recordings with their line-ups and speakers. A fair
    suspect is first Σ 1 / size times. The p-value is the binomial upper tail at that rate.
    """
    row, foil = foils.rivals(lineup, speaker)
    others, higher, tied = (
        np.bincount(row[which], minlength=len(lineup))
        for which in (
            slice(None),
            foils.score[foil] > suspect_scores[row],
            foils.score[foil] == suspect_scores[row],
        )
    )
    run = others > 0
    lineups = int(run.sum())
    if not lineups:
        raise Undefined(
            "The suspect and the foils have no scores against the validation set's questioned "
            "recordings."
        )
    first = float(np.sum(1 / (tied[run & (higher == 0)] + 1)))
    expected = round(float(np.sum(1 / (others[run] + 1))), 10)
    # The binomial tail as a beta function, which also takes the fractions that ties give.
    tail = scipy.special.betainc(first, lineups - first + 1, expected / lineups) if first else 1
    return BiasCheck(first, lineups, expected, float(tail))
