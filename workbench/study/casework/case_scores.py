"""One system's scores for a case, gathered from wherever they are."""

import numpy as np

from workbench.core.errors import InputError, Undefined
from workbench.core.memory import remembered
from workbench.core.wording import score_text
from workbench.scores.embeddings.cosine import CosineScores
from workbench.scores.embeddings.vectors import cosines
from workbench.scores.reading import held_value
from workbench.scores.score_table import ScoreTable
from workbench.stats.arrays import FloatArray, IntArray
from workbench.study.casework.recordings import case_table, describe
from workbench.study.data.blocks import block_means
from workbench.study.data.dataset import Dataset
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
    if scope.blocks is None:
        return each[0]
    with np.errstate(invalid="ignore"):
        score = float(np.mean([own.score for own in each]))
        of_questioned = np.mean([own.of_questioned for own in each], axis=0)
        of_suspect = np.mean([own.of_suspect for own in each], axis=0)
    lacking = (own.why_none for own in each if np.isnan(own.score))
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
    """One recording's scores against all others. Two different scores for a pair are refused."""

    def __init__(self, system: str, name: str, others: list[str]) -> None:
        self.scores = np.full(len(others), np.nan)
        self._system, self._name, self._others = system, name, others

    def add(self, numbers: IntArray, scores: FloatArray, origin: str) -> None:
        usable = (numbers >= 0) & ~np.isnan(scores)
        numbers, scores = numbers[usable], scores[usable]
        held = self.scores[numbers]
        clash = ~np.isnan(held) & ~np.isclose(held, scores, rtol=1e-4, atol=1e-5)
        if clash.any():
            at = int(np.argmax(clash))
            raise InputError(
                f"{self._system} has two scores for {self._name} and {self._others[numbers[at]]}: "
                f"{score_text(held[at])}, and {score_text(scores[at])} in {origin}. "
                "Remove the one that is wrong."
            )
        self.scores[numbers] = np.where(np.isnan(held), scores, held)


@remembered
def _gathered(dataset: Dataset, case: Case, system: str) -> CaseScores:
    catalogue = dataset.catalogue
    # Recordings that the catalogue lacks take the numbers after its end.
    count = len(catalogue.names)
    questioned, suspect = (
        spare if (found := describe(dataset, case, recording).number) is None else found
        for spare, recording in enumerate((case.questioned, case.suspect), start=count)
    )
    names = [*catalogue.names, case.questioned.name, case.suspect.name]
    of_questioned = _Gathering(system, case.questioned.name, names)
    of_suspect = _Gathering(system, case.suspect.name, names)

    symmetric, swapped = dataset.tables[system][0].mirrored, False
    for table in (case_table(dataset, case, system), *dataset.tables[system]):
        if table is None or not table.rows.names or table.vectors:
            continue
        rows, number = table.rows, catalogue.numbers_of(table)
        for own, recording in ((questioned, case.questioned), (suspect, case.suspect)):
            if recording.name in rows.names:
                number[rows.names.index(recording.name)] = own
        first, second = number[rows.questioned], number[rows.known]
        swapped |= bool(np.any((first == suspect) & (second == questioned)))
        directions = [(first, second)]
        if symmetric:
            directions.append((second, first))
        for left, right in directions:
            of_questioned.add(
                right[left == questioned], rows.score[left == questioned], rows.origin
            )
            of_suspect.add(left[right == suspect], rows.score[right == suspect], rows.origin)
    # Scores that no table lists, such as those worked out on demand.
    lab, everyone = dataset.scores(system), np.arange(count)
    if questioned < count:
        of_questioned.add(everyone, lab.at(np.array([questioned]), everyone), "the lab's scores")
    if suspect < count:
        of_suspect.add(everyone, lab.at(everyone, np.array([suspect])), "the lab's scores")
    if isinstance(lab, CosineScores):
        table = case_table(dataset, case, system)
        of_first, of_second = (
            _vector(lab, table, own.name, number)
            for own, number in ((case.questioned, questioned), (case.suspect, suspect))
        )
        everyone, others = np.append(everyone, suspect), np.vstack((lab.unit, of_second))
        if table and table.vectors:  # a case's file may bring foils that only the table lists
            numbers = catalogue.numbers_of(table)
            others[numbers[numbers >= 0]] = table.vectors.unit[numbers >= 0]
        origin = "the case's embeddings"
        of_questioned.add(
            np.where(everyone == questioned, -1, everyone), cosines(of_first, others), origin
        )
        of_suspect.add(
            np.where(everyone == suspect, -1, everyone), cosines(of_second, others), origin
        )
    if (typed := dict(case.typed_scores).get(system)) is not None:
        value = held_value(typed, dataset.inputs.system(system).meaning)
        of_questioned.add(np.array([suspect]), np.array([value]), "the typed score")
    return CaseScores(
        lab=lab,
        score=float(of_questioned.scores[suspect]),
        of_questioned=of_questioned.scores[:count],
        of_suspect=of_suspect.scores[:count],
        why_none=_no_score(case, system, swapped),
    )


def _vector(lab: CosineScores, table: ScoreTable | None, name: str, number: int) -> FloatArray:
    """Take a recording's embedding from the case's file, or else from the lab's."""
    if table and table.vectors and name in table.rows.names:
        return table.vectors.unit[table.rows.names.index(name)]
    return lab.unit[number] if number < len(lab.unit) else np.full(lab.unit.shape[1], np.nan)


def _no_score(case: Case, system: str, swapped: bool) -> Undefined:
    advice = "Check the names, or add the case's scores."
    if swapped:
        advice = "It has one with the sides the other way round: check which recording is which."
    return Undefined(
        f"{system} has no score for {case.questioned.name} against {case.suspect.name}.",
        "case_scores",
        advice,
    )
