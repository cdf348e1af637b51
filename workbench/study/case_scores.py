"""One system's scores for a case, gathered from wherever they are."""

from dataclasses import dataclass

import numpy as np

from workbench.core.caching import cached
from workbench.core.errors import InputError
from workbench.core.wording import score_text
from workbench.scores.reading import held_value
from workbench.stats.arrays import FloatArray, IntArray
from workbench.study.dataset import load_dataset
from workbench.study.matching import case_table, describe
from workbench.study.model import Case, Inputs


@dataclass(frozen=True, eq=False)
class CaseScores:
    """The arrays follow the catalogue, and hold NaN where there is no score.

    `of_questioned` is the questioned recording against each recording; `of_suspect` is each
    recording against the suspect's. `reversed` is set if only the sides swapped have a score.
    """

    score: float | None
    of_questioned: FloatArray
    of_suspect: FloatArray
    reversed: bool


@cached(48)
def case_scores(inputs: Inputs, case: Case, system: str) -> CaseScores:
    dataset = load_dataset(inputs)
    catalogue = dataset.catalogue
    # Recordings that the catalogue lacks take the numbers after its end.
    count = len(catalogue.names)
    questioned, suspect = (
        spare if (found := describe(inputs, case, recording).number) is None else found
        for spare, recording in enumerate((case.questioned, case.suspect), start=count)
    )
    names = [*catalogue.names, case.questioned.name, case.suspect.name]
    of_questioned, of_suspect = np.full((2, count + 2), np.nan)

    def record(held: FloatArray, numbers: IntArray, scores: FloatArray, origin: str) -> None:
        numbers, scores = numbers[numbers >= 0], scores[numbers >= 0]
        clash = ~np.isnan(held[numbers]) & ~np.isclose(held[numbers], scores, 1e-4, 1e-5)
        if clash.any():
            at = int(np.argmax(clash))
            other = case.questioned if held is of_questioned else case.suspect
            raise InputError(
                f"{system} has two scores for {other.name} and {names[numbers[at]]}: "
                f"{score_text(held[numbers[at]])}, and {score_text(scores[at])} in {origin}. "
                "Remove the one that is wrong."
            )
        held[numbers] = np.where(np.isnan(held[numbers]), scores, held[numbers])

    symmetric, swapped = dataset.tables[system][0].mirrored, False
    for table in (case_table(inputs, case, system), *dataset.tables[system]):
        if table is None or not table.rows.names:
            continue
        number = catalogue.numbers_of(table)
        for own, recording in ((questioned, case.questioned), (suspect, case.suspect)):
            if recording.name in table.rows.names:
                number[table.rows.names.index(recording.name)] = own
        rows = table.rows
        first, second = number[rows.questioned], number[rows.known]
        swapped |= bool(np.any((first == suspect) & (second == questioned)))
        for left, right in ((first, second), (second, first))[: 1 + symmetric]:
            record(
                of_questioned,
                right[left == questioned],
                rows.score[left == questioned],
                rows.origin,
            )
            record(of_suspect, left[right == suspect], rows.score[right == suspect], rows.origin)
    if (typed := dict(case.typed_scores).get(system)) is not None:
        value = held_value(typed, inputs.system(system).meaning)
        record(of_questioned, np.array([suspect]), np.array([value]), "the typed score")
    score = None if np.isnan(of_questioned[suspect]) else float(of_questioned[suspect])
    return CaseScores(score, of_questioned[:count], of_suspect[:count], swapped and score is None)
