"""The renderer for print: a Chart as PNG, SVG or PDF, through matplotlib."""

import io
import textwrap
import threading
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.charts.chart import Chart, Points
from workbench.charts.fonts import font_warning, fonts_for
from workbench.charts.palette import GREY, LIGHT
from workbench.charts.placing import Placed, place, ticks
from workbench.charts.print_marks import Marks
from workbench.core.errors import UserError
from workbench.core.writing import write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf", "csv")
DPI = 300
_PAGE_INCHES = 6.5
_FEWEST_LINES_OF_ROOM = 10
_SVG_AS_A_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg")
"""

# matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()


@dataclass(frozen=True)
class Style:
    """Without `titled`, the chart's title and note are left to a caption."""

    inches: tuple[float, float] = (7, 5)
    font_size: float = 8.5
    grey: bool = False
    titled: bool = True


def export(chart: Chart, path: Path, style: Style | None = None) -> str:
    """Return a warning if some of the text could not be printed."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise UserError(f"{path.name} must end in one of .{', .'.join(FORMATS)}.")
    if kind == "csv":
        write_file(path, chart.sheet().csv())
        return ""
    write_file(path, render(chart, kind, style))
    return font_warning(chart.words())


def render(chart: Chart, kind: str, style: Style | None = None, dpi: float = DPI) -> bytes:
    import matplotlib.style

    style, output = style or Style(), io.BytesIO()
    if kind == "pdf":
        # Typst embeds any font as real text, and shapes scripts such as Thai. matplotlib cannot.
        svg = render(chart, "svg", style).decode()
        # One missing character would take the font away from its whole line.
        svg = svg.translate(dict.fromkeys(map(ord, fonts_for(chart.words())[1]), "□"))
        return typeset(_SVG_AS_A_PAGE, svg=svg)
    with (
        _drawing,
        warnings.catch_warnings(),
        matplotlib.style.context(["default", _settings(chart, style)]),
    ):
        warnings.filterwarnings(
            "ignore",
            "Glyph .* missing|Matplotlib currently does not support|constrained_layout not",
        )
        figure = _figure(chart, style)
        figure.savefig(
            output, format=kind, dpi=dpi, metadata={"Date": None} if kind == "svg" else None
        )
    return output.getvalue()


def layout_warning(chart: Chart, style: Style) -> str:
    """Say so if the legend and the notes leave the plot itself too little room."""
    import matplotlib.style

    with (
        _drawing,
        warnings.catch_warnings(),
        matplotlib.style.context(["default", _settings(chart, style)]),
    ):
        warnings.simplefilter("ignore")
        figure = _figure(chart, style)
        figure.get_layout_engine().execute(figure)
        room = figure.axes[0].get_position().size * style.inches * 72 / style.font_size
        overflows = figure.get_tightbbox().height > 1.02 * style.inches[1]
    if overflows or min(room) < _FEWEST_LINES_OF_ROOM:
        return (
            "The plot itself has too little room. Make the figure higher, or clear the title and "
            "the note."
        )
    return ""


def as_figure(chart: Chart) -> Any:
    """Return a matplotlib figure for a caller to go on with."""
    import matplotlib.style

    with _drawing, matplotlib.style.context(["default", _settings(chart, Style())]):
        return _figure(chart, Style())


def _figure(chart: Chart, style: Style) -> Any:
    from matplotlib.figure import Figure

    figure = Figure(style.inches, layout="constrained")
    _draw(figure.subplots(), place(chart), style)
    return figure


def typeset(template: Any, **inputs: str) -> bytes:
    """Compile a Typst template. Text travels in `inputs`, so it is never taken for markup."""
    import typst

    return typst.compile(template, **typst_options(inputs))


def typst_options(inputs: dict[str, str]) -> dict[str, Any]:
    import matplotlib

    families, lacking = fonts_for("".join(inputs.values()))
    return {
        "font_paths": [str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        # Searching the computer's fonts is slow, and only other scripts need them.
        "ignore_system_fonts": len(families) == 1 and not lacking,
        "sys_inputs": inputs,
    }


def _settings(chart: Chart, style: Style) -> Any:
    colours = GREY if style.grey else LIGHT
    return {
        "font.family": fonts_for(chart.words())[0],
        "font.size": style.font_size,
        "text.parse_math": False,
        "text.color": colours["ink"],
        "axes.edgecolor": colours["muted"],
        "axes.linewidth": 0.6,
        "axes.axisbelow": True,
        "axes.grid": True,
        "grid.color": colours["grid"],
        "grid.linewidth": 0.5,
        "svg.fonttype": "none",
        "svg.hashsalt": "workbench",
    }


def _draw(axes: "Axes", placed: Placed, style: Style) -> None:
    chart = placed.chart
    marks = Marks(
        axes, placed, grey=style.grey, scale=min(style.inches[0] / _PAGE_INCHES, 1) ** 0.7
    )
    drawn = [(marks.layer(layer), layer.name) for layer in placed.layers]
    if chart.keys:
        drawn = [(marks.layer(key), key.name) for key in chart.keys]
    for rule in placed.rules:
        marks.rule(rule)
    for corner in chart.corners:
        marks.corner(corner, style.font_size)
    marks.margins(chart.margins)
    letters = int(style.inches[0] * 125 / style.font_size)
    _draw_axes(axes, placed, style)
    _draw_legend(axes, [(artist, name) for artist, name in drawn if name], letters)
    figure: Any = axes.figure
    if chart.stamp:
        colour = "black" if style.grey else LIGHT["attention"]
        axes.set_title(chart.stamp, loc="right", color=colour, fontsize=style.font_size)
    if style.titled and chart.title:
        figure.suptitle(textwrap.fill(chart.title, int(0.75 * letters)), fontweight="bold")
    if style.titled and chart.note:
        width = max(int(0.8 * letters) - max(map(len, chart.y.names), default=0), 16)
        lines = [textwrap.fill(line, width) for line in chart.note.splitlines()]
        axes.set_xlabel("\n".join([axes.get_xlabel(), "", *lines]))
    if any(isinstance(layer, Points) and layer.labels for layer in chart.layers):
        figure.get_layout_engine().execute(figure)
        marks.labels(style.font_size)


def _draw_legend(axes: "Axes", named: list[tuple[Any, str]], letters: int) -> None:
    if not named:
        return
    names = [textwrap.fill(name, max(letters - 8, 10)) for _, name in named]
    legend = axes.figure.legend(
        [artist for artist, _ in named],
        names,
        loc="outside lower center",
        ncols=max(1, letters // (max(map(len, names)) + 6)),
        frameon=False,
        columnspacing=1,
    )
    for handle in filter(None, legend.legend_handles):
        handle.set_alpha(1)


def _draw_axes(axes: "Axes", placed: Placed, style: Style) -> None:
    chart = placed.chart
    across, up = (length * 8.5 / style.font_size for length in style.inches)
    if chart.square:
        axes.set_box_aspect(1)
        across = min(across, up)
    for drawn, axis, span, most in (
        (axes.xaxis, chart.x, placed.x_span, max(int(across * 1.6), 2)),
        (axes.yaxis, chart.y, placed.y_span, max(int(up * 2.4), 2)),
    ):
        marks = ticks(axis, span, most)
        drawn.set_ticks([at for at, _ in marks], [label for _, label in marks])
        drawn.set_label_text(textwrap.fill(axis.title, max(6 * most, 24)))
    axes.set(xlim=placed.x_span, ylim=placed.y_span)
