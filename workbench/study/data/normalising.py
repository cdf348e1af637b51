"""Normalised scores: each recording's score is weighed against how it scores with anyone."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.scores.lookup import Scores, grid
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.normalising import standardised

_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class Cohorts:
    """The validation set's `questioned` recordings, and its `foils`.

    `speaker` and `stratum` have an entry for every recording that may be asked for.
    """

    questioned: IntArray
    foils: IntArray
    speaker: IntArray
    stratum: IntArray

    def foils_in(self, stratum: int) -> IntArray:
        return self.foils[self.stratum[self.foils] == stratum]

    def with_strangers(self, stratum: int) -> "Cohorts":
        """Add a questioned and a known recording, after the last, by speakers in no cohort."""
        return replace(
            self,
            speaker=np.append(self.speaker, (-1, -1)),
            stratum=np.append(self.stratum, (stratum, stratum)),
        )


class NormalisedScores:
    """t is a score standardised by the foils, and z is t standardised by the questioned cohort."""

    def __init__(self, scores: Scores, cohorts: Cohorts) -> None:
        self._scores, self._cohorts = scores, cohorts

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        cohorts, shape = self._cohorts, np.broadcast_shapes(questioned.shape, known.shape)
        questioned, known = (np.broadcast_to(side, shape).ravel() for side in (questioned, known))
        rows, row_of = _numbered(len(cohorts.speaker), questioned, cohorts.questioned)
        wanted, _ = _numbered(len(cohorts.speaker), known)
        values, step = np.full(len(known), np.nan), max(1, _CELLS_AT_ONCE // len(rows))
        for stratum in np.unique(cohorts.stratum[wanted]).tolist():
            own = wanted[cohorts.stratum[wanted] == stratum]
            for start in range(0, len(own), step):
                columns, column_of = _numbered(len(cohorts.speaker), own[start : start + step])
                t = self.by_foils(rows, columns)
                z = standardised(
                    t.T,
                    t[row_of[cohorts.questioned]].T,
                    cohorts.speaker[columns],
                    cohorts.speaker[rows],
                    cohorts.speaker[cohorts.questioned],
                )
                inside = np.flatnonzero(column_of[known] >= 0)
                values[inside] = z[column_of[known[inside]], row_of[questioned[inside]]]
        return values.reshape(shape)

    def by_foils(self, questioned: IntArray, known: IntArray) -> FloatArray:
        """Return t as a matrix. The known recordings share one stratum."""
        speaker = self._cohorts.speaker
        foils = self._cohorts.foils_in(int(self._cohorts.stratum[known[0]]))
        return standardised(
            grid(self._scores, questioned, known),
            grid(self._scores, questioned, foils),
            speaker[questioned],
            speaker[known],
            speaker[foils],
        )


def _numbered(count: int, *recordings: IntArray) -> tuple[IntArray, IntArray]:
    """Return the distinct recordings, and for each of all `count` its place among them, or -1."""
    present = np.zeros(count, dtype=bool)
    for own in recordings:
        present[own] = True
    return np.flatnonzero(present), np.where(present, np.cumsum(present) - 1, -1)
