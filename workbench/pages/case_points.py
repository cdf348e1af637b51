"""The cases and typed points that belong on a congruence plot."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np

from workbench.charts.congruence import Star
from workbench.core.errors import UserError
from workbench.core.memory import remembered
from workbench.core.progress import Progress, silent
from workbench.scores.joining import stem_of
from workbench.scores.source_parser import held_value
from workbench.stats.congruence import Point
from workbench.study.casework.case_scores import cell_scores
from workbench.study.casework.grid import Grid, GridCell, grid_of
from workbench.study.casework.matching import matching_of
from workbench.study.casework.setup import setup_of
from workbench.study.data.scope import Scope, meeting, on_side
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES, Output
from workbench.study.model.study import Inputs, Study
from workbench.study.storage.recomputing import confirmed_result
from workbench.study.storage.results import Results, StoredResult
from workbench.study.validation.congruence import Pairing, is_unbounded


def stars(
    study: Study,
    active: Case | None,
    results: Results,
    pairing: Pairing,
    progress: Progress = silent,
) -> list[Star]:
    """Return the active case, other cases with the same conditions, and the typed points."""
    case_stars = [
        Star(_label(cell, active), point, cell == active, cell.is_grid)
        for case in study.cases
        for cell, point in _points_of_cells(study, results, case, pairing, progress)
    ]
    for typed in study.points:
        values = dict(typed.values)
        if all(axis in values for axis in pairing.axes):
            with suppress(UserError):  # the system's scale has changed, and no longer takes it
                x, y = (axis_value(study.inputs, axis, values[axis]) for axis in pairing.axes)
                case_stars.append(Star(typed.label, (x, y), is_typed=True))
    return case_stars


def _points_of_cells(
    study: Study, results: Results, case: Case, pairing: Pairing, progress: Progress
) -> Iterator[tuple[Case, Point]]:
    grid, cells = grid_of(study, case), case.cells()
    belongs = cache(partial(_same_conditions, pairing.scope))
    for cell, stored in zip(cells, results.of_cells(study, cells), strict=True):
        with suppress(UserError):  # `why_no_star` tells the active case's reason
            if belongs(matching_of(grid.cell(cell)).scope):
                yield cell, _point(grid, cell, stored, pairing, progress)


def point_of(
    study: Study, results: Results, case: Case, pairing: Pairing, progress: Progress = silent
) -> Point:
    return _point(grid_of(study, case), case, results.of(study, case), pairing, progress)


def _point(
    grid: Grid, cell: Case, stored: StoredResult | None, pairing: Pairing, progress: Progress
) -> Point:
    if not all(axis.is_score for axis in pairing.axes):
        # An LR appears only after Compute, on a plot as anywhere.
        confirmed_result(grid, cell, stored, progress)
    x, y = (_value(grid.cell(cell), axis, progress=progress) for axis in pairing.axes)
    return x, y


def _label(cell: Case, active: Case | None) -> str:
    if not cell.is_grid or active is None or active.name != cell.name:
        return cell.name
    return " × ".join(stem_of(block.name) for block in (cell.questioned, cell.suspect))


def why_no_star(study: Study, results: Results, case: Case, pairing: Pairing) -> str:
    try:
        point_of(study, results, case, pairing)
    except UserError as error:
        return f"{case.title} is not on the plot. {error}"
    return ""


def axis_value(inputs: Inputs, axis: Output, typed: float) -> float:
    return held_value(typed, inputs.system(axis.system).meaning) if axis.is_score else typed


def _same_conditions(one: Scope, other: Scope) -> bool:
    """Criteria that are written differently may still choose the same recordings."""
    catalogue = one.catalogue
    return one.shape == other.shape and not any(
        np.any(
            on_side(catalogue, side)
            & (
                meeting(catalogue, one.conditions.on(side))
                != meeting(catalogue, other.conditions.on(side))
            )
        )
        for side in SIDES
    )


@remembered
def _value(cell: GridCell, axis: Output, *, progress: Progress) -> float:
    if axis.is_score:
        return cell_scores(matching_of(cell).scope, cell.as_scored.case, axis.system).required()
    outcome = answered(setup_of(cell).evidence, axis, progress)
    lr = outcome.lr
    if is_unbounded(axis):
        lr = (
            replace(outcome.lineup, method="unbounded").lr
            if outcome.lineup
            else outcome.unbounded or lr
        )
    return float(np.log10(lr))
