"""Normalised scores: each recording's score is weighed against how it scores with anyone."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.cores import pieces
from workbench.scores.lookup import Scores, grid
from workbench.stats.arrays import FloatArray, IntArray, numbered
from workbench.stats.normalising import standardised

_CELLS_AT_ONCE = 10_000_000


@dataclass(frozen=True, eq=False)
class NormalisingCohorts:
    """The validation set's `questioned` recordings, and its `foils`.

    `speaker`, `stratum` and `sex` have an entry for every recording that may be asked for.
    """

    questioned: IntArray
    foils: IntArray
    speaker: IntArray
    stratum: IntArray
    sex: IntArray

    def foils_in(self, stratum: int) -> IntArray:
        return self.foils[self.stratum[self.foils] == stratum]

    def questioned_for(self, known: int) -> IntArray:
        return not_of_another_sex(self.questioned, self.sex, int(self.sex[known]))

    def with_strangers(self, stratum: int) -> "NormalisingCohorts":
        """Add a questioned and a known recording, after the last, by speakers in no cohort."""
        sex = self.sex[self.foils_in(stratum)[0]]
        return replace(
            self,
            speaker=np.append(self.speaker, (-1, -1)),
            stratum=np.append(self.stratum, (stratum, stratum)),
            sex=np.append(self.sex, (sex, sex)),
        )


def not_of_another_sex(recordings: IntArray, sex: IntArray, wanted: int) -> IntArray:
    """A blank, which is −1, differs from nothing."""
    return recordings if wanted < 0 else recordings[np.isin(sex[recordings], (wanted, -1))]


class NormalisedScores:
    """t is a score standardised by the foils, and z is t standardised by the questioned cohort."""

    def __init__(self, scores: Scores, cohorts: NormalisingCohorts) -> None:
        self._scores, self._cohorts = scores, cohorts

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        cohorts = self._cohorts
        rows, row_of = numbered(len(cohorts.speaker), questioned, cohorts.questioned)
        wanted, _ = numbered(len(cohorts.speaker), known)
        values = np.full(np.broadcast_shapes(questioned.shape, known.shape), np.nan)
        for stratum in np.unique(cohorts.stratum[wanted]).tolist():
            in_stratum = wanted[cohorts.stratum[wanted] == stratum]
            for some in pieces(len(in_stratum), _CELLS_AT_ONCE // len(rows)):
                columns, column_of = numbered(len(cohorts.speaker), in_stratum[some])
                z, column = self._z(rows, row_of, columns), column_of[known]
                np.copyto(values, z[column, row_of[questioned]], where=column >= 0)
        return values

    def _z(self, rows: IntArray, row_of: IntArray, columns: IntArray) -> FloatArray:
        """Return z as (columns, rows)."""
        speaker, cohort = self._cohorts.speaker, self._cohorts.questioned_for(columns[0])
        t = self.by_foils(rows, columns).T
        of_cohort = t if len(cohort) == len(rows) else t[:, row_of[cohort]]
        return standardised(t, of_cohort, speaker[columns], speaker[rows], speaker[cohort])

    def by_foils(self, questioned: IntArray, known: IntArray) -> FloatArray:
        """Return t as a matrix. The known recordings share one stratum."""
        speaker = self._cohorts.speaker
        foils = self._cohorts.foils_in(int(self._cohorts.stratum[known[0]]))
        both, place = numbered(len(speaker), known, foils)
        scores = grid(self._scores, questioned, both)
        of_known, of_foils = (
            scores if np.array_equal(columns, both) else scores.take(place[columns], axis=1)
            for columns in (known, foils)
        )
        return standardised(of_known, of_foils, speaker[questioned], speaker[known], speaker[foils])
