"""Linear calibration and fusion by logistic regression. Scores come as one row per system."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import BoolArray, FloatArray, IntArray
from workbench.stats.bootstrap import Interval, intervals
from workbench.stats.metrics import LN_10, cost_in_bits
from workbench.stats.roc import require_both_classes
from workbench.stats.speakers import Trials, folds

_MOST_STEPS = 200
# Newton's error is about the square of its last step, here in ln LR.
_LAST_STEP = 1e-4
# A step that moves no ln LR further than this always lowers the logistic loss.
_SAFE_STEP = 1.5
# No step goes in a direction this flat: there a system is constant, or repeats another.
_FLAT = 1e-10


@dataclass(frozen=True, eq=False)
class LinearModel:
    """log10 LR = offset + slopes · scores."""

    offset: float
    slopes: FloatArray

    def log10_lr(self, scores: FloatArray) -> FloatArray:
        """Turn scores (systems, n) into log10 LRs (n,)."""
        with np.errstate(invalid="ignore"):
            log10_lr = self.offset + self.slopes @ scores
        # Infinite scores that contradict each other say nothing.
        return np.where(np.isnan(log10_lr) | (np.abs(log10_lr) < 1e-12), 0.0, log10_lr)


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
    problem = _Regression(scores, same, published)
    weight = np.ones(len(same)) if weight is None else weight
    return problem.model(problem.solve(weight, speakers, problem.origin))


def cross_validated_log10_lrs(
    scores: FloatArray, trials: Trials, *, published: bool = False, progress: Progress = silent
) -> FloatArray:
    """Return each comparison's log10 LR (n,) from a `fit` that saw neither of its speakers."""
    problem = _Regression(scores, trials.same, published)
    # The loss has one minimum, so starting near it saves steps and leaks nothing.
    start = problem.solve(trials.weight, len(trials.speakers), problem.origin)
    log10_lr = np.empty(len(trials.same))
    for fold in folds(trials, progress):
        kept = fold.counts > 0
        used = kept.take(trials.questioned_speaker) & kept.take(trials.known_speaker)
        try:
            solution = problem.solve(used * trials.weight, fold.speakers_kept, start)
        except Undefined as reason:
            cause = f"{reason.cause} This happens once speakers are left out."
            raise Undefined(cause, advice=reason.advice) from reason
        log10_lr[fold.tested] = problem.model(solution).log10_lr(scores[:, fold.tested])
    return log10_lr


def refitted_interval(
    scores: FloatArray, trials: Trials, case: FloatArray, progress: Progress = silent
) -> Interval | None:
    """Return the interval of the log10 LR of `case` (systems, 1), from a fit to each draw."""
    problem, speakers = _Regression(scores, trials.same, False), len(trials.speakers)
    start = problem.solve(trials.weight, speakers, problem.origin)

    def refitted(counts: IntArray) -> list[float]:
        solution = problem.solve(trials.weighted(counts), speakers, start)
        return problem.model(solution).log10_lr(case).tolist()

    return intervals(refitted, trials, progress)[0]


class _Regression:
    """Scores standardised once, for many fits on parts of them."""

    def __init__(self, scores: FloatArray, same: BoolArray, published: bool) -> None:
        finite: BoolArray = np.logical_and.reduce(np.isfinite(scores))
        self._finite_same, self._finite_different = finite & same, finite & ~same
        self._published = published
        require_both_classes(int(self._finite_same.sum()), int(self._finite_different.sum()))
        usable = scores[:, finite]
        self._centre = np.median(usable, axis=1)
        self._spread = np.where(np.ptp(usable, axis=1) > 0, usable.std(axis=1), 1)
        standard = (scores - self._centre[:, None]) / self._spread[:, None]
        self._design = np.vstack((np.ones(len(same)), np.where(finite, standard, 0)))
        self._reach = np.abs(self._design).max(axis=1)
        self.origin = np.zeros(len(self._design))

    def model(self, solution: FloatArray) -> LinearModel:
        """Undo the standardising of a solution (1 + systems,)."""
        slopes = solution[1:] / self._spread / LN_10
        return LinearModel(float(solution[0] / LN_10 - slopes @ self._centre), slopes)

    def solve(self, counted: FloatArray, speakers: int | None, start: FloatArray) -> FloatArray:
        """Minimise the loss by damped Newton steps, with each comparison `counted` (n,) times."""
        same, different = counted * self._finite_same, counted * self._finite_different
        sizes = float(same.sum()), float(different.sum())
        require_both_classes(*sizes)
        if self._published:
            self._require_overlap(same > 0, different > 0)
        margin = 0 if self._published else 1 / ((speakers or min(sizes)) + 3)
        same_weight, different_weight = same * (0.5 / sizes[0]), different * (0.5 / sizes[1])
        weight = same_weight + different_weight
        wanted = self._design @ (same_weight * (1 - margin) + different_weight * margin)

        def loss(solution: FloatArray) -> float:
            return float(
                weight @ cost_in_bits(solution @ self._design / LN_10) * np.log(2)
                - solution @ wanted
            )

        solution = start
        for _ in range(_MOST_STEPS):
            with np.errstate(over="ignore"):
                posterior = 1 / (1 + np.exp(-solution @ self._design))
            weighted = weight * posterior
            gradient = self._design @ weighted - wanted
            hessian = (self._design * (weighted * (1 - posterior))) @ self._design.T
            step = np.linalg.lstsq(hessian, gradient, rcond=_FLAT)[0]
            length = np.abs(step) @ self._reach
            if length < _LAST_STEP:
                return solution - step
            if length > _SAFE_STEP:
                current = loss(solution)
                while length > _SAFE_STEP and loss(solution - step) >= current:
                    step, length = step / 2, length / 2
            solution = solution - step
        raise Undefined(
            "The calibration does not converge.",
            advice="Look for a few extreme scores, such as error codes.",
        )

    def _require_overlap(self, same: BoolArray, different: BoolArray) -> None:
        for scores in self._design[1:]:
            of_same, of_different = scores[same], scores[different]
            if of_same.min() >= of_different.max() or of_same.max() <= of_different.min():
                raise Undefined("The classes do not overlap, so the published fit is infinite.")
