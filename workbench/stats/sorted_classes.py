"""The ROCs of one set of scores for many choices of its speakers, as folds and draws need them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.core.progress import Progress, part, silent, steps
from workbench.stats.arrays import BoolArray, FloatArray, IntArray
from workbench.stats.roc import Roc, run_edges
from workbench.stats.speakers import Trials

# Counts of this many comparisons and choices stay in the processor's cache.
_CELLS_AT_ONCE = 1 << 19
_PIECES_A_STRETCH = 128
_MOST_RUN_SUMS = 1 << 24


class SortedClasses:
    """Scores (n,) cut once into the runs of their ROC."""

    def __init__(self, scores: FloatArray, trials: Trials) -> None:
        self.scores, self.trials = scores, trials

    @cached_property
    def _sorted(self) -> list[tuple[Trials, IntArray]]:
        """Each class's comparisons by rising run, with the edges of its runs."""
        classes = self.trials.same, ~self.trials.same
        return [
            (self.trials.take(own).take(_by_run(self.scores[own], lowest)), edges)
            for own, (edges, lowest) in zip(classes, _runs(self.scores, classes), strict=True)
        ]

    def roc(self) -> Roc:
        """Return the ROC of all the comparisons."""
        same, different = (
            np.diff(np.append(0, np.cumsum(own.weight))[edges]) for own, edges in self._sorted
        )
        return Roc.from_runs(same, different)

    def runs(self, counts: IntArray, progress: Progress = silent) -> Iterator[FloatArray]:
        """Yield each class's weight in each run (2, runs), for each row of `counts`.

        `counts` is (choices, speaker_numbers). A same-speaker comparison weighs its speaker's
        count, and any other the product of both.
        """
        at_once = max(_MOST_RUN_SUMS // len(self._sorted[0][1]), 1)
        for start, step in steps(range(0, len(counts), at_once), progress):
            own = counts[start : start + at_once]
            # The smallest type that holds a product is several times the fastest.
            by_speaker = np.ascontiguousarray(own.T, np.min_scalar_type(int(own.max()) ** 2))
            same = _run_sums(*self._sorted[0], by_speaker, silent)
            different = _run_sums(*self._sorted[1], by_speaker, part(step, 0, 0.5))
            for choice, _ in steps(range(len(own)), part(step, 0.5, 1)):
                yield np.array([same[:, choice], different[:, choice]])


def _runs(
    scores: FloatArray, classes: tuple[BoolArray, BoolArray]
) -> list[tuple[IntArray, FloatArray]]:
    """Return each class's edges, and the lowest score in each of its runs that has one."""
    rising = [np.sort(scores[own]) for own in classes]
    return [
        (edges, own[np.unique(edges)[:-1]])
        for own, edges in zip(rising, run_edges(*rising), strict=True)
    ]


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

    def runs_of(start: int, stop: int) -> tuple[int, int]:
        first, last = np.searchsorted(edges, (start, stop - 1), side="right") - 1
        return first, last + 1

    def sums_in(stretch: slice) -> FloatArray:
        lowest, beyond = runs_of(stretch.start, stretch.stop)
        found = np.zeros((beyond - lowest, by_speaker.shape[1]))
        for start in range(stretch.start, stretch.stop, at_once):
            rows = slice(start, min(start + at_once, stretch.stop))
            weights = by_speaker.take(trials.known_speaker[rows], axis=0)
            if not trials.same[0]:
                weights *= by_speaker.take(trials.questioned_speaker[rows], axis=0)
            first, end = runs_of(rows.start, rows.stop)
            if end - first == 1 and are_whole:
                found[first - lowest] += weights.sum(axis=0, dtype=np.uint32)
                continue
            cuts = np.clip(edges[first : end + 1], rows.start, rows.stop) - start
            members = np.arange(len(weights))
            in_runs = scipy.sparse.csr_array(
                (trials.weight[rows].astype(np.float32), members, cuts)
            )
            found[first - lowest : end - lowest] += in_runs @ weights.astype(np.float32)
        return found

    sums = np.zeros((len(edges) - 1, by_speaker.shape[1]))
    stretches = pieces(len(trials.same), _PIECES_A_STRETCH * at_once)
    for stretch, found in zip(stretches, on_two_cores(sums_in, stretches, progress), strict=True):
        sums[slice(*runs_of(stretch.start, stretch.stop))] += found
    return sums
