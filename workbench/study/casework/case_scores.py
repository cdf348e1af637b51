"""One system's scores for a case, gathered from wherever they are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.core.errors import InputError, Undefined, attempt
from workbench.core.memory import remembered
from workbench.core.wording import score_text
from workbench.scores.lookup import CaseSource, Named
from workbench.scores.score_table import ScoreTable
from workbench.scores.source_parser import held_value
from workbench.stats.arrays import FloatArray
from workbench.study.casework.case_recordings import case_table, describe
from workbench.study.data.dataset import Dataset
from workbench.study.data.recording_blocks import block_means
from workbench.study.data.scope import Scope
from workbench.study.data.sets import scores_of
from workbench.study.methods.evidence import CaseScores
from workbench.study.model.case import Case


def case_scores(dataset: Dataset, case: Case, system: str) -> CaseScores:
    """Return the scores of a cell's first pair of recordings."""
    return _gathered(dataset, bare(case.pairs()[0]), system)


def cell_scores(scope: Scope, case: Case, system: str) -> CaseScores:
    """Return a cell's scores, which for blocks are means."""
    each = [case_scores(scope.dataset, pair, system) for pair in case.pairs()]
    if isinstance(reason := attempt(scope.require_served, system), Undefined):
        return replace(each[0], score=np.nan, why_none=reason)
    if scope.blocks is None:
        return each[0]
    with np.errstate(invalid="ignore"):
        score = float(np.mean([pair.score for pair in each]))
        of_questioned = np.mean([pair.of_questioned for pair in each], axis=0)
        of_suspect = np.mean([pair.of_suspect for pair in each], axis=0)
    lacking = (pair.why_none for pair in each if np.isnan(pair.score))
    return CaseScores(
        lab=scores_of(scope, system),
        score=score,
        of_questioned=block_means(of_questioned, scope.blocks.known),
        of_suspect=block_means(of_suspect, scope.blocks.questioned),
        why_none=next(lacking, Undefined(f"The scores of {system} are infinite both ways.")),
    )


def bare(case: Case) -> Case:
    """Strip a case of all that cannot change its scores."""
    return Case(
        "",
        case.questioned,
        case.suspect,
        case.sources,
        case.typed_scores,
        recordings=case.recordings,
        audio=case.audio,
    )


class _Gathering:
    """One recording's scores against others. Two different scores for a pair are refused."""

    def __init__(self, system: str, name: str, others: list[str]) -> None:
        self.scores = np.full(len(others), np.nan)
        self._system, self._name, self._others = system, name, others

    def add(self, scores: FloatArray | float, origin: str) -> None:
        held, scores = self.scores, np.atleast_1d(scores)
        twice = np.flatnonzero(~np.isnan(held) & ~np.isnan(scores))
        for at in twice[~np.isclose(held[twice], scores[twice], rtol=1e-4, atol=1e-5)]:
            raise InputError(
                f"{self._system} has two scores for {self._name} and {self._others[at]}: "
                f"{score_text(held[at])}, and {score_text(scores[at])} in {origin}. "
                "Remove the one that is wrong."
            )
        self.scores = np.where(np.isnan(held), scores, held)


@remembered
def _gathered(dataset: Dataset, case: Case, system: str) -> CaseScores:
    questioned, suspect = (
        Named(recording.name, describe(dataset, case, recording).number)
        for recording in (case.questioned, case.suspect)
    )
    table = case_table(dataset, case, system)
    sources = _sources(dataset, system, table)
    pair = _Gathering(system, questioned.name, [suspect.name])
    for source in sources:
        pair.add(source.between(questioned, suspect), source.origin)
    in_the_files = pair.scores.item()
    if (typed := dict(case.typed_scores).get(system)) is not None:
        pair.add(held_value(typed, dataset.inputs.system(system).meaning), "the typed score")
    score = pair.scores.item()
    of_questioned = _against_catalogue(dataset, system, table, questioned, as_questioned=True)
    of_suspect = _against_catalogue(dataset, system, table, suspect, as_questioned=False)
    is_swapped = np.isnan(score) and any(
        not np.isnan(source.between(suspect, questioned)) for source in sources
    )
    return CaseScores(
        lab=dataset.scores(system),
        score=score,
        of_questioned=_with_score(of_questioned, suspect, score),
        of_suspect=_with_score(of_suspect, questioned, in_the_files),
        why_none=_no_score(case, system, is_swapped),
    )


@remembered
def _sources(dataset: Dataset, system: str, table: ScoreTable | None) -> Sequence[CaseSource]:
    return dataset.scores(system).case_sources(table)


@remembered
def _against_catalogue(
    dataset: Dataset,
    system: str,
    table: ScoreTable | None,
    recording: Named,
    *,
    as_questioned: bool,
) -> FloatArray:
    """Every pair of a grid that has this recording shares the array."""
    gathered = _Gathering(system, recording.name, dataset.catalogue.names)
    for source in _sources(dataset, system, table):
        gathered.add(
            source.against_catalogue(recording, as_questioned=as_questioned), source.origin
        )
    gathered.scores.flags.writeable = False
    return gathered.scores


def _with_score(scores: FloatArray, partner: Named, score: float) -> FloatArray:
    """Add the pair's score where it was typed, or stands under a name that only the case joins."""
    if partner.number is None or np.isnan(score) or not np.isnan(scores[partner.number]):
        return scores
    return np.where(np.arange(len(scores)) == partner.number, score, scores)


def _no_score(case: Case, system: str, swapped: bool) -> Undefined:
    advice = "Check the names, or add the case's scores."
    if swapped:
        advice = "It has one with the sides the other way round: check which recording is which."
    return Undefined(
        lambda names: f"{system} has no score for {case.pair_text(names)}.", "case_scores", advice
    )
