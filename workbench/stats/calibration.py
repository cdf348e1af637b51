"""Linear calibration and fusion by logistic regression. Scores come as one row per system."""

from typing import NamedTuple

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray
from workbench.stats.bootstrap import Interval, speaker_draws, usable
from workbench.stats.regression import LinearModel, Regression
from workbench.stats.speakers import Trials, folds, unit_weights


def fit(
    scores: FloatArray,
    same: BoolArray,
    speakers: int | None = None,
    *,
    published: bool = False,
    weight: FloatArray | None = None,
) -> LinearModel:
    """Fit to scores (systems, n) and labels (n,), with each class weighted ½.

    The loss is the cross-entropy of σ(ln LR) against targets of (S + 2) / (S + 3) for the same
    speaker and 1 / (S + 3) for different ones (after Platt 1999). S is `speakers`, or else the
    smaller class's size. `published` has targets of 1 and 0, as in FoCal (Brümmer 2006).
    Within a class, comparisons count by `weight` (n,).
    """
    problem = Regression(scores, same, published)
    weight = unit_weights(len(same)) if weight is None else weight
    return problem.model(problem.solve(weight, speakers))


class CrossValidated(NamedTuple):
    """The `fit` to everyone, and each comparison's LR (n,) from one without its two speakers."""

    model: LinearModel
    log10_lr: FloatArray


def cross_validate(
    scores: FloatArray, trials: Trials, *, published: bool = False, progress: Progress = silent
) -> CrossValidated:
    """Fit to scores (systems, n), once with everyone and once for each fold."""
    problem = Regression(scores, trials.same, published)
    whole, each_fold = problem.solve(trials.weight, len(trials.speakers)), folds(trials)
    counts = np.array([fold.counts for fold in each_fold])
    speakers = np.array([fold.speakers_kept for fold in each_fold])
    models = []
    for solution in problem.solve_each(trials, counts, speakers, whole, progress):
        if isinstance(solution, Undefined):
            cause = f"{solution.cause} This happens once speakers are left out."
            raise Undefined(cause, advice=solution.advice)
        models.append(problem.model(solution))
    log10_lr = np.empty(len(trials.same))

    def fill(some: slice) -> None:
        for fold, model in zip(each_fold[some], models[some], strict=True):
            log10_lr[fold.tested] = model.log10_lr(scores.take(fold.tested, axis=1))

    on_two_cores(fill, pieces(len(models), len(models) * 8 * CACHE_SIZED // len(log10_lr)))
    return CrossValidated(problem.model(whole), log10_lr)


class Refits:
    """The fit to scores (systems, n), and a refit to each bootstrap draw of their speakers."""

    def __init__(self, scores: FloatArray, trials: Trials, progress: Progress = silent) -> None:
        problem, self._speakers = Regression(scores, trials.same, False), len(trials.speakers)
        counts, whole = speaker_draws(trials), problem.solve(trials.weight, self._speakers)
        self._whole = problem.model(whole)
        self._drawn = [
            None if isinstance(solution, Undefined) else problem.model(solution)
            for solution in problem.solve_draws(trials, counts, whole, progress)
        ]

    def intervals(self, cases: FloatArray) -> list[Interval]:
        """Return the interval of the log10 LR of each of `cases` (systems, m).

        For n speakers and the fit's log10 LR L, it is L ± t (sd + max(−L, 0) / n), with the sd
        over the refits. The second term is empirical: an LR under 1 rests on the few hard
        same-speaker comparisons, which a small set may lack.
        """
        drawn = np.full((len(self._drawn), cases.shape[1]), np.nan)
        for draw, model in enumerate(self._drawn):
            if model:
                drawn[draw] = model.log10_lr(cases)
        centres = self._whole.log10_lr(cases)
        t = scipy.special.stdtrit(self._speakers - 1, 0.975)
        errors = np.array([usable(of_case).std() for of_case in drawn.T])
        reaches = (t * (errors + np.maximum(-centres, 0) / self._speakers)).tolist()
        return [
            (centre - reach, centre + reach)
            for centre, reach in zip(centres.tolist(), reaches, strict=True)
        ]
