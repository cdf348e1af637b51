"""What a set of comparisons says about ranks, for any choice of its speakers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import Literal, cast

import numpy as np

from workbench.core.cores import on_two_cores, pieces
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent, steps
from workbench.stats.arrays import FloatArray, IntArray, numbered
from workbench.stats.bootstrap import speaker_draws
from workbench.stats.foils import FoilScores, Placings
from workbench.stats.lineup import Variant, bounded, lr_by_rank, lrs_at, unbounded_lrs
from workbench.stats.measured import Rivals, measured_lr_by_rank
from workbench.stats.roc import Roc, require_both_classes
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Fold, weights_at

RankMethod = Variant | Literal["measured"]
# Gives each method's LRs by rank (choices, size), for some of a batch's choices and a size.
Tables = Callable[[IntArray, int], list[FloatArray]]

# A batch of choices has about this many pairs of a same-speaker comparison and a speaker.
_PAIRS_IN_A_BATCH = 1 << 21
_BATCHES_AT_ONCE = 64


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

        def fill(batch: slice, tables: Tables) -> None:
            draws = np.arange(batch.stop - batch.start)
            try:
                (lrs[batch],) = tables(draws, size)
            except Undefined:
                for draw in draws[:, None]:
                    with suppress(Undefined):
                        (lrs[batch.start + draw],) = tables(draw, size)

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

        def fill(batch: slice, tables: Tables) -> None:
            by_fold = [fold.tested for fold in folds[batch]]
            tested = np.concatenate(by_fold)
            fold_of = np.repeat(np.arange(len(by_fold)), list(map(len, by_fold)))
            sizes = placings.size[tested]
            for size in np.flatnonzero(np.bincount(sizes)).tolist():
                rows, of_rows = tested[sizes == size], fold_of[sizes == size]
                needed, place_of = numbered(len(by_fold), of_rows)
                # The folds' tables are read as one long one.
                ranks = place_of[of_rows].astype(np.intp) * size + placings.rank[rows]
                for at, table in enumerate(tables(needed, size)):
                    lrs[at, rows] = lrs_at(table.ravel(), ranks, placings.ties[rows])

        self._for_each(fill, methods, counts, progress)
        with np.errstate(divide="ignore"):
            return np.log10(lrs, out=lrs)

    def _for_each(
        self,
        use: Callable[[slice, Tables], None],
        methods: tuple[RankMethod, ...],
        counts: IntArray,
        progress: Progress,
    ) -> None:
        """Choices go in batches: one by one, a small set's time would all be Python's."""
        pairs = int(self.trials.same.sum()) * len(self.trials.speakers)
        batches = pieces(len(counts), _PAIRS_IN_A_BATCH // max(pairs, 1))
        with_tables = zip(batches, self._tables(methods, counts, batches, progress), strict=True)
        while some := list(islice(with_tables, _BATCHES_AT_ONCE)):
            on_two_cores(lambda pair: use(*pair), some)

    def _tables(
        self,
        methods: tuple[RankMethod, ...],
        counts: IntArray,
        batches: list[slice],
        progress: Progress,
    ) -> Iterator[Tables]:
        if methods == ("measured",):
            rivals = Rivals(self._scores, self._lineup, self.trials, self._foils)
            for batch, _ in steps(batches, progress):
                yield partial(_measured, rivals, counts[batch])
        else:
            each_choices_runs = self._classes.runs(counts, progress)
            for batch in batches:
                runs = np.stack(list(islice(each_choices_runs, batch.stop - batch.start)), axis=1)
                yield partial(_from_the_roc, methods, runs)


def _measured(rivals: Rivals, counts: IntArray, choices: IntArray, size: int) -> list[FloatArray]:
    return [rivals.lr_by_rank(counts[choices], size)]


def _from_the_roc(
    methods: tuple[RankMethod, ...], runs: FloatArray, choices: IntArray, size: int
) -> list[FloatArray]:
    """`runs` is (2, batch, runs). The paper's variants share nearly all their work."""
    roc = Roc(*runs[:, choices])
    require_both_classes(*(float(total.min()) for total in roc.totals()))
    unbounded = unbounded_lrs(roc, size)
    return [bounded(unbounded, roc, cast(Variant, method)) for method in methods]
