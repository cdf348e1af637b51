"""A case's scores, normalised as those of its validation set are."""

from dataclasses import replace

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.wording import percent
from workbench.scores.lookup import grid
from workbench.scores.tables.text import fold
from workbench.stats.arrays import IntArray
from workbench.stats.normalising import mean_among_others, standard_score
from workbench.study.data.normalising import NormalisedScores, NormalisingCohorts
from workbench.study.data.sets import cohorts_of, why_not_normalised
from workbench.study.methods.evidence import CaseScores, Evidence
from workbench.study.methods.linear import require_scored_alike

_FEWEST_SCORED = 0.9


def case_cohorts(evidence: Evidence, system: str) -> NormalisingCohorts:
    """The suspect joins the foils that are most like them, and of those the largest group."""
    scope = evidence.scope
    cohorts = cohorts_of(scope, system)
    agreeing = np.zeros(len(cohorts.foils), dtype=int)
    for column, value in zip(scope.matched, evidence.suspect_values, strict=True):
        cells = scope.catalogue.columns[column]
        agreeing += [fold(cells[foil]) == fold(value) for foil in cohorts.foils]
    strata = cohorts.stratum[cohorts.foils[agreeing == agreeing.max()]]
    return cohorts.with_strangers(int(np.bincount(strata).argmax()))


def cohort_foils(evidence: Evidence, system: str) -> IntArray:
    """Return the validation foils that normalise the suspect's score, and the line-up's."""
    cohorts = case_cohorts(evidence, system)
    strata = cohorts.stratum[[*evidence.foils, -1]]
    return cohorts.foils[np.isin(cohorts.stratum[cohorts.foils], strata)]


def require_cohort_scores(evidence: Evidence, system: str) -> None:
    """With a part of the cohorts, a case would not get the procedure that was validated."""
    scores, questioned = evidence.scores[system], case_cohorts(evidence, system).questioned_for(-1)
    needs = {
        "the questioned recording against the validation set's foils": scores.of_questioned[
            cohort_foils(evidence, system)
        ],
        "the suspect against the validation set's questioned recordings": scores.of_suspect[
            questioned
        ],
    }
    for what, needed in needs.items():
        scored = int(np.count_nonzero(~np.isnan(needed)))
        if scored < _FEWEST_SCORED * len(needed):
            raise Undefined(
                f"A cautious or normalised LR needs {percent(_FEWEST_SCORED, 0)} of the scores of "
                f"{what}, and {system} has {scored:,} of {len(needed):,}.",
                "to_run",
                "Run the missing comparisons, and add them as case scores.",
            )


@remembered
def normalised_evidence(evidence: Evidence, systems: tuple[str, ...]) -> Evidence:
    if reason := why_not_normalised(evidence.scope, systems):
        raise Undefined(reason.introduced("There is no normalised LR.").worded, "basis")
    for system in systems:
        evidence.score(system)
        require_scored_alike(evidence, system)
        require_cohort_scores(evidence, system)
    scores = {system: _normalised(evidence, system) for system in systems}
    return replace(evidence, scope=replace(evidence.scope, normalised=True), scores=scores)


def _normalised(evidence: Evidence, system: str) -> CaseScores:
    count = len(evidence.scope.catalogue.names)
    scores = NormalisedScores(evidence.scores[system], case_cohorts(evidence, system))
    *of_foils, score = scores.at(np.array([count]), np.array([*evidence.foils, count + 1]))
    of_questioned = np.full(count, np.nan)
    of_questioned[list(evidence.foils)] = of_foils
    return CaseScores(
        lab=scores,
        score=float(score),
        of_questioned=of_questioned,
        # Normalising removes a suspect's advantage, so the bias check would have no power.
        of_suspect=np.full(count, np.nan),
        why_none=Undefined(
            f"The case's score in {system} cannot be normalised: its scores against other "
            "speakers are too few, or all equal.",
            "basis",
        ),
    )


def typicality(evidence: Evidence, system: str) -> tuple[float, float]:
    """Return how high the questioned recording and the suspect score against other people.

    Each is in standard deviations of the same mean for the validation set's recordings.
    """
    require_cohort_scores(evidence, system)
    scores, cohorts = evidence.scores[system], case_cohorts(evidence, system)
    count, speaker = len(evidence.scope.catalogue.names), cohorts.speaker
    foils = cohorts.foils_in(int(cohorts.stratum[-1]))
    questioned = cohorts.questioned_for(-1)
    rows, columns = np.append(questioned, count), np.append(foils, count + 1)
    by_row = mean_among_others(grid(scores, rows, foils), speaker[rows], speaker[foils])
    t = NormalisedScores(scores, cohorts).by_foils(questioned, columns)
    by_column = mean_among_others(t.T, speaker[columns], speaker[questioned])
    return standard_score(by_row[-1], by_row[:-1]), standard_score(by_column[-1], by_column[:-1])
