"""Measured ranks: this project's own line-up method, which counts where speakers really rank.

It drops the assumption that one questioned recording's different-speaker scores are independent.
"""

import numpy as np
import scipy

from workbench.core.errors import Undefined
from workbench.stats.arrays import BoolArray, FloatArray, IntArray, small_type
from workbench.stats.binomial import log_factorials
from workbench.stats.foils import FoilScores
from workbench.stats.lineup import monotone
from workbench.stats.speakers import Trials


def measured_lr_by_rank(
    higher: IntArray, tied: IntArray, rivals: IntArray, weight: FloatArray, size: int
) -> FloatArray:
    """Return the LR for each rank (size,), from where n same-speaker comparisons ranked.

    Each has `rivals` foils, of which `higher` beat it and `tied` tie with it; all are (n,). Then
    LR(r) = (size × Σ weight P(r | higher, rivals) + 1) / (Σ weight + 1), made monotone.
    With a leading axis, for several choices of speakers, the result has one too.
    """
    shape = (*higher.shape[:-1], size)
    used = np.atleast_2d((rivals > 0) & (weight > 0))
    _require_enough(np.atleast_2d(rivals), used, size)
    choice = used.nonzero()[0]
    higher, tied, rivals = (np.atleast_2d(numbers)[used] for numbers in (higher, tied, rivals))
    weight = np.atleast_2d(weight)[used]

    # A tie spreads its comparison evenly over the possible numbers of higher rivals.
    row = np.repeat(np.arange(len(tied)), tied + 1)
    beaten_by = higher[row] + np.arange(len(row)) - (np.cumsum(tied + 1) - tied - 1)[row]
    span = int(rivals.max()) + 1
    outcomes, outcome = np.unique(rivals[row] * span + beaten_by, return_inverse=True)
    cell = choice[row] * len(outcomes) + outcome
    counts = np.bincount(cell, (weight / (tied + 1))[row], len(used) * len(outcomes))

    distributions = _rank_distributions(outcomes % span, outcomes // span, size - 1)
    total = counts.reshape(len(used), -1) @ distributions
    return monotone((size * total + 1) / (np.bincount(choice, weight)[:, None] + 1)).reshape(shape)


def _require_enough(rivals: IntArray, used: BoolArray, size: int) -> None:
    """In each row of (choices, n), the median of the used `rivals` must be half the foils."""
    needed = (size - 1) / 2
    # Where most have enough, so has the median.
    in_doubt = 2 * np.sum(used & (rivals >= needed), axis=1) <= used.sum(axis=1)
    for of_choice, is_used in zip(rivals[in_doubt], used[in_doubt], strict=True):
        typical = float(np.median(of_choice[is_used])) if is_used.any() else 0
        if typical < needed:
            raise Undefined(
                f"Measured ranks need at least {needed:g} foils scored against a typical "
                f"validation questioned recording, which has only {typical:g}."
            )


def _rank_distributions(higher: IntArray, rivals: IntArray, foils: int) -> FloatArray:
    """Return P(j of `foils` are higher | k of m rivals were), as (outcomes, foils + 1)."""
    factorial = log_factorials(max(int(rivals.max()), foils) + 1)

    def log_choose(among: IntArray | int, chosen: IntArray | int) -> FloatArray:
        logs = factorial[among] - factorial[chosen] - factorial[among - chosen]
        return np.where(chosen <= among, logs, -np.inf)

    j = np.arange(foils + 1)
    log_chance = np.empty((len(rivals), foils + 1))

    # With enough rivals the foils are a sample of them, and j is hypergeometric.
    enough = rivals >= foils
    k, m = higher[enough, None], rivals[enough, None]
    log_chance[enough] = log_choose(k, j) + log_choose(m - k, foils - j) - log_choose(m, foils)

    # With too few, a beta-binomial with a uniform prior fills in the rest.
    k, m = higher[~enough, None], rivals[~enough, None]
    log_chance[~enough] = (
        log_choose(j, k) + log_choose(foils - j, m - k) - log_choose(foils + 1, m + 1)
    )
    return np.exp(log_chance)


class Rivals:
    """Which speakers' foils beat or tie with each same-speaker comparison."""

    def __init__(
        self, scores: FloatArray, lineup: IntArray, trials: Trials, foils: FoilScores
    ) -> None:
        self._same = trials.take(trials.same)
        # The counts of all speakers add up to no more than their number.
        self._kind, same_scores = small_type(trials.speaker_numbers), scores[trials.same]
        row, foil = foils.rivals(lineup[trials.same], self._same.known_speaker)
        row, speaker = row.astype(np.int32), foils.speaker[foil].astype(np.int32)
        marks = (
            foils.score[foil] > same_scores[row],
            foils.score[foil] == same_scores[row],
            row >= 0,
        )
        self._higher_tied_all = [
            scipy.sparse.csr_array(
                (np.ones(marked.sum(), self._kind), (row[marked], speaker[marked])),
                shape=(len(same_scores), trials.speaker_numbers),
            )
            for marked in marks
        ]

    def lr_by_rank(self, counts: IntArray, size: int) -> FloatArray:
        """Return `measured_lr_by_rank` for each row of `counts` (choices, speaker_numbers)."""
        higher, tied, rivals = (
            (marks @ counts.T.astype(self._kind)).T.astype(int) for marks in self._higher_tied_all
        )
        weight = counts[:, self._same.known_speaker] * self._same.weight
        return measured_lr_by_rank(higher, tied, rivals, weight, size)
