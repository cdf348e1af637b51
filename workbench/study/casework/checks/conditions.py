"""Checks that the case's recordings are like those that were validated."""

import math

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.wording import decimal, listed, quoted
from workbench.scores.identifying import condition_columns, measure_in
from workbench.scores.tables.text import fold
from workbench.scores.vocabulary import header_word
from workbench.study.casework.checks.check import Found, Review
from workbench.study.casework.matching import WHOSE
from workbench.study.casework.recordings import describe
from workbench.study.data.sets import sets_of
from workbench.study.methods.normalised_case import typicality
from workbench.study.model.audio import MEASURED
from workbench.study.model.choices import SIDES

_MOST_DEVIATIONS = 3


def inside_validated_conditions(review: Review) -> Found:
    scope, case = review.result.setup.scope, review.case
    catalogue, tested = scope.catalogue, sets_of(scope, review.result.system).tested
    tested.require_names("their conditions are not known")
    columns = [
        column
        for column in condition_columns(catalogue, scope.matched)
        if header_word(column) != "role" and column not in MEASURED
    ]
    compared, problems = [], []
    recordings = [
        (side, member)
        for side, block in zip(SIDES, (case.questioned, case.suspect), strict=True)
        for member in block.members
    ]
    for side, recording in recordings:
        values = describe(scope.dataset, case, recording).values
        numbers = scope.members(side, np.unique(getattr(tested, side)))
        whose = f"the {WHOSE[side]}" if len(recordings) == 2 else recording.name
        for column in filter(values.get, columns):
            cells = catalogue.columns[column]
            codes = np.unique(cells.codes[numbers])
            validated = [cells.values[code] for code in codes if code >= 0]
            compared.append(column)
            if outside := _outside(values[column], validated):
                problems.append(f"The {column} of {whose} {outside}.")
    if problems:
        return Found(False, " ".join(problems))
    if not compared:
        raise Undefined("No condition of the case's recordings is recorded.")
    names = listed(list(dict.fromkeys(compared)), 12)
    blank = listed([column for column in columns if column not in compared], 12)
    rest = f" It gives no value for {blank}." if blank else ""
    return Found(True, f"The case lies inside the validated values of {names}.{rest}")


def _outside(value: str, validated: list[str]) -> str:
    if not validated:
        return f"is {quoted(value)}, and the validation set does not record it"
    number, unit = measure_in(value) or (math.nan, None)
    numbers = [own[0] for own in map(measure_in, validated) if own and own[1] == unit]
    if 2 * len(numbers) > len(validated):
        if min(numbers) <= number <= max(numbers):
            return ""
        span = f"{min(numbers):g} to {max(numbers):g} {unit}".strip()
        return f"is {value}, and the validation set runs from {span}"
    if fold(value) in map(fold, validated):
        return ""
    return f"is {quoted(value)}, and the validation set has only {listed(validated, 4)}"


def scores_like_validation(review: Review) -> Found:
    setup = review.result.setup
    try:
        sums = {
            system: sum(typicality(setup.evidence, system)) for system in setup.reported.systems
        }
    except Undefined as reason:
        lacking = "The case was not scored against enough of the validation set."
        if reason.setting == "to_run":
            raise Undefined(lacking, advice="Run the missing comparisons.") from reason
        raise Undefined("The validation set has too few scores to judge by.") from reason
    if any(map(math.isnan, sums.values())):
        raise Undefined("The validation set has too few speakers to judge by.")
    system = max(sums, key=lambda name: abs(sums[name]))
    how = (
        f"{decimal(abs(sums[system]), 1)} standard deviations "
        f"{'higher' if sums[system] > 0 else 'lower'}"
    )
    finding = (
        f"Against other people, the case's two recordings together score {how} in {system} than "
        "the validation recordings do"
    )
    if abs(sums[system]) <= _MOST_DEVIATIONS:
        return Found(True, f"{finding}, which is within the limit of {_MOST_DEVIATIONS}.")
    return Found(False, f"{finding}. Their conditions may differ from those that were validated.")
