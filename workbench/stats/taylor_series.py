"""One class's mean logistic loss as a Taylor series, which many choices of its speakers share.

With z = centre · x and s(z) = ln(1 + e^z), the loss at centre + δ is the sum over powers α of
δ^α / α! × the mean of s^(|α|)(z) x^α. Those means take one pass over the comparisons, for all
choices and all steps.
"""

import itertools
import math
from collections import Counter
from functools import cache

import numpy as np
import scipy

from workbench.core.cores import on_two_cores, pieces
from workbench.core.progress import Progress
from workbench.stats.arrays import CACHE_SIZED, FloatArray, IntArray, members_by_key, numbered
from workbench.stats.derivatives import Derivatives
from workbench.stats.speakers import Trials

# Up to this many groups of speakers who always count alike are summed group by group.
_MOST_GROUPS = 16
_MOST_SPEAKERS_IN_A_BLOCK = 8
# Progress is told, and cancelling is heard, after each of about this many parts.
_STRETCHES = 24


class Series:
    """The series around `centre` (d,), for each row of `counts` (choices, speaker_numbers).

    `design` is (d, n), and its row 0 is all ones.
    """

    def __init__(
        self,
        design: FloatArray,
        trials: Trials,
        counts: IntArray,
        centre: FloatArray,
        order: int,
        progress: Progress,
    ) -> None:
        self._design, self._trials, self._centre, self._order = design, trials, centre, order
        # A power is the rising tuple of its factors' rows.
        self._column = {power: at for at, power in enumerate(_powers(range(1, len(centre)), order))}
        summed = self._sums_by_groups if _has_few_groups(counts) else self._sums_by_pairs
        sums = summed(counts, progress)
        with np.errstate(divide="ignore", invalid="ignore"):
            self._means = sums / sums[:, :1, :1]

    def _factors(self, rows: IntArray) -> tuple[FloatArray, FloatArray]:
        """Return weight × posterior^j (order + 1, rows), and x^α (powers, rows)."""
        x = self._design.take(rows, axis=1)
        posterior = scipy.special.expit(self._centre @ x)
        of_posterior = np.empty((self._order + 1, len(rows)))
        of_posterior[0] = self._trials.weight[rows]
        for j in range(1, len(of_posterior)):
            np.multiply(of_posterior[j - 1], posterior, out=of_posterior[j])
        of_x = np.empty((len(self._column), len(rows)))
        of_x[0] = 1
        for power, at in list(self._column.items())[1:]:
            np.multiply(of_x[self._column[power[:-1]]], x[power[-1]], out=of_x[at])
        return of_posterior, of_x

    def _sums_by_groups(self, counts: IntArray, progress: Progress) -> FloatArray:
        """Return the sums of s^(j)(z) x^α by groups of speakers: (choices, order + 1, powers)."""
        trials = self._trials
        by_group, group = np.unique(counts, axis=1, return_inverse=True)
        groups, group = by_group.shape[1], group.ravel().astype(np.int16)

        def sums_in(stretch: slice) -> FloatArray:
            cell = group[trials.questioned_speaker[stretch]] * groups
            cell += group[trials.known_speaker[stretch]]
            sums = np.zeros((groups**2, self._order + 1, len(self._column)))
            for number, rows in enumerate(members_by_key(cell)):
                for piece in pieces(len(rows), CACHE_SIZED // 4):
                    of_posterior, of_x = self._factors(stretch.start + rows[piece])
                    sums[number] += of_posterior @ of_x.T
            return sums

        other = np.ones_like(by_group) if trials.same[0] else by_group
        weights = (other[:, :, None] * by_group[:, None, :]).reshape(len(counts), -1)
        stretches = pieces(len(trials.same), groups**2 * CACHE_SIZED // 8)
        by_cell = sum(on_two_cores(sums_in, stretches, progress))
        return _in_powers_of_the_posterior(self._order) @ np.tensordot(weights, by_cell, 1)

    def _sums_by_pairs(self, counts: IntArray, progress: Progress) -> FloatArray:
        """Return the same where only the comparisons of one pair count alike.

        Those that the series lacks, with more factors x than derivatives, are left at 0.
        """
        by_speaker = np.vstack((counts.T, np.ones(len(counts))))
        speaker, partner = _weighing_speakers(self._trials)
        degrees = np.array([len(power) for power in self._column])
        is_used = degrees <= np.maximum(np.arange(self._order + 1), 1)[:, None]

        def sums_of(rows: IntArray) -> FloatArray:
            speakers, speaker_at = numbered(len(by_speaker), speaker[rows])
            partners, partner_at = numbered(len(by_speaker), partner[rows])
            pair = speaker_at[speaker[rows]].astype(int) * len(partners) + partner_at[partner[rows]]
            of_posterior, of_x = self._factors(rows)
            of_s = _in_powers_of_the_posterior(self._order) @ of_posterior
            by_pair = np.empty((is_used.sum(), len(speakers) * len(partners)))
            for term, (j, power) in enumerate(np.argwhere(is_used)):
                by_pair[term] = np.bincount(pair, of_s[j] * of_x[power], by_pair.shape[1])
            over_partners = by_pair.reshape(-1, len(partners)) @ by_speaker[partners]
            over_partners = over_partners.reshape(len(by_pair), len(speakers), -1)
            return np.einsum("tsc,sc->ct", over_partners, by_speaker[speakers])

        blocks = _blocks(speaker, len(by_speaker))
        by_stretch = on_two_cores(
            lambda stretch: sum(map(sums_of, blocks[stretch])),
            pieces(len(blocks), len(blocks) // _STRETCHES),
            progress,
        )
        sums = np.zeros((len(counts), *is_used.shape))
        sums[:, is_used] = sum(by_stretch)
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


def _has_few_groups(counts: IntArray) -> bool:
    """Tell whether the speakers of (choices, speaker_numbers) count alike in a few groups."""
    return len({column.tobytes() for column in counts.T}) <= _MOST_GROUPS


def _weighing_speakers(trials: Trials) -> tuple[IntArray, IntArray]:
    """Return the two speakers whose counts weigh each comparison of one class: two of (n,).

    For the same speaker, the first is the number after the last speaker's, who always counts 1.
    """
    questioned, known = trials.questioned_speaker, trials.known_speaker
    if trials.same[0]:
        return np.full(len(known), trials.speaker_numbers), known
    return np.minimum(questioned, known), np.maximum(questioned, known)


def _blocks(speaker: IntArray, speakers: int) -> list[IntArray]:
    """Cut the rows (n,) into blocks of a few speakers each.

    They share a matrix product over all their partners, which pays only if most pairs are there.
    """
    filled = min(2 * len(speaker) / speakers**2, 1)
    block = speaker // math.ceil(filled * _MOST_SPEAKERS_IN_A_BLOCK)
    members = members_by_key(block)
    return [rows[piece] for rows in members for piece in pieces(len(rows), CACHE_SIZED)]


def _powers(factors: range, highest: int) -> list[tuple[int, ...]]:
    return [
        power
        for degree in range(highest + 1)
        for power in itertools.combinations_with_replacement(factors, degree)
    ]


@cache
def _in_powers_of_the_posterior(order: int) -> FloatArray:
    """Row j is the j-th derivative of s as a polynomial in p = s′. Row 0 is the constant 1."""
    p = np.polynomial.Polynomial([0, 1])
    rows = [p**0, p]
    while len(rows) <= order:
        rows.append(rows[-1].deriv() * p * (1 - p))
    return np.array([np.pad(row.coef, (0, len(rows) - len(row.coef))) for row in rows])
