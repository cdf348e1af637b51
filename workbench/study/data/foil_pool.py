"""The foils of a validation set: one known recording a speaker, for each kind of recording."""

from dataclasses import dataclass

import numpy as np

from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import BoolArray, IntArray, numbered


@dataclass(frozen=True, eq=False)
class FoilPool:
    """The arrays follow the catalogue. Within a `stratum`, the matched columns agree."""

    is_foil: BoolArray
    stratum: IntArray

    @property
    def strata(self) -> int:
        return int(self.stratum.max(initial=0)) + 1

    def lineup_numbers(self, comparisons: Comparisons) -> IntArray:
        """Give one number to the comparisons of one questioned recording with one stratum."""
        if self.strata == 1:
            return comparisons.questioned
        questioned = comparisons.questioned.astype(np.int64)
        return questioned * self.strata + self.stratum[comparisons.known]

    def pairs_in(self, lineups: IntArray) -> int:
        """Count the pairs with a foil that these line-ups hold. No recording meets itself."""
        questioned, stratum = np.divmod(lineups, self.strata)
        foils_in = np.bincount(self.stratum[self.is_foil], minlength=self.strata)
        meets_itself = self.is_foil[questioned] & (self.stratum[questioned] == stratum)
        return int(foils_in[stratum].sum() - meets_itself.sum())


def pool_of(training: Comparisons, matched: tuple[str, ...]) -> FoilPool:
    catalogue = training.catalogue
    training.require_names("there are no foils")
    stratum = np.zeros(len(catalogue.names), dtype=np.int64)
    for column in matched:
        cells = catalogue.columns[column]
        stratum = np.unique(stratum * (len(cells.values) + 1) + cells.codes, return_inverse=True)[1]
    is_known = numbered(len(stratum), training.known)[1] >= 0
    known = np.flatnonzero(is_known & catalogue.can_be_foil)
    one_each = stratum[known] * len(catalogue.speaker.values) + catalogue.speaker.codes[known]
    is_foil = np.zeros(len(stratum), dtype=bool)
    is_foil[known[np.unique(one_each, return_index=True)[1]]] = True
    return FoilPool(is_foil, stratum)
