"""The conditions for which copies stand in, although their recipe does not imitate them."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.audio.recipes.recipe import NARROW_RATE, Recipe
from workbench.study.casework.case_recordings import describe_members
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.sound.on_copies import FEWEST_REAL_SPEAKERS, measures_of_copies
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import Scope, meeting
from workbench.study.data.sets import sets_of
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case
from workbench.study.model.choices import Criterion, Side
from workbench.study.model.study import Study


@dataclass(frozen=True)
class NotImitated:
    side: Side
    recording: str
    column: str
    value: str


def not_imitated(study: Study, cell: Case, result: CaseResult) -> Iterator[NotImitated]:
    """The `study` and the `cell` are as they are stored, with the recipes that were applied."""
    scope, recipes = result.setup.scope, dict(cell.copies.recipes)
    for side, column in scope.simulated:
        block = cell.questioned if side == "questioned" else cell.suspect
        members = describe_members(scope.dataset, cell, block)
        for name, member in zip(block.names, members, strict=True):
            value, channel = member.values[column], recipes.get(name, Recipe()).channel
            if column == BAND:
                narrows = channel is not None and bool(channel.band or channel.rate <= NARROW_RATE)
                is_imitated = narrows or _copies_are_narrow(study, cell, result.system, side)
            else:
                is_imitated = channel is not None
            # In a block, the lab may lack the channel of only one of the recordings.
            if not (is_imitated or _is_real(scope, result.system, side, column, value)):
                yield NotImitated(side, name, column, value)


def _copies_are_narrow(study: Study, cell: Case, system: str, side: Side) -> bool:
    """Loud noise can narrow the measured band, with no channel added."""
    copies = measures_of_copies(dataset_of(study), cell, system, side).values()
    return 2 * sum(one.is_narrow for one in copies) > len(copies)


def _is_real(scope: Scope, system: str, side: Side, column: str, value: str) -> bool:
    tested = scope.members(side, sets_of(scope, system).tested_recordings[side]).ravel()
    alike = tested[meeting(scope.catalogue, [Criterion(column, (value,))])[tested]]
    return len(set(scope.catalogue.speaker.codes[alike].tolist())) >= FEWEST_REAL_SPEAKERS
