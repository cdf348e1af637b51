"""The numbers that a study file stores for a result, by name."""

import math
from collections.abc import Mapping
from contextlib import suppress

from workbench.core.errors import Undefined
from workbench.stats.foils import BiasCheck
from workbench.study.casework.case_result import CaseResult
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.registry import METHODS, outputs
from workbench.study.model.case import Case
from workbench.study.model.choices import AS_GIVEN, BASES, Basis, Output
from workbench.study.model.study import Study
from workbench.study.validation.validation_table import ValidationRow

Numbers = Mapping[str, float]
_VALIDATION_METRICS = ("cllr", "cllr_min", "eer")
_OF_AN_OUTPUT = ("lr", "unbounded", *_VALIDATION_METRICS)
_OF_THE_INTERVAL = ("low", "high")
_OF_A_SYSTEM = ("score", "rank", "size", "bias/first")


def _prefix(output: Output) -> str:
    return f"{output.system}/{output.key}"


def case_numbers(result: CaseResult) -> Numbers:
    numbers: dict[str, float | None] = {"lr": result.lr}
    if result.interval:
        numbers["interval/low"], numbers["interval/high"] = result.interval
    outcomes = dict(result.outcomes)
    if normalised := result.reported.normalised:
        outcomes[result.setup.reported.on("normalised")] = normalised
    for output, outcome in outcomes.items():
        numbers[f"{_prefix(output)}/lr"] = outcome.lr
        numbers[f"{_prefix(output)}/unbounded"] = outcome.unbounded
    evidence = result.setup.evidence
    for system, scores in evidence.scores.items():
        numbers[f"{system}/score"] = scores.score
        with suppress(Undefined):
            lineup = line_up(evidence, system)
            numbers |= {f"{system}/rank": lineup.rank, f"{system}/size": lineup.size}
            if isinstance(lineup.bias, BiasCheck):
                numbers[f"{system}/bias/first"] = lineup.bias.first
    return _finite(numbers)


def validation_numbers(rows: list[ValidationRow]) -> Numbers:
    return _finite(
        {
            f"{_prefix(row.output)}/{metric}": row.value(metric)
            for row in rows
            if row.group is None
            for metric in _VALIDATION_METRICS
        }
    )


def outputs_in(numbers: Numbers, study: Study) -> list[Output]:
    """Return the outputs that a stored validation table has numbers for."""
    prefixes = {name.rpartition("/")[0] for name in numbers}
    return [
        output for output in outputs(study, METHODS.values(), BASES) if _prefix(output) in prefixes
    ]


def _finite(numbers: Mapping[str, float | None]) -> Numbers:
    return {
        name: float(value)
        for name, value in numbers.items()
        if value is not None and math.isfinite(value)
    }


def output_behind(name: str, case: Case | None) -> tuple[str, Basis]:
    """Return the key of the method that gave a number, and its basis."""
    *front, last = name.split("/")
    if case and (not front or last in _OF_THE_INTERVAL):
        return case.method, case.basis
    if last in ("rank", "size", "first"):
        return LINEUP.key, "plain"
    if last == "score" or not front:
        return AS_GIVEN, "plain"
    for basis in BASES:
        if front[-1].endswith(f"_{basis}"):
            return front[-1].removesuffix(f"_{basis}"), basis
    return front[-1], "plain"


def is_of_the_interval(name: str) -> bool:
    return name.rpartition("/")[2] in _OF_THE_INTERVAL


def under_new_names(numbers: Numbers, old: Study, new: Study) -> Numbers:
    """Follow the systems of `old` to their names in `new`, which has them in the same order."""
    if old.system_names == new.system_names:
        return numbers
    names: dict[str, str] = {}
    for before, after in zip(old.system_names, new.system_names, strict=True):
        names |= {f"{before}/{what}": f"{after}/{what}" for what in _OF_A_SYSTEM}
    both = (outputs(study, METHODS.values(), BASES) for study in (old, new))
    for was, now in zip(*both, strict=True):
        names |= {f"{_prefix(was)}/{what}": f"{_prefix(now)}/{what}" for what in _OF_AN_OUTPUT}
    return {names.get(name, name): value for name, value in numbers.items()}
