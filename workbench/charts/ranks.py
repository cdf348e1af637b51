"""Validation plots of ranks, and of the size of the cohort."""

from collections.abc import Sequence

import numpy as np

from workbench.charts.chart import Axis, Bars, Chart, Layer, Line, Rule
from workbench.charts.lineup import rank_axis
from workbench.charts.palette import series_colour
from workbench.charts.series import legend_keys, subjects_in
from workbench.study.validation.cohort_size import forecast, rank_shares
from workbench.study.validation.validation_table import ValidationRow


def cmc_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects, layers = subjects_in(rows), []
    for number, subject in enumerate(subjects):
        shares = rank_shares(subject.scope, subject.system)
        ranks, colour = np.arange(1, len(shares.same) + 1), series_colour(number)
        layers += [
            Line(f"{subject.name}: observed", ranks, np.cumsum(shares.same), colour),
            Line(
                f"{subject.name}: predicted", ranks, np.cumsum(shares.same_predicted), colour, True
            ),
        ]
    x = rank_axis(max(len(layer.x) for layer in layers))
    note = "Where observed is above predicted, the line-up LR understates the top ranks."
    keys = legend_keys([subject.name for subject in subjects], "observed", "predicted")
    y = Axis("Share at this rank or better", "percent")
    return Chart("CMC plot", x, y, tuple(layers), note=note, keys=keys)


def different_ranks_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects = subjects_in(rows)
    layers: list[Layer] = []
    width = 0.8 / len(subjects)
    for number, subject in enumerate(subjects):
        shares = rank_shares(subject.scope, subject.system)
        ranks = np.arange(1, len(shares.different) + 1)
        beside = ranks - 0.4 + (number + 0.5) * width
        layers += [
            Bars(subject.name, beside, shares.different, series_colour(number), width),
            Line(
                "" if number else "Assumed", ranks, shares.different_predicted, "ink", dashed=True
            ),
        ]
    note = (
        "The line-up LR assumes that a different speaker takes every rank equally often. "
        "When the known recordings are themselves the foils, that holds by construction."
    )
    x, y = Axis("Rank in the line-up", "whole"), Axis("Share of different speakers", "percent")
    return Chart("Different-speaker ranks", x, y, tuple(layers), note=note)


def _planning_chart(rows: Sequence[ValidationRow], field: str, title: str, y: Axis) -> Chart:
    plans = [
        (subject.name, forecast(subject.scope, subject.system)) for subject in subjects_in(rows)
    ]
    layers = [
        Line(name, plan.foils, getattr(plan, field), series_colour(number))
        for number, (name, plan) in enumerate(plans)
    ]
    available = plans[0][1].available
    rules = (Rule("x", available, f"{available:,} known speakers"),) if available else ()
    note = (
        "Predicted from the validation scores. Beyond the speakers at hand it is an extrapolation."
    )
    return Chart(title, Axis("Number of foils", "log"), y, tuple(layers), rules, note=note)


def planning_lr_chart(rows: Sequence[ValidationRow]) -> Chart:
    return _planning_chart(
        rows, "lr_first", "LR at rank 1 against cohort size", Axis("LR at rank 1", "log")
    )


def planning_cllr_chart(rows: Sequence[ValidationRow]) -> Chart:
    return _planning_chart(rows, "cllr", "Cllr against cohort size", Axis("Cllr"))
