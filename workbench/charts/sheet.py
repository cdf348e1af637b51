"""A table as plain data, for the window, reports and CSV files."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from workbench.core.spreadsheets import delimited_text
from workbench.core.wording import UNDEFINED
from workbench.stats.arrays import IntArray


@dataclass(frozen=True, eq=False)
class Column:
    """With `names`, the values are numbers of those names. With `text`, they are numeric.

    `intervals` stand beside the values. `colours` name a colour for each row, or none. Numbers
    that are there `always` are shown even in a row that has a reason in place of the others.
    """

    title: str
    values: Sequence[Any] | np.ndarray
    text: Callable[[Any], str] | None = None
    meaning: str = ""
    names: Sequence[str] | None = None
    intervals: Sequence[tuple[float, float] | None] | None = None
    colours: Sequence[str] | None = None
    always: bool = False

    def value(self, row: int) -> Any:
        value = self.values[row]
        value = value.item() if isinstance(value, np.generic) else value
        if self.names:
            return self.names[value]
        return None if isinstance(value, float) and math.isnan(value) else value

    def shown(self, row: int) -> str:
        value = self.value(row)
        return UNDEFINED if value is None else (self.text or str)(value)

    def aside(self, row: int) -> str:
        if not self.intervals or not (interval := self.intervals[row]):
            return ""
        low, high = map(self.text or str, interval)
        return f"{low.removesuffix('%')}–{high}"

    def shown_with_aside(self, row: int) -> str:
        return "\n".join(filter(None, (self.shown(row), self.aside(row))))

    def order(self) -> IntArray:
        if isinstance(self.values, np.ndarray):
            return np.argsort(self.values)
        rows = range(len(self.values))
        return np.array(
            sorted(rows, key=lambda row: (self.values[row] is None, self.values[row])), int
        )


@dataclass(frozen=True, eq=False)
class Sheet:
    """`reasons` say why rows have no numbers. On screen, each lies across its row's numbers.

    `shaded` rows set groups apart. `numbers` is exported in the place of a sheet of rounded text.
    """

    columns: tuple[Column, ...] = ()
    reasons: Mapping[int, str] = field(default_factory=dict)
    shaded: frozenset[int] = frozenset()
    numbers: "Sheet | None" = None

    @classmethod
    def of_text(cls, titles: Sequence[str], rows: Sequence[Sequence[object]]) -> "Sheet":
        return cls(
            tuple(Column(title, [row[at] for row in rows]) for at, title in enumerate(titles))
        )

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    def delimited(self, rows: Iterable[int] | None = None, separator: str = ",") -> str:
        """Write full-precision values."""
        if self.numbers is not None:
            return self.numbers.delimited(None, separator)
        columns = []
        for column in self.columns:
            columns.append(column)
            for at, end in enumerate(("lower", "upper") if column.intervals else ()):
                ends = [interval and interval[at] for interval in column.intervals or ()]
                columns.append(Column(f"{column.title}, {end} 95%", ends))
        wanted = range(len(self)) if rows is None else rows
        lines = ([column.value(row) for column in columns] for row in wanted)
        return delimited_text(chain([[column.title for column in columns]], lines), separator)

    def csv(self, rows: Iterable[int] | None = None) -> bytes:
        # The byte-order mark tells Excel that the file is UTF-8.
        return self.delimited(rows).encode("utf-8-sig")

    @property
    def reason_column(self) -> int:
        """The first column that a reason covers."""
        return next(
            (at for at, column in enumerate(self.columns) if column.text and not column.always), 0
        )
