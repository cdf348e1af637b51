"""The validation plots. Each overlays any number of rows of the validation table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.charts.chart import Axis, Bars, Chart, Layer, Line, Rule
from workbench.charts.lineup import rank_axis
from workbench.charts.palette import series_colour
from workbench.core.errors import Undefined
from workbench.core.wording import lr_text
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import FloatArray
from workbench.stats.curves import PRIOR_LOG10_ODDS, cross_entropy, tippett
from workbench.stats.roc import Roc
from workbench.stats.speakers import SortedClasses
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.model.names import gives_lrs
from workbench.study.validation.cohort_size import forecast, rank_shares
from workbench.study.validation.table import Performance, ValidationRow

_CLASSES = ((True, "same speaker"), (False, "different speakers"))
_HISTOGRAM_BINS = 40


@dataclass(frozen=True)
class Subject:
    """A system in a scope: what the plots of raw scores and of ranks are about."""

    name: str
    scope: Scope
    system: str


def _measured(rows: Sequence[ValidationRow], *, lrs: bool) -> list[tuple[str, Comparisons]]:
    found = [
        (row.name, row.result.values)
        for row in rows
        if isinstance(row.result, Performance)
        and (not lrs or gives_lrs(row.scope.inputs, row.output))
    ]
    if not found:
        raise Undefined(
            "No selected row has LRs. Raw scores have a DET plot and distributions."
            if lrs
            else "No selected row has a result."
        )
    return found


def _subjects(rows: Sequence[ValidationRow]) -> list[Subject]:
    if not rows:
        raise Undefined("Select a row of the table.")
    return list(
        dict.fromkeys(
            Subject(system + (f" ({row.group})" if row.group else ""), row.scope, system)
            for row in rows
            for system in row.output.systems
        )
    )


def _weights(values: Comparisons) -> FloatArray:
    return values.trials.weight if values.mirrored else np.ones(len(values))


def _roc(values: Comparisons) -> Roc:
    if not values.mirrored:
        return Roc.from_scores(*values.by_class())
    classes = SortedClasses(values.score, values.trials)
    return classes.roc(classes.weights(values.trials.everyone()))


def _class_colour(same: bool, number: int, count: int) -> str:
    return series_colour(number) if count > 1 else "same" if same else "different"


def _keys(names: Sequence[str], solid: str, dashed: str) -> tuple[Line, ...]:
    """Explain colours and line styles apart, once there are several series."""
    nothing = np.zeros(0)
    colours = [Line(name, nothing, nothing, series_colour(at)) for at, name in enumerate(names)]
    styles = [Line(solid, nothing, nothing, "ink"), Line(dashed, nothing, nothing, "ink", True)]
    return (*colours, *styles) if len(names) > 1 else ()


def tippett_chart(rows: Sequence[ValidationRow], case_lr: float | None = None) -> Chart:
    series = _measured(rows, lrs=True)
    layers = [
        Line(
            f"{name}: {kind}",
            *tippett(
                values.score[values.same == same], _weights(values)[values.same == same], same=same
            ),
            _class_colour(same, number, len(series)),
            dashed=not same,
        )
        for number, (name, values) in enumerate(series)
        for same, kind in _CLASSES
    ]
    rules = [Rule("x", 0)]
    if case_lr:
        rules.append(Rule("x", float(np.log10(case_lr)), f"Case LR {lr_text(case_lr)}", "ink"))
    note = "Same-speaker LRs at or below each value, and different-speaker LRs at or above it."
    y = Axis("Share of comparisons", "percent")
    keys = _keys([name for name, _ in series], "same speaker", "different speakers")
    return Chart(
        "Tippett plot", Axis("log10 LR"), y, tuple(layers), tuple(rules), note=note, keys=keys
    )


def det_chart(rows: Sequence[ValidationRow]) -> Chart:
    layers: list[Layer] = []
    for number, (name, values) in enumerate(_measured(rows, lrs=False)):
        miss, false_alarm = np.clip(_roc(values).error_rates(), 1e-9, 1 - 1e-9)
        layers.append(Line(name, false_alarm, miss, series_colour(number)))
    limits = (0.0005, 0.65)
    layers.append(Line("Equal errors", np.array(limits), np.array(limits), "muted", dashed=True))
    x, y = (Axis(title, "probit", limits) for title in ("False alarm rate", "Miss rate"))
    return Chart("DET plot", x, y, tuple(layers), note="Lower and further left is better.")


def ece_chart(rows: Sequence[ValidationRow]) -> Chart:
    series, layers = _measured(rows, lrs=True), []
    for number, (name, values) in enumerate(series):
        same, different = _roc(values).hull.shares()
        with np.errstate(divide="ignore"):
            best = np.tile(np.log10(same / different), 2)
        after_pav = cross_entropy(
            best, np.arange(len(best)) < len(same), np.append(same, different)
        )
        own = cross_entropy(values.score, values.same, _weights(values))
        layers += [
            Line(name, PRIOR_LOG10_ODDS, own, series_colour(number)),
            Line(
                f"{name}, after PAV",
                PRIOR_LOG10_ODDS,
                after_pav,
                series_colour(number),
                dashed=True,
            ),
        ]
    neutral = cross_entropy(np.zeros(2), np.array([True, False]), np.ones(2))
    layers.append(Line("LR = 1", PRIOR_LOG10_ODDS, neutral, "muted"))
    note = (
        "The LRs help wherever their curve is under that of LR = 1. The gap to PAV is calibration."
    )
    x, y = Axis("log10 prior odds"), Axis("Cross-entropy (bits)")
    keys = _keys([name for name, _ in series], "as they are", "after PAV")
    return Chart("ECE plot", x, y, tuple(layers), note=note, keys=keys and (*keys, layers[-1]))


def distributions_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects, layers = _subjects(rows), []
    for number, subject in enumerate(subjects):
        values = sets_of(subject.scope, subject.system).tested.once()
        finite = np.isfinite(values.score)
        edges = np.histogram_bin_edges(values.score[finite], _HISTOGRAM_BINS)
        for same, kind in _CLASSES:
            counts = np.histogram(values.score[finite & (values.same == same)], edges)[0]
            shares = np.pad(np.repeat(counts / np.sum(values.same == same), 2), 1)
            colour = _class_colour(same, number, len(subjects))
            layers.append(
                Line(f"{subject.name}: {kind}", np.repeat(edges, 2), shares, colour, not same)
            )
    units = dict.fromkeys(own.scope.inputs.system(own.system).meaning.unit for own in subjects)
    x = Axis(f"Score before calibration ({' or '.join(units)})")
    keys = _keys([subject.name for subject in subjects], "same speaker", "different speakers")
    return Chart(
        "Score distributions", x, Axis("Share of the class", "percent"), tuple(layers), keys=keys
    )


def cmc_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects, layers = _subjects(rows), []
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
    keys = _keys([subject.name for subject in subjects], "observed", "predicted")
    y = Axis("Share at this rank or better", "percent")
    return Chart("CMC plot", x, y, tuple(layers), note=note, keys=keys)


def different_ranks_chart(rows: Sequence[ValidationRow]) -> Chart:
    subjects = _subjects(rows)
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
    plans = [(subject.name, forecast(subject.scope, subject.system)) for subject in _subjects(rows)]
    layers = [
        Line(name, own.foils, getattr(own, field), series_colour(number))
        for number, (name, own) in enumerate(plans)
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


PLOTS: dict[str, Callable[[Sequence[ValidationRow]], Chart]] = {
    "Tippett": tippett_chart,
    "DET": det_chart,
    "ECE": ece_chart,
    "Score distributions": distributions_chart,
    "CMC": cmc_chart,
    "Different-speaker ranks": different_ranks_chart,
    "How many foils? LR at rank 1": planning_lr_chart,
    "How many foils? Cllr": planning_cllr_chart,
}
