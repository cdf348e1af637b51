"""Every check, in the order in which they are shown."""

from collections.abc import Callable

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, silent
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks import (
    agreement,
    blocks,
    conditions,
    double_counting,
    foils,
    inputs,
    late_changes,
    second_voice,
    sound,
    validation,
)
from workbench.study.casework.checks.check import Check, CheckContext, CheckResult, Past, Status
from workbench.study.model.case import Case
from workbench.study.model.study import Study

# The ids are stored in responses, and never change.
# A check returns None where it does not apply, and raises Undefined where it lacks its data.
CHECKS: dict[str, Callable[[CheckContext], CheckResult | None]] = {
    "files_read": inputs.read_as_meant,
    "lab_method": validation.chosen_by_the_lab,
    "cllr": validation.cllr_under_one,
    "criteria": validation.criteria_met,
    "validated_range": validation.inside_validated_range,
    "speakers": validation.enough_speakers,
    "pairs": validation.pairs_like_a_case,
    "conditions": conditions.inside_validated_conditions,
    "typicality": conditions.scores_like_validation,
    "sound": sound.sounds_alike,
    "second_voice": second_voice.no_second_voice,
    "foils_matched": foils.like_the_suspect,
    "chosen_beforehand": late_changes.chosen_beforehand,
    "foils_scored": foils.every_foil_scored,
    "single_foil": foils.no_foil_decides,
    "duplicates": double_counting.no_duplicates,
    "block": blocks.members_agree,
    "systems_agree": agreement.systems_agree,
    "clouds": agreement.inside_a_cloud,
    "methods_agree": agreement.methods_agree,
}


def run_checks(
    study: Study,
    case: Case,
    result: CaseResult,
    past: Past | None = None,
    progress: Progress = silent,
) -> list[Check]:
    context, checks = CheckContext(study, case, result, past or Past(), progress), []
    for check_id, check in CHECKS.items():
        try:
            result_of_check = check(context)
        except Undefined as reason:
            checks.append(Check(check_id, "unchecked", (), reason.introduced(), reason.advice))
            continue
        if result_of_check:
            status: Status = "passed" if result_of_check.passed else "attention"
            checks.append(
                Check(check_id, status, result_of_check.findings, advice=result_of_check.advice)
            )
    return checks
