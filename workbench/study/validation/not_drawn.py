"""The comparisons that the score files hold and the congruence plot lacks."""

from dataclasses import dataclass

import numpy as np

from workbench.core.memory import remembered
from workbench.core.wording import counted
from workbench.study.data.pairs import unlike_a_case
from workbench.study.data.scope import on_side
from workbench.study.data.sets import sets_of
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import SIDES
from workbench.study.validation.congruence import Pairing


@dataclass(frozen=True)
class NotDrawn:
    """Counts of comparisons, but for `recordings`, which the scope does not admit on some side.

    `only_in` pairs each axis's name with the count that it alone has. Where the systems differ in
    the pairs that no case would have, the count is that of the system with the most.
    """

    only_in: tuple[tuple[str, int], ...]
    on_neither_axis: int
    across_sexes: int
    within_a_session: int
    recordings: int

    def text(self) -> str:
        kinds = (
            *((count, f"that only {axis} has") for axis, count in self.only_in),
            (self.on_neither_axis, "with a value on neither axis"),
            (self.across_sexes, "between the sexes"),
            (self.within_a_session, "within one session"),
        )
        parts: list[str] = []
        for count, which in kinds:
            if count:
                parts.append(f"{f'{count:,}' if parts else counted(count, 'comparison')} {which}")
        if self.recordings:
            recordings = counted(self.recordings, "recording")
            parts.append(f"{recordings} filtered out, excluded, held out or entered twice")
        return f"Not drawn: {'; '.join(parts)}." if parts else ""


@remembered
def not_drawn(pairing: Pairing) -> NotDrawn:
    scope = pairing.scope
    systems = list(dict.fromkeys(system for axis in pairing.axes for system in axis.systems))
    unlike = [] if scope.all_pairs else [unlike_a_case(scope, system) for system in systems]
    refused = [on_side(scope.catalogue, side) & ~scope.admits(side) for side in SIDES]
    return NotDrawn(
        only_in=tuple(
            (output_name(axis), len(unpaired))
            for axis, unpaired in zip(pairing.axes, pairing.unpaired, strict=True)
        ),
        on_neither_axis=_on_neither_axis(pairing, systems),
        across_sexes=max((one.across_sexes for one in unlike), default=0),
        within_a_session=max((one.within_a_session for one in unlike), default=0),
        recordings=int(np.any(refused, axis=0).sum()),
    )


def _on_neither_axis(pairing: Pairing, systems: list[str]) -> int:
    """A fusion has only the pairs that all its systems have, and a line-up those with foils."""
    lacking = []
    for system in systems:
        tested = sets_of(pairing.scope, system).tested
        is_whole = any(
            system in axis.systems and len(pairing.points) + len(only) == tested.counts_once.sum()
            for axis, only in zip(pairing.axes, pairing.unpaired, strict=True)
        )
        if not is_whole:
            for on_an_axis in (pairing.points, *pairing.unpaired):
                tested = tested.apart_from(on_an_axis)
            lacking.append(tested.once().pairs)
    return len(np.unique(np.concatenate(lacking))) if lacking else 0
