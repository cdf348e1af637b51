"""The ROCs of one set of scores for many choices of its speakers, as folds and draws need them."""

from collections.abc import Iterator

import numpy as np
import scipy

from workbench.core.progress import Progress, part, silent, steps
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.roc import Roc, run_edges
from workbench.stats.speakers import Trials

# Counts of this many comparisons and choices stay in the processor's cache.
_CELLS_AT_ONCE = 1 << 18
_MOST_RUN_SUMS = 1 << 24


class SortedClasses:
    """Scores (n,) cut once into the runs of their ROC."""

    def __init__(self, scores: FloatArray, trials: Trials) -> None:
        self._speaker_numbers = trials.speaker_numbers
        by_class = [np.flatnonzero(own) for own in (trials.same, ~trials.same)]
        by_class = [rows[np.argsort(scores[rows])] for rows in by_class]
        self._edges = run_edges(*(scores[rows] for rows in by_class))
        self._classes = [trials.take(rows) for rows in by_class]

    def roc(self) -> Roc:
        """Return the ROC of all the comparisons."""
        same, different = (
            np.diff(np.append(0, np.cumsum(own.weight))[edges])
            for own, edges in zip(self._classes, self._edges, strict=True)
        )
        return Roc.from_runs(same, different)

    def runs(self, counts: IntArray, progress: Progress = silent) -> Iterator[FloatArray]:
        """Yield each class's weight in each run (2, runs), for each row of `counts`.

        `counts` is (choices, speaker_numbers). A same-speaker comparison weighs its speaker's
        count, and any other the product of both.
        """
        at_once = max(_MOST_RUN_SUMS // len(self._edges[0]), 1)
        for start, step in steps(range(0, len(counts), at_once), progress):
            own = counts[start : start + at_once]
            # The smallest type that holds a product is several times the fastest.
            by_speaker = np.ascontiguousarray(own.T, np.min_scalar_type(int(own.max()) ** 2))
            same = _run_sums(self._classes[0], self._edges[0], by_speaker, silent)
            different = _run_sums(self._classes[1], self._edges[1], by_speaker, part(step, 0, 0.5))
            for choice, _ in steps(range(len(own)), part(step, 0.5, 1)):
                yield np.array([same[:, choice], different[:, choice]])


def _run_sums(
    trials: Trials, edges: IntArray, by_speaker: IntArray, progress: Progress
) -> FloatArray:
    """Sum one class's weights in each run, for all choices at once: (runs, choices)."""
    sums = np.zeros((len(edges) - 1, by_speaker.shape[1]))
    at_once, are_whole = max(_CELLS_AT_ONCE // by_speaker.shape[1], 1), np.all(trials.weight == 1)
    for start in range(0, len(trials.same), at_once):
        progress(start / len(trials.same), "")
        rows = slice(start, min(start + at_once, len(trials.same)))
        weights = by_speaker.take(trials.known_speaker[rows], axis=0)
        if not trials.same[0]:
            weights *= by_speaker.take(trials.questioned_speaker[rows], axis=0)
        first, last = np.searchsorted(edges, (rows.start, rows.stop - 1), side="right") - 1
        if first == last and are_whole:
            sums[first] += weights.sum(axis=0, dtype=np.uint32)
            continue
        cuts = np.clip(edges[first : last + 2], rows.start, rows.stop) - start
        members = np.arange(len(weights))
        in_runs = scipy.sparse.csr_array((trials.weight[rows].astype(np.float32), members, cuts))
        sums[first : last + 1] += in_runs @ weights.astype(np.float32)
    return sums
