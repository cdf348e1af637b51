"""The gradient and Hessian of one class's mean logistic loss, for many choices of its speakers."""

import numpy as np

from workbench.core.progress import Progress
from workbench.stats.arrays import CACHE_SIZED, FloatArray, IntArray
from workbench.stats.speakers import Trials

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
        x = design[:, rows].T
        counted = x.T * trials.weight[rows]
        with np.errstate(over="ignore"):
            posterior = 1 / (1 + np.exp(x @ -solutions.T))
        totals += counted @ weights
        weights *= posterior
        predicted += counted @ weights
        weights *= 1 - posterior
        curvature += (counted[:, None] * x.T).reshape(terms * terms, -1) @ weights
    with np.errstate(divide="ignore", invalid="ignore"):
        gradient, hessian = (predicted - target * totals) / totals[0], curvature / totals[0]
    return gradient.T, hessian.T.reshape(choices, terms, terms)
