"""What a case's exhibits still lack, and where in the Exhibits view it is given."""

from dataclasses import dataclass
from typing import Literal

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, steps
from workbench.study.casework.matching import match
from workbench.study.casework.setup import set_up
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case
from workbench.study.model.exhibit_edits import role_of
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Gap:
    """`text` says what to do in a `field` of the `exhibit`. A condition's field has a `column`."""

    text: str
    exhibit: str
    field: Literal["role", "channel", "voice", "speaker", "condition", "any"]
    column: str = ""


def first_gap(study: Study, case: Case, progress: Progress) -> Gap | None:
    if gap := _of_roles(case) or _of_voices(case):
        return gap
    for cell, _ in steps(case.cells() if study.systems and case.exhibits else [], progress):
        if (gap := _of_values(study, cell)) and case.exhibit(gap.exhibit):
            return gap
    return None


def _of_roles(case: Case) -> Gap | None:
    if not case.exhibits or (case.questioned.name and case.suspect.name):
        return None
    if idle := [one.name for one in case.exhibits if not role_of(case, one.name)]:
        return Gap(f"Choose the role of {idle[0]}.", idle[0], "role")
    lacking = "suspect's" if case.questioned.name else "questioned"
    return Gap(f"Add a {lacking} recording, or change a role.", case.exhibits[-1].name, "role")


def _of_voices(case: Case) -> Gap | None:
    for exhibit in case.exhibits:
        if role_of(case, name := exhibit.name) and not exhibit.is_declared:
            if exhibit.lacks_channel:
                return Gap(f"Choose the channel of {name}.", name, "channel")
            return Gap(f"Say whose voice is compared in {name}.", name, "voice")
    return None


def _of_values(study: Study, cell: Case) -> Gap | None:
    if not isinstance(reason := attempt(set_up, study, cell), Undefined):
        return None
    if reason.setting == "suspect_speaker":
        return Gap(f"Name the speaker of {cell.suspect.name}.", cell.suspect.name, "speaker")
    if reason.setting == "matching":
        matching = match(study, cell)
        side, column = matching.lacking[0]
        block, described = (
            (cell.suspect, matching.suspect)
            if side == "known"
            else (cell.questioned, matching.questioned)
        )
        name = next(
            name for name, one in zip(block.names, described, strict=True) if not one.values[column]
        )
        return Gap(f"Give the {column} of {name}.", name, "condition", column)
    if reason.setting == "band":
        text = "The lab has too few recordings with the case's band."
        return Gap(text, cell.questioned.name, "condition", BAND)
    if reason.setting == "case":
        return Gap(str(reason), cell.questioned.name, "any")
    return None
