"""The validation plots. Each overlays any number of rows of the validation table."""

from collections.abc import Callable, Sequence

import numpy as np

from workbench.charts.calibration import bayes_error_chart, ece_chart, pav_chart
from workbench.charts.chart import Axis, Chart, Layer, Line, Points, Rule
from workbench.charts.palette import series_colour
from workbench.charts.ranks import (
    cmc_chart,
    different_ranks_chart,
    planning_cllr_chart,
    planning_lr_chart,
)
from workbench.charts.series import (
    CLASSES,
    class_colour,
    legend_keys,
    measured_series,
    roc_of,
    subjects_in,
    weights_of,
)
from workbench.charts.validation_tables import validation_sheet
from workbench.core.errors import Undefined
from workbench.core.wording import lr_text, percent, score_text
from workbench.stats.curves import tippett
from workbench.stats.roc import eer_threshold
from workbench.study.data.sets import sets_of, system_metrics
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Metric
from workbench.study.model.display_names import METRIC_NAMES
from workbench.study.validation.validation_table import Performance, ValidationRow

_HISTOGRAM_BINS = 40


def tippett_chart(rows: Sequence[ValidationRow], case_lr: float | None = None) -> Chart:
    series = measured_series(rows, lrs=True)
    layers = [
        Line(
            f"{name}: {kind}",
            *tippett(
                values.score[values.same == same],
                weights_of(values)[values.same == same],
                same=same,
            ),
            class_colour(same, number, len(series)),
            dashed=not same,
        )
        for number, (name, values) in enumerate(series)
        for same, kind in CLASSES
    ]
    rules = [Rule("x", 0)]
    if case_lr:
        rules.append(Rule("x", float(np.log10(case_lr)), f"Case LR {lr_text(case_lr)}", "ink"))
    note = "Same-speaker LRs at or below each value, and different-speaker LRs at or above it."
    y = Axis("Share of comparisons", "percent")
    keys = legend_keys([name for name, _ in series], "same speaker", "different speakers")
    return Chart(
        "Tippett plot", Axis("log10 LR"), y, tuple(layers), tuple(rules), note=note, keys=keys
    )


def det_chart(rows: Sequence[ValidationRow]) -> Chart:
    layers: list[Layer] = []
    for number, (name, values) in enumerate(measured_series(rows, lrs=False)):
        miss, false_alarm = np.clip(roc_of(values).error_rates(), 1e-9, 1 - 1e-9)
        layers.append(Line(name, false_alarm, miss, series_colour(number)))
    limits = (0.0005, 0.65)
    layers.append(Line("Equal errors", np.array(limits), np.array(limits), "muted", dashed=True))
    x, y = (Axis(title, "probit", limits) for title in ("False alarm rate", "Miss rate"))
    return Chart(
        "DET plot", x, y, tuple(layers), note="Lower and further left is better.", square=True
    )


def distributions_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects, layers = subjects_in(rows), []
    for number, subject in enumerate(subjects):
        values = sets_of(subject.scope, subject.system).tested.once()
        finite = np.isfinite(values.score)
        edges = np.histogram_bin_edges(values.score[finite], _HISTOGRAM_BINS)
        for same, kind in CLASSES:
            counts = np.histogram(values.score[finite & (values.same == same)], edges)[0]
            shares = np.pad(np.repeat(counts / np.sum(values.same == same), 2), 1)
            colour = class_colour(same, number, len(subjects))
            layers.append(
                Line(f"{subject.name}: {kind}", np.repeat(edges, 2), shares, colour, not same)
            )
    units = dict.fromkeys(
        subject.scope.inputs.system(subject.system).meaning.unit for subject in subjects
    )
    x = Axis(f"Score before calibration ({' or '.join(units)})")
    keys = legend_keys([subject.name for subject in subjects], "same speaker", "different speakers")
    return Chart(
        "Score distributions", x, Axis("Share of the class", "percent"), tuple(layers), keys=keys
    )


def equal_error_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects = subjects_in(rows)
    layers: list[Layer] = []
    for number, subject in enumerate(subjects):
        values = sets_of(subject.scope, subject.system).tested.once()
        for same, kind in ((True, "misses"), (False, "false alarms")):
            scores = values.score[values.same == same]
            colour = class_colour(same, number, len(subjects))
            layers.append(
                Line(
                    f"{subject.name}: {kind}",
                    *tippett(scores, np.ones(len(scores)), same=same),
                    colour,
                    not same,
                )
            )
        eer, threshold = (
            system_metrics(subject.scope, subject.system).eer_interpolated,
            eer_threshold(*values.by_class()),
        )
        label = f"{percent(eer)} at {score_text(threshold)}"
        layers.append(
            Points("", np.array([threshold]), np.array([eer]), "ink", "ring", 10, labels=(label,))
        )
    units = dict.fromkeys(
        subject.scope.inputs.system(subject.system).meaning.unit for subject in subjects
    )
    note = (
        "The curves cross at the interpolated EER. The table's EER is on the convex hull, and "
        "can be a little lower."
    )
    keys = legend_keys([subject.name for subject in subjects], "misses", "false alarms")
    x = Axis(f"Threshold on the score before calibration ({' or '.join(units)})")
    return Chart(
        "Equal Error plot", x, Axis("Error rate", "percent"), tuple(layers), note=note, keys=keys
    )


def forest_chart(rows: Sequence[ValidationRow]) -> Chart:
    """Draw each row's Cllr with its interval, or the EER where a row has raw scores."""
    rows = [row for row in rows if isinstance(row.result, Performance)]
    if not rows:
        raise Undefined("No selected row has a result.")
    metric: Metric = "eer" if any(row.value("cllr") is None for row in rows) else "cllr"
    outputs = list(dict.fromkeys(row.output for row in rows))
    names = [row.group.label if row.group else row.name for row in rows]
    places = list(dict.fromkeys(names))[::-1]
    layers: list[Layer] = []
    for number, output in enumerate(outputs):
        placed_rows = [
            (row, places.index(name))
            for row, name in zip(rows, names, strict=True)
            if row.output == output
        ]
        shift = 0.5 * (0.5 - (number + 0.5) / len(outputs)) if rows[0].group else 0
        colour = series_colour(number)
        layers += [
            Line("", np.array(row.intervals[metric]), np.full(2, at + shift), colour)
            for row, at in placed_rows
            if metric in row.intervals
        ]
        x, y = np.array([(row.value(metric), at + shift) for row, at in placed_rows]).T
        layers.append(
            Points(
                output_name(output) if rows[0].group else "",
                x,
                y,
                colour,
                "triangle" if number % 2 else "circle",
                9,
            )
        )
    title = f"{rows[0].group.column}: questioned / known" if rows[0].group else ""
    return Chart(
        "Forest plot",
        Axis(METRIC_NAMES[metric], "percent" if metric == "eer" else "linear"),
        Axis(title, limits=(-0.6, len(places) - 0.4), names=tuple(places)),
        tuple(layers),
        (Rule("x", 0),),
        note="Further left is better. Lines are 95% intervals, which need 20 speakers.",
        numbers=validation_sheet([(row,) for row in rows], ()),
    )


PLOTS: dict[str, Callable[[Sequence[ValidationRow]], Chart]] = {
    "Tippett": tippett_chart,
    "Forest": forest_chart,
    "DET": det_chart,
    "Equal Error": equal_error_chart,
    "PAV": pav_chart,
    "Bayes error": bayes_error_chart,
    "ECE": ece_chart,
    "Score distributions": distributions_chart,
    "CMC": cmc_chart,
    "Different-speaker ranks": different_ranks_chart,
    "How many foils? LR at rank 1": planning_lr_chart,
    "How many foils? Cllr": planning_cllr_chart,
}
