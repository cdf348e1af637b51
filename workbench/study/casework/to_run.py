"""The comparisons that a case still lacks."""

from collections.abc import Iterable, Iterator

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.memory import remembered
from workbench.study.casework.case_scores import case_scores
from workbench.study.casework.grid import Grid, grid_of
from workbench.study.casework.setup import Setup, is_normalised, setup_of
from workbench.study.data.sets import sets_of
from workbench.study.methods.normalised_case import cohort_foils
from workbench.study.model.case import Case
from workbench.study.model.study import Study

Needed = tuple[str, str, str, str]


def comparisons_to_run(setups: Iterable[Setup]) -> list[Needed]:
    """List (system, questioned, known, purpose) once for each score that these cells lack."""
    needed: dict[tuple[str, ...], Needed] = {}
    for setup in setups:
        for system in setup.scope.dataset.tables:
            for row in _lacking(setup, system):
                needed.setdefault(row[:3], row)
    return list(needed.values())


def _lacking(setup: Setup, system: str) -> Iterator[Needed]:
    scope, names = setup.scope, setup.scope.catalogue.names
    if scope.inputs.system(system).is_of_listeners and system not in setup.reported.systems:
        return  # a listening test never has a case's recordings
    try:
        sets = sets_of(scope, system)
        sets.training.require_names("there is no line-up")
    except Undefined:
        return
    known = dict.fromkeys(scope.members("known", setup.foils).ravel().tolist(), "line-up")
    others = scope.members("questioned", sets.training_questioned).ravel()
    purpose = "bias check"
    if is_normalised(setup, system):
        purpose = "normalising, bias check"
        for foil in scope.members("known", cohort_foils(setup.evidence, system)).ravel().tolist():
            known.setdefault(foil, "normalising")
    foils = np.array(list(known), dtype=np.int64)
    for pair in setup.case.pairs():
        questioned, suspect = pair.questioned.name, pair.suspect.name
        scores = case_scores(scope.dataset, pair, system)
        if np.isnan(scores.score):
            yield system, questioned, suspect, "case"
        for foil in foils[np.isnan(scores.of_questioned[foils])].tolist():
            yield system, questioned, names[foil], known[foil]
        for other in others[np.isnan(scores.of_suspect[others])]:
            yield system, names[other], suspect, purpose


def set_up_cells(study: Study, case: Case) -> list[Setup]:
    """Set up the cells that can be. If none can, say why the first cannot."""
    return _setups(grid_of(study, case), case)


def _setups(grid: Grid, case: Case) -> list[Setup]:
    attempts = [attempt(setup_of, grid.cell(cell)) for cell in case.cells()]
    if setups := [setup for setup in attempts if isinstance(setup, Setup)]:
        return setups
    return [setup_of(grid.cell(case))]


@remembered
def count_to_run(grid: Grid) -> int:
    return len(comparisons_to_run(_setups(grid, grid.case)))
