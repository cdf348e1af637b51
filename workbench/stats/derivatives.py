"""The gradient and Hessian of one class's mean logistic loss, for many choices of its speakers."""

import itertools
import math
from collections import Counter

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.core.progress import Progress
from workbench.stats.arrays import CACHE_SIZED, FloatArray, IntArray
from workbench.stats.speakers import Trials

SERIES_ORDER = 8

Derivatives = tuple[FloatArray, FloatArray]


def exact_derivatives(
    design: FloatArray,
    trials: Trials,
    counts: IntArray,
    solutions: FloatArray,
    target: FloatArray,
    progress: Progress,
) -> Derivatives:
    """Return the gradient (choices, d) and Hessian (choices, d, d) of one class's mean loss.

    `design` is (d, n), `solutions` (choices, d) and `target` (choices,). Without any of the class's
    comparisons, a choice gets NaN.
    """
    by_speaker, (choices, terms) = np.ascontiguousarray(counts.T, float), solutions.shape
    totals, predicted = np.zeros((2, terms, choices))
    curvature, at_once = np.zeros((terms * terms, choices)), max(CACHE_SIZED // choices, 8)
    for start in range(0, len(trials.same), at_once):
        progress(start / len(trials.same), "")
        rows = slice(start, start + at_once)
        weights = by_speaker.take(trials.known_speaker[rows], axis=0)
        if not trials.same[0]:
            weights *= by_speaker.take(trials.questioned_speaker[rows], axis=0)
        own = design[:, rows].T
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


class Series:
    """The same as a Taylor series in δ, the distance from one solution `centre` (d,).

    With z = centre · x and s(z) = ln(1 + e^z), the loss is the sum over powers α of
    δ^α / α! × the mean of s^(|α|)(z) x^α. Those means take one pass over the comparisons, for all
    choices and all steps, if the speakers fall into a few groups that always count alike.
    """

    def __init__(
        self,
        design: FloatArray,
        trials: Trials,
        counts: IntArray,
        centre: FloatArray,
        progress: Progress,
    ) -> None:
        self._centre = centre
        # A power is the rising tuple of its factors' rows. Row 0 of `design` is all ones.
        self._column = {
            power: at for at, power in enumerate(_powers(range(1, len(centre)), SERIES_ORDER))
        }
        by_group, group = np.unique(counts, axis=1, return_inverse=True)
        groups, group = by_group.shape[1], group.ravel().astype(np.int16)
        cell = group[trials.questioned_speaker] * groups + group[trials.known_speaker]
        members = np.split(
            np.argsort(cell, kind="stable"), np.cumsum(np.bincount(cell, minlength=groups**2))[:-1]
        )
        sums = on_two_cores(lambda rows: self._sums(design, trials.weight, rows), members, progress)
        other = np.ones_like(by_group) if trials.same[0] else by_group
        weights = (other[:, :, None] * by_group[:, None, :]).reshape(len(counts), -1)
        moments = _in_powers_of_the_posterior() @ np.tensordot(weights, sums, 1)
        with np.errstate(divide="ignore", invalid="ignore"):
            self._means = moments / moments[:, :1, :1]

    def _sums(self, design: FloatArray, weight: FloatArray, members: IntArray) -> FloatArray:
        """Return the sums of posterior^j × x^α: (SERIES_ORDER + 1, powers)."""
        sums = np.zeros((SERIES_ORDER + 1, len(self._column)))
        for piece in pieces(len(members), CACHE_SIZED // 4):
            x = design.take(members[piece], axis=1)
            posterior = scipy.special.expit(self._centre @ x)
            left, right = (
                np.empty((len(sums), len(posterior))),
                np.ones((len(self._column), len(posterior))),
            )
            left[0] = weight[members[piece]]
            for row in range(1, len(left)):
                np.multiply(left[row - 1], posterior, out=left[row])
            for power, at in list(self._column.items())[1:]:
                np.multiply(right[self._column[power[:-1]]], x[power[-1]], out=right[at])
            sums += left @ right.T
        return sums

    def derivatives(self, solutions: FloatArray, target: FloatArray, order: int) -> Derivatives:
        """Return what `exact_derivatives` does, from the terms up to an `order`."""
        delta, terms = solutions - self._centre, range(len(self._centre))
        gradient = np.transpose([-target * self._mean(0, (a,)) for a in terms])
        hessian = np.zeros((*delta.shape, len(terms)))
        for power in _powers(terms, order - 1):
            repeats = math.prod(map(math.factorial, Counter(power).values()))
            factor = delta[:, list(power)].prod(axis=1) / repeats
            for a in terms:
                gradient[:, a] += factor * self._mean(len(power) + 1, (*power, a))
                for b in terms if len(power) + 2 <= order else ():
                    hessian[:, a, b] += factor * self._mean(len(power) + 2, (*power, a, b))
        return gradient, hessian

    def _mean(self, derivative: int, power: tuple[int, ...]) -> FloatArray:
        return self._means[:, derivative, self._column[tuple(sorted(filter(None, power)))]]


def _powers(factors: range, highest: int) -> list[tuple[int, ...]]:
    return [
        power
        for degree in range(highest + 1)
        for power in itertools.combinations_with_replacement(factors, degree)
    ]


def _in_powers_of_the_posterior() -> FloatArray:
    """Row j is the j-th derivative of s as a polynomial in p = s′. Row 0 is the constant 1."""
    p = np.polynomial.Polynomial([0, 1])
    rows = [p**0, p]
    while len(rows) <= SERIES_ORDER:
        rows.append(rows[-1].deriv() * p * (1 - p))
    return np.array([np.pad(row.coef, (0, len(rows) - len(row.coef))) for row in rows])
