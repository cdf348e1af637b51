"""The one interface to scores, whether files list them or embeddings give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from workbench.scores.comparisons import Comparisons
from workbench.scores.score_table import ScoreTable
from workbench.stats.arrays import BoolArray, FloatArray, IntArray


class Scores(Protocol):
    """All that a method needs. Normalising or averaging wraps one Scores in another."""

    def at(self, questioned: IntArray, known: IntArray) -> FloatArray:
        """Return each pair's score, or NaN. The two arrays broadcast against each other."""


@dataclass(frozen=True)
class Named:
    """A recording by the name that a case gives it, and its number if the catalogue has it."""

    name: str
    number: int | None


class CaseSource(Protocol):
    """One place where a case may have scores. NaN is no score."""

    @property
    def origin(self) -> str:
        """Name the place, for messages."""

    def between(self, questioned: Named, suspect: Named) -> float:
        """Return the score of the two recordings."""

    def against_catalogue(self, recording: Named, *, as_questioned: bool) -> FloatArray:
        """Return a score for each of the catalogue's recordings, with that on the other side."""


class SystemScores(Scores, Protocol):
    """A system's scores: its validation set, and then any separate calibration set."""

    def comparisons(
        self, questioned: BoolArray, known: BoolArray, *, once: bool = False
    ) -> list[Comparisons]:
        """Return, for each set, the labelled pairs of the marked recordings.

        With `once`, a pair that is there in both directions comes in one.
        """

    def case_sources(self, case_table: ScoreTable | None) -> Sequence[CaseSource]:
        """List where a case with this table has scores. Of two near scores, the first holds."""


def grid(scores: Scores, questioned: IntArray, known: IntArray) -> FloatArray:
    """Return a matrix with a row for each questioned recording."""
    return scores.at(questioned[:, None], known[None, :])


def rescored(comparisons: Comparisons, scores: Scores) -> Comparisons:
    """Give comparisons the values of `scores`, and drop those that have none."""
    values = scores.at(comparisons.questioned, comparisons.known)
    return comparisons.with_values(values).where(~np.isnan(values))
