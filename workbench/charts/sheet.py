"""A table as plain data, for the window, reports and CSV files."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from workbench.core.wording import UNDEFINED
from workbench.stats.arrays import IntArray

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True, eq=False)
class Column:
    """With `names`, the values are numbers of those names. With `text`, they are numeric.

    `asides` stand beside the values in smaller type, as intervals do.
    """

    title: str
    values: Sequence[Any] | np.ndarray
    text: Callable[[Any], str] | None = None
    meaning: str = ""
    names: Sequence[str] | None = None
    asides: Sequence[str] | None = None

    def value(self, row: int) -> Any:
        value = self.values[row]
        value = value.item() if isinstance(value, np.generic) else value
        if self.names:
            return self.names[value]
        return None if isinstance(value, float) and math.isnan(value) else value

    def shown(self, row: int) -> str:
        value = self.value(row)
        return UNDEFINED if value is None else (self.text or str)(value)

    def shown_with_aside(self, row: int) -> str:
        return "\n".join(filter(None, (self.shown(row), self.asides[row] if self.asides else "")))

    def order(self) -> IntArray:
        if isinstance(self.values, np.ndarray):
            return np.argsort(self.values)
        rows = range(len(self.values))
        return np.array(
            sorted(rows, key=lambda row: (self.values[row] is None, self.values[row])), int
        )


@dataclass(frozen=True, eq=False)
class Sheet:
    """`reasons` say why rows have no numbers. On screen, each lies across its row's numbers."""

    columns: tuple[Column, ...] = ()
    reasons: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def of_text(cls, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> "Sheet":
        return cls(
            tuple(Column(title, [row[at] for row in rows]) for at, title in enumerate(titles))
        )

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    def delimited(self, rows: Iterable[int] | None = None, separator: str = ",") -> str:
        """Write full-precision values. Text that a spreadsheet would run gets an apostrophe."""
        columns = []
        for column in self.columns:
            columns.append(column)
            if column.asides:
                columns.append(Column(f"{column.title}, 95% interval", column.asides))
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator)
        writer.writerow(_inert(column.title) for column in columns)
        for row in range(len(self)) if rows is None else rows:
            writer.writerow([_inert(column.value(row)) for column in columns])
        return text.getvalue()

    def csv(self, rows: Iterable[int] | None = None) -> bytes:
        # The byte-order mark tells Excel that the file is UTF-8.
        return self.delimited(rows).encode("utf-8-sig")


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value
