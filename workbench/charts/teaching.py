"""The Learn view's charts: simulated data through the statistics and charts of casework."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.charts.chart import Axis, Chart, Line, Points
from workbench.charts.congruence import clouds, quadrant_chart, quadrant_words
from workbench.charts.lineup import rank_lr_chart, scores_chart
from workbench.charts.palette import series_colour
from workbench.stats.congruence import correlations, count_quadrants
from workbench.stats.gaussian import gaussian_lr_by_rank, typical_scores
from workbench.stats.lineup import rank_among
from workbench.stats.simulation import Simulated, TwoSystems, simulate

STAMP = "Simulated data"
SUSPECT_SCORES = (-3.0, 4.0)
_LOWEST_LR_DRAWN = 1e-4
FIGURE_1_EERS = (0.01, 0.05, 0.1, 0.2)


def simulated_lineup(size: int, suspect: float, mismatch: float = 0) -> Chart:
    """The `mismatch` lifts the suspect's score. Here normalising takes all of it away again."""
    foils = typical_scores(size - 1)
    chart = scores_chart(foils, suspect + mismatch, "")
    if mismatch:
        fair_rank = np.array([rank_among(suspect, foils)[0]])
        name = "Without the mismatch"
        fair = Points(name, fair_rank, np.array([suspect]), "paper", "star", 18, labels=(name,))
        chart = replace(chart, layers=(*chart.layers, fair))
    low, high = SUSPECT_SCORES
    y = Axis("Score (standard deviations)", limits=(low - 0.4, high + 0.4))
    return replace(chart, y=y, stamp=STAMP)


def simulated_lr_by_rank(eer: float, size: int, rank: int, *, figure_1: bool) -> Chart:
    """`figure_1` adds other EERs and shows the first ranks, as in the line-up paper."""
    lrs, ranks = gaussian_lr_by_rank(eer, size), np.arange(1, size + 1)
    eers = (eer, *FIGURE_1_EERS) if figure_1 else (eer,)
    curves = [
        Line(
            f"EER {100 * drawn_eer:g}%",
            ranks,
            gaussian_lr_by_rank(drawn_eer, size),
            series_colour(number),
            drawn_eer != eer,
        )
        for number, drawn_eer in enumerate(dict.fromkeys(eers))
    ]
    chart = rank_lr_chart(curves, lrs, rank, 0, None)
    first_ranks = replace(chart.x, scale="whole", limits=(0.5, min(size, max(10, rank)) + 0.5))
    lowest = max(min(_LOWEST_LR_DRAWN, lrs[rank - 1] / 10), 1e-300)
    return replace(
        chart,
        x=first_ranks if figure_1 else chart.x,
        y=replace(chart.y, limits=(lowest, 4 * size)),
        stamp=STAMP,
    )


@dataclass(frozen=True)
class Preset:
    systems: TwoSystems
    notice: str


# EERs and speaker counts are those of Kelly et al. (2024). The correlations are our choice.
PRESETS = {
    "Spectral and phonetic (23 speakers)": Preset(
        TwoSystems(0.0349, 0.1753, 0.45, 0, 23, 23 * 22),
        "The phonetic system (y) makes far more errors, yet most same-speaker points are "
        "congruent. "
        "A case in the top right thus has support from a method that can be explained.",
    ),
    "Automatic and listeners (30 + 30 pairs)": Preset(
        TwoSystems(0.0001, 0.10, 0.5, 0, 30, 30),
        "The automatic system (x) makes no errors, so every incongruent point is the listeners'. "
        "The correlation over all points is high mainly because the two classes lie far apart.",
    ),
    "Two automatic systems (61 speakers)": Preset(
        TwoSystems(0.0456, 0.0746, 0.5, 0, 61, 61 * 60),
        "Both systems are good, and most of their errors fall in the incongruent quadrants. "
        "Because they err on different comparisons, fusion beats either one.",
    ),
    "Both wrong, yet congruent": Preset(
        TwoSystems(0.99, 0.99, 0.8, 0, 30, 30 * 29),
        "Nearly every point is congruent, and nearly every one is on the wrong side. "
        "Agreement is not accuracy: only the truth of the validation set shows that.",
    ),
}


def congruence_lesson(systems: TwoSystems) -> tuple[Chart, Simulated]:
    simulated = simulate(systems)
    (x, y), same = simulated.log10_lr, simulated.same
    chart = quadrant_chart(
        ("System x (log10 LR)", "System y (log10 LR)"),
        clouds(x, y, same),
        (0, 0),
        count_quadrants(x, y, same, (0, 0)),
        correlations(x, y, same),
        quadrant_words(),
    )
    rules = tuple(replace(rule, draggable=False) for rule in chart.rules)
    return replace(chart, rules=rules, stamp=STAMP), simulated
