"""The check that the compared speech does not seem to be two people's."""

from workbench.core.errors import Undefined
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.model.choices import SIDES
from workbench.study.model.findings import Finding


def no_second_voice(context: CheckContext) -> CheckResult | None:
    """It applies to the exhibits that this program scored."""
    case, problems, too_short = context.case, [], False
    examined = [
        (side, name, examination)
        for side, block in zip(SIDES, (case.questioned, case.suspect), strict=True)
        for name in block.names
        if (examination := case.examination(name))
    ]
    if not examined:
        return None
    if not any(examination.network for _, _, examination in examined):
        raise Undefined("Only a neural system can look for a second voice.")
    for side, name, examination in examined:
        if examination.has_two_voices is None:
            too_short = True
        elif examination.has_two_voices:
            problems.append(Finding.of("second_voice", side=side, recording=name))
    if problems:
        return failed(*problems, advice="Listen again in Exhibits, and mark the one voice.")
    return passed(Finding.of("no_second_voice"), *[Finding.of("too_short_to_tell")] * too_short)
