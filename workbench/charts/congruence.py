"""The congruence plot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.charts.chart import Axis, Chart, Corner, Layer, Line, Margin, Points, Rule
from workbench.charts.sheet import Sheet
from workbench.charts.smoothing import contours, margins
from workbench.charts.tables import comparisons_sheet
from workbench.core.memory import remembered
from workbench.core.wording import decimal, percent
from workbench.stats.arrays import BoolArray, FloatArray
from workbench.stats.congruence import Agreement, Correlations, Point, Quadrants
from workbench.study.methods.registry import output_name
from workbench.study.validation.congruence import Congruence, Pairing, axis_unit
from workbench.study.validation.not_drawn import not_drawn

_MOST_RINGS = 40
_FEWEST_FOR_SPEARMAN = 10
_LONGEST_NAME_IN_A_CORNER = 14


@dataclass(frozen=True)
class Star:
    label: str
    point: Point
    active: bool = False
    of_a_grid: bool = False
    is_typed: bool = False


def congruence_chart(
    congruence: Congruence,
    stars: Sequence[Star] = (),
    *,
    trend: bool = False,
    outlined: bool = False,
    selected: BoolArray | None = None,
) -> Chart:
    pairing = congruence.pairing
    points, highlighted = pairing.points, congruence.highlighted
    x, y = points.values
    layers = clouds(x, y, points.same, highlighted)
    if selected is not None and 0 < selected.sum() <= _MOST_RINGS:
        layers.append(Points("Selected", x[selected], y[selected], "ink", "ring", 11))
    elif selected is not None and selected.any():
        # So many rings would hide the points, so the others fade instead.
        layers = clouds(x, y, points.same, selected)
    if outlined:
        layers += _contours(pairing)
    if trend and congruence.trend:
        described = x[np.isfinite(x) & (True if highlighted is None else highlighted)]
        ends = np.array([described.min(), described.max()])
        layers.append(Line("Trend", ends, np.polyval(congruence.trend, ends), "ink"))
    for active in (False, True):
        if group_stars := [star for star in stars if star.active == active]:
            across, up = np.transpose([star.point for star in group_stars])
            others = "Other cases" if len(group_stars) < len(stars) else "Cases"
            this = "This case"
            if all(star.of_a_grid for star in stars):
                others = "Other pairs"
            if any(star.active and star.of_a_grid for star in stars):
                this, others = "This pair", "Other pairs"
            name, colour, size = (this, "case", 22) if active else (others, "paper", 16)
            layers.append(
                Points(
                    name,
                    across,
                    up,
                    colour,
                    "star",
                    size,
                    labels=tuple(s.label for s in group_stars),
                )
            )
    inputs = pairing.scope.inputs
    titles = [f"{output_name(axis)} ({axis_unit(inputs, axis)})" for axis in pairing.axes]
    words = quadrant_words(*map(output_name, pairing.axes))
    chart = quadrant_chart(
        titles, layers, congruence.dividers, congruence.quadrants, congruence.spearman, words
    )
    note = chart.note if highlighted is None else f"Highlighted only. {chart.note}"
    note = "\n".join(filter(None, (note, not_drawn(pairing).text(), pairing.copies_text())))
    return replace(
        chart, note=note, numbers=comparisons_sheet(points, titles), margins=_margins(pairing)
    )


@remembered
def _margins(pairing: Pairing) -> tuple[Margin, ...]:
    return margins(pairing.points.values[0], pairing.points.values[1], pairing.points.same)


@remembered
def _contours(pairing: Pairing) -> list[Line]:
    return contours(pairing.points.values[0], pairing.points.values[1], pairing.points.same)


def clouds(
    x: FloatArray, y: FloatArray, same: BoolArray, shown: BoolArray | None = None
) -> list[Layer]:
    """Draw same-speaker points above the others, and fade those not `shown`."""

    def of_class(style: Points, marked: BoolArray) -> Points:
        rows = np.flatnonzero(marked)
        return replace(style, x=x[rows], y=y[rows], ids=rows)

    styles = (
        (Points("Different speakers", x, y, "different", marker="circle", size=5.5), ~same),
        (Points("Same speaker", x, y, "same", marker="triangle", size=9), same),
    )
    if shown is None:
        return [of_class(style, marked) for style, marked in styles]
    faded = [
        of_class(replace(style, name="", colour="faded", faded=True), marked & ~shown)
        for style, marked in styles
    ]
    return [*faded, *(of_class(style, marked & shown) for style, marked in styles)]


def quadrant_words(x: str = "x", y: str = "y") -> dict[str, str]:
    if max(len(x), len(y)) > _LONGEST_NAME_IN_A_CORNER:
        x, y = "x", "y"
    return {
        "top_right": "Both say same",
        "top_left": f"Only {y} says same",
        "bottom_left": "Both say different",
        "bottom_right": f"Only {x} says same",
    }


def quadrant_chart(
    titles: Sequence[str],
    layers: Sequence[Layer],
    dividers: Point,
    quadrants: Quadrants,
    spearman: Correlations,
    words: Mapping[str, str],
) -> Chart:
    corners = tuple(
        Corner(
            name,
            (
                ("ink", words[name]),
                ("same", f"▲ {count_text(counts.same, quadrants.same.total)}"),
                ("different", f"● {count_text(counts.different, quadrants.different.total)}"),
            ),
        )
        for name, counts in quadrants.counts.items()
    )
    rules = Rule("x", dividers[0], draggable=True), Rule("y", dividers[1], draggable=True)
    x, y = map(Axis, titles)
    note = "\n".join(filter(None, (spearman_text(spearman, quadrants), on_divider_text(quadrants))))
    return Chart("Congruence plot", x, y, tuple(layers), rules, corners, note)


def on_divider_text(quadrants: Quadrants) -> str:
    counts = quadrants.on_divider
    if not counts.same + counts.different:
        return ""
    return (
        f"On a divider, and so in no quadrant: {counts.same:,} same-speaker and "
        f"{counts.different:,} different-speaker."
    )


def count_text(count: int, total: int) -> str:
    return f"{count:,} ({percent(count / total, 0)})" if total else "0"


def spearman_text(spearman: Correlations, quadrants: Quadrants) -> str:
    def text(correlation: float | None, points: int) -> str:
        if points < _FEWEST_FOR_SPEARMAN:
            return f"none (under {_FEWEST_FOR_SPEARMAN} points)"
        return "none (equal scores)" if correlation is None else decimal(correlation)

    same, different = quadrants.same.total, quadrants.different.total
    return (
        f"Spearman: same speaker {text(spearman.same, same)} · different speakers "
        f"{text(spearman.different, different)} · all {text(spearman.all, same + different)}"
    )


def agreement_cells(agreement: Agreement) -> list[str]:
    counts = agreement.right, agreement.wrong, agreement.incongruent
    return [count_text(count, agreement.total) for count in counts]


def agreement_rows(quadrants: Quadrants) -> list[list[str]]:
    return [
        ["Same speaker", *agreement_cells(quadrants.same)],
        ["Different speakers", *agreement_cells(quadrants.different)],
    ]


AGREEMENT_TITLES = ("Class", "Both right", "Both wrong", "Incongruent")


def agreement_sheet(quadrants: Quadrants) -> Sheet:
    counts = [
        (kind, class_counts.right, class_counts.wrong, class_counts.incongruent)
        for kind, class_counts in (
            ("Same speaker", quadrants.same),
            ("Different speakers", quadrants.different),
        )
    ]
    shown = Sheet.of_text(AGREEMENT_TITLES, agreement_rows(quadrants))
    return replace(shown, numbers=Sheet.of_text(AGREEMENT_TITLES, counts))
