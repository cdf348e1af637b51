"""The renderer for print: a Chart as PNG, SVG or PDF, through matplotlib."""

import io
import textwrap
import threading
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.chart import Bars, Chart, Corner, Line, Points, Rule
from workbench.charts.density import visible
from workbench.charts.palette import LIGHT, opacity
from workbench.charts.placing import Placed, place, thinned, ticks
from workbench.core.errors import UserError
from workbench.core.writing import write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf", "csv")
DPI = 300
_MARKERS = {"circle": "o", "triangle": "^", "star": "*", "ring": "o"}
_MOST_VECTOR_MARKERS = 2000
_BACKING = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.8}
_STYLE: Any = {
    "font.size": 8.5,
    "text.parse_math": False,
    "text.color": LIGHT["ink"],
    "axes.edgecolor": LIGHT["muted"],
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": LIGHT["grid"],
    "grid.linewidth": 0.5,
    "svg.hashsalt": "workbench",
}
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
# matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()


def export(chart: Chart, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise UserError(f"{path.name} must end in one of .{', .'.join(FORMATS)}.")
    write_file(path, chart.sheet().csv() if kind == "csv" else render(chart, kind))


def render(
    chart: Chart, kind: str, inches: tuple[float, float] = (7, 5), *, titled: bool = True
) -> bytes:
    import matplotlib.style
    from matplotlib.figure import Figure

    placed, output = place(chart), io.BytesIO()
    with _drawing, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(inches, layout="constrained")
        axes = figure.subplots()
        drawn = [(_draw(axes, layer, placed), layer.name) for layer in placed.layers]
        if chart.keys:
            drawn = [(_draw(axes, key, placed), key.name) for key in chart.keys]
        for rule in placed.rules:
            _draw_rule(axes, rule)
        for corner in chart.corners:
            _draw_corner(axes, corner)
        _draw_axes(axes, placed, inches)
        if named := [(artist, name) for artist, name in drawn if name]:
            longest = max(len(name) for _, name in named)
            legend = figure.legend(
                *zip(*named, strict=True),
                loc="outside lower center",
                ncols=max(1, int(inches[0] * 15 // (longest + 6))),
                frameon=False,
            )
            for handle in filter(None, legend.legend_handles):
                handle.set_alpha(1)
        if titled:
            axes.set_title(chart.title, loc="left", fontweight="bold")
        if chart.stamp:
            axes.set_title(chart.stamp, loc="right", color=LIGHT["attention"], fontsize=8)
        if titled and chart.note:
            axes.set_xlabel("\n".join([chart.x.title, "", *textwrap.wrap(chart.note, 100)]))
        figure.savefig(output, format=kind, dpi=DPI, metadata=_UNDATED.get(kind))
    return output.getvalue()


def _draw(axes: "Axes", layer: Points | Line | Bars, placed: Placed) -> Any:
    colour = LIGHT[layer.colour]
    if isinstance(layer, Points):
        return _draw_points(axes, layer, placed)
    if isinstance(layer, Bars):
        return axes.bar(layer.x, layer.y, layer.width, color=colour, alpha=0.75)
    x, y = thinned(layer.x, layer.y, placed.x_span, placed.y_span, 3000)
    return axes.plot(x, y, color=colour, linewidth=1.3, linestyle="--" if layer.dashed else "-")[0]


def _draw_points(axes: "Axes", layer: Points, placed: Placed) -> Any:
    from matplotlib.colors import to_rgba
    from matplotlib.patheffects import withStroke

    colour, x, y = LIGHT[layer.colour], layer.x, layer.y
    if not layer.labels:
        shown = visible(layer, placed.x_span, placed.y_span, 400, 280)
        x, y = x[shown.markers], y[shown.markers]
        if shown.opacity is not None:
            image = np.full((*shown.opacity.shape, 4), to_rgba(colour))
            image[..., 3] = shown.opacity / 255
            extent = (*placed.x_span, *placed.y_span)
            axes.imshow(
                image, origin="lower", extent=extent, aspect="auto", interpolation="none", zorder=2
            )
    for label, *point in zip(layer.labels, x, y, strict=False):
        leftward = point[0] > placed.x_span[0] + 0.85 * (placed.x_span[1] - placed.x_span[0])
        axes.annotate(
            label,
            (point[0], point[1]),
            (-8 if leftward else 8, 3),
            textcoords="offset points",
            ha="right" if leftward else "left",
            fontweight="bold",
            path_effects=[withStroke(linewidth=2.5, foreground="white")],
        )
    outlined = layer.marker in ("star", "ring")
    return axes.plot(
        x,
        y,
        linestyle="none",
        marker=_MARKERS[layer.marker],
        markersize=layer.size * 0.7,
        markerfacecolor="none" if layer.marker == "ring" else colour,
        markeredgecolor=LIGHT["ink"] if outlined else "none",
        markeredgewidth=0.7,
        alpha=1 if outlined else opacity(len(layer.x), faded=layer.faded),
        rasterized=len(x) > _MOST_VECTOR_MARKERS,
        zorder=3 if outlined else 2,
    )[0]


def _draw_rule(axes: "Axes", rule: Rule) -> None:
    colour, upright = LIGHT[rule.colour], rule.axis == "x"
    (axes.axvline if upright else axes.axhline)(
        rule.value, color=colour, linewidth=0.8, dashes=(4, 2)
    )
    axes.annotate(
        rule.label,
        (rule.value, 0.5) if upright else (0.99, rule.value),
        (-2, 0) if upright else (0, 1.5),
        xycoords=axes.get_xaxis_transform() if upright else axes.get_yaxis_transform(),
        textcoords="offset points",
        ha="right",
        va="center" if upright else "bottom",
        rotation=90 if upright else 0,
        color=colour,
        fontsize=8,
    )


def _draw_corner(axes: "Axes", corner: Corner) -> None:
    top, right = corner.where.startswith("top"), corner.where.endswith("right")
    for step, (colour, text) in enumerate(corner.lines if top else reversed(corner.lines)):
        axes.annotate(
            text,
            (right, top),
            (-5 if right else 5, (4 + 11 * step) * (-1 if top else 1)),
            xycoords="axes fraction",
            textcoords="offset points",
            ha="right" if right else "left",
            va="top" if top else "bottom",
            color=LIGHT[colour],
            bbox=_BACKING,
        )


def _draw_axes(axes: "Axes", placed: Placed, inches: tuple[float, float]) -> None:
    chart = placed.chart
    for drawn, axis, span, most in (
        (axes.xaxis, chart.x, placed.x_span, int(inches[0] * 1.6)),
        (axes.yaxis, chart.y, placed.y_span, int(inches[1] * 2.4)),
    ):
        marks = ticks(axis, span, most)
        drawn.set_ticks([at for at, _ in marks], [label for _, label in marks])
        drawn.set_label_text(textwrap.fill(axis.title, 6 * most))
    axes.set(xlim=placed.x_span, ylim=placed.y_span)
