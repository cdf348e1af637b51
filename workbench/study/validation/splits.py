"""Splitting the comparisons by a condition of both recordings. No comparison is dropped."""

import math
import re
from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, quoted
from workbench.scores.catalogue import SPEAKER
from workbench.scores.tables.numbers import is_number, to_number
from workbench.scores.tables.text import Coded
from workbench.stats.arrays import FloatArray
from workbench.study.data.scope import Scope, column_named, on_side
from workbench.study.data.sets import class_counts
from workbench.study.model.choices import SIDES, Side

MOST_VALUES = 20
NOT_GIVEN = "not given"
# A numeric column with more distinct values than this is a measurement, not a code.
_MOST_CODES = 8
_BANDS = 3


@dataclass(frozen=True)
class Split:
    """A numeric `column` is cut into bands at the `cuts`, or else into thirds on each side."""

    column: str
    cuts: tuple[float, ...] = ()

    @classmethod
    def of(cls, column: str, cuts: str = "") -> "Split":
        """`cuts` are numbers as typed, with commas or spaces between them."""
        numbers = [to_number(piece) for piece in re.split(r"[,;\s]+", cuts.strip()) if piece]
        if not all(map(math.isfinite, numbers)):
            raise Undefined(f"{quoted(cuts)} is not a list of numbers, such as 5, 7.5, 10.")
        return cls(column.strip(), tuple(sorted(set(numbers))))


@dataclass(frozen=True)
class Group:
    """One cell of the questioned × known grid. A side that the column does not describe is None."""

    name: str
    column: str
    questioned: str | None
    known: str | None

    @property
    def label(self) -> str:
        """The name, with room around the stroke between two sides."""
        return (
            f"{self.questioned} / {self.known}"
            if self.name == f"{self.questioned}/{self.known}"
            else self.name
        )


def is_numeric(cells: Coded) -> bool:
    return bool(cells.values) and all(map(is_number, cells.values))


def groups(scope: Scope, split: Split) -> list[tuple[Group, Scope]]:
    column = column_named(scope.catalogue, split.column)
    if column == SPEAKER:
        raise Undefined("One speaker has no different-speaker comparisons. Split by a condition.")
    questioned, known = (_parts(scope, column, split.cuts, side) for side in SIDES)
    if set(questioned) | set(known) <= {NOT_GIVEN}:
        raise Undefined(f"No recording here has a value for {column}. Choose another column.")
    split_groups = []
    for (one, criteria), (other, others) in product(questioned.items(), known.items()):
        name = f"{one}/{other}"
        if one == other or (len(questioned) == 1 and list(known) != [NOT_GIVEN]):
            name = other
        elif len(known) == 1:
            name = one
        described = (
            None if list(side) == [NOT_GIVEN] else value
            for side, value in ((questioned, one), (known, other))
        )
        split_groups.append(
            (Group(name, column, *described), replace(scope, only=(criteria, others)))
        )
    return split_groups


def _parts(
    scope: Scope, column: str, cuts: tuple[float, ...], side: Side
) -> dict[str, frozenset[int]]:
    """Divide one side's recordings by their value, or by its band."""
    cells = scope.catalogue.columns[column]
    numbers = np.flatnonzero(scope.admits(side) & on_side(scope.catalogue, side))
    codes = cells.codes[numbers]
    blank, numbers, codes = numbers[codes < 0], numbers[codes >= 0], codes[codes >= 0]
    names, numeric = cells.values, is_numeric(cells)
    if cuts and not numeric:
        text = next((value for value in cells.values if not is_number(value)), "")
        raise Undefined(f"{column} cannot be cut into bands: {quoted(text)} is not a number.")
    order = np.unique(codes).tolist()
    if numeric and len(codes) and (cuts or len(cells.values) > _MOST_CODES):
        values = np.array([to_number(value) for value in cells.values])[codes]
        cuts = cuts or _even_cuts(values)
        if cuts:
            names, codes = _band_names(cuts), np.searchsorted(cuts, values, side="right")
            order = np.unique(codes).tolist()
    elif numeric:
        order.sort(key=lambda code: to_number(names[code]))
    if len(order) > MOST_VALUES:
        raise Undefined(
            f"{column} has {counted(len(order), 'value')} here, and a split takes 1 to "
            f"{MOST_VALUES}. Choose another column."
        )
    parts = {names[code]: frozenset(numbers[codes == code].tolist()) for code in order}
    if len(blank):
        parts[NOT_GIVEN] = parts.get(NOT_GIVEN, frozenset()) | frozenset(blank.tolist())
    return parts


def _even_cuts(values: FloatArray) -> tuple[float, ...]:
    """Cut at round numbers near the thirds."""
    thirds = np.quantile(values, np.arange(1, _BANDS) / _BANDS)
    decimals = 1 - math.floor(math.log10(np.ptp(values) or 1))
    cuts = {round(float(cut), decimals) for cut in thirds}
    return tuple(sorted(cut for cut in cuts if values.min() < cut <= values.max()))


def _band_names(cuts: tuple[float, ...]) -> list[str]:
    between = [f"{low:.10g} to under {high:.10g}" for low, high in pairwise(cuts)]
    return [f"under {cuts[0]:.10g}", *between, f"{cuts[-1]:.10g} or more"]


def sexes(scope: Scope) -> list[tuple[Group, Scope]]:
    """Return a group for each sex that has comparisons, unless there is only one."""
    by_sex = attempt(groups, scope, Split(scope.sex)) if scope.sex else []
    if isinstance(by_sex, Undefined) or len(by_sex) < 2:
        return []
    present = [
        (group, of_sex)
        for group, of_sex in by_sex
        if len({group.questioned, group.known} - {None}) == 1
        and group.name != NOT_GIVEN
        and any(any(class_counts(of_sex, system)) for system in scope.dataset.tables)
    ]
    return present if len(present) > 1 else []
