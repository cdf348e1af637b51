"""Smoothed densities of a cloud of points: along each axis, and as contours."""

from itertools import product
from typing import Literal

import numpy as np
import scipy

from workbench.charts.chart import Line, Margin
from workbench.stats.arrays import BoolArray, FloatArray

_BINS = 96
_MOST_POINTS = 100_000
_FEWEST_POINTS = 10
CONTOUR_SHARES = (0.5, 0.9)


def _smoothed(*axes: FloatArray) -> tuple[FloatArray, list[FloatArray]] | None:
    """Return a Gaussian kernel density with Scott's bandwidth, and its grid along each axis."""
    points = np.array([values[:: len(values) // _MOST_POINTS + 1] for values in axes])
    points = points[:, np.isfinite(points).all(axis=0)]
    if points.shape[1] < _FEWEST_POINTS or not np.ptp(points, axis=1).all():
        return None
    widths = points.std(axis=1) * points.shape[1] ** (-1 / (len(axes) + 4))
    spans = np.transpose([points.min(axis=1) - 3 * widths, points.max(axis=1) + 3 * widths])
    counts, edges = np.histogramdd(points.T, _BINS, spans.tolist())
    in_bins = np.maximum(widths / np.ptp(spans, axis=1) * _BINS, 1)
    density = scipy.ndimage.gaussian_filter(counts, in_bins, mode="constant")
    return density, [(along[1:] + along[:-1]) / 2 for along in edges]


def margins(x: FloatArray, y: FloatArray, same: BoolArray) -> tuple[Margin, ...]:
    """Each class fills the strip's height, because their sizes differ so much."""
    strips = []
    sides: dict[Literal["x", "y"], FloatArray] = {"x": x, "y": y}
    for (axis, values), (colour, in_class) in product(
        sides.items(), (("different", ~same), ("same", same))
    ):
        if smoothed := _smoothed(values[in_class]):
            density, (at,) = smoothed
            strips.append(Margin(axis, at, density / density.max(), colour))
    return tuple(strips)


def contours(x: FloatArray, y: FloatArray, same: BoolArray) -> list[Line]:
    """Outline the densest regions that hold CONTOUR_SHARES of each class."""
    import contourpy

    lines = []
    for in_class, dashed, kind in ((~same, True, "DS"), (same, False, "SS")):
        if not (smoothed := _smoothed(x[in_class], y[in_class])):
            continue
        density, grid = smoothed
        falling = np.sort(density, axis=None)[::-1]
        levels = falling[np.searchsorted(np.cumsum(falling) / falling.sum(), CONTOUR_SHARES)]
        tracer = contourpy.contour_generator(grid[0], grid[1], density.T)
        paths = [np.asarray(path) for level in levels for path in tracer.lines(level)]
        lines += [
            Line("" if at else f"50% and 90% of {kind}", path[:, 0], path[:, 1], "ink", dashed)
            for at, path in enumerate(paths)
        ]
    return lines
