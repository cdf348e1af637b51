"""Everything that a case's numbers depend on, as one value."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import Memory, remembered
from workbench.study.casework.case_scores import bare, case_scores
from workbench.study.casework.cohort import candidates, mismatches
from workbench.study.casework.matching import match
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.registry import METHODS, outputs, reportable_methods
from workbench.study.model.study import Case, Output, Study


@dataclass(frozen=True)
class Setup:
    """`outputs` are the LRs to compute: the reported one and its cross-checks."""

    scope: Scope
    case: Case
    foils: tuple[int, ...]
    reported: Output
    outputs: tuple[Output, ...]
    mismatches: tuple[str, ...]
    warnings: tuple[str, ...]

    @cached_property
    def memory(self) -> Memory:
        return self.scope.dataset.of_cases.recall(self, Memory)

    @property
    @remembered
    def evidence(self) -> Evidence:
        dataset = self.scope.dataset
        scores = {name: case_scores(dataset, self.case, name) for name in dataset.tables}
        return Evidence(self.scope, self.case.questioned.name, self.foils, scores)


def set_up(study: Study, case: Case) -> Setup:
    if case.questioned.name == case.suspect.name:
        raise Undefined(
            "The questioned recording and the suspect's must be two recordings.", "case"
        )
    matching = match(study, case)
    matching.require_complete()
    foils = tuple(one.number for one in candidates(study, case, matching) if one.is_foil)
    return Setup(
        scope=matching.scope,
        case=bare(case),
        foils=foils,
        reported=reported_output(study, case),
        outputs=tuple(outputs(study, reportable_methods())),
        mismatches=mismatches(matching, foils),
        warnings=matching.warnings,
    )


def reported_output(study: Study, case: Case) -> Output:
    if METHODS[case.method].fuses:
        if not study.fused:
            raise Undefined("Fusion needs two systems.", advice="Choose another method to report.")
        return Output(case.method, study.fused)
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
        scores = setup.evidence.scores[system]
        if np.isnan(scores.score):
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
