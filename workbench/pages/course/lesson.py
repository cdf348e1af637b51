"""What a screen of the course is: one idea, one plot, and what the trainer can change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbench.charts.chart import Chart


@dataclass(frozen=True)
class Scale:
    """A value on a slider. It moves by `step`, and `text` writes it."""

    name: str
    span: tuple[float, float]
    step: float
    start: float
    text: Callable[[float], str]


@dataclass(frozen=True)
class Pick:
    """One of several options. Its value is the option's place among them."""

    name: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Topic:
    """`task` is what the class is to try, and `minutes` how long the screen should take."""

    title: str
    minutes: int
    idea: str
    task: str


@dataclass(frozen=True)
class Lesson:
    """`show` takes the controls' values, and returns the plot with what to read from it.

    Dragging the plot's line moves the first control.
    """

    topic: Topic
    controls: tuple[Scale | Pick, ...]
    show: Callable[[Sequence[float]], tuple[Chart, str]]
