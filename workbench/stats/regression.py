"""Logistic regression by Newton's method: one fit, or many for different choices of speakers."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.core.cores import on_two_cores, pieces
from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray, IntArray
from workbench.stats.derivatives import Derivatives, exact_derivatives
from workbench.stats.metrics import LN_10
from workbench.stats.roc import require_both_classes
from workbench.stats.speakers import Trials, weights_at
from workbench.stats.taylor_series import Series

_MOST_STEPS = 200
# Newton's error is about the square of its last step, here in ln LR.
_LAST_STEP = 1e-4
# A step that moves no ln LR further than this always lowers the logistic loss.
_SAFE_STEP = 1.5
# No step goes in a direction this flat: there a system is constant, or repeats another.
_FLAT = 1e-10
_MOST_QUICK_STEPS = 7
# Above this size a sample gives the start.
_LARGE = 100_000
# Draws of more comparisons take their steps on a series, unless few draws are left.
_MOST_REFITTED, _FEW_DRAWS = 50_000, 10
# For folds, a series is the faster way from this many comparisons for each of its terms.
_COMPARISONS_A_TERM = 38
# A longer series is no faster than exact steps. This allows order 8 for four systems.
_MOST_TERMS_IN_A_SERIES = 1300
_FOLD_ORDER, _DRAW_ORDERS = 8, (4, 8)
# For a fold, the series is good enough if its last order moves no ln LR further than this.
_LAST_ORDER = 1e-6
# For draws, the limit is this share of any ln LR's sd. What the series leaves out is far less than
# its last order: in simulations, the sd was then within 0.2% of that from exact steps.
_LAST_ORDER_OF_SD = 0.05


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
        require_both_classes(*(float(members.sum()) for members in self._members))
        usable = scores if finite.all() else scores[:, finite]
        self._centre = np.median(usable[:, :: usable.shape[1] // _LARGE + 1], axis=1)
        lowest, highest = usable.min(axis=1), usable.max(axis=1)
        self._spread = np.where(highest > lowest, _deviations(usable), 1)
        ends = np.abs([lowest, highest] - self._centre) / self._spread
        self._reach = np.append(1, ends.max(axis=0))
        self._designs = [self._design(scores, members) for members in self._members]

    def _design(self, scores: FloatArray, members: BoolArray) -> FloatArray:
        """Return a row of ones, and each system's standardised scores: (1 + systems, members)."""
        stretches = pieces(len(members), 4 * CACHE_SIZED)
        edges = np.cumsum([0, *(np.count_nonzero(members[rows]) for rows in stretches)])
        design = np.empty((1 + len(scores), edges[-1]))

        def fill(number: int) -> None:
            rows, filled = stretches[number], design[:, edges[number] : edges[number + 1]]
            of_members = scores[:, rows].compress(members[rows], axis=1)
            filled[0], filled[1:] = 1, (of_members - self._centre[:, None]) / self._spread[:, None]

        on_two_cores(fill, range(len(stretches)))
        return design

    def model(self, solution: FloatArray) -> LinearModel:
        """Undo the standardising of a solution (1 + systems,)."""
        slopes = solution[1:] / self._spread / LN_10
        return LinearModel(float(solution[0] / LN_10 - slopes @ self._centre), slopes)

    def solve(
        self, counted: FloatArray, speakers: int | None, start: FloatArray | None = None
    ) -> FloatArray:
        """Minimise the loss by damped Newton steps, with each comparison `counted` (n,) times."""
        weights = [weights_at(counted, members) for members in self._members]
        sizes = [float(weight.sum()) for weight in weights]
        require_both_classes(*sizes)
        if self._published:
            self._require_overlap(*(weight > 0 for weight in weights))
        margin = 0 if self._published else 1 / ((speakers or min(sizes)) + 3)
        classes = list(map(_Class, self._designs, weights, (1 - margin, margin)))
        if start is None:
            start = np.zeros(len(self._reach))
            if len(counted) > _LARGE and not self._published:
                with suppress(Undefined):
                    start = self._minimum([of_class.sample() for of_class in classes], start)
        return self._minimum(classes, start)

    def _minimum(self, classes: list["_Class"], solution: FloatArray) -> FloatArray:
        def loss(solution: FloatArray) -> float:
            return sum(of_class.loss(solution) for of_class in classes)

        for _ in range(_MOST_STEPS):
            both = np.sum([of_class.derivatives(solution) for of_class in classes], axis=0)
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
        start: FloatArray,
        progress: Progress,
    ) -> Iterator[FloatArray | Undefined]:
        """Yield `solve` for each row of `counts` (choices, speaker_numbers) and of `speakers`.

        All take Newton steps together, from `start`, the fit to everyone. The loss has one
        minimum, so that start leaks nothing.
        """
        choices = self._choices(trials, counts, speakers)
        solutions, unsettled = np.tile(start, (len(counts), 1)), np.arange(len(counts))
        terms = self._terms(_FOLD_ORDER)
        if terms <= min(len(trials.same) / _COMPARISONS_A_TERM, _MOST_TERMS_IN_A_SERIES):
            solutions, last_order = self._by_series(choices, start, _FOLD_ORDER, progress)
            unsettled = np.flatnonzero(~(np.abs(last_order) @ self._reach < _LAST_ORDER))
        return self._by_exact_steps(choices, start, solutions, unsettled, progress)

    def solve_draws(
        self, trials: Trials, counts: IntArray, start: FloatArray, progress: Progress
    ) -> Iterator[FloatArray | Undefined]:
        """Yield what `solve_each` does for bootstrap draws, but only as exactly as an sd needs.

        On a large set they are solved on a short series, then on a longer one, and only those that
        neither serves by exact steps.
        """
        choices = self._choices(trials, counts, np.full(len(counts), len(trials.speakers)))
        solutions, unsettled = np.tile(start, (len(counts), 1)), np.arange(len(counts))
        last_order = np.full(solutions.shape, np.nan)
        for order in _DRAW_ORDERS:
            is_dear = len(trials.same) > _MOST_REFITTED and len(unsettled) > _FEW_DRAWS
            if is_dear and self._terms(order) <= _MOST_TERMS_IN_A_SERIES:
                solutions[unsettled], last_order[unsettled] = self._by_series(
                    choices.take(unsettled), start, order, part(progress, 0, 0.5)
                )
                unsettled = _too_rough_for_an_sd(solutions, last_order)
                progress = part(progress, 0.5, 1)
        return self._by_exact_steps(choices, start, solutions, unsettled, progress)

    def _choices(self, trials: Trials, counts: IntArray, speakers: IntArray) -> "_Choices":
        margins = np.zeros(len(counts)) if self._published else 1 / (speakers + 3)
        by_class = [trials.take(members) for members in self._members]
        return _Choices(trials, by_class, counts, speakers, np.array([1 - margins, margins]))

    def _terms(self, order: int) -> int:
        return math.comb(order + len(self._reach), order)

    def _by_exact_steps(
        self,
        choices: "_Choices",
        start: FloatArray,
        solutions: FloatArray,
        unsettled: IntArray,
        progress: Progress,
    ) -> Iterator[FloatArray | Undefined]:
        """Finish the unsettled solutions. One that plain steps do not settle gets `solve`."""
        for turn in range(_MOST_QUICK_STEPS):
            if not len(unsettled):
                break
            now = part(progress, 1 - 0.6**turn, 1 - 0.6 ** (turn + 1))
            left, so_far = choices.take(unsettled), solutions[unsettled]
            classes = zip(self._designs, left.by_class, left.targets, strict=True)
            same, different = (
                exact_derivatives(design, trials, left.counts, so_far, target, now)
                for design, trials, target in classes
            )
            step, settled = self._step(same, different)
            solutions[unsettled] -= step
            unsettled = unsettled[~settled]
        for choice, solution in enumerate(solutions):
            if choice in unsettled:
                progress(1, "")
                counted = choices.trials.weighted(choices.counts[choice])
                yield attempt(self.solve, counted, choices.speakers[choice], start)
            else:
                yield solution

    def _by_series(
        self, choices: "_Choices", start: FloatArray, order: int, progress: Progress
    ) -> tuple[FloatArray, FloatArray]:
        """Return the solutions (choices, d), and how far the series' last order moved them.

        That is NaN for a choice that the series does not settle.
        """
        same, different = (
            Series(design, trials, choices.counts, start, order, step)
            for design, trials, step in zip(
                self._designs, choices.by_class, (silent, progress), strict=True
            )
        )

        def derivatives(solutions: FloatArray, up_to: int) -> tuple[Derivatives, Derivatives]:
            return (
                same.derivatives(solutions, choices.targets[0], up_to),
                different.derivatives(solutions, choices.targets[1], up_to),
            )

        solutions = np.tile(start, (len(choices.counts), 1))
        hessians = sum(hessian for _, hessian in derivatives(solutions, 2))
        safe = self._safe_region(start, np.nan_to_num(hessians).mean(axis=0))
        for _ in range(_MOST_QUICK_STEPS):
            step, settled = self._step(*derivatives(solutions, order))
            solutions = solutions - step
            # Far from its centre the series means nothing, and may overflow.
            is_near = _squared_lengths((solutions - start).T, safe) < 1
            solutions = np.where(is_near[:, None], solutions, start)
            settled &= is_near
            if settled.all():
                break
        last_order, _ = self._step(*derivatives(solutions, order - 1))
        return solutions, np.where(settled[:, None], last_order, np.nan)

    def _safe_region(self, centre: FloatArray, hessian: FloatArray) -> FloatArray:
        """Return M (d, d), so that a series around `centre` converges wherever δᵀ M δ < 1.

        That of a comparison x whose ln LR is z converges while (δ · x)² < π² + z². By the
        Cauchy–Schwarz inequality, (δ · x)² is at most δᵀ H δ × xᵀ H⁻¹ x.
        """
        inverse = np.linalg.pinv(hessian, _FLAT, hermitian=True)

        def furthest(x: FloatArray) -> float:
            return float(np.max(_squared_lengths(x, inverse) / (np.pi**2 + (centre @ x) ** 2)))

        parts = [
            design[:, rows]
            for design in self._designs
            for rows in pieces(design.shape[1], CACHE_SIZED)
        ]
        return hessian * max(on_two_cores(furthest, parts))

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


def _deviations(scores: FloatArray) -> FloatArray:
    """Return the sd of each row of (systems, n), without a copy of them all."""
    mean, count = scores.mean(axis=1, keepdims=True), scores.shape[1]
    squares = [np.sum((scores[:, rows] - mean) ** 2, axis=1) for rows in pieces(count, CACHE_SIZED)]
    return np.sqrt(np.sum(squares, axis=0) / count)


def _squared_lengths(vectors: FloatArray, metric: FloatArray) -> FloatArray:
    """Return vᵀ M v for each column v of `vectors` (d, n)."""
    return np.einsum("in,in->n", vectors, metric @ vectors)


def _too_rough_for_an_sd(solutions: FloatArray, errors: FloatArray) -> IntArray:
    """Return the draws that must be improved, given solutions and their errors (draws, d).

    Errors change an sd by no more than their root mean square. Their Mahalanobis length bounds
    that share for any case's scores. The worst draws go, until the others are within the limit.
    """
    is_settled = np.isfinite(errors).all(axis=1)
    if is_settled.mean() < 0.5:
        return np.arange(len(solutions))
    precision = np.linalg.pinv(np.cov(solutions[is_settled].T), _FLAT, hermitian=True)
    squares = _squared_lengths(errors.T, precision)
    rising = np.argsort(squares)
    is_within = np.cumsum(squares[rising]) / len(squares) < _LAST_ORDER_OF_SD**2
    return np.sort(rising[~is_within])


@dataclass(frozen=True, eq=False)
class _Choices:
    """Choices of speakers: `counts` (choices, speaker_numbers), and `speakers` (choices,).

    `by_class` and `targets` (2, choices) are for the same speaker, and then for different ones.
    """

    trials: Trials
    by_class: list[Trials]
    counts: IntArray
    speakers: IntArray
    targets: FloatArray

    def take(self, rows: IntArray) -> "_Choices":
        counts, speakers, targets = self.counts[rows], self.speakers[rows], self.targets[:, rows]
        return _Choices(self.trials, self.by_class, counts, speakers, targets)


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
