"""The congruence plot."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.charts.chart import Axis, Chart, Corner, Layer, Line, Points, Rule
from workbench.charts.tables import comparisons_sheet
from workbench.core.wording import decimal, percent
from workbench.stats.arrays import BoolArray, FloatArray
from workbench.stats.congruence import Agreement, Correlations, Point, Quadrants
from workbench.study.case_points import Star
from workbench.study.congruence import Congruence
from workbench.study.names import output_name, output_unit

_MOST_RINGS = 40


def congruence_chart(
    congruence: Congruence,
    stars: Sequence[Star] = (),
    *,
    trend: bool = False,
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
    if trend and congruence.trend:
        described = x[np.isfinite(x) & (True if highlighted is None else highlighted)]
        ends = np.array([described.min(), described.max()])
        layers.append(Line("Trend", ends, np.polyval(congruence.trend, ends), "ink"))
    for active in (False, True):
        if own := [star for star in stars if star.active == active]:
            across, up = np.transpose([star.point for star in own])
            name = "This case" if active else "Other cases" if len(own) < len(stars) else "Cases"
            colour, size = ("case", 22) if active else ("paper", 16)
            layers.append(
                Points(name, across, up, colour, "star", size, labels=tuple(s.label for s in own))
            )
    inputs = pairing.scope.inputs
    titles = [f"{output_name(axis)} ({output_unit(inputs, axis)})" for axis in pairing.axes]
    chart = quadrant_chart(
        titles, layers, congruence.dividers, congruence.quadrants, congruence.spearman
    )
    note = chart.note if highlighted is None else f"Highlighted only. {chart.note}"
    return replace(chart, note=note, numbers=comparisons_sheet(points, titles))


def clouds(
    x: FloatArray, y: FloatArray, same: BoolArray, shown: BoolArray | None = None
) -> list[Layer]:
    """Draw same-speaker points above the others, and fade those not `shown`."""
    layers: list[Layer] = []
    for faded in (False,) if shown is None else (True, False):
        among = True if shown is None else shown != faded
        different, alike = np.flatnonzero(~same & among), np.flatnonzero(same & among)
        names = ("", "") if faded else ("Different speakers", "Same speaker")
        colours = ("faded", "faded") if faded else ("different", "same")
        layers += [
            Points(
                names[0],
                x[different],
                y[different],
                colours[0],
                "circle",
                5.5,
                faded,
                ids=different,
            ),
            Points(names[1], x[alike], y[alike], colours[1], "triangle", 9, faded, ids=alike),
        ]
    return layers


def quadrant_chart(
    titles: Sequence[str],
    layers: Sequence[Layer],
    dividers: Point,
    quadrants: Quadrants,
    spearman: Correlations,
) -> Chart:
    corners = tuple(
        Corner(
            name,
            (
                ("same", f"▲ {count_text(counts.same, quadrants.same.total)}"),
                ("different", f"● {count_text(counts.different, quadrants.different.total)}"),
            ),
        )
        for name, counts in quadrants.counts.items()
    )
    rules = Rule("x", dividers[0], draggable=True), Rule("y", dividers[1], draggable=True)
    x, y = map(Axis, titles)
    return Chart("Congruence plot", x, y, tuple(layers), rules, corners, spearman_text(spearman))


def count_text(count: int, total: int) -> str:
    return f"{count:,} ({percent(count / total, 0)})" if total else "0"


def spearman_text(spearman: Correlations) -> str:
    why = " (too few points, or equal scores)" * (None in (spearman.same, spearman.different))
    return (
        f"Spearman: same speaker {decimal(spearman.same)} · different speakers "
        f"{decimal(spearman.different)} · all {decimal(spearman.all)}{why}"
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
