"""Comparisons on their way from a table to a ScoreTable, with an account of what was left out."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from workbench.core.wording import listed
from workbench.scores.tables.text import Coded
from workbench.stats.arrays import BoolArray, FloatArray, IntArray

SAME, DIFFERENT, UNLABELLED = 1, 0, -1
# While a file is read, the label of a row that the user chose to leave out.
UNWANTED = 2


@dataclass(frozen=True, eq=False)
class Rows:
    """`questioned` and `known` index `names`, which is sorted, and empty if the file has none.

    `speakers` and each of `conditions` map recordings' names to what the file says of them.
    """

    origin: str
    names: list[str]
    questioned: IntArray
    known: IntArray
    score: FloatArray
    label: IntArray
    line: IntArray
    read: int
    speakers: dict[str, str] = field(default_factory=dict)
    conditions: dict[str, dict[str, str]] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: tuple[str, ...] = ()
    listings: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    is_matrix: bool = False

    def __len__(self) -> int:
        return len(self.score)

    def pairs(self) -> IntArray:
        """Number each pair of names, in the order of the questioned and then the known name."""
        narrow = len(self.names) ** 2 < 2**31
        pairs: IntArray = np.multiply(
            self.questioned, len(self.names), dtype=np.int32 if narrow else np.int64
        )
        pairs += self.known
        return pairs

    def take(self, rows: IntArray | BoolArray) -> "Rows":
        return replace(
            self,
            questioned=self.questioned[rows],
            known=self.known[rows],
            score=self.score[rows],
            label=self.label[rows],
            line=self.line[rows],
        )

    def without(self, unwanted: BoolArray, kind: str) -> "Rows":
        count = int(np.count_nonzero(unwanted))
        return self.take(~unwanted).counting(kind, count) if count else self

    def without_names(self, names: Collection[str], kind: str) -> "Rows":
        kept = np.array([name not in names for name in self.names])
        rows, code = (
            self.without(~kept[self.questioned] | ~kept[self.known], kind),
            np.cumsum(kept, dtype=np.int32) - 1,
        )
        return replace(
            rows,
            names=list(compress(self.names, kept)),
            questioned=code[rows.questioned],
            known=code[rows.known],
        )

    def counting(self, kind: str, count: int) -> "Rows":
        return replace(self, left_out=self.left_out + Counter({kind: count}))

    def noting(self, *notes: str) -> "Rows":
        return replace(self, notes=self.notes + notes)

    def listing(self, line: str) -> "Rows":
        """Add a note that a report must leave out: it names recordings, or advises the user."""
        return replace(self, listings=(*self.listings, line))

    def swapped(self) -> "Rows":
        return replace(self, questioned=self.known, known=self.questioned)

    def describe(self, rows: IntArray, most: int = 5) -> str:
        """List rows as a user finds them in the file."""

        def one(row: int) -> str:
            line = f"line {self.line[row]}"
            if not self.names:
                return line
            questioned, known = self.names[self.questioned[row]], self.names[self.known[row]]
            return f"{line} ({questioned} against {known})"

        return listed([one(row) for row in rows[:most]], most, len(rows))


def joined(pieces: Sequence[Rows]) -> Rows:
    """Put the rows of several files together, joining their names."""
    if len(pieces) == 1:
        return pieces[0]
    names = Coded.of([name for piece in pieces for name in piece.names])
    codes = np.split(names.codes, np.cumsum([len(piece.names) for piece in pieces])[:-1])
    recoded = [
        replace(piece, questioned=code[piece.questioned], known=code[piece.known])
        if piece.names
        else piece
        for piece, code in zip(pieces, codes, strict=True)
    ]
    conditions: dict[str, dict[str, str]] = {}
    for piece in pieces:
        for column, values in piece.conditions.items():
            conditions[column] = values | conditions.get(column, {})
    return Rows(
        origin=" and ".join(dict.fromkeys(piece.origin for piece in pieces)),
        names=names.values,
        questioned=np.concatenate([piece.questioned for piece in recoded]),
        known=np.concatenate([piece.known for piece in recoded]),
        score=np.concatenate([piece.score for piece in pieces]),
        label=np.concatenate([piece.label for piece in pieces]),
        line=np.concatenate([piece.line for piece in pieces]),
        read=sum(piece.read for piece in pieces),
        speakers={name: speaker for piece in pieces for name, speaker in piece.speakers.items()},
        conditions=conditions,
        left_out=sum((piece.left_out for piece in pieces), Counter()),
        notes=tuple(dict.fromkeys(note for piece in pieces for note in piece.notes)),
        listings=tuple(line for piece in pieces for line in piece.listings),
        doubts=tuple(dict.fromkeys(doubt for piece in pieces for doubt in piece.doubts)),
    )
