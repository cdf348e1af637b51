"""Where a chart's values go: scales, limits and ticks, the same for both renderers."""

import math
from dataclasses import dataclass, replace

import numpy as np
import scipy

from workbench.charts.chart import Axis, Bars, Chart, Layer, Line, Points, Rule
from workbench.stats.arrays import FloatArray, IntArray, run_starts

Span = tuple[float, float]
_PADDING = 0.05
_PADDING_FOR_CORNERS = 0.22
_FINEST_LINE = 20_000
_PROBIT_TICKS = (1e-5, 1e-4, 0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95, 0.99)


@dataclass(frozen=True, eq=False)
class Placed:
    """A chart's layers and rules in plot coordinates. Points are sorted by x."""

    chart: Chart
    layers: tuple[Layer, ...]
    rules: tuple[Rule, ...]
    x_span: Span
    y_span: Span


def position(axis: Axis, values: FloatArray | IntArray | Span) -> FloatArray:
    numbers = np.asarray(values, dtype=float)
    if axis.scale == "log":
        with np.errstate(divide="ignore"):
            return np.log10(numbers)
    return scipy.special.ndtri(numbers) if axis.scale == "probit" else numbers


def value_at(axis: Axis, at: float) -> float:
    """Undo `position`."""
    if axis.scale == "log":
        return 10.0 ** min(at, 300)
    return float(scipy.special.ndtr(at)) if axis.scale == "probit" else at


def place(chart: Chart) -> Placed:
    xs = [position(chart.x, layer.x) for layer in chart.layers]
    ys = [position(chart.y, layer.y) for layer in chart.layers]
    rules = tuple(
        replace(rule, value=float(position(getattr(chart, rule.axis), np.array(rule.value))))
        for rule in chart.rules
    )
    x_rules, y_rules = (np.array([r.value for r in rules if r.axis == axis]) for axis in "xy")
    floor = [np.zeros(1) for layer in chart.layers if isinstance(layer, Bars)]
    x_span = _span(chart.x, [*xs, x_rules], _PADDING)
    labelled = any(rule.label and rule.axis == "y" for rule in rules) or any(
        isinstance(layer, Points) and layer.labels for layer in chart.layers
    )
    padding = 2 * _PADDING if labelled else _PADDING
    y_span = _span(
        chart.y, [*ys, y_rules, *floor], _PADDING_FOR_CORNERS if chart.corners else padding
    )
    layers = []
    for layer, x, y in zip(chart.layers, xs, ys, strict=True):
        margin = 0.015 if isinstance(layer, Points) else 0
        x, y = _at_the_edge(x, x_span, margin), _at_the_edge(y, y_span, margin)
        if isinstance(layer, Line):
            x, y = thinned(x, y, x_span, y_span, _FINEST_LINE)
        elif isinstance(layer, Points) and not layer.labels:
            order = np.argsort(x)
            x, y = x[order], y[order]
            layer = replace(layer, ids=None if layer.ids is None else layer.ids[order])
        layers.append(replace(layer, x=x, y=y))
    rules = tuple(
        replace(
            rule,
            value=float(
                _at_the_edge(np.array(rule.value), x_span if rule.axis == "x" else y_span, 0.015)
            ),
        )
        for rule in rules
    )
    return Placed(chart, tuple(layers), rules, x_span, y_span)


def _span(axis: Axis, positions: list[FloatArray], padding: float) -> Span:
    if axis.limits:
        low, high = position(axis, axis.limits).tolist()
        return low, high
    finite = [kept for values in positions if len(kept := values[np.isfinite(values)])] or [
        np.zeros(1)
    ]
    low, high = float(min(map(np.min, finite))), float(max(map(np.max, finite)))
    margin = padding * (high - low) or 1
    return low - margin, high + margin


def _at_the_edge(values: FloatArray, span: Span, margin: float) -> FloatArray:
    """Bring infinite values to the plot's edge."""
    inset = margin * (span[1] - span[0])
    return np.nan_to_num(values, nan=np.nan, neginf=span[0] + inset, posinf=span[1] - inset)


def thinned(
    x: FloatArray | IntArray, y: FloatArray, x_span: Span, y_span: Span, cells: int
) -> tuple[FloatArray, FloatArray]:
    """Keep a line's first and last corner in each cell of a grid too fine to see."""
    moved = np.zeros(len(x), dtype=bool)
    for values, (low, high) in ((x, x_span), (y, y_span)):
        moved |= run_starts(np.floor(np.clip((values - low) / (high - low) * cells, -1, cells)))
    kept = moved | np.append(moved[1:], True)[: len(x)]
    return np.asarray(x, dtype=float)[kept], y[kept]


def ticks(axis: Axis, span: Span, most: int) -> list[tuple[float, str]]:
    """Return up to about `most` positions, with their labels."""
    low, high = span
    if axis.names:
        return [(at, name) for at, name in enumerate(axis.names) if low <= at <= high]
    if axis.scale == "probit":
        marks: list[tuple[float, str]] = []
        for share, at in zip(_PROBIT_TICKS, position(axis, np.array(_PROBIT_TICKS)), strict=True):
            if low <= at <= high and (not marks or at - marks[-1][0] > (high - low) / most / 1.2):
                marks.append((at, f"{100 * share:g}%"))
        return marks
    if axis.scale == "log":
        return _log_ticks(max(low, -300), min(high, 300), most)
    values = _round_values(low, high, most, whole=axis.scale == "whole")
    if axis.scale == "percent":
        return [(value, f"{100 * value:zg}%") for value in values]
    if axis.scale == "whole":
        values = sorted({value for value in (1, *values) if max(low, 1) <= value <= high})
    return [(value, f"{value:z,.10g}".replace("-", "−")) for value in values]


def _round_values(low: float, high: float, most: int, *, whole: bool) -> list[float]:
    from matplotlib.ticker import MaxNLocator

    locator = MaxNLocator(max(most, 2), steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
    return [float(value) for value in locator.tick_values(low, high) if low <= value <= high]


def _log_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
    powers = _round_values(low, high, most, whole=True)
    for factors in ((1, 2, 5), (1, 3)):
        if (high - low) * len(factors) <= most:
            reach = range(math.ceil(max(abs(low), abs(high))) + 1)
            above_one = [power + math.log10(factor) for power in reach for factor in factors]
            powers = sorted(
                {sign * at for at in above_one for sign in (1, -1) if low <= sign * at <= high}
            )
            break

    def label(power: float) -> str:
        if abs(power) > 5:
            return f"{10**power:.0e}"
        size = f"{10 ** abs(power):,.0f}"
        return f"1/{size}" if power < 0 else size

    return [(power, label(power)) for power in powers]
