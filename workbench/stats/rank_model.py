"""What a set of comparisons says about ranks, for any choice of its speakers."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.foils import FoilScores, Placings
from workbench.stats.lineup import Variant, bounded, lrs_at, unbounded_lrs
from workbench.stats.measured import Rivals
from workbench.stats.roc import Roc
from workbench.stats.speakers import Fold, SortedClasses, Trials

VARIANTS: dict[str, Variant] = {
    "lineup": "default",
    "lineup_published": "published",
    "lineup_unbounded": "unbounded",
}
MEASURED = "lineup_measured"


class RankModel:
    def __init__(
        self, scores: FloatArray, lineup: IntArray, trials: Trials, foils: FoilScores
    ) -> None:
        self.trials = trials
        self._scores, self._lineup, self._foils = scores, lineup, foils
        self._classes = SortedClasses(scores, trials)

    @cached_property
    def roc(self) -> Roc:
        return self._classes.roc(self._classes.weights(self.trials.everyone()))

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self._scores, self._lineup, self.trials, self._foils)

    def lr_by_rank(self, method: str, size: int, counts: IntArray | None = None) -> FloatArray:
        counts = self.trials.everyone() if counts is None else counts
        return self._tables((method,), size, counts)[0]

    def log10_lrs(
        self, methods: tuple[str, ...], placings: Placings, folds: Iterable[Fold]
    ) -> FloatArray:
        """Return a row for each method: each placing's LR, from its fold's speakers."""
        lrs = np.empty((len(methods), len(placings.rank)))
        for fold in folds:
            sizes = placings.size[fold.tested]
            for size in set(sizes.tolist()):
                rows = fold.tested[sizes == size]
                for at, table in enumerate(self._tables(methods, size, fold.counts)):
                    lrs[at, rows] = lrs_at(table, placings.rank[rows], placings.ties[rows])
        with np.errstate(divide="ignore"):
            return np.log10(lrs)

    def _tables(self, methods: tuple[str, ...], size: int, counts: IntArray) -> list[FloatArray]:
        if methods == (MEASURED,):
            return [self._rivals.lr_by_rank(counts, size)]
        roc = self._classes.roc(self._classes.weights(counts))
        unbounded = unbounded_lrs(roc, size)
        return [bounded(unbounded, roc, VARIANTS[method]) for method in methods]
