"""The ROCs of one set of scores for many choices of its speakers, as folds and draws need them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.core.progress import Progress, part, silent, steps
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray, IntArray
from workbench.stats.roc import Roc, run_edges
from workbench.stats.speakers import Trials

# Counts of this many comparisons and choices stay in the processor's cache.
_CELLS_AT_ONCE = 1 << 19
_PIECES_A_STRETCH = 128
_MOST_RUN_SUMS = 1 << 24
# With more comparisons than this for each pair of speakers, a run is summed faster pair by pair.
# A strong system has nearly all its different-speaker scores in a few such runs.
_LONG_RUN = 1 / 8


class SortedClasses:
    """Scores (n,) cut once into the runs of their ROC."""

    def __init__(self, scores: FloatArray, trials: Trials) -> None:
        self.scores, self.trials = scores, trials

    @cached_property
    def _cuts(self) -> list[tuple[IntArray, FloatArray]]:
        """Each class's edges, and the lowest score in each of its runs that has one."""
        by_class = [self.scores[members] for members in self._classes()]
        for scores in by_class:
            scores.sort()
        return [
            (edges, rising[np.unique(edges)[:-1]])
            for rising, edges in zip(by_class, run_edges(*by_class), strict=True)
        ]

    @cached_property
    def _sorted(self) -> list[tuple[Trials, IntArray]]:
        """Each class's comparisons by rising run, with the edges of its runs."""
        return [
            (self.trials.take(members).take(_by_run(self.scores[members], lowest)), edges)
            for members, (edges, lowest) in zip(self._classes(), self._cuts, strict=True)
        ]

    def _classes(self) -> tuple[BoolArray, BoolArray]:
        return self.trials.same, ~self.trials.same

    @cached_property
    def roc(self) -> Roc:
        """The ROC of all the comparisons."""
        if np.all(self.trials.weight == 1):
            return Roc.from_runs(*(np.diff(edges) for edges, _ in self._cuts))
        same, different = (
            np.diff(np.append(0, np.cumsum(trials.weight))[edges]) for trials, edges in self._sorted
        )
        return Roc.from_runs(same, different)

    def runs(self, counts: IntArray, progress: Progress = silent) -> Iterator[FloatArray]:
        """Yield each class's weight in each run (2, runs), for each row of `counts`.

        `counts` is (choices, speaker_numbers). A same-speaker comparison weighs its speaker's
        count, and any other the product of both.
        """
        at_once = max(_MOST_RUN_SUMS // len(self._sorted[0][1]), 1)
        for start, step in steps(range(0, len(counts), at_once), progress):
            some = counts[start : start + at_once]
            # The smallest type that holds a product is several times the fastest.
            by_speaker = np.ascontiguousarray(some.T, np.min_scalar_type(int(some.max()) ** 2))
            same = _run_sums(*self._sorted[0], by_speaker, silent)
            different = _run_sums(*self._sorted[1], by_speaker, part(step, 0, 0.5))
            for choice, _ in steps(range(len(some)), part(step, 0.5, 1)):
                yield np.array([same[:, choice], different[:, choice]])


def _by_run(scores: FloatArray, lowest: FloatArray) -> IntArray:
    """Order scores (n,) by run, given each run's lowest score. That is faster than a full sort."""
    kind = np.min_scalar_type(len(lowest))
    runs = on_two_cores(
        lambda rows: lowest.searchsorted(scores[rows], "right").astype(kind),
        pieces(len(scores), _CELLS_AT_ONCE),
    )
    return np.argsort(np.concatenate(runs), kind="stable").astype(np.int32)


def _run_sums(
    trials: Trials, edges: IntArray, by_speaker: IntArray, progress: Progress
) -> FloatArray:
    """Sum one class's weights in each run, for all choices at once: (runs, choices)."""
    at_once, are_whole = _CELLS_AT_ONCE // by_speaker.shape[1], np.all(trials.weight == 1)
    whole_sum = np.min_scalar_type(at_once * int(by_speaker.max()) ** 2)
    is_long = (np.diff(edges) > _LONG_RUN * len(by_speaker) ** 2) & ~trials.same[0]

    def runs_of(start: int, stop: int) -> tuple[int, int]:
        first, last = edges.searchsorted((start, stop - 1), side="right").tolist()
        return first - 1, last

    def sums_in(stretch: slice) -> FloatArray:
        lowest, beyond = runs_of(stretch.start, stretch.stop)
        if is_long[lowest]:
            return _sums_by_pairs(trials.take(stretch), by_speaker)
        sums = np.zeros((beyond - lowest, by_speaker.shape[1]))
        for start in range(stretch.start, stretch.stop, at_once):
            rows = slice(start, min(start + at_once, stretch.stop))
            weights = by_speaker.take(trials.known_speaker[rows], axis=0)
            if not trials.same[0]:
                weights *= by_speaker.take(trials.questioned_speaker[rows], axis=0)
            first, end = runs_of(rows.start, rows.stop)
            if end - first == 1 and are_whole:
                sums[first - lowest] += weights.sum(axis=0, dtype=whole_sum)
                continue
            cuts = np.clip(edges[first : end + 1], rows.start, rows.stop) - start
            members = np.arange(len(weights))
            in_runs = scipy.sparse.csr_array(
                (trials.weight[rows].astype(np.float32), members, cuts)
            )
            sums[first - lowest : end - lowest] += in_runs @ weights.astype(np.float32)
        return sums

    run_sums = np.zeros((len(edges) - 1, by_speaker.shape[1]))
    stretches = _stretches(edges, is_long, _PIECES_A_STRETCH * at_once)
    for stretch, sums in zip(stretches, on_two_cores(sums_in, stretches, progress), strict=True):
        run_sums[slice(*runs_of(stretch.start, stretch.stop))] += sums
    return run_sums


def _stretches(edges: IntArray, is_long: BoolArray, most: int) -> list[slice]:
    """Give each long run a stretch of its own, and cut what lies between into `most` rows each."""
    starts, stops = edges[:-1][is_long].tolist(), edges[1:][is_long].tolist()
    between = [
        slice(start, min(start + most, gap_stop))
        for gap_start, gap_stop in zip([0, *stops], [*starts, int(edges[-1])], strict=True)
        for start in range(gap_start, gap_stop, most)
    ]
    return [*map(slice, starts, stops), *between]


def _sums_by_pairs(different: Trials, by_speaker: IntArray) -> FloatArray:
    """Return cᵀ W c for each choice's counts c, where W has the weight of each pair of speakers."""
    speakers, counts = len(by_speaker), by_speaker.astype(float)
    by_pair = np.zeros(speakers**2)
    for rows in pieces(len(different.same), CACHE_SIZED):
        pair = different.questioned_speaker[rows].astype(np.intp) * speakers
        np.add.at(by_pair, pair + different.known_speaker[rows], different.weight[rows])
    return np.einsum("sc,sc->c", counts, by_pair.reshape(speakers, speakers) @ counts)
