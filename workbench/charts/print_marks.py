"""A chart's layers, rules and labels, drawn on matplotlib's axes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.chart import Bars, Corner, Layer, Margin, Points, Rule
from workbench.charts.density import visible
from workbench.charts.labelling import place_labels
from workbench.charts.palette import GREY, LIGHT, opacity
from workbench.charts.placing import Placed, thinned

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = {"circle": "o", "triangle": "^", "star": "*", "ring": "o"}
_SERIES_MARKERS = "os^Dvxp+<*>h"
_HATCHES = ("", "////", "....", "xxxx")
_MOST_VECTOR_MARKERS = 2000
_BACKING = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.8}
_STRIP = 0.08


class Marks:
    """`scale` is 1 on a figure as wide as a page, and less on a smaller one."""

    def __init__(self, axes: "Axes", placed: Placed, *, grey: bool, scale: float) -> None:
        self._axes, self._placed, self._grey, self._scale = axes, placed, grey, scale
        self._colours = GREY if grey else LIGHT

    def layer(self, layer: Layer) -> Any:
        """Return what stands for the layer in the legend."""
        if isinstance(layer, Points):
            return self._points(layer)
        colour, series = self._colours[layer.colour], layer.colour.removeprefix("series")
        is_marked = self._grey and series.isdigit()
        if isinstance(layer, Bars):
            hatch = _HATCHES[int(series) % len(_HATCHES)] if is_marked else ""
            return self._axes.bar(
                layer.x,
                layer.y,
                layer.width,
                color=colour,
                alpha=0.75,
                hatch=hatch,
                edgecolor="white",
                linewidth=0,
            )
        x, y = thinned(layer.x, layer.y, self._placed.x_span, self._placed.y_span, 3000)
        (line,) = self._axes.plot(
            x,
            y,
            color=colour,
            linewidth=1.3 * self._scale**0.5,
            linestyle="--" if layer.dashed else "-",
        )
        if is_marked and (layer.name or len(x) > 2):
            line.set(
                marker=_SERIES_MARKERS[int(series)],
                markersize=3.5,
                markerfacecolor="white",
                markeredgewidth=0.7,
            )
            line.set_markevery((0.03 * int(series) + 0.01, 0.12) if len(x) > 3 else None)
        return line

    def _points(self, layer: Points) -> Any:
        from matplotlib.colors import to_rgba

        placed, colour, x, y = self._placed, self._colours[layer.colour], layer.x, layer.y
        if not layer.labels:
            shown = visible(layer, placed.x_span, placed.y_span, 400, 280)
            x, y = x[shown.markers], y[shown.markers]
            if shown.opacity is not None:
                image = np.full((*shown.opacity.shape, 4), to_rgba(colour))
                image[..., 3] = shown.opacity / 255
                extent = (*placed.x_span, *placed.y_span)
                self._axes.imshow(
                    image,
                    origin="lower",
                    extent=extent,
                    aspect="auto",
                    interpolation="none",
                    zorder=2,
                )
        outlined = layer.marker in ("star", "ring")
        return self._axes.plot(
            x,
            y,
            linestyle="none",
            marker=_MARKERS[layer.marker],
            markersize=layer.size * 0.7 * self._scale,
            markerfacecolor="none" if layer.marker == "ring" else colour,
            markeredgecolor=self._colours["ink"] if outlined else "none",
            markeredgewidth=0.7,
            alpha=1 if outlined else opacity(len(layer.x), faded=layer.faded),
            rasterized=len(x) > _MOST_VECTOR_MARKERS,
            zorder=3 if outlined else 2,
        )[0]

    def rule(self, rule: Rule) -> None:
        axes, colour, upright = self._axes, self._colours[rule.colour], rule.axis == "x"
        (axes.axvline if upright else axes.axhline)(
            rule.value, color=colour, linewidth=0.8, dashes=(4, 2)
        )
        is_high = rule.value > np.mean(axes.get_ylim())
        axes.annotate(
            rule.label,
            (rule.value, 0.98) if upright else (0.99, rule.value),
            (-3, 0) if upright else (0, -2 if is_high else 2),
            xycoords=axes.get_xaxis_transform() if upright else axes.get_yaxis_transform(),
            textcoords="offset points",
            ha="right",
            va="top" if upright or is_high else "bottom",
            bbox={
                "facecolor": self._colours["paper"],
                "edgecolor": "none",
                "alpha": 0.8,
                "pad": 0.5,
            },
            color=colour,
        )

    def corner(self, corner: Corner, font_size: float) -> None:
        top, right = corner.where.startswith("top"), corner.where.endswith("right")
        for step, (colour, text) in enumerate(corner.lines if top else reversed(corner.lines)):
            self._axes.annotate(
                text,
                (right, top),
                (-4 if right else 4, (3 + 1.3 * font_size * step) * (-1 if top else 1)),
                xycoords="axes fraction",
                textcoords="offset points",
                ha="right" if right else "left",
                va="top" if top else "bottom",
                color="black" if self._grey else LIGHT[colour],
                bbox=_BACKING,
            )

    def margins(self, margins: Sequence[Margin]) -> None:
        if not margins:
            return
        above = self._axes.inset_axes((0, 1, 1, _STRIP), xlim=self._placed.x_span, ylim=(0, 1.1))
        beside = self._axes.inset_axes((1, 0, _STRIP, 1), ylim=self._placed.y_span, xlim=(0, 1.1))
        for margin in margins:
            fill = above.fill_between if margin.axis == "x" else beside.fill_betweenx
            fill(
                margin.at,
                margin.heights,
                color=self._colours[margin.colour],
                alpha=0.4,
                linewidth=0,
            )
        above.set_axis_off()
        beside.set_axis_off()

    def labels(self, font_size: float) -> None:
        """The figure must have its layout by now."""
        axes, placed = self._axes, self._placed
        pixels, points_per_pixel = axes.get_window_extent(), 72 / axes.figure.dpi
        size = pixels.width * points_per_pixel, pixels.height * points_per_pixel

        def measure(text: str) -> tuple[float, float]:
            trial = axes.text(0, 0, text, fontweight="bold")
            width = trial.get_window_extent().width * points_per_pixel
            trial.remove()
            return width + 2, 1.3 * font_size

        for label in place_labels(
            placed, (placed.x_span, placed.y_span), size, measure, 0.7 * self._scale
        ):
            left, bottom, right, top = np.divide(label.box, 2 * size)
            axes.text(
                (left + right) / 2,
                (bottom + top) / 2,
                label.text,
                transform=axes.transAxes,
                ha="center",
                va="center",
                fontweight="bold",
                bbox=_BACKING,
            )
            if label.leader:
                ends = np.divide(label.leader, 2 * size)
                axes.plot(
                    ends[::2],
                    ends[1::2],
                    transform=axes.transAxes,
                    color=self._colours["ink"],
                    linewidth=0.5,
                )
