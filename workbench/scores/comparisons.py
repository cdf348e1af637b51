"""Labelled comparisons numbered by the catalogue, and the pairing of systems by name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.core.errors import InputError, Undefined
from workbench.core.wording import counted, listed
from workbench.scores.catalogue import Catalogue
from workbench.scores.rows import SAME, UNLABELLED
from workbench.scores.score_table import ScoreTable
from workbench.stats.arrays import (
    BoolArray,
    FloatArray,
    IntArray,
    find,
    pairs_rise,
    small_type,
    stable_order,
)
from workbench.stats.speakers import Trials, unit_weights

_OF_NAMES = ("pairs", "mirror", "counts_once", "trials", "_is_in_order")


@dataclass(frozen=True, eq=False)
class Comparisons:
    """`values` has a row for each system. Pairing needs them `in_order`, and `sets_of` gives that.

    Without names, `questioned` and `known` mean nothing. If `mirrored`, a pair may be here in both
    directions: line-ups use both, and `once` is for everything that counts pairs.
    """

    catalogue: Catalogue
    questioned: IntArray
    known: IntArray
    same: BoolArray
    values: FloatArray
    named: bool
    mirrored: bool

    @classmethod
    def of(cls, table: ScoreTable, catalogue: Catalogue) -> "Comparisons":
        rows = table.rows
        questioned, known = rows.questioned, rows.known
        if rows.names:
            number = catalogue.numbers_of(table)

            if not np.array_equal(number, np.arange(len(number))):
                questioned, known = number.take(questioned), number.take(known)
        same, named = rows.label == SAME, bool(rows.names)
        comparisons = cls(
            catalogue, questioned, known, same, rows.score[None], named, table.mirrored
        )
        comparisons = comparisons.where(rows.label != UNLABELLED)
        return comparisons.in_order() if comparisons.mirrored else comparisons

    def __len__(self) -> int:
        return len(self.same)

    @property
    def score(self) -> FloatArray:
        return self.values[0]

    def by_class(self) -> tuple[FloatArray, FloatArray]:
        return self.score[self.same], self.score[~self.same]

    def take(self, rows: IntArray | BoolArray) -> "Comparisons":
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return replace(
            self,
            questioned=self.questioned.take(rows),
            known=self.known.take(rows),
            same=self.same.take(rows),
            values=self.values.take(rows, axis=1),
        )

    def in_order(self) -> "Comparisons":
        """Sort by questioned and then known name, or without names by score."""
        if not self.named:
            return self.take(np.lexsort((self.same, self.score)))
        return (
            self
            if self._is_in_order
            else self.take(stable_order(self.catalogue.pairs(self.questioned, self.known)))
        )

    @cached_property
    def _is_in_order(self) -> bool:
        return pairs_rise(self.questioned, self.known)

    def where(self, wanted: BoolArray) -> "Comparisons":
        return self if wanted.all() else self.take(wanted)

    def between(
        self, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> "Comparisons":
        """Keep the comparisons whose recordings are marked for their side."""
        kept = self
        if self.named and not (questioned.all() and known.all()):
            kept = self.where(questioned[self.questioned] & known[self.known])
        return kept.once() if once else kept

    def apart_from(self, other: "Comparisons") -> "Comparisons":
        """Drop the pairs that `other` has. A mirrored pair goes in both its directions."""
        shared = find(other.pairs, self.pairs) >= 0
        if self.mirrored:
            shared |= find(other.pairs, self.catalogue.pairs(self.known, self.questioned)) >= 0
        return self.where(~shared)

    def with_values(self, values: FloatArray) -> "Comparisons":
        revalued = replace(self, values=np.atleast_2d(values))
        # Who is compared has not changed, and on millions of rows these are dear to work out.
        vars(revalued).update(
            {name: cached for name, cached in vars(self).items() if name in _OF_NAMES}
        )
        return revalued

    @cached_property
    def pairs(self) -> IntArray:
        return self.catalogue.pairs(self.questioned, self.known)

    @cached_property
    def mirror(self) -> IntArray:
        """Each row's other direction, or -1."""
        if not self.mirrored:
            return np.full(len(self), -1, dtype=np.int8)
        return find(self.pairs, self.catalogue.pairs(self.known, self.questioned))

    @cached_property
    def counts_once(self) -> BoolArray:
        return (self.mirror < 0) | (self.questioned < self.known)

    def once(self) -> "Comparisons":
        return replace(self.take(self.counts_once), mirrored=False) if self.mirrored else self

    def in_both_directions(self, values_once: FloatArray) -> "Comparisons":
        """Attach values that were computed for `once`."""
        values = np.empty(len(self))
        values[self.counts_once] = values_once
        values[~self.counts_once] = values[self.mirror[~self.counts_once]]
        return self.with_values(values)

    @cached_property
    def trials(self) -> Trials:
        self.require_names("speakers cannot be kept apart")
        speaker = self.catalogue.speaker
        codes = speaker.codes.astype(small_type(len(speaker.values)))
        return Trials(
            codes[self.questioned],
            codes[self.known],
            self.same,
            np.where(self.mirror < 0, 1.0, 0.5) if self.mirrored else unit_weights(len(self)),
            len(speaker.values),
        )

    def has_the_pairs_of(self, other: "Comparisons") -> bool:
        return np.array_equal(self.known, other.known) and np.array_equal(
            self.questioned, other.questioned
        )

    def require_names(self, consequence: str) -> None:
        if not self.named:
            raise Undefined(f"The scores have no names, so {consequence}.", "scores")

    def names_at(self, row: int) -> tuple[str, str]:
        return self.catalogue.names[self.questioned[row]], self.catalogue.names[self.known[row]]

    def describe(self, rows: IntArray, most: int = 5) -> str:
        pairs = [" against ".join(self.names_at(row)) for row in rows[:most]]
        return listed(pairs, most, len(rows))


def pair_up(systems: Sequence[Comparisons]) -> Comparisons:
    """Return the comparisons that every system has, with a row of values for each."""
    paired = systems[0]
    for other in systems[1:]:
        for side in (paired, other):
            side.require_names("two systems cannot be paired")
        if not paired.has_the_pairs_of(other):
            row = find(other.pairs, paired.pairs)
            paired, other = paired.where(row >= 0), other.take(row[row >= 0])
        if len(conflicts := np.flatnonzero(paired.same != other.same)):
            raise InputError(
                f"The systems label {counted(len(conflicts), 'comparison')} differently: "
                f"{paired.describe(conflicts)}. Correct the labels."
            )
        paired = replace(
            paired,
            values=np.vstack((paired.values, other.values)),
            mirrored=paired.mirrored and other.mirrored,
        )
    return paired
