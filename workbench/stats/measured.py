"""Measured ranks: this project's own line-up method, which counts where speakers really rank.

It drops the assumption that one questioned recording's different-speaker scores are independent.
"""

import numpy as np
import scipy

from workbench.core.errors import Undefined
from workbench.stats.arrays import FloatArray, IntArray, small_type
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
    """
    used = (rivals > 0) & (weight > 0)
    higher, tied, rivals, weight = higher[used], tied[used], rivals[used], weight[used]
    typical = float(np.median(rivals)) if used.any() else 0
    if typical < (size - 1) / 2:
        raise Undefined(
            f"Measured ranks need at least {(size - 1) / 2:g} foils scored against a typical "
            f"validation questioned recording, and there are {typical:g}."
        )
    # A tie spreads its comparison evenly over the possible numbers of higher rivals.
    row = np.repeat(np.arange(len(tied)), tied + 1)
    beaten_by = higher[row] + np.arange(len(row)) - (np.cumsum(tied + 1) - tied - 1)[row]
    span = int(rivals.max()) + 1
    outcomes, outcome = np.unique(rivals[row] * span + beaten_by, return_inverse=True)
    counts = np.bincount(outcome, (weight / (tied + 1))[row])
    total = counts @ _rank_distributions(outcomes % span, outcomes // span, size - 1)
    return monotone((size * total + 1) / (weight.sum() + 1))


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
        """Return `measured_lr_by_rank` when speakers count `counts` (speaker_numbers,) times."""
        higher, tied, rivals = (
            (marks @ counts.astype(self._kind)).astype(int) for marks in self._higher_tied_all
        )
        weight = counts[self._same.known_speaker] * self._same.weight
        return measured_lr_by_rank(higher, tied, rivals, weight, size)
