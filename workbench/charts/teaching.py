"""The Learn view's charts: simulated data through the statistics and charts of casework."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.charts.chart import Axis, Chart, Line, Points, Rule
from workbench.charts.congruence import clouds, quadrant_chart, quadrant_words
from workbench.charts.lineup import rank_lr_chart, scores_chart
from workbench.charts.palette import series_colour
from workbench.core.wording import lr_text
from workbench.stats.congruence import correlations, count_quadrants
from workbench.stats.gaussian import gaussian_lr_by_rank, rank_probabilities, typical_scores
from workbench.stats.lineup import lr_at, rank_among
from workbench.stats.simulation import Simulated, TwoSystems, simulate
from workbench.study.methods.bases import cautious_lr

STAMP = "Simulated data"
SUSPECT_SCORES = (-4.0, 5.0)
_LOWEST_LR_DRAWN = 1e-4
FIGURE_1_EERS = (0.01, 0.05, 0.1, 0.2)


@dataclass(frozen=True, eq=False)
class LineupLesson:
    scores: Chart
    lrs: Chart
    rank: int
    lr: float
    innocent_first: float
    cautious_lr: float


def lineup_lesson(
    eer: float, size: int, suspect: float, mismatch: float, *, figure_1: bool
) -> LineupLesson:
    """`figure_1` adds other EERs and shows the first ranks, as in the line-up paper.

    The `mismatch` lifts the suspect's score. Here normalising takes all of it away again.
    """
    foils = typical_scores(size - 1)
    rank, ties = rank_among(suspect + mismatch, foils)
    fair_rank, fair_ties = rank_among(suspect, foils)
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
    by_rank = rank_lr_chart(curves, lrs, rank, ties, None)
    lr = lr_at(lrs, rank, ties)
    by_rank = replace(
        by_rank,
        x=replace(by_rank.x, scale="whole", limits=(0.5, min(size, max(10, rank)) + 0.5))
        if figure_1
        else by_rank.x,
        y=replace(by_rank.y, limits=(max(min(_LOWEST_LR_DRAWN, lr / 10), 1e-300), 4 * size)),
        stamp=STAMP,
    )
    scores = replace(
        scores_chart(foils, suspect + mismatch, ""),
        y=Axis(
            "Score (standard deviations)",
            limits=(SUSPECT_SCORES[0] - 0.4, SUSPECT_SCORES[1] + 0.4 + mismatch),
        ),
        rules=(
            Rule(
                "y",
                suspect,
                "Drag the suspect" + (", before the mismatch" if mismatch else ""),
                "attention",
                draggable=True,
            ),
        ),
        stamp=STAMP,
    )
    fair_lr = lr_at(lrs, fair_rank, fair_ties)
    if (fair_rank, fair_ties) != (rank, ties):
        scores, by_rank = (
            replace(
                chart,
                layers=(
                    *chart.layers,
                    Points(
                        "Normalised",
                        np.array([fair_rank]),
                        np.array([y]),
                        "paper",
                        "star",
                        18,
                        labels=(text,),
                    ),
                ),
            )
            for chart, y, text in (
                (scores, suspect, "Normalised"),
                (by_rank, fair_lr, f"LR {lr_text(fair_lr)}"),
            )
        )
    innocent_first = float(rank_probabilities(mismatch, size)[0])
    return LineupLesson(scores, by_rank, rank, lr, innocent_first, cautious_lr(lr, fair_lr, None))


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
        "Agreement is not accuracy: read the Cllr as well.",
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
