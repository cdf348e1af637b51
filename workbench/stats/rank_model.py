"""What a set of comparisons says about ranks, for any choice of its speakers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import Literal, cast

import numpy as np

from workbench.core.cores import on_two_cores
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent, steps
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.bootstrap import speaker_draws
from workbench.stats.foils import FoilScores, Placings
from workbench.stats.lineup import Variant, bounded, lr_by_rank, lrs_at, unbounded_lrs
from workbench.stats.measured import Rivals, measured_lr_by_rank
from workbench.stats.roc import Roc
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Fold, weights_at

RankMethod = Variant | Literal["measured"]
# Gives the methods' LRs by rank for a size of line-up.
Tables = Callable[[int], list[FloatArray]]

_FEWEST_FOR_TWO_CORES = 200_000
_CHOICES_AT_ONCE = 64


class RankModel:
    """The scores of n comparisons, each with the number of its line-up (n,) among `foils`."""

    def __init__(self, classes: SortedClasses, lineup: IntArray, foils: FoilScores) -> None:
        self.trials = classes.trials
        self._classes, self._scores, self._lineup, self._foils = (
            classes,
            classes.scores,
            lineup,
            foils,
        )

    @property
    def roc(self) -> Roc:
        """The ROC of all the comparisons."""
        return self._classes.roc

    @cached_property
    def _standing(self) -> IntArray:
        """With everyone counted once, it does not matter which speakers the rivals are."""
        same = np.flatnonzero(self.trials.same)
        speaker = self.trials.known_speaker[same]
        return self._foils.standing(self._scores[same], self._lineup[same], speaker)

    def lr_by_rank(self, method: RankMethod, size: int) -> FloatArray:
        """Return the LR for each rank: (size,)."""
        if method == "measured":
            rivals, higher, tied = self._standing
            weight = weights_at(self.trials.weight, self.trials.same)
            return measured_lr_by_rank(higher, tied, rivals, weight, size)
        return lr_by_rank(self.roc, size, method)

    def drawn_lrs(self, method: RankMethod, size: int, progress: Progress = silent) -> FloatArray:
        """Return `lr_by_rank` for each bootstrap draw, or NaNs if it has none: (DRAWS, size)."""
        counts = speaker_draws(self.trials)
        lrs = np.full((len(counts), size), np.nan)

        def fill(draw: int, tables: Tables) -> None:
            with suppress(Undefined):
                (lrs[draw],) = tables(size)

        self._for_each(fill, (method,), counts, progress)
        return lrs

    def log10_lrs(
        self,
        methods: tuple[RankMethod, ...],
        placings: Placings,
        folds: Sequence[Fold],
        progress: Progress = silent,
    ) -> FloatArray:
        """Return each placing's log10 LR from its fold's speakers: (methods, placings)."""
        lrs = np.empty((len(methods), len(placings.rank)))
        counts = np.array([fold.counts for fold in folds])

        def fill(number: int, tables: Tables) -> None:
            fold = folds[number]
            sizes = placings.size[fold.tested]
            for size in np.flatnonzero(np.bincount(sizes)).tolist():
                rows = fold.tested[sizes == size]
                ranks, ties = placings.rank[rows], placings.ties[rows]
                for at, table in enumerate(tables(size)):
                    lrs[at, rows] = lrs_at(table, ranks, ties)

        self._for_each(fill, methods, counts, progress)
        with np.errstate(divide="ignore"):
            return np.log10(lrs, out=lrs)

    def _for_each(
        self,
        use: Callable[[int, Tables], None],
        methods: tuple[RankMethod, ...],
        counts: IntArray,
        progress: Progress,
    ) -> None:
        numbered_tables = enumerate(self._tables(methods, counts, progress))
        at_once = _CHOICES_AT_ONCE if len(self._scores) >= _FEWEST_FOR_TWO_CORES else 1
        while some := list(islice(numbered_tables, at_once)):
            on_two_cores(lambda pair: use(*pair), some)

    def _tables(
        self, methods: tuple[RankMethod, ...], counts: IntArray, progress: Progress
    ) -> Iterator[Tables]:
        """For each row of `counts`, yield what gives the methods' LRs by rank for a size."""
        if methods == ("measured",):
            rivals = Rivals(self._scores, self._lineup, self.trials, self._foils)
            for choice, _ in steps(range(len(counts)), progress):
                yield partial(_measured, rivals, counts[choice])
        else:
            for runs in self._classes.runs(counts, progress):
                yield partial(_from_the_roc, methods, runs)


def _measured(rivals: Rivals, counts: IntArray, size: int) -> list[FloatArray]:
    return [rivals.lr_by_rank(counts, size)]


def _from_the_roc(methods: tuple[RankMethod, ...], runs: FloatArray, size: int) -> list[FloatArray]:
    """The paper's variants share nearly all their work."""
    roc = Roc.from_runs(*runs)
    unbounded = unbounded_lrs(roc, size)
    return [bounded(unbounded, roc, cast(Variant, method)) for method in methods]
