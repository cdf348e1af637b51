"""Logistic regression by Newton's method: one fit, or many for different choices of speakers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part
from workbench.stats.arrays import BoolArray, FloatArray, IntArray
from workbench.stats.metrics import LN_10, cost_in_bits
from workbench.stats.roc import require_both_classes
from workbench.stats.speakers import Trials

_MOST_STEPS = 200
# Newton's error is about the square of its last step, here in ln LR.
_LAST_STEP = 1e-4
# A step that moves no ln LR further than this always lowers the logistic loss.
_SAFE_STEP = 1.5
# No step goes in a direction this flat: there a system is constant, or repeats another.
_FLAT = 1e-10
_MOST_QUICK_STEPS = 7
_CELLS_AT_ONCE = 1 << 15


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


class Regression:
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

    def solve_each(
        self, trials: Trials, counts: IntArray, speakers: IntArray, progress: Progress
    ) -> Iterator[FloatArray | Undefined]:
        """Yield `solve` for each row of `counts` (choices, speaker_numbers) and of `speakers`.

        All take plain Newton steps together, from the fit to everyone. The loss has one minimum, so
        that start leaks nothing. A choice that does not settle quickly gets the careful `solve`.
        """
        start = self.solve(trials.weight, len(trials.speakers), self.origin)
        solutions, unsettled = np.tile(start, (len(counts), 1)), np.arange(len(counts))
        margins = np.zeros(len(counts)) if self._published else 1 / (speakers + 3)
        classes = [
            (self._design[:, own].T.copy(), trials.take(own))
            for own in (self._finite_same, self._finite_different)
        ]
        for turn in range(_MOST_QUICK_STEPS):
            progress_now = part(progress, 1 - 0.6**turn, 1 - 0.6 ** (turn + 1))
            same, different = (
                _derivatives(*own, counts[unsettled], solutions[unsettled], target, progress_now)
                for own, target in zip(
                    classes, (1 - margins[unsettled], margins[unsettled]), strict=True
                )
            )
            gradient, hessian = same[0] + different[0], same[1] + different[1]
            inverse = np.linalg.pinv(np.nan_to_num(hessian), _FLAT, hermitian=True)
            step = np.einsum("cij,cj->ci", inverse, gradient)
            solutions[unsettled] -= step
            # A vanishing Hessian gives no step either, and is no sign of a minimum.
            settled = (np.abs(step) @ self._reach < _LAST_STEP) & (
                np.abs(gradient).max(axis=1) < _LAST_STEP
            )
            unsettled = unsettled[~settled]
            if not len(unsettled):
                break
        for choice, solution in enumerate(solutions):
            if choice in unsettled:
                progress(1, "")
                yield attempt(self.solve, trials.weighted(counts[choice]), speakers[choice], start)
            else:
                yield solution

    def _require_overlap(self, same: BoolArray, different: BoolArray) -> None:
        for scores in self._design[1:]:
            of_same, of_different = scores[same], scores[different]
            if of_same.min() >= of_different.max() or of_same.max() <= of_different.min():
                raise Undefined("The classes do not overlap, so the published fit is infinite.")


def _derivatives(
    design: FloatArray,
    trials: Trials,
    counts: IntArray,
    solutions: FloatArray,
    target: FloatArray,
    progress: Progress,
) -> tuple[FloatArray, FloatArray]:
    """Return the gradient (choices, d) and Hessian (choices, d, d) of one class's mean loss.

    `design` is (n, d), `solutions` (choices, d) and `target` (choices,). Without any of the class's
    comparisons, a choice gets NaN.
    """
    by_speaker, (choices, terms) = np.ascontiguousarray(counts.T, float), solutions.shape
    totals, predicted = np.zeros((2, terms, choices))
    curvature, at_once = np.zeros((terms * terms, choices)), max(_CELLS_AT_ONCE // choices, 8)
    for start in range(0, len(design), at_once):
        progress(start / len(design), "")
        rows = slice(start, start + at_once)
        weights = by_speaker.take(trials.known_speaker[rows], axis=0)
        if not trials.same[0]:
            weights *= by_speaker.take(trials.questioned_speaker[rows], axis=0)
        own = design[rows]
        counted = own.T * trials.weight[rows]
        with np.errstate(over="ignore"):
            posterior = 1 / (1 + np.exp(own @ -solutions.T))
        totals += counted @ weights
        weights *= posterior
        predicted += counted @ weights
        weights *= 1 - posterior
        curvature += (counted[:, None] * own.T).reshape(terms * terms, -1) @ weights
    with np.errstate(divide="ignore", invalid="ignore"):
        gradient, hessian = (predicted - target * totals) / totals[0], curvature / totals[0]
    return gradient.T, hessian.T.reshape(choices, terms, terms)
