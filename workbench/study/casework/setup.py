"""Everything that a case's numbers depend on, as one value."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import Memory, remembered
from workbench.study.casework.case_scores import bare, case_scores
from workbench.study.casework.cohort import candidates, mismatches
from workbench.study.casework.copies import Copies, copies_among_foils
from workbench.study.casework.matching import match
from workbench.study.casework.recordings import describe
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of, why_not_normalised
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.normalised_case import cohort_foils, require_cohort_scores
from workbench.study.methods.registry import METHODS, outputs, reportable_methods
from workbench.study.model.study import Case, Output, Study


@dataclass(frozen=True)
class Setup:
    """`outputs` are the plain LRs that are computed beside the `reported` one."""

    scope: Scope
    case: Case
    foils: tuple[int, ...]
    reported: Output
    outputs: tuple[Output, ...]
    mismatches: tuple[str, ...]
    warnings: tuple[str, ...]
    copies: Copies

    @cached_property
    def memory(self) -> Memory:
        return self.scope.dataset.of_cases.recall(self, Memory)

    @property
    @remembered
    def evidence(self) -> Evidence:
        dataset = self.scope.dataset
        scores = {name: case_scores(dataset, self.case, name) for name in dataset.tables}
        suspect = describe(dataset, self.case, self.case.suspect)
        values = tuple(suspect.values[column] for column in self.scope.matched)
        return Evidence(self.scope, self.case.questioned.name, self.foils, scores, values)


def set_up(study: Study, case: Case) -> Setup:
    if case.questioned.name == case.suspect.name:
        raise Undefined(
            "The questioned recording and the suspect's must be two recordings.", "case"
        )
    matching = match(study, case)
    matching.require_complete()
    foils = tuple(one.number for one in candidates(study, case, matching) if one.is_foil)
    dataset = matching.scope.dataset
    copies = matching.copies + copies_among_foils(dataset, case, foils)
    if not case.keeps_copies:
        if copies.compared_with_itself:
            raise Undefined(
                f"{case.questioned.name} and {case.suspect.name} are copies of one recording: "
                "they have the same scores against everyone.",
                "case",
                "Check which files were compared.",
            )
        is_copy = copies.marked(dataset.catalogue)
        foils = tuple(foil for foil in foils if not is_copy[foil])
    return Setup(
        scope=matching.scope,
        case=bare(case),
        foils=foils,
        reported=reported_output(study, case),
        outputs=tuple(outputs(study, reportable_methods())),
        mismatches=mismatches(matching, foils),
        warnings=matching.warnings,
        copies=copies,
    )


def reported_output(study: Study, case: Case) -> Output:
    method = METHODS[case.method]
    if method.fuses:
        if not study.fused:
            raise Undefined("Fusion needs two systems.", advice="Choose another method to report.")
        return method.output(study.fused, case.basis)
    if case.system not in study.system_names:
        raise Undefined("Choose the system whose LR will be reported.")
    return method.output((case.system,), case.basis)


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
        purpose = "normalising, bias check" if _is_normalised(setup, system) else "bias check"
        if np.isnan(scores.score):
            needed.append((system, case.questioned.name, case.suspect.name, "case"))
        needed += [
            (system, case.questioned.name, names[foil], "line-up")
            for foil in setup.foils
            if np.isnan(scores.of_questioned[foil])
        ]
        if _is_normalised(setup, system):
            needed += [
                (system, case.questioned.name, names[foil], "normalising")
                for foil in cohort_foils(setup.evidence, system).tolist()
                if foil not in setup.foils and np.isnan(scores.of_questioned[foil])
            ]
        needed += [
            (system, names[other], case.suspect.name, purpose)
            for other in np.unique(training.questioned)
            if np.isnan(scores.of_suspect[other])
        ]
    return needed


def _is_normalised(setup: Setup, system: str) -> bool:
    reported = setup.reported
    wanted = reported.basis != "plain" and system in reported.systems
    return wanted and not why_not_normalised(setup.scope, reported.systems)


def require_scores(setup: Setup) -> None:
    """Refuse a case that lacks scores which its reported LR needs. No LR is computed."""
    for system in setup.reported.systems:
        setup.evidence.score(system)
        if _is_normalised(setup, system):
            require_cohort_scores(setup.evidence, system)
