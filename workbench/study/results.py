"""The numbers that a study file stores, and how recomputed ones are compared with them."""

import math
from collections.abc import Hashable, Mapping

from workbench.stats.foils import BiasCheck
from workbench.study.case_result import CaseResult
from workbench.study.linear import LinearLr
from workbench.study.lineup import Lineup
from workbench.study.model import Study
from workbench.study.scope import study_scope
from workbench.study.validation import Row

Numbers = Mapping[str, float]
TOLERANCE = 1e-6


def case_numbers(result: CaseResult) -> Numbers:
    numbers: dict[str, object] = {"lr": result.lr}
    if isinstance(result.interval, tuple):
        numbers["interval/low"], numbers["interval/high"] = result.interval
    for output, lr in result.lrs.items():
        numbers[f"{output.system}/{output.method}/lr"] = lr
    for output, linear in result.linear.items():
        if isinstance(linear, LinearLr):
            numbers[f"{output.system}/{output.method}/unbounded"] = linear.unbounded
    for system, lineup in result.lineups.items():
        numbers[f"{system}/score"] = result.setup.scores(system).score
        if isinstance(lineup, Lineup):
            numbers |= {f"{system}/rank": lineup.rank, f"{system}/size": lineup.size}
            if isinstance(lineup.bias, BiasCheck):
                numbers[f"{system}/bias/first"] = lineup.bias.first
    return _finite(numbers)


def validation_key(study: Study) -> Hashable:
    return study_scope(study), study.fusion


def validation_numbers(rows: list[Row]) -> Numbers:
    return _finite(
        {
            f"{row.output.system}/{row.output.method}/{metric}": row.value(metric)
            for row in rows
            for metric in ("cllr", "cllr_min", "eer")
        }
    )


def _finite(numbers: Mapping[str, object]) -> Numbers:
    return {
        name: float(value)
        for name, value in numbers.items()
        if isinstance(value, int | float) and math.isfinite(value)
    }


def differences(stored: Numbers, recomputed: Numbers) -> list[str]:
    def text(value: float | None) -> str:
        return "nothing" if value is None else f"{value:.9g}"

    return [
        f"{name} is stored as {text(stored.get(name))} and recomputes as "
        f"{text(recomputed.get(name))}"
        for name in {**stored, **recomputed}
        if not math.isclose(
            stored.get(name, math.nan),
            recomputed.get(name, math.nan),
            rel_tol=TOLERANCE,
            abs_tol=1e-12,
        )
    ]
