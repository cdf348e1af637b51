"""Where validation comparisons rank among foils, and the bias check."""

from dataclasses import dataclass

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.core.errors import Undefined
from workbench.stats.arrays import (
    CACHE_SIZED,
    BoolArray,
    FloatArray,
    IntArray,
    find,
    pairs_rise,
    run_starts,
    small_type,
    stable_order,
)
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
        if pairs_rise(lineup, speaker):
            return cls(lineup, speaker, score)
        order = stable_order(lineup.astype(np.int64) * (speaker.max(initial=0) + 1) + speaker)
        return cls(lineup[order], speaker[order], score[order])

    def between(self, first: int, last: int) -> "FoilScores":
        """Keep the line-ups from `first` to `last`."""
        kept = slice(*np.searchsorted(self.lineup, np.array([first, last + 1], self.lineup.dtype)))
        return FoilScores(self.lineup[kept], self.speaker[kept], self.score[kept])

    def extent(self, lineup: IntArray) -> tuple[IntArray, IntArray]:
        """Return where the foils of each of `lineup` (m,) start, and how many there are."""
        lineup = lineup.astype(self.lineup.dtype)
        start = np.searchsorted(self.lineup, lineup)
        return start, np.searchsorted(self.lineup, lineup, side="right") - start

    def rivals(self, lineup: IntArray, speaker: IntArray) -> tuple[IntArray, IntArray]:
        """Return (row, foil) for every foil of each row's line-up, except the row's speaker."""
        start, count = self.extent(lineup)
        row = np.repeat(np.arange(len(lineup)), count)
        foil = np.arange(len(row)) + (start - np.cumsum(count) + count)[row]
        other = self.speaker[foil] != speaker[row]
        return row[other], foil[other]

    def standing(self, scores: FloatArray, lineup: IntArray, speaker: IntArray) -> IntArray:
        """Count the rivals of each of m scores, those above it and those that tie: (3, m)."""

        def count(rows: slice) -> IntArray:
            row, foil = self.rivals(lineup[rows], speaker[rows])
            theirs, ranked = self.score[foil], scores[rows][row]
            marked = (row, row[theirs > ranked], row[theirs == ranked])
            return np.array([np.bincount(one, minlength=rows.stop - rows.start) for one in marked])

        at_once = 2 * CACHE_SIZED * len(scores) // (len(self.score) + 1)
        return np.hstack(
            [np.zeros((3, 0), int), *on_two_cores(count, pieces(len(scores), at_once))]
        )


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


def place(
    scores: FloatArray, lineup: IntArray, foils: FoilScores, trials: Trials | None = None
) -> Placings:
    """Rank each score (n,) among the foils of its line-up (n,): 1 + the number above it.

    With `trials`, two foils go, so that the size does not give away the label. They are the
    comparison's own speakers, then the next by name after its known speaker.
    """
    order = None if np.all(lineup[1:] >= lineup[:-1]) else stable_order(lineup)
    placings = np.empty((3, len(scores)), small_type(int(foils.speaker.max(initial=0)) + 3))

    def fill(piece: slice) -> None:
        rows = piece if order is None else order[piece]
        ranked, numbers = scores[rows], lineup[rows]
        near = foils.between(numbers[0], numbers[-1])
        placed = _among_all(ranked, numbers, near)
        if trials and len(near.score):
            for foil in _two_that_leave(numbers, trials.take(rows), near):
                leaves, theirs = foil >= 0, near.score[foil]
                placed -= (leaves & (theirs > ranked), leaves & (theirs == ranked), leaves)
        placings[:, rows] = placed

    on_two_cores(fill, pieces(len(scores), 2 * CACHE_SIZED))
    return Placings(*placings)


def _among_all(scores: FloatArray, lineup: IntArray, foils: FoilScores) -> IntArray:
    """Return the rank, the ties and the size (3, n), for scores in the order of their line-ups."""
    edges = np.append(np.flatnonzero(run_starts(lineup)), len(lineup))
    starts, counts = foils.extent(lineup[edges[:-1]])
    below, up_to = np.empty((2, len(scores)), np.int32)
    for first, last, start, count in zip(edges[:-1], edges[1:], starts, counts, strict=True):
        # Searching for rising values is several times the faster.
        rows = first + scores[first:last].argsort()
        levels, rising = np.sort(foils.score[start : start + count]), scores[rows]
        below[rows], up_to[rows] = levels.searchsorted(rising), levels.searchsorted(rising, "right")
    size = np.repeat(counts + 1, np.diff(edges))
    return np.array([size - up_to, up_to - below, size], np.int32)


def _two_that_leave(
    lineup: IntArray, trials: Trials, foils: FoilScores
) -> tuple[IntArray, IntArray]:
    """Return where in `foils` each comparison's two are, or -1: two of (n,)."""
    keys = foils.lineup.astype(np.int64) * trials.speaker_numbers + foils.speaker
    base = lineup.astype(np.int64) * trials.speaker_numbers
    first = find(keys, base + trials.questioned_speaker)
    second = find(keys, base + trials.known_speaker)
    second[second == first] = -1
    lacking = np.flatnonzero((first < 0) | (second < 0))
    start, count = foils.extent(lineup[lacking])
    after_known = (
        np.searchsorted(keys, base[lacking] + trials.known_speaker[lacking], "right") - start
    )
    for step in range(3):
        following = start + (after_known + step) % np.maximum(count, 1)
        usable = (step < count) & (following != first[lacking]) & (following != second[lacking])
        for place_taken in (first, second):
            takes = usable & (place_taken[lacking] < 0)
            place_taken[lacking[takes]] = following[takes]
            usable &= ~takes
    return first, second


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
    others, higher, tied = foils.standing(suspect_scores, lineup, speaker)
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
