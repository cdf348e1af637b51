"""Where labels go, so that none covers another, a star or a corner's counts, and few hide points.

Lengths are in the renderer's own units, from the bottom left of the plot.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np

from workbench.charts.chart import Layer, Points
from workbench.charts.placing import Placed, Span
from workbench.stats.arrays import FloatArray

Box = tuple[float, float, float, float]
Size = tuple[float, float]

_CELLS = 120
_MOST_POINTS = 5000
_ANGLES = np.radians(np.arange(0, 360, 15))
# Distances from the marker, in heights of a label. One hidden point weighs as much as _HIDING.
_DISTANCES = (0, 0.7, 1.5, 2.5, 4, 6, 9, 13, 18)
_HIDING = 6
_FORBIDDEN = 1e9


@dataclass(frozen=True)
class Label:
    """`box` is left, bottom, right, top. A `leader` runs from the marker to a distant label."""

    text: str
    box: Box
    leader: Box | None


def place_labels(
    placed: Placed,
    spans: tuple[Span, Span],
    size: Size,
    measure: Callable[[str], Size],
    marker_scale: float,
) -> list[Label]:
    """`measure` gives a text's size, and `marker_scale` the length of a unit of marker size."""
    anchors = [
        (text, x, y, layer.size * marker_scale / 2)
        for layer in placed.layers
        if isinstance(layer, Points) and layer.labels
        for text, x, y in zip(layer.labels, *_in_units(layer, spans, size), strict=True)
        if 0 <= x <= size[0] and 0 <= y <= size[1]
    ]
    if not anchors:
        return []
    taken = [(x - radius, y - radius, x + radius, y + radius) for _, x, y, radius in anchors]
    taken += _corner_boxes(placed, size, measure)
    below_left, labels = _points_below_left(placed, spans, size), []
    for text, x, y, radius in reversed([anchor for anchor in anchors if anchor[0]]):
        width, height = measure(text)
        distance, angle = (grid.ravel() for grid in np.meshgrid(np.array(_DISTANCES), _ANGLES))
        reach, across, up = radius + 2 + distance * height, np.cos(angle), np.sin(angle)
        left = x + across * reach + (np.clip(2 * across, -1, 1) - 1) * width / 2
        bottom = y + up * reach + (np.clip(2 * up, -1, 1) - 1) * height / 2
        boxes = np.array([left, bottom, left + width, bottom + height])
        cost = (
            distance
            + 0.2 * (1 - across)
            + _HIDING * np.log2(1 + _points_in(boxes, below_left, size))
        )
        cost += _FORBIDDEN * _clashes(boxes, taken, size)
        best = int(np.argmin(cost))
        box = cast(Box, tuple(boxes[:, best].tolist()))
        ends = [
            (x + across[best] * length, y + up[best] * length) for length in (radius, reach[best])
        ]
        labels.append(Label(text, box, (*ends[0], *ends[1]) if distance[best] else None))
        taken.append(box)
    return labels


def _in_units(layer: Layer, spans: tuple[Span, Span], size: Size) -> list[FloatArray]:
    step = len(layer.x) // _MOST_POINTS + 1
    return [
        (values[::step] - low) / (high - low) * length
        for values, (low, high), length in zip((layer.x, layer.y), spans, size, strict=True)
    ]


def _corner_boxes(placed: Placed, size: Size, measure: Callable[[str], Size]) -> list[Box]:
    boxes = []
    for corner in placed.chart.corners:
        sizes = [measure(text) for _, text in corner.lines]
        width, height = max(line[0] for line in sizes) + 12, sum(line[1] for line in sizes) + 12
        left = size[0] - width if corner.where.endswith("right") else 0
        bottom = size[1] - height if corner.where.startswith("top") else 0
        boxes.append((left, bottom, left + width, bottom + height))
    return boxes


def _points_below_left(placed: Placed, spans: tuple[Span, Span], size: Size) -> FloatArray:
    """Count, for each node of a grid, the points and the lines' corners below and left of it."""
    counts = np.zeros((_CELLS, _CELLS))
    for layer in placed.layers:
        x, y = _in_units(layer, spans, size)
        counts += np.histogram2d(x, y, _CELLS, [(0, size[0]), (0, size[1])])[0]
    return np.pad(counts.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))


def _points_in(boxes: FloatArray, below_left: FloatArray, size: Size) -> FloatArray:
    nodes = boxes / np.tile(size, 2)[:, None] * _CELLS
    left, bottom = np.clip(np.floor(nodes[:2]), 0, _CELLS).astype(int)
    right, top = np.clip(np.ceil(nodes[2:]), 0, _CELLS).astype(int)
    return (
        below_left[right, top]
        - below_left[left, top]
        - below_left[right, bottom]
        + below_left[left, bottom]
    )


def _clashes(boxes: FloatArray, taken: list[Box], size: Size) -> FloatArray:
    left, bottom, right, top = boxes
    clashes = ((left < 0) | (bottom < 0) | (right > size[0]) | (top > size[1])).astype(float)
    for other in taken:
        clashes += (left < other[2]) & (right > other[0]) & (bottom < other[3]) & (top > other[1])
    return clashes
