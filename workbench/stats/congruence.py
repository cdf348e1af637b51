"""How far two systems agree, comparison by comparison (Kelly, Coy, Alexander and Jessen 2024)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.core.cores import pieces
from workbench.stats.arrays import CACHE_SIZED, BoolArray, FloatArray, IntArray

QUADRANTS = ("bottom_left", "bottom_right", "top_left", "top_right")
MARGIN_SHARE = 0.05

Point = tuple[float, float]


@dataclass(frozen=True)
class ClassCounts:
    same: int
    different: int


@dataclass(frozen=True)
class Agreement:
    """One class's comparisons, by whether both systems, neither or one got them right."""

    right: int
    wrong: int
    incongruent: int
    on_divider: int

    @property
    def total(self) -> int:
        return self.right + self.wrong + self.incongruent + self.on_divider


@dataclass(frozen=True)
class Quadrants:
    """A point on a divider supports neither proposition there, and is in no quadrant."""

    counts: dict[str, ClassCounts]
    on_divider: ClassCounts

    @property
    def same(self) -> Agreement:
        low, right, top, high = (self.counts[name].same for name in QUADRANTS)
        return Agreement(high, low, right + top, self.on_divider.same)

    @property
    def different(self) -> Agreement:
        low, right, top, high = (self.counts[name].different for name in QUADRANTS)
        return Agreement(low, high, right + top, self.on_divider.different)


@dataclass(frozen=True)
class Correlations:
    """None where there are under two points, or one system's scores are all equal."""

    same: float | None
    different: float | None
    all: float | None


@dataclass(frozen=True)
class Position:
    """A case point's quadrant, and the share of each class that is less typical than it."""

    quadrant: str | None
    same_further: float | None
    different_further: float | None

    @property
    def congruent(self) -> bool | None:
        return self.quadrant in ("bottom_left", "top_right") if self.quadrant else None

    @property
    def inside_a_cloud(self) -> bool | None:
        shares = (self.same_further, self.different_further)
        if any(share is not None and share >= MARGIN_SHARE for share in shares):
            return True
        return None if None in shares else False


def quadrant_numbers(x: FloatArray, y: FloatArray, dividers: Point) -> IntArray:
    """Index QUADRANTS for each of n points. One on a divider gets the index after the last."""
    numbers = (x > dividers[0]).view(np.int8) + 2 * (y > dividers[1]).view(np.int8)
    numbers[(x == dividers[0]) | (y == dividers[1])] = len(QUADRANTS)
    return numbers


def count_quadrants(x: FloatArray, y: FloatArray, same: BoolArray, dividers: Point) -> Quadrants:
    """Count each class in each quadrant. The arrays are (n,)."""
    counts = np.bincount(2 * quadrant_numbers(x, y, dividers) + same, minlength=10).tolist()
    *in_quadrants, on_divider = map(ClassCounts, counts[1::2], counts[::2])
    return Quadrants(dict(zip(QUADRANTS, in_quadrants, strict=True)), on_divider)


def correlations(x: FloatArray, y: FloatArray, same: BoolArray) -> Correlations:
    """Return `spearman` within each class and over all points. The arrays are (n,)."""
    return Correlations(spearman(x[same], y[same]), spearman(x[~same], y[~same]), spearman(x, y))


def spearman(x: FloatArray, y: FloatArray) -> float | None:
    """Return the Pearson correlation of the average ranks of x and y, both (n,)."""
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return None
    return float(np.corrcoef(_ranks(x), _ranks(y))[0, 1])


def _ranks(values: FloatArray) -> FloatArray:
    """As scipy.stats.rankdata gives them, whose import takes longer than most commands do."""
    _, place, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[place]


def trend_line(x: FloatArray, y: FloatArray) -> tuple[float, float] | None:
    """Return the slope cov(x, y) / var(x) and the intercept, over the finite points of (n,)."""
    finite = np.isfinite(x) & np.isfinite(y)
    x, y = x[finite], y[finite]
    if len(x) < 2 or x.min() == x.max():
        return None
    slope = float(np.mean((x - x.mean()) * y) / x.var())
    return slope, float(y.mean() - slope * x.mean())


def position(
    point: Point, x: FloatArray, y: FloatArray, same: BoolArray, dividers: Point
) -> Position:
    """Place one point among the validation points (n,)."""
    quadrant = quadrant_numbers(np.array(point[:1]), np.array(point[1:]), dividers)[0]
    return Position(
        (*QUADRANTS, None)[quadrant],
        share_further_out(point, x[same], y[same]),
        share_further_out(point, x[~same], y[~same]),
    )


def share_further_out(point: Point, x: FloatArray, y: FloatArray) -> float | None:
    """Return the share of a cloud (n,) that is further from its mean than the point is.

    The distance is Mahalanobis's: d² = (p − μ)ᵀ Σ⁻¹ (p − μ). None if the cloud is too small or too
    flat to have a shape.
    """
    if not (finite := np.isfinite(x) & np.isfinite(y)).all():
        x, y = x[finite], y[finite]
    if len(x) < 3 or x.min() == x.max() or y.min() == y.max():
        return None
    centre = x.mean(), y.mean()
    x, y = x - centre[0], y - centre[1]
    xx, xy, yy = x @ x, x @ y, y @ y
    if abs(xy) > (1 - 1e-12) * np.sqrt(xx * yy):
        return None
    if not np.isfinite(point).all():
        return 0.0

    def distance(across: Any, up: Any) -> Any:
        """Return d², but for a factor that all points share."""
        return yy * across**2 - 2 * xy * across * up + xx * up**2

    of_point = distance(point[0] - centre[0], point[1] - centre[1])
    further = (distance(x[rows], y[rows]) > of_point for rows in pieces(len(x), CACHE_SIZED))
    return float(sum(map(np.count_nonzero, further)) / len(x))
