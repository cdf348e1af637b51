"""Many points as an image of their density. Isolated points stay markers: they are the errors."""

from dataclasses import dataclass

import numpy as np

from workbench.charts.chart import Points
from workbench.charts.placing import Span
from workbench.stats.arrays import IntArray

MOST_MARKERS = 30_000
_MOST_NEIGHBOURS_WHEN_ISOLATED = 3
_CACHE_SIZED = 1 << 16


@dataclass(frozen=True, eq=False)
class Visible:
    """The points to draw as markers, and for the rest an image of opacities, bottom row first."""

    markers: IntArray
    opacity: np.ndarray | None = None


def in_x_span(layer: Points, x_span: Span) -> slice:
    first = np.searchsorted(layer.x, x_span[0])
    return slice(int(first), int(np.searchsorted(layer.x, x_span[1], side="right")))


def visible(layer: Points, x_span: Span, y_span: Span, columns: int, rows: int) -> Visible:
    """`layer` is sorted by x, so each column of the image is one stretch of its points."""
    stretch = in_x_span(layer, x_span)
    y = layer.y[stretch]
    if len(y) <= MOST_MARKERS:
        return Visible(np.arange(stretch.start, stretch.stop))
    edges = np.searchsorted(layer.x[stretch], np.linspace(*x_span, columns + 1)[1:-1])
    height = rows + 2  # with a row each for what lies below and above the view
    cell = np.repeat(np.arange(columns) * height, np.diff(edges, prepend=0, append=len(y)))
    scale = rows / (y_span[1] - y_span[0])
    for start in range(0, len(y), _CACHE_SIZED):
        piece = y[start : start + _CACHE_SIZED] * scale
        piece += 1 - y_span[0] * scale
        cell[start : start + _CACHE_SIZED] += np.clip(piece, 0, rows + 1, out=piece).astype(
            np.int32
        )
    counts = np.bincount(cell, minlength=columns * height).reshape(columns, height)
    counts[:, [0, -1]] = 0
    if counts.sum() <= MOST_MARKERS:
        return Visible(stretch.start + np.flatnonzero((counts > 0).take(cell)))
    padded = np.pad(counts, 1)
    across = padded[:-2] + padded[1:-1] + padded[2:]
    around = across[:, :-2] + across[:, 1:-1] + across[:, 2:]
    isolated = (counts > 0) & (around <= _MOST_NEIGHBOURS_WHEN_ISOLATED)
    dense = (counts * ~isolated)[:, 1:-1].T
    shades = 0.4 + 0.55 * np.log1p(np.arange(dense.max() + 1)) / np.log1p(max(dense.max(), 1))
    shades[0] = 0
    opacity = (255 * shades).astype(np.uint8).take(dense)
    return Visible(stretch.start + np.flatnonzero(isolated.take(cell)), opacity)
