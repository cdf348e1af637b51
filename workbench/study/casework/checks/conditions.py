"""Checks that the case's recordings are like those that were validated."""

import math
from collections.abc import Mapping

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.scores.identifying import condition_columns, measure_in
from workbench.scores.tables.text import fold
from workbench.scores.vocabulary import header_word
from workbench.study.casework.case_recordings import describe
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.casework.checks.not_imitated import not_imitated
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.normalised_case import typicality
from workbench.study.model.audio import MEASURED
from workbench.study.model.choices import SIDES
from workbench.study.model.findings import Finding

_MOST_DEVIATIONS = 3


def inside_validated_conditions(context: CheckContext) -> CheckResult:
    scope, case = context.result.setup.scope, context.case
    catalogue, sets = scope.catalogue, sets_of(scope, context.result.system)
    sets.tested.require_names("their conditions are not known")
    columns = _described_in(scope)
    compared, problems = [], []
    recordings = [
        (side, member)
        for side, block in zip(SIDES, (case.questioned, case.suspect), strict=True)
        for member in block.members
    ]
    for side, recording in recordings:
        values = describe(scope.dataset, case, recording).values
        numbers = scope.members(side, sets.tested_recordings[side])
        whose = {"side": side} | ({"recording": recording.name} if len(recordings) > 2 else {})
        for column in filter(values.get, columns):
            if (side, column) in scope.simulated:
                compared.append(column)
                continue
            cells = catalogue.columns[column]
            codes = np.unique(cells.codes[numbers])
            validated = [cells.values[code] for code in codes if code >= 0]
            compared.append(column)
            if outside := _outside(values[column], validated, {"column": column, **whose}):
                problems.append(outside)
    advice = ""
    for one in not_imitated(context.study, case, context.result):
        whose = {"side": one.side} | ({"recording": one.recording} if len(recordings) > 2 else {})
        about = {"column": one.column, "value": one.value, **whose}
        problems.append(Finding.of("value_not_imitated", **about))
        advice = "Correct the value, or add such a channel to the exhibit's recipe."
    if problems:
        return failed(*problems, advice=advice)
    if not compared:
        raise Undefined("No condition of the case's recordings is recorded.")
    simulated = dict.fromkeys(column for _, column in scope.simulated if column in compared)
    real = dict.fromkeys(column for column in compared if column not in simulated)
    findings = [Finding.of("conditions_inside", columns=real)] if real else []
    if simulated:
        findings.append(Finding.of("conditions_simulated", columns=simulated))
    if blank := [column for column in columns if column not in compared]:
        findings.append(Finding.of("conditions_blank", columns=blank))
    return passed(*findings)


@remembered
def _described_in(scope: Scope) -> list[str]:
    return [
        column
        for column in condition_columns(scope.catalogue, scope.matched)
        if header_word(column) != "role" and column not in MEASURED
    ]


def _outside(value: str, validated: list[str], about: Mapping[str, str]) -> Finding | None:
    if not validated:
        return Finding.of("value_unrecorded", value=value, **about)
    number, unit = measure_in(value) or (math.nan, None)
    numbers = [one[0] for one in map(measure_in, validated) if one and one[1] == unit]
    if 2 * len(numbers) > len(validated):
        low, high = min(numbers), max(numbers)
        if low <= number <= high:
            return None
        return Finding.of("value_out_of_range", value=value, low=low, high=high, unit=unit, **about)
    if fold(value) in map(fold, validated):
        return None
    return Finding.of("value_unknown", value=value, validated=validated, **about)


def scores_like_validation(context: CheckContext) -> CheckResult:
    setup = context.result.setup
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
    if abs(deviations := sums[system]) > _MOST_DEVIATIONS:
        return failed(Finding.of("scores_untypical", system=system, deviations=deviations))
    return passed(
        Finding.of("scores_typical", system=system, deviations=deviations, limit=_MOST_DEVIATIONS)
    )
