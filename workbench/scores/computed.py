"""Scores that this program computed, as a CSV file whose meaning needs no guess."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.scores.roles import MATRIX_ROLES, Roles
from workbench.scores.source import MatrixColumns, Resolved, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Layout, Shape
from workbench.scores.vocabulary import KNOWN, QUESTIONED, SCORE

# Each questioned recording's scores, by known recording.
ScoreRows = Mapping[str, Mapping[str, float]]

# Every cell is a score, and every name a recording.
_NOTHING_LEFT_OUT = (("summary", ()), ("extreme", ()), ("diagonal", ()))


@dataclass(frozen=True)
class ComputedScores:
    """`rows` counts the lines under the header. No recording is scored against itself."""

    data: bytes
    roles: Roles
    rows: int
    width: int

    @classmethod
    def matrix(cls, scores: ScoreRows, corner: str) -> "ComputedScores":
        columns = list(next(iter(scores.values())))
        lines = [
            [questioned, *("" if known == questioned else f"{row[known]:.6f}" for known in columns)]
            for questioned, row in scores.items()
        ]
        return cls._of([corner, *columns], lines, MATRIX_ROLES)

    @classmethod
    def pairs(cls, scores: ScoreRows) -> "ComputedScores":
        lines = [
            [questioned, known, f"{score:.6f}"]
            for questioned, row in scores.items()
            for known, score in row.items()
            if known != questioned
        ]
        return cls._of(["questioned", "known", "score"], lines, (QUESTIONED, KNOWN, SCORE))

    @classmethod
    def _of(cls, header: list[str], lines: Sequence[list[str]], roles: Roles) -> "ComputedScores":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([header, *lines])
        return cls(text.getvalue().encode(), roles, len(lines), len(header))

    def source(self, name: str) -> Source:
        """Return the scores as a study stores them: settled, so that no import has to run."""
        file = InputFile.of(name, self.data)
        shape = Shape(self.width, start=1, title_lines=0, header=True)
        resolved = Resolved(
            file.sha256,
            Layout("utf_8", "", ",", shape),
            matrix=MatrixColumns(0) if self.roles == MATRIX_ROLES else None,
            swapped=False,
            outcomes=_NOTHING_LEFT_OUT,
        )
        return Source(file, roles=self.roles, swap_sides=False, resolved=(resolved,))
