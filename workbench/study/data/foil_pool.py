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

    def lineup_numbers(self, comparisons: Comparisons) -> IntArray:
        """Give one number to the comparisons of one questioned recording with one stratum."""
        strata = int(self.stratum.max(initial=0)) + 1
        if strata == 1:
            return comparisons.questioned
        return comparisons.questioned.astype(np.int64) * strata + self.stratum[comparisons.known]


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
