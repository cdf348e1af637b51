"""Logistic regression by Newton's method: one fit, or many for different choices of speakers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.core.cores import on_two_cores, pieces
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray, IntArray
from workbench.stats.derivatives import SERIES_ORDER, Derivatives, Series, exact_derivatives
from workbench.stats.metrics import LN_10
from workbench.stats.roc import require_both_classes
from workbench.stats.speakers import Trials, weights_at

_MOST_STEPS = 200
# Newton's error is about the square of its last step, here in ln LR.
_LAST_STEP = 1e-4
# A step that moves no ln LR further than this always lowers the logistic loss.
_SAFE_STEP = 1.5
# No step goes in a direction this flat: there a system is constant, or repeats another.
_FLAT = 1e-10
_MOST_QUICK_STEPS = 7
# Above this size a sample gives the start, and folds take their steps on a series.
_LARGE = 100_000
_MOST_GROUPS, _MOST_TERMS_IN_A_SERIES = 16, 5
# The series is good enough if its last order moves no ln LR further than this.
_LAST_ORDER = 1e-6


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
        self._members, self._published = (finite & same, finite & ~same), published
        require_both_classes(*(float(own.sum()) for own in self._members))
        usable = scores if finite.all() else scores[:, finite]
        self._centre = np.median(usable[:, :: usable.shape[1] // _LARGE + 1], axis=1)
        self._spread = np.where(np.ptp(usable, axis=1) > 0, usable.std(axis=1), 1)
        ends = np.abs([usable.min(axis=1), usable.max(axis=1)] - self._centre) / self._spread
        self._reach = np.append(1, ends.max(axis=0))
        self._designs = [self._design(scores, own) for own in self._members]

    def _design(self, scores: FloatArray, members: BoolArray) -> FloatArray:
        """Return a row of ones, and each system's standardised scores: (1 + systems, members)."""
        design = np.ones((1 + len(scores), np.count_nonzero(members)))
        for row, own in enumerate(scores):
            design[1 + row] = own[members]
        design[1:] -= self._centre[:, None]
        design[1:] /= self._spread[:, None]
        return design

    def model(self, solution: FloatArray) -> LinearModel:
        """Undo the standardising of a solution (1 + systems,)."""
        slopes = solution[1:] / self._spread / LN_10
        return LinearModel(float(solution[0] / LN_10 - slopes @ self._centre), slopes)

    def solution(self, model: LinearModel) -> FloatArray:
        """The inverse of `model`."""
        return LN_10 * np.append(
            model.offset + model.slopes @ self._centre, model.slopes * self._spread
        )

    def solve(
        self, counted: FloatArray, speakers: int | None, start: FloatArray | None = None
    ) -> FloatArray:
        """Minimise the loss by damped Newton steps, with each comparison `counted` (n,) times."""
        weights = [weights_at(counted, own) for own in self._members]
        sizes = [float(own.sum()) for own in weights]
        require_both_classes(*sizes)
        if self._published:
            self._require_overlap(*(own > 0 for own in weights))
        margin = 0 if self._published else 1 / ((speakers or min(sizes)) + 3)
        classes = list(map(_Class, self._designs, weights, (1 - margin, margin)))
        if start is None:
            start = np.zeros(len(self._reach))
            if len(counted) > _LARGE and not self._published:
                with suppress(Undefined):
                    start = self._minimum([own.sample() for own in classes], start)
        return self._minimum(classes, start)

    def _minimum(self, classes: list["_Class"], solution: FloatArray) -> FloatArray:
        def loss(solution: FloatArray) -> float:
            return sum(own.loss(solution) for own in classes)

        for _ in range(_MOST_STEPS):
            both = np.sum([own.derivatives(solution) for own in classes], axis=0)
            step = np.linalg.lstsq(both[1:], both[0], rcond=_FLAT)[0]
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
        self,
        trials: Trials,
        counts: IntArray,
        speakers: IntArray,
        progress: Progress,
        start: FloatArray | None = None,
    ) -> Iterator[FloatArray | Undefined]:
        """Yield `solve` for each row of `counts` (choices, speaker_numbers) and of `speakers`.

        All take plain Newton steps together, from `start`, the fit to everyone. The loss has one
        minimum, so that start leaks nothing. One that does not settle gets the careful `solve`.
        """
        if start is None:
            start = self.solve(trials.weight, len(trials.speakers))
        solutions, unsettled = np.tile(start, (len(counts), 1)), np.arange(len(counts))
        margins = np.zeros(len(counts)) if self._published else 1 / (speakers + 3)
        classes = list(
            zip(self._designs, map(trials.take, self._members), (1 - margins, margins), strict=True)
        )
        if _suits_a_series(trials, counts, len(start)):
            series = [
                (Series(design, own, counts, start, progress), target)
                for design, own, target in classes
            ]
            solutions, unsettled = self._by_series(series, solutions)
        for turn in range(_MOST_QUICK_STEPS):
            if not len(unsettled):
                break
            now = part(progress, 1 - 0.6**turn, 1 - 0.6 ** (turn + 1))
            step, settled = self._step(
                *(
                    exact_derivatives(
                        design, own, counts[unsettled], solutions[unsettled], target[unsettled], now
                    )
                    for design, own, target in classes
                )
            )
            solutions[unsettled] -= step
            unsettled = unsettled[~settled]
        for choice, solution in enumerate(solutions):
            if choice in unsettled:
                progress(1, "")
                yield attempt(self.solve, trials.weighted(counts[choice]), speakers[choice], start)
            else:
                yield solution

    def _by_series(
        self, series: Sequence[tuple[Series, FloatArray]], starts: FloatArray
    ) -> tuple[FloatArray, IntArray]:
        """Return the solutions, and the choices that still need exact steps."""

        def step_from(solutions: FloatArray, order: int) -> tuple[FloatArray, BoolArray]:
            return self._step(
                *(own.derivatives(solutions, target, order) for own, target in series)
            )

        solutions = starts
        for _ in range(_MOST_QUICK_STEPS):
            step, settled = step_from(solutions, SERIES_ORDER)
            solutions = solutions - step
            # Far from its centre the series means nothing, and may overflow.
            is_near = np.abs(solutions - starts) @ self._reach < np.pi
            solutions = np.where(is_near[:, None], solutions, starts)
            if settled.all():
                break
        is_exact = np.abs(step_from(solutions, SERIES_ORDER - 1)[0]) @ self._reach < _LAST_ORDER
        return solutions, np.flatnonzero(~(settled & is_exact))

    def _step(self, same: Derivatives, different: Derivatives) -> tuple[FloatArray, BoolArray]:
        """Return each choice's Newton step (choices, d), and whether it is the last."""
        gradient, hessian = same[0] + different[0], same[1] + different[1]
        inverse = np.linalg.pinv(np.nan_to_num(hessian), _FLAT, hermitian=True)
        step = np.einsum("cij,cj->ci", inverse, gradient)
        # A vanishing Hessian gives no step either, and is no sign of a minimum.
        is_level = np.abs(gradient).max(axis=1) < _LAST_STEP
        return step, is_level & (np.abs(step) @ self._reach < _LAST_STEP)

    def _require_overlap(self, same: BoolArray, different: BoolArray) -> None:
        for of_same, of_different in zip(
            self._designs[0][1:, same], self._designs[1][1:, different], strict=True
        ):
            if of_same.min() >= of_different.max() or of_same.max() <= of_different.min():
                raise Undefined("The classes do not overlap, so the published fit is infinite.")


def _suits_a_series(trials: Trials, counts: IntArray, terms: int) -> bool:
    if len(trials.same) <= _LARGE or terms > _MOST_TERMS_IN_A_SERIES:
        return False
    return len({column.tobytes() for column in counts.T}) <= _MOST_GROUPS


@dataclass(frozen=True, eq=False)
class _Class:
    """One class's `design` (d, n) and `weight` (n,), and the posterior that it should get."""

    design: FloatArray
    weight: FloatArray
    target: float

    def sample(self) -> "_Class":
        stride = len(self.weight) // _LARGE + 1
        return _Class(self.design[:, ::stride].copy(), self.weight[::stride], self.target)

    def loss(self, solution: FloatArray) -> float:
        def of(rows: slice) -> float:
            ln_lr = solution @ self.design[:, rows]
            return float(self.weight[rows] @ (np.logaddexp(0, ln_lr) - self.target * ln_lr))

        return self._mean(of)

    def derivatives(self, solution: FloatArray) -> FloatArray:
        """Return the mean loss's gradient, above its Hessian: (1 + d, d)."""

        def of(rows: slice) -> FloatArray:
            design, weight = self.design[:, rows], self.weight[rows]
            with np.errstate(over="ignore"):
                posterior = 1 / (1 + np.exp(-solution @ design))
            curvature = design * (weight * posterior * (1 - posterior))
            return np.vstack((design @ (weight * (posterior - self.target)), curvature @ design.T))

        return self._mean(of)

    def _mean(self, of: Callable[[slice], Any]) -> Any:
        return sum(on_two_cores(of, pieces(len(self.weight), 2 * CACHE_SIZED))) / self.weight.sum()
