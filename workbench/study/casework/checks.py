"""Does the validation support this case? Each check says in one sentence what it found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, decimal, listed, lr_span, lr_text, two_figures
from workbench.stats.bootstrap import FEWEST_SPEAKERS
from workbench.stats.foils import BiasCheck
from workbench.study.casework.case_result import CaseResult
from workbench.study.data.sets import sets_of
from workbench.study.methods.case_lineup import Lineup, bias_text
from workbench.study.methods.linear import LINEAR
from workbench.study.model.study import Output
from workbench.study.validation.table import Performance

Status = Literal["passed", "attention", "unchecked"]
STATUS_NAMES: dict[Status, str] = {
    "passed": "Passed",
    "attention": "Attention",
    "unchecked": "Not checked",
}
Finding = tuple[bool, str]


@dataclass(frozen=True)
class Check:
    title: str
    status: Status
    finding: str


def run_checks(result: CaseResult) -> list[Check]:
    checks = []
    for title, check in _CHECKS.items():
        try:
            passed, finding = check(result)
        except Undefined as reason:
            checks.append(Check(title, "unchecked", str(reason)))
        else:
            checks.append(Check(title, "passed" if passed else "attention", finding))
    return checks


def _validation(result: CaseResult) -> Performance:
    try:
        return result.validation()
    except Undefined as reason:
        raise reason.introduced("The method could not be validated.") from reason


def _lineup(result: CaseResult) -> Lineup:
    try:
        return result.lineup()
    except Undefined as reason:
        raise reason.introduced("There is no line-up.") from reason


def _cllr(result: CaseResult) -> Finding:
    cllr = _validation(result).metrics.cllr
    if cllr is not None and cllr < 1:
        return True, f"The method's Cllr is {decimal(cllr)}, under the 1 of a useless method."
    return False, f"The method's Cllr is {decimal(cllr)}: it does no better than saying nothing."


def _range(result: CaseResult) -> Finding:
    log10_lr = _validation(result).values.score
    low, high = 10 ** float(log10_lr.min()), 10 ** float(log10_lr.max())
    slack = 1 + 1e-9
    if result.method.uses_foils:
        # A validation line-up is two foils short, which lowers its ceiling in that proportion.
        size = _lineup(result).size
        slack *= size / max(size - 2, 2) if size > 2 else 1
    span = f"the validated range, {two_figures(low)} to {two_figures(high)}"
    if low / (1 + 1e-9) <= result.lr <= high * (1 + 1e-9):
        return True, f"The LR lies inside {span}."
    if low / slack <= result.lr <= high * slack:
        return True, f"The LR is just past {span}, only because its line-ups are two foils short."
    return False, f"The LR lies outside {span}."


def _speakers(result: CaseResult) -> Finding:
    scope, systems = result.setup.scope, result.setup.reported.systems
    sets = [sets_of(scope, system) for system in systems]
    count = min(len(one.trials.speakers) for own in sets for one in (own.tested, own.training))
    enough = count >= FEWEST_SPEAKERS
    verdict = "" if enough else f", fewer than the {FEWEST_SPEAKERS} that it should have"
    return enough, f"The validation set has {counted(count, 'speaker')}{verdict}."


def _foils(result: CaseResult) -> Finding:
    problems = result.setup.mismatches + result.setup.warnings
    if problems and isinstance(attempt(result.lineup), Undefined):
        return False, " ".join(problems)
    bias = _lineup(result).bias
    if problems or (isinstance(bias, BiasCheck) and bias.bias_found):
        return False, " ".join((*problems, bias_text(bias)))
    if isinstance(bias, Undefined):
        raise Undefined(bias_text(bias))
    if not result.setup.scope.matched:
        raise Undefined(f"No sex, channel or language is given to match on. {bias_text(bias)}")
    return True, bias_text(bias)


def _single_foil(result: CaseResult) -> Finding:
    lineup = _lineup(result)
    low, high = lineup.without_one_foil()
    span = lr_span((low, high))
    if len({_direction(lr) for lr in (low, high, lineup.lr)}) == 1:
        return True, f"With any one foil left out, the line-up LR is {span}."
    return False, f"One foil decides the direction: with one left out, the line-up LR is {span}."


def _require_positions(result: CaseResult) -> None:
    if not result.positions:
        raise Undefined("No second system has both validation scores and a score for this case.")


def _congruent(result: CaseResult) -> Finding:
    _require_positions(result)
    if others := [name for name, position in result.positions.items() if not position.congruent]:
        return False, (
            f"The systems disagree about this case: {result.system} points one way, and "
            f"{listed(others)} the other."
        )
    unused = [name for name in result.systems if name not in (result.system, *result.positions)]
    lacking = f" {listed(unused)} could not be compared, for want of scores." if unused else ""
    return True, f"The systems agree: {listed([result.system, *result.positions])}.{lacking}"


def _clouds(result: CaseResult) -> Finding:
    _require_positions(result)
    inside = {name: position.inside_a_cloud for name, position in result.positions.items()}
    if others := [name for name, verdict in inside.items() if verdict is False]:
        return False, (
            f"The case's scores in {result.system} and {listed(others)} are unlike nearly all "
            "validation comparisons: they lie outside or at the margin of both clouds."
        )
    if None in inside.values():
        raise Undefined("The validation points are too few or too flat to judge by.")
    return True, "The case point lies inside a cloud of validation points."


def _same_way(result: CaseResult) -> Finding:
    lineup_lr = _lineup(result).lr
    reported = result.setup.reported
    output = Output(LINEAR.key, (result.system,)) if result.method.uses_foils else reported
    if output in result.missing:
        raise result.missing[output].introduced("There is no linear LR.")
    linear = result.outcomes[output].lr
    agree = _direction(lineup_lr) == _direction(linear)
    return agree, (
        f"Two methods {'point' if agree else 'do not point'} the same way: the line-up LR is "
        f"{lr_text(lineup_lr)}, and the linear LR is {lr_text(linear)}."
    )


def _direction(lr: float) -> float:
    return np.sign(round(lr - 1, 9))


_CHECKS: dict[str, Callable[[CaseResult], Finding]] = {
    "Cllr under 1": _cllr,
    "LR inside the validated range": _range,
    f"At least {FEWEST_SPEAKERS} speakers": _speakers,
    "Foils matched, no bias detected": _foils,
    "No single foil decides": _single_foil,
    "Systems congruent": _congruent,
    "Case point inside the clouds": _clouds,
    "Line-up and linear LRs agree": _same_way,
}
