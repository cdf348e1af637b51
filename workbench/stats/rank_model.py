"""What a set of comparisons says about ranks, for any choice of its speakers."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, cast

import numpy as np

from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.foils import FoilScores, Placings
from workbench.stats.lineup import Variant, bounded, lrs_at, unbounded_lrs
from workbench.stats.measured import Rivals
from workbench.stats.roc import Roc
from workbench.stats.speakers import Fold, SortedClasses, Trials

RankMethod = Variant | Literal["measured"]


class RankModel:
    """The scores (n,) of comparisons, each with the number of its line-up among `foils`."""

    def __init__(
        self, scores: FloatArray, lineup: IntArray, trials: Trials, foils: FoilScores
    ) -> None:
        self.trials = trials
        self._scores, self._lineup, self._foils = scores, lineup, foils
        self._classes = SortedClasses(scores, trials)

    @cached_property
    def roc(self) -> Roc:
        """The ROC of all the comparisons."""
        return self._classes.roc(self._classes.weights(self.trials.everyone()))

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self._scores, self._lineup, self.trials, self._foils)

    def lr_by_rank(
        self, method: RankMethod, size: int, counts: IntArray | None = None
    ) -> FloatArray:
        """Return the LR for each rank (size,). `counts` (speaker_numbers,) weigh the speakers."""
        counts = self.trials.everyone() if counts is None else counts
        return self._tables((method,), size, counts)[0]

    def log10_lrs(
        self, methods: tuple[RankMethod, ...], placings: Placings, folds: Iterable[Fold]
    ) -> FloatArray:
        """Return each placing's log10 LR from its fold's speakers: (methods, placings)."""
        lrs = np.empty((len(methods), len(placings.rank)))
        for fold in folds:
            sizes = placings.size[fold.tested]
            for size in set(sizes.tolist()):
                rows = fold.tested[sizes == size]
                for at, table in enumerate(self._tables(methods, size, fold.counts)):
                    lrs[at, rows] = lrs_at(table, placings.rank[rows], placings.ties[rows])
        with np.errstate(divide="ignore"):
            return np.log10(lrs)

    def _tables(
        self, methods: tuple[RankMethod, ...], size: int, counts: IntArray
    ) -> list[FloatArray]:
        """The paper's variants share nearly all their work. Measured ranks come alone."""
        if methods == ("measured",):
            return [self._rivals.lr_by_rank(counts, size)]
        roc = self._classes.roc(self._classes.weights(counts))
        unbounded = unbounded_lrs(roc, size)
        return [bounded(unbounded, roc, cast(Variant, method)) for method in methods]
