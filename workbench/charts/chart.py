"""A chart as plain data, in its natural units. The screen and the printer draw the same one."""

from dataclasses import dataclass
from typing import Literal

from workbench.charts.sheet import Column, Sheet
from workbench.stats.arrays import FloatArray, IntArray

Marker = Literal["circle", "triangle", "star", "ring"]


@dataclass(frozen=True)
class Axis:
    """A `percent` or `probit` axis takes shares. Without `limits`, an axis fits its data.

    With `names`, the positions 0, 1, 2… are those names.
    """

    title: str
    scale: Literal["linear", "whole", "percent", "log", "probit"] = "linear"
    limits: tuple[float, float] | None = None
    names: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Points:
    """A layer with a name is in the legend. `labels` are drawn; `ids` identify points to a view."""

    name: str
    x: FloatArray | IntArray
    y: FloatArray
    colour: str
    marker: Marker = "circle"
    size: float = 7
    faded: bool = False
    labels: tuple[str, ...] = ()
    ids: IntArray | None = None


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    x: FloatArray | IntArray
    y: FloatArray
    colour: str
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Bars:
    name: str
    x: FloatArray | IntArray
    y: FloatArray
    colour: str
    width: float = 0.8


@dataclass(frozen=True)
class Rule:
    """A line right across the chart, at `value` on the x or the y axis."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""
    colour: str = "muted"
    draggable: bool = False


@dataclass(frozen=True)
class Corner:
    """Lines of text in a corner such as `top_left`, each with its colour."""

    where: str
    lines: tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Margin:
    """A distribution in the strip along an axis: `heights` from 0 to 1, `at` values of the axis."""

    axis: Literal["x", "y"]
    at: FloatArray
    heights: FloatArray
    colour: str


Layer = Points | Line | Bars


@dataclass(frozen=True, eq=False)
class Chart:
    """`stamp` warns that the data are not real. `numbers` replaces the layers in a CSV export."""

    title: str
    x: Axis
    y: Axis
    layers: tuple[Layer, ...]
    rules: tuple[Rule, ...] = ()
    corners: tuple[Corner, ...] = ()
    note: str = ""
    stamp: str = ""
    numbers: Sheet | None = None
    keys: tuple[Line, ...] = ()
    margins: tuple[Margin, ...] = ()
    square: bool = False

    @property
    def legend(self) -> list[Layer]:
        """Where there are `keys`, they stand for the layers and make a shorter legend."""
        return [layer for layer in self.keys or self.layers if layer.name]

    def sheet(self) -> Sheet:
        if self.numbers is not None:
            return self.numbers
        rows = [
            (layer.name, x, y)
            for layer in self.layers
            if layer.name
            for x, y in zip(layer.x.tolist(), layer.y.tolist(), strict=True)
        ]
        titles = ("Series", self.x.title, self.y.title)
        return Sheet(
            tuple(Column(title, [row[at] for row in rows]) for at, title in enumerate(titles))
        )

    def words(self) -> str:
        """Return all the text that the chart shows."""
        labels = [
            text for layer in self.layers if isinstance(layer, Points) for text in layer.labels
        ]
        names = [layer.name for layer in self.legend]
        axes = [self.x.title, self.y.title, *self.x.names, *self.y.names]
        return " ".join([self.title, self.note, *axes, *names, *labels])
