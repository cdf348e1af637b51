"""The check that no recording is carried along by the others of its block."""

from collections.abc import Iterator

from workbench.core.errors import Undefined, attempt
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.casework.phrasebook import findings_text
from workbench.study.casework.setup import set_up
from workbench.study.casework.why_held import direction
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case
from workbench.study.model.choices import Side
from workbench.study.model.findings import Finding


def members_agree(context: CheckContext) -> CheckResult | None:
    def lr_of(cell: Case) -> float:
        setup = set_up(context.study, cell)
        return answered(setup.evidence, setup.reported, context.progress).lr

    alone = {key: attempt(lr_of, cell) for key, cell in _each_member_alone(context.case)}
    if not alone:
        return None
    lrs = {key: lr for key, lr in alone.items() if not isinstance(lr, Undefined)}
    own_lrs = [
        Finding.of("member_alone", side=side, recording=name, lr=lr)
        for (side, name), lr in lrs.items()
    ]
    if {-1, 1} <= set(map(direction, (context.result.lr, *lrs.values()))):
        return failed(
            Finding.of("members_disagree"),
            *own_lrs,
            advice="Listen again. Unless you know that they are of one speaker, keep them apart.",
        )
    for reason in alone.values():
        if isinstance(reason, Undefined):
            raise reason.introduced("One of the combined recordings has no LR by itself.")
    for side in {side for side, _ in lrs}:
        if sum(direction(lr) != 0 for (of, _), lr in lrs.items() if of == side) < 2:
            raise Undefined(
                lambda names: (
                    "Fewer than two of the combined recordings point either way. "
                    f"{findings_text(own_lrs, names)}"
                )
            )
    return passed(Finding.of("members_agree"), *own_lrs)


def _each_member_alone(cell: Case) -> Iterator[tuple[tuple[Side, str], Case]]:
    """The block's other recordings stay in the case, so that the same people are held out."""
    for member in cell.questioned.members if cell.questioned.joined else ():
        apart = cell.with_recordings(
            (*cell.questioned.members, *cell.more_questioned), cell.all_suspects
        )
        yield ("questioned", member.name), apart.cell(member.name, cell.suspect.name)
    for member in cell.suspect.members if cell.suspect.joined else ():
        apart = cell.with_recordings(
            cell.all_questioned, (*cell.suspect.members, *cell.more_suspects)
        )
        yield ("known", member.name), apart.cell(cell.questioned.name, member.name)
