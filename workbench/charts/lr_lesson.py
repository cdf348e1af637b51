"""The lessons on LRs: two kinds of score, prior and posterior, and what bad calibration costs."""

from dataclasses import replace

import numpy as np

from workbench.charts.chart import Axis, Chart, Line, Points, Rule
from workbench.charts.teaching import STAMP
from workbench.core.wording import lr_text, percent
from workbench.stats.curves import tippett
from workbench.stats.gaussian import d_prime, density, typical_scores
from workbench.stats.metrics import LN_10, Metrics, measure

SCORES = (-4.0, 8.0)
_LOWEST_PRIOR = 0.001
_EER, _COMPARISONS = 0.1, 400


def two_kinds_chart(eer: float, at: float, what: str) -> Chart:
    """Draw the Gaussian model's two kinds of score, and a line to drag."""
    scores, distance = np.linspace(*SCORES, 300), d_prime(eer)
    layers = (
        Line("Different speakers", scores, density(scores), "different", dashed=True),
        Line("Same speaker", scores, density(scores - distance), "same"),
    )
    return Chart(
        "Two kinds of score",
        Axis("Score", limits=SCORES),
        Axis("How common the score is (density)", limits=(-0.01, 0.45)),
        layers,
        (Rule("x", at, what, "attention", draggable=True),),
        stamp=STAMP,
    )


def evidence_chart(eer: float, score: float) -> tuple[Chart, float]:
    """Mark the two heights at a score, and return their ratio too: the LR."""
    chart = two_kinds_chart(eer, score, "The case's score")
    heights = density(np.array([score - d_prime(eer), score]))
    marks = [
        Points(
            "", np.array([score]), np.array([height]), colour, size=12, labels=(f"{height:.2g}",)
        )
        for height, colour in zip(heights, ("same", "different"), strict=True)
    ]
    return replace(chart, layers=(*chart.layers, *marks)), float(heights[0] / heights[1])


def posterior(prior: float, lr: float) -> float:
    """Bayes' rule: the posterior odds are the prior odds times the LR."""
    odds = prior / (1 - prior) * lr
    return odds / (1 + odds)


def posterior_chart(prior: float, lr: float) -> Chart:
    priors = np.geomspace(_LOWEST_PRIOR, 0.99, 200)
    after = posterior(prior, lr)
    layers = (
        Line("LR 1: no evidence", priors, priors, "muted", dashed=True),
        Line(
            f"LR {lr_text(lr)}",
            priors,
            np.array([posterior(before, lr) for before in priors]),
            "same",
        ),
        Points(
            "",
            np.array([prior]),
            np.array([after]),
            "case",
            "star",
            22,
            labels=(f"{percent(prior)} → {percent(after)}",),
        ),
    )
    x = Axis("Prior probability, from the other evidence", "log", (0.9 * _LOWEST_PRIOR, 1))
    return Chart(
        "From prior to posterior",
        x,
        Axis("Posterior probability", "percent", (-0.05, 1.08)),
        layers,
        stamp=STAMP,
    )


def calibration_lesson(boldness: float, shift: float) -> tuple[Chart, Metrics]:
    """Take perfectly calibrated log10 LRs, multiply them by `boldness`, and add `shift`."""
    distance = d_prime(_EER)
    different = distance * (typical_scores(_COMPARISONS) - distance / 2) / LN_10
    same, different = (
        boldness * (different + distance**2 / LN_10) + shift,
        boldness * different + shift,
    )
    weights = np.ones(_COMPARISONS)
    layers = (
        Line("Same speaker", *tippett(same, weights, same=True), "same"),
        Line(
            "Different speakers", *tippett(different, weights, same=False), "different", dashed=True
        ),
    )
    chart = Chart(
        "Tippett plot",
        Axis("log10 LR", limits=(-8, 8)),
        Axis("Share of comparisons", "percent"),
        layers,
        (Rule("x", 0),),
        stamp=STAMP,
    )
    return chart, measure(same, different, are_lrs=True)
