"""Validation plots that show whether LRs mean what they say."""

from collections.abc import Sequence

import numpy as np

from workbench.charts.chart import Axis, Chart, Layer, Line
from workbench.charts.palette import series_colour
from workbench.charts.series import legend_keys, measured_series, roc_of, weights_of
from workbench.stats.curves import PRIOR_LOG10_ODDS, bayes_errors, cross_entropy, pav_steps
from workbench.study.validation.validation_table import ValidationRow


def ece_chart(rows: Sequence[ValidationRow]) -> Chart:
    series, layers = measured_series(rows, lrs=True), []
    for number, (name, values) in enumerate(series):
        same, different = roc_of(values).hull.shares()
        with np.errstate(divide="ignore"):
            best = np.tile(np.log10(same / different), 2)
        after_pav = cross_entropy(
            best, np.arange(len(best)) < len(same), np.append(same, different)
        )
        actual = cross_entropy(values.score, values.same, weights_of(values))
        layers += [
            Line(name, PRIOR_LOG10_ODDS, actual, series_colour(number)),
            Line(
                f"{name}, after PAV",
                PRIOR_LOG10_ODDS,
                after_pav,
                series_colour(number),
                dashed=True,
            ),
        ]
    neutral = cross_entropy(np.zeros(2), np.array([True, False]), np.ones(2))
    layers.append(Line("LR = 1", PRIOR_LOG10_ODDS, neutral, "faded"))
    note = (
        "The LRs help wherever their curve is under that of LR = 1. The gap to PAV is calibration."
    )
    x, y = Axis("log10 prior odds"), Axis("Cross-entropy (bits)")
    keys = legend_keys([name for name, _ in series], "as they are", "after PAV")
    return Chart("ECE plot", x, y, tuple(layers), note=note, keys=keys and (*keys, layers[-1]))


def pav_chart(rows: Sequence[ValidationRow]) -> Chart:
    layers: list[Layer] = []
    for number, (name, values) in enumerate(measured_series(rows, lrs=True)):
        given, observed = pav_steps(values.score, values.same, weights_of(values))
        layers.append(Line(name, given, observed, series_colour(number)))
    drawn = np.concatenate([along for layer in layers for along in (layer.x, layer.y)])
    reach = float(np.clip(np.abs(drawn[np.isfinite(drawn)]).max(initial=0) * 1.15, 1, 8))
    ends = np.array([-reach, reach])
    layers.append(Line("Well calibrated", ends, ends, "muted", dashed=True))
    note = (
        "A curve flatter than the diagonal overstates, and a steeper one understates. It runs to "
        "the edge where only one kind of comparison was seen."
    )
    x, y = (Axis(f"{which} log10 LR", limits=(-reach, reach)) for which in ("Given", "Observed"))
    return Chart("PAV plot", x, y, tuple(layers), note=note, square=True)


def bayes_error_chart(rows: Sequence[ValidationRow]) -> Chart:
    series, layers = measured_series(rows, lrs=True), []
    for number, (name, values) in enumerate(series):
        actual, best = bayes_errors(values.score, values.same, weights_of(values))
        layers += [
            Line(name, PRIOR_LOG10_ODDS, actual, series_colour(number)),
            Line(f"{name}, after PAV", PRIOR_LOG10_ODDS, best, series_colour(number), dashed=True),
        ]
    by_the_prior = 1 / (1 + 10 ** np.abs(PRIOR_LOG10_ODDS))
    layers.append(Line("LR = 1", PRIOR_LOG10_ODDS, by_the_prior, "faded"))
    note = "How often the more probable proposition is the wrong one, at each prior."
    keys = legend_keys([name for name, _ in series], "as they are", "after PAV")
    x, y = Axis("log10 prior odds"), Axis("Share of wrong decisions", "percent")
    return Chart(
        "Bayes error plot", x, y, tuple(layers), note=note, keys=keys and (*keys, layers[-1])
    )
