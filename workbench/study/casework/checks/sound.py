"""The check that the case sounds like its foils and its validation set, whatever the table says."""

import numpy as np

from workbench.audio.recipes.recipe import SHARED_WITHIN_DB, SHARED_WITHIN_FACTOR
from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.scores.tables.numbers import to_number
from workbench.stats.arrays import FloatArray, IntArray
from workbench.study.casework.case_recordings import describe_members
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.casework.matching import WHOSE
from workbench.study.casework.sound.on_copies import measures_of_copies
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.model.audio import BANDWIDTH, CLIPPING, SNR, SPEECH
from workbench.study.model.choices import SIDES, Side
from workbench.study.model.findings import Finding

# How far a measure may lie outside the others' range: as a factor, and as an amount.
_ALLOWANCES = {SPEECH: (1.25, 0), SNR: (1, 3), BANDWIDTH: (1.1, 0), CLIPPING: (1, 0.5)}
_BANDWIDTH_FACTOR = 1.25
_FEWEST_MEASURED = 5


def sounds_alike(context: CheckContext) -> CheckResult | None:
    setup, case = context.result.setup, context.case
    scope, catalogue = setup.scope, setup.scope.catalogue
    if not context.study.audio and not case.audio:
        return None
    if BANDWIDTH not in catalogue.columns:
        raise Undefined("The lab's recordings have not been measured.", advice="Link their folder.")
    tested = sets_of(scope, context.result.system).tested_recordings
    sides = (
        (case.questioned, tested["questioned"], "the validation set's questioned recordings"),
        (case.suspect, np.array(setup.foils, dtype=int), "the foils"),
    )
    problems = []
    for side, (block, numbers, others) in zip(SIDES, sides, strict=True):
        members = scope.members(side, numbers).ravel()
        measures = _measures_of_others(context, side, members)
        for name, member in zip(
            block.names, describe_members(scope.dataset, case, block), strict=True
        ):
            for column, theirs in measures.items():
                if not member.values[column] or len(theirs) < _FEWEST_MEASURED:
                    raise Undefined(
                        f"The {WHOSE[side]}, or too many of {others}, has not been measured.",
                        advice="Link the recordings.",
                    )
                if _is_unlike(
                    column,
                    value := to_number(member.values[column]),
                    theirs,
                    len(block.names) if side == "known" else None,
                ) and not _is_better_by_sharing(context, name, column, value, theirs):
                    spread = {
                        "low": theirs.min(),
                        "high": theirs.max(),
                        "median": np.median(theirs),
                    }
                    problems.append(
                        Finding.of(
                            "sounds_unlike", measure=column, side=side, value=value, **spread
                        )
                    )
    return failed(*problems) if problems else passed(Finding.of("sounds_alike"))


def _measures_of_others(
    context: CheckContext, side: Side, numbers: IntArray
) -> dict[str, FloatArray]:
    scope, system = context.result.setup.scope, context.result.system
    if system not in scope.inputs.on_copies:
        return {column: _measures(scope, numbers, column) for column in _ALLOWANCES}
    by_name = measures_of_copies(dataset_of(context.study), context.case, system, side)
    wanted = set(numbers.tolist())
    copies = [one for name, one in by_name.items() if scope.catalogue.find(name) in wanted]
    return {
        SPEECH: np.array([one.speech for one in copies]),
        SNR: np.array([one.snr for one in copies]),
        BANDWIDTH: np.array([one.bandwidth for one in copies]),
        CLIPPING: np.array([one.clipping for one in copies]),
    }


@remembered
def _measures(scope: Scope, recordings: IntArray, column: str) -> FloatArray:
    cells = scope.catalogue.columns[column]
    return np.array([to_number(text) for number in recordings.tolist() if (text := cells[number])])


def _is_unlike(
    column: str, value: float, others: FloatArray, suspects_recordings: int | None
) -> bool:
    if column == BANDWIDTH and suspects_recordings:
        # A few foils like the suspect do not make a line-up fair. Most must be.
        alike = np.maximum(others, value) <= _BANDWIDTH_FACTOR * np.minimum(others, value)
        return bool(alike.mean() < 0.5 / suspects_recordings)
    factor, amount = _ALLOWANCES[column]
    return not others.min() / factor - amount <= value <= others.max() * factor + amount


def _is_better_by_sharing(
    context: CheckContext, exhibit: str, column: str, value: float, copies: FloatArray
) -> bool:
    """An exhibit that shares a harder recipe is meant to be somewhat better than its copies."""
    examination, applied = context.case.examination(exhibit), dict(context.case.copies.recipes)
    if not (context.result.is_on_copies and examination) or applied[exhibit] == examination.recipe:
        return False
    most = {SPEECH: copies.max() * SHARED_WITHIN_FACTOR, SNR: copies.max() + SHARED_WITHIN_DB}
    return copies.max() < value <= most.get(column, 0)
