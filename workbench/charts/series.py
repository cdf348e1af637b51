"""What the validation plots share: the selected rows as series, and their legend."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.charts.chart import Line
from workbench.charts.palette import series_colour
from workbench.core.errors import Undefined
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import FloatArray
from workbench.stats.metrics import weighted_roc
from workbench.stats.roc import Roc
from workbench.study.data.scope import Scope
from workbench.study.model.display_names import gives_lrs
from workbench.study.validation.validation_table import Performance, ValidationRow

CLASSES = ((True, "same speaker"), (False, "different speakers"))


@dataclass(frozen=True)
class ScoredSystem:
    """A system in a scope: what the plots of raw scores and of ranks are about."""

    name: str
    scope: Scope
    system: str


def measured_series(rows: Sequence[ValidationRow], *, lrs: bool) -> list[tuple[str, Comparisons]]:
    series = [
        (row.name, row.result.values)
        for row in rows
        if isinstance(row.result, Performance)
        and (not lrs or gives_lrs(row.scope.inputs, row.output))
    ]
    if not series:
        raise Undefined(
            "No selected row has LRs. Raw scores have a DET plot and distributions."
            if any(isinstance(row.result, Performance) for row in rows)
            else "No selected row has a result."
        )
    return series


def subjects_in(rows: Sequence[ValidationRow]) -> list[ScoredSystem]:
    if not rows:
        raise Undefined("Select a row of the table.")
    return list(
        dict.fromkeys(
            ScoredSystem(system + (f" ({row.group.label})" if row.group else ""), row.scope, system)
            for row in rows
            for system in row.output.systems
        )
    )


def weights_of(values: Comparisons) -> FloatArray:
    return values.trials.weight if values.mirrored else np.ones(len(values))


def roc_of(values: Comparisons) -> Roc:
    return weighted_roc(values.score, values.same, weights_of(values))


def class_colour(same: bool, number: int, count: int) -> str:
    return series_colour(number) if count > 1 else "same" if same else "different"


def legend_keys(names: Sequence[str], solid: str, dashed: str) -> tuple[Line, ...]:
    """Explain colours and line styles apart, once there are several series."""
    nothing = np.zeros(0)
    colours = [Line(name, nothing, nothing, series_colour(at)) for at, name in enumerate(names)]
    styles = [Line(solid, nothing, nothing, "ink"), Line(dashed, nothing, nothing, "ink", True)]
    return (*colours, *styles) if len(names) > 1 else ()
