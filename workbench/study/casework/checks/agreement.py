"""Checks that other systems and methods point the same way."""

from typing import Any

from workbench.core.errors import Undefined
from workbench.stats.congruence import Position
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.casework.phrasebook import findings_text
from workbench.study.casework.why_held import direction
from workbench.study.data.same_system import are_one_system
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.model.findings import Finding

_CLEAR_LR = 3


def _positions(result: CaseResult) -> dict[str, Position]:
    """A copy of the leading system would agree with it whatever the case."""
    positions = {
        name: position
        for name, position in result.positions.items()
        if not are_one_system(result.setup.scope, result.system, name)
    }
    if not positions:
        raise Undefined("No second system has both validation scores and a score for this case.")
    return positions


def system_lr(result: CaseResult, system: str) -> float | None:
    """Return the LR of a system's score by itself or, failing that, of its line-up."""
    outputs = (method.output((system,)) for method in (LINEAR, LINEUP))
    return next((result.outcomes[one].lr for one in outputs if one in result.outcomes), None)


def _is_undecided(context: CheckContext, system: str) -> bool:
    """A case under earlier rules keeps its findings, so that its responses still answer them."""
    lr = system_lr(context.result, system)
    return context.case.rules >= 3 and lr is not None and 1 / _CLEAR_LR <= lr <= _CLEAR_LR


def _points_to_same(result: CaseResult) -> dict[str, bool]:
    """Say on which side of its divider each system's score lies."""
    sides = {}
    for name, position in _positions(result).items():
        if position.quadrant:
            sides[result.system] = position.quadrant in ("top_right", "bottom_right")
            sides[name] = position.quadrant in ("top_right", "top_left")
    if not sides:
        raise Undefined("The case lies on a divider, so a system points neither way.")
    return sides


def systems_agree(context: CheckContext) -> CheckResult:
    result, findings = context.result, []
    sides = _points_to_same(result)
    undecided = [name for name in sides if _is_undecided(context, name)]
    if systems := [name for name in sides if name not in undecided]:
        same = sides[systems[0]]
        if others := [name for name in systems if sides[name] != same]:
            return failed(
                Finding.of("systems_disagree", system=systems[0], others=others, same=same)
            )
        if direction(result.lr) == (-1 if same else 1):
            return failed(Finding.of("lr_disagrees", systems=systems, same=same))
        pointing = "systems_agree" if len(systems) > 1 else "one_system_points"
        findings.append(Finding.of(pointing, systems=systems, same=same))
    if undecided:
        findings.append(Finding.of("systems_undecided", systems=undecided, clear=_CLEAR_LR))
    if unused := [name for name in result.systems if name not in sides]:
        findings.append(Finding.of("systems_unused", systems=unused))
    if len(systems) < 2:
        raise Undefined(f"Fewer than two systems point either way. {findings_text(findings)}")
    return passed(*findings)


def inside_a_cloud(context: CheckContext) -> CheckResult:
    result = context.result
    inside = {name: position.inside_a_cloud for name, position in _positions(result).items()}
    if others := [name for name, verdict in inside.items() if verdict is False]:
        return failed(Finding.of("outside_the_clouds", system=result.system, others=others))
    if None in inside.values():
        raise Undefined("The validation points are too few or too flat to judge by.")
    return passed(Finding.of("inside_a_cloud"))


def methods_agree(context: CheckContext) -> CheckResult:
    result, lineup = context.result, context.lineup()
    output = result.setup.reported.on("plain")
    if result.method.uses_foils:
        output = LINEAR.output((result.system,))
    is_limited = result.method.uses_foils and result.setup.reported.basis == "cautious"
    if output in result.missing and is_limited and result.lr > 1:
        return failed(Finding.of("no_linear_limit"), advice=str(result.missing[output]))
    if output in result.missing:
        raise result.missing[output].introduced("There is no linear LR.")
    other = result.outcomes[output].lr
    values: dict[str, Any] = {"system": result.system, "method": output.method}
    if direction(lineup.lr) == direction(other) == 0:
        raise Undefined("Both methods give an LR of 1, so neither points either way.")
    if direction(lineup.lr) == direction(other):
        return passed(Finding.of("methods_agree", lineup=lineup.lr, other=other, **values))
    return failed(Finding.of("methods_disagree", lineup=lineup.lr, other=other, **values))
