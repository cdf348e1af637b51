"""A case's scores, normalised as those of its validation set are."""

from dataclasses import replace

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.wording import percent
from workbench.scores.lookup import grid
from workbench.scores.tables.text import fold
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.normalising import mean_among_others, standard_score, standardised
from workbench.study.data.normalising import NormalisedScores, NormalisingCohorts
from workbench.study.data.scope import Scope
from workbench.study.data.sets import cohorts_of, scores_of, why_not_normalised
from workbench.study.methods.evidence import CaseScores, Evidence
from workbench.study.methods.linear import require_scored_alike
from workbench.study.model.choices import Side

_FEWEST_SCORED = 0.9


def case_cohorts(evidence: Evidence, system: str) -> NormalisingCohorts:
    return _cohorts_with_suspect(evidence.scope, system, evidence.suspect_values)


@remembered
def _cohorts_with_suspect(
    scope: Scope, system: str, suspect_values: tuple[str, ...]
) -> NormalisingCohorts:
    """The suspect joins the foils that are most like them, and of those the largest group."""
    cohorts = cohorts_of(scope, system)
    agreeing = np.zeros(len(cohorts.foils), dtype=int)
    for column, value in zip(scope.matched, suspect_values, strict=True):
        cells = scope.catalogue.columns[column]
        agreeing += [fold(cells[foil]) == fold(value) for foil in cohorts.foils]
    strata = cohorts.stratum[cohorts.foils[agreeing == agreeing.max()]]
    return cohorts.with_strangers(int(np.bincount(strata).argmax()))


def cohort_foils(evidence: Evidence, system: str) -> IntArray:
    """Return the validation foils that normalise the suspect's score, and the line-up's."""
    cohorts = case_cohorts(evidence, system)
    strata = cohorts.stratum[[*evidence.foils, -1]]
    return cohorts.foils[np.isin(cohorts.stratum[cohorts.foils], strata)]


@remembered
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
    scope, plain, cohorts = evidence.scope, evidence.scores[system], case_cohorts(evidence, system)
    count = len(scope.catalogue.names)
    scores, stranger = NormalisedScores(plain, cohorts), np.array([-1])
    t = scores.by_foils(np.array([count]), np.array([count + 1]))
    of_cohort = _suspect_by_foils(scope, system, cohorts, plain.of_suspect)[None]
    cohort_speakers = cohorts.speaker[cohorts.questioned_for(-1)]
    return CaseScores(
        lab=scores,
        score=standardised(t, of_cohort, stranger, stranger, cohort_speakers).item(),
        of_questioned=_against_foils(scope, system, cohorts, evidence.foils, plain.of_questioned),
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
    scope, scores, cohorts = evidence.scope, evidence.scores[system], case_cohorts(evidence, system)
    return (
        _typicality_of_questioned(scope, system, cohorts, scores.of_questioned),
        _typicality_of_suspect(scope, system, cohorts, scores.of_suspect),
    )


# What follows is given one recording's scores alone, so a grid's row or column shares it.


def _with_one_recording(scope: Scope, system: str, side: Side, scores: FloatArray) -> CaseScores:
    unscored = np.full(len(scores), np.nan)
    return CaseScores(
        lab=scores_of(scope, system),
        score=np.nan,
        of_questioned=scores if side == "questioned" else unscored,
        of_suspect=scores if side == "known" else unscored,
        why_none=Undefined("There is only one recording."),
    )


@remembered
def _against_foils(
    scope: Scope,
    system: str,
    cohorts: NormalisingCohorts,
    foils: tuple[int, ...],
    of_questioned: FloatArray,
) -> FloatArray:
    """Return the questioned recording's normalised scores, which follow the catalogue."""
    scores = _with_one_recording(scope, system, "questioned", of_questioned)
    count, known = len(of_questioned), np.array(foils, dtype=np.int64)
    normalised = np.full(count, np.nan)
    normalised[known] = NormalisedScores(scores, cohorts).at(np.array([count]), known)
    return normalised


@remembered
def _suspect_by_foils(
    scope: Scope, system: str, cohorts: NormalisingCohorts, of_suspect: FloatArray
) -> FloatArray:
    """Return t for each of the questioned cohort against the suspect."""
    scores = NormalisedScores(_with_one_recording(scope, system, "known", of_suspect), cohorts)
    return scores.by_foils(cohorts.questioned_for(-1), np.array([len(of_suspect) + 1]))[:, 0]


@remembered
def _typicality_of_questioned(
    scope: Scope, system: str, cohorts: NormalisingCohorts, of_questioned: FloatArray
) -> float:
    scores = _with_one_recording(scope, system, "questioned", of_questioned)
    speaker, foils = cohorts.speaker, cohorts.foils_in(int(cohorts.stratum[-1]))
    rows = np.append(cohorts.questioned_for(-1), len(of_questioned))
    by_row = mean_among_others(grid(scores, rows, foils), speaker[rows], speaker[foils])
    return standard_score(by_row[-1], by_row[:-1])


@remembered
def _typicality_of_suspect(
    scope: Scope, system: str, cohorts: NormalisingCohorts, of_suspect: FloatArray
) -> float:
    scores = _with_one_recording(scope, system, "known", of_suspect)
    speaker, questioned = cohorts.speaker, cohorts.questioned_for(-1)
    columns = np.append(cohorts.foils_in(int(cohorts.stratum[-1])), len(of_suspect) + 1)
    t = NormalisedScores(scores, cohorts).by_foils(questioned, columns)
    by_column = mean_among_others(t.T, speaker[columns], speaker[questioned])
    return standard_score(by_column[-1], by_column[:-1])
