"""Everything that a case's numbers depend on, as one value."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.caching import cached
from workbench.core.errors import Undefined
from workbench.study.case_scores import CaseScores, case_scores
from workbench.study.cohort import candidates, mismatches
from workbench.study.matching import match
from workbench.study.model import Case, Cohort, Details, Inputs, Output, Study
from workbench.study.scope import Scope, sets_of


@dataclass(frozen=True)
class Setup:
    """A stored result is current while its Setup is. Notes and reasons are no part of it."""

    scope: Scope
    case: Case
    foils: tuple[int, ...]
    reported: Output
    fusion: Output | None
    mismatches: tuple[str, ...]
    warnings: tuple[str, ...]

    def scores(self, system: str) -> CaseScores:
        return case_scores(self.scope.inputs, self.case, system)

    def score(self, system: str) -> float:
        return require_score(self.scope.inputs, self.case, system)


def require_score(inputs: Inputs, case: Case, system: str) -> float:
    scores = case_scores(inputs, bare(case), system)
    if scores.score is not None:
        return scores.score
    remedy = (
        "It has one with the sides the other way round: check which recording is which."
        if scores.reversed
        else "Check the names, or add the case's scores."
    )
    raise Undefined(
        f"{system} has no score for {case.questioned.name} against {case.suspect.name}. {remedy}",
        "case_scores",
    )


def bare(case: Case) -> Case:
    """Strip a case of all that cannot change its scores."""
    return replace(case, name="", details=Details(), cohort=Cohort(), system="", method="lineup")


@cached(32)
def set_up(study: Study, case: Case) -> Setup:
    if case.questioned.name == case.suspect.name:
        raise Undefined(
            "The questioned recording and the suspect's must be two recordings.", "case"
        )
    matching = match(study, case)
    matching.require_complete()
    foils = tuple(one.number for one in candidates(study, case, matching) if one.is_foil)
    return Setup(
        matching.scope,
        bare(case),
        foils,
        reported_output(study, case),
        study.fusion,
        mismatches(matching, foils),
        matching.warnings,
    )


def reported_output(study: Study, case: Case) -> Output:
    if case.method == "fusion":
        if study.fusion is None:
            raise Undefined("Fusion needs two systems. Choose another method to report.")
        return study.fusion
    if case.system not in study.system_names:
        raise Undefined("Choose the system whose LR will be reported.")
    return Output(case.method, (case.system,))


def comparisons_to_run(setup: Setup) -> list[tuple[str, str, str, str]]:
    """List (system, questioned, known, purpose) for each score that the case still lacks."""
    names, case = setup.scope.catalogue.names, setup.case
    needed = []
    for system in (own.name for own in setup.scope.inputs.systems):
        try:
            training = sets_of(setup.scope, system).training
            training.require_names("there is no line-up")
        except Undefined:
            continue
        scores = setup.scores(system)
        if scores.score is None:
            needed.append((system, case.questioned.name, case.suspect.name, "case"))
        needed += [
            (system, case.questioned.name, names[foil], "line-up")
            for foil in setup.foils
            if np.isnan(scores.of_questioned[foil])
        ]
        needed += [
            (system, names[other], case.suspect.name, "bias check")
            for other in np.unique(training.questioned)
            if np.isnan(scores.of_suspect[other])
        ]
    return needed
