"""Checks that other systems and methods point the same way."""

from workbench.core.errors import Undefined
from workbench.core.wording import listed, lr_text
from workbench.stats.congruence import Position
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import Found, Review
from workbench.study.casework.why_held import direction
from workbench.study.data.same_system import are_one_system
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.registry import method_of

_SUPPORTS = {"top_right": "the same speaker", "bottom_left": "different speakers"}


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


def systems_agree(review: Review) -> Found:
    result = review.result
    positions = {name: one for name, one in _positions(result).items() if one.quadrant}
    if not positions:
        raise Undefined("The case lies on a divider, so a system points neither way.")
    leads_up = next(iter(positions.values())).quadrant in ("top_right", "bottom_right")
    own, other = _SUPPORTS.values() if leads_up else reversed(_SUPPORTS.values())
    if against := [name for name, position in positions.items() if not position.congruent]:
        return Found(
            False,
            f"The systems disagree about this case: the score of {result.system} points to {own}, "
            f"and that of {listed(against)} to {other}.",
        )
    names = listed([result.system, *positions])
    if direction(result.lr) == (-1 if leads_up else 1):
        return Found(
            False, f"The scores of {names} point to {own}, but the reported LR points to {other}."
        )
    finding = f"The scores of {names} agree: they point to {own}."
    if unused := [name for name in result.systems if name not in (result.system, *positions)]:
        finding += f" Not compared: {listed(unused)}."
    return Found(True, finding)


def inside_a_cloud(review: Review) -> Found:
    result = review.result
    inside = {name: position.inside_a_cloud for name, position in _positions(result).items()}
    if others := [name for name, verdict in inside.items() if verdict is False]:
        return Found(
            False,
            f"The case's scores in {result.system} and {listed(others)} are unlike nearly all "
            "validation comparisons: they lie outside or at the margin of both clouds.",
        )
    if None in inside.values():
        raise Undefined("The validation points are too few or too flat to judge by.")
    return Found(
        True, "The case's scores lie among those of validation comparisons of at least one kind."
    )


def methods_agree(review: Review) -> Found:
    result, lineup = review.result, review.lineup()
    output = result.setup.reported.on("plain")
    if result.method.uses_foils:
        output = LINEAR.output((result.system,))
    if output in result.missing:
        raise result.missing[output].introduced("There is no linear LR.")
    other = result.outcomes[output].lr
    agree = direction(lineup.lr) == direction(other)
    return Found(
        agree,
        f"Two methods {'point' if agree else 'do not point'} the same way: on the scores as they "
        f"are, the line-up LR of {result.system} is {lr_text(lineup.lr)}, and the "
        f"{method_of(output).kind or method_of(output).name} LR is {lr_text(other)}.",
    )
