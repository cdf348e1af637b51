"""The counts that stand beside the plots: what the conditions and the cohort leave."""

from dataclasses import dataclass

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.scores.catalogue import Catalogue
from workbench.stats.metrics import Metrics
from workbench.study.casework.cohort import Candidate, candidates, mismatches
from workbench.study.casework.matching import WHOSE, match, scope_of
from workbench.study.casework.phrasebook import findings_text
from workbench.study.casework.setup import scores_of_cell
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import UnlikeACase, unlike_a_case
from workbench.study.data.scope import Scope, lost_to_blanks
from workbench.study.data.sets import sets_of, system_metrics
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES, Conditions
from workbench.study.model.study import Study


@dataclass(frozen=True, eq=False)
class ConditionCounts:
    """`recordings` are those left on each side. `warning` is what stands in the way of a result."""

    catalogue: Catalogue
    conditions: Conditions
    recordings: tuple[int, int] | None
    summary: str
    warning: str
    unlike: UnlikeACase | None = None


@dataclass(frozen=True, eq=False)
class CohortCounts:
    """`unscored` are the foils for which the reported system has no score."""

    scope: Scope
    pool: list[Candidate]
    unscored: frozenset[int]
    warning: str

    @property
    def catalogue(self) -> Catalogue:
        return self.scope.catalogue

    def label(self, candidate: Candidate) -> str:
        members = self.scope.members("known", [candidate.number]).ravel()
        return " + ".join(self.catalogue.names[number] for number in members)

    def state_of(self, candidate: Candidate) -> str:
        """Say why a speaker of the pool is not in the line-up."""
        if candidate.excluded_for:
            return "excluded"
        if not candidate.drawn:
            return "not drawn"
        return "no score" if candidate.number in self.unscored else ""

    def summary(self) -> str:
        foils = sum(one.is_foil for one in self.pool)
        # Until any foil is scored, the ceiling is the one that the cohort will give.
        scored = foils - len(self.unscored) or foils
        lacking = f"\n{foils - scored:,} more without a score" if scored < foils else ""
        return f"{counted(scored, 'foil')} · LR ≤ {scored + 1:,}{lacking}" if foils else "No foils"


def loaded_scope(study: Study, case: Case | None, progress: Progress) -> Scope:
    if not study.systems:
        if study.audio:
            raise Undefined(
                "The recordings are linked. Score them, or add a system's scores.", "unscored"
            )
        raise Undefined("Add the validation scores of a speaker recognition system.", "scores")
    dataset_of(study, progress)
    return scope_of(study, case)


def metrics_by_system(
    study: Study, case: Case | None, progress: Progress
) -> dict[str, Metrics | Undefined]:
    if not study.systems:
        return {}
    scope = loaded_scope(study, case, progress)
    return {name: attempt(system_metrics, scope, name) for name in study.system_names}


def condition_counts(study: Study, case: Case | None, progress: Progress) -> ConditionCounts:
    scope = loaded_scope(study, case, progress)
    matching = match(study, case) if case else None
    lacking = matching.lacking if matching else ()
    warnings = [f"The {WHOSE[side]} has no {column}." for side, column in lacking]
    warning = " ".join(
        [*warnings, findings_text(matching.warnings if matching else lost_to_blanks(scope))]
    ).strip()
    system = (case and case.system) or study.system_names[0]
    unlike = None
    try:
        unlike = unlike_a_case(scope, system)
        sets = sets_of(scope, system)
        sets.tested.require_names("there are no conditions")
    except Undefined as reason:
        warning = f"{warning} {reason}".strip()
        return ConditionCounts(scope.catalogue, scope.conditions, None, "", warning, unlike)
    questioned, known = (scope.members(side, sets.tested_recordings[side]).size for side in SIDES)
    summary = counted(len(sets.tested.trials.speakers), "validation speaker")
    if blocks := scope.blocks:
        summary += f"\nin blocks of {blocks.questioned.shape[1]} × {blocks.known.shape[1]}"
    if matching and matching.recordings_held_out:
        summary += f"\n{counted(matching.recordings_held_out, 'recording')} held out"
    if study.exclusions:
        summary += f"\n{counted(len(study.exclusions), 'exclusion')}"
    return ConditionCounts(
        scope.catalogue, scope.conditions, (questioned, known), summary, warning, unlike
    )


def cohort_counts(study: Study, case: Case | None, progress: Progress) -> CohortCounts:
    if not study.systems or case is None:
        raise Undefined("Foils are chosen for a case.")
    scope, matching = loaded_scope(study, case, progress), match(study, case)
    pool = attempt(candidates, study, case, matching)
    if isinstance(pool, Undefined):
        return CohortCounts(scope, [], frozenset(), str(pool))
    foils = tuple(one.number for one in pool if one.is_foil)
    scores = scores_of_cell(study, case, case.system or study.system_names[0]).of_questioned
    unscored = frozenset(foil for foil in foils if np.isnan(scores[foil]))
    return CohortCounts(scope, pool, unscored, findings_text(mismatches(matching, foils)))
