"""The check that the compared speech does not seem to be two people's."""

from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.model.choices import SIDES
from workbench.study.model.findings import Finding


def no_second_voice(context: CheckContext) -> CheckResult | None:
    """Only a network can tell, so without one the check does not apply."""
    case, problems, too_short = context.case, [], False
    examined = [
        (side, name, examination)
        for side, block in zip(SIDES, (case.questioned, case.suspect), strict=True)
        for name in block.names
        if (examination := case.examination(name)) and examination.network
    ]
    if not examined:
        return None
    for side, name, examination in examined:
        if examination.has_two_voices is None:
            too_short = True
        elif examination.has_two_voices:
            problems.append(Finding.of("second_voice", side=side, recording=name))
    if problems:
        return failed(*problems, advice="Listen again in Exhibits, and mark the one voice.")
    return passed(Finding.of("no_second_voice"), *[Finding.of("too_short_to_tell")] * too_short)
