"""Every check, in the order in which they are shown."""

from collections.abc import Callable

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.stats.bootstrap import FEWEST_SPEAKERS
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks import (
    agreement,
    conditions,
    copies,
    foils,
    inputs,
    sound,
    validation,
)
from workbench.study.casework.checks.check import Check, Found, Past, Review, Status
from workbench.study.model.case import Case
from workbench.study.model.study import Study

# A check returns None where it does not apply, and raises Undefined where it lacks its data.
CHECKS: dict[str, Callable[[Review], Found | None]] = {
    "Files read as meant": inputs.read_as_meant,
    "Method chosen by the lab": validation.chosen_by_the_lab,
    "Cllr under 1": validation.cllr_under_one,
    "Acceptance criteria met": validation.criteria_met,
    "LR inside the validated range": validation.inside_validated_range,
    f"At least {FEWEST_SPEAKERS} speakers": validation.enough_speakers,
    "Validated on pairs like a case's": validation.pairs_like_a_case,
    "Case inside the validated conditions": conditions.inside_validated_conditions,
    "Case scores like the validation set": conditions.scores_like_validation,
    "Recordings sound alike": sound.sounds_alike,
    "Foils matched, bias counted": foils.like_the_suspect,
    "Foils chosen beforehand": foils.chosen_beforehand,
    "Every foil scored": foils.every_foil_scored,
    "No single foil decides": foils.no_foil_decides,
    "Nothing counted twice": copies.nothing_copied,
    "Systems congruent": agreement.systems_agree,
    "Case point inside the clouds": agreement.inside_a_cloud,
    "Line-up and linear LRs agree": agreement.methods_agree,
}


def run_checks(
    study: Study,
    case: Case,
    result: CaseResult,
    past: Past | None = None,
    progress: Progress = silent,
) -> list[Check]:
    review, checks = Review(study, case, result, past or Past(), progress), []
    for title, check in CHECKS.items():
        try:
            found = check(review)
        except Undefined as reason:
            checks.append(Check(title, "unchecked", reason.cause, reason.advice))
            continue
        if found:
            status: Status = "passed" if found.passed else "attention"
            checks.append(Check(title, status, found.finding, found.advice))
    return checks
