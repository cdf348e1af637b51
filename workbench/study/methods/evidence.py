"""All that a method is told of a case: its validation set, its foils and its scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import Memory
from workbench.scores.lookup import Scores
from workbench.stats.arrays import FloatArray, IntArray
from workbench.study.data.scope import Scope


@dataclass(frozen=True, eq=False)
class CaseScores:
    """A system's scores, with the case's two recordings numbered after the catalogue's end.

    `of_questioned` is the questioned recording against each of the catalogue's, and `of_suspect`
    each of those against the suspect's. NaN is no score. `why_none` explains a `score` of NaN.
    """

    lab: Scores
    score: float
    of_questioned: FloatArray
    of_suspect: FloatArray
    why_none: Undefined

    def required(self) -> float:
        if np.isnan(self.score):
            raise self.why_none.introduced()
        return self.score

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        count = len(self.of_questioned)
        is_questioned, is_suspect = questioned >= count, known >= count
        questioned, known = np.minimum(questioned, count - 1), np.minimum(known, count - 1)
        values = self.lab.at(questioned, known)
        values = np.where(is_questioned, self.of_questioned[known], values)
        values = np.where(is_suspect, self.of_suspect[questioned], values)
        return np.where(is_questioned & is_suspect, self.score, values)


@dataclass(frozen=True, eq=False)
class Evidence:
    """`foils` are numbers in the catalogue.

    `suspect_values` are the suspect's values in the scope's matched columns.
    """

    scope: Scope
    foils: tuple[int, ...]
    scores: Mapping[str, CaseScores]
    suspect_values: tuple[str, ...]
    memory: Memory = field(default_factory=Memory, init=False)

    def score(self, system: str) -> float:
        return self.scores[system].required()
