"""The check that the compared speech does not seem to be two people's."""

from workbench.core.errors import Undefined
from workbench.core.wording import listed
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.model.choices import SIDES
from workbench.study.model.findings import Finding


def no_second_voice(context: CheckContext) -> CheckResult | None:
    """It applies to the exhibits that this program scored, and passes only if all were tested."""
    case = context.case
    sides = {
        name: side
        for side, block in zip(SIDES, (case.questioned, case.suspect), strict=True)
        for name in block.names
    }
    examined = {name: examination for name in sides if (examination := case.examination(name))}
    if not examined:
        return None
    if not any(examination.network for examination in examined.values()):
        raise Undefined("Only a neural system can look for a second voice.")
    if problems := [
        Finding.of("second_voice", side=sides[name], recording=name)
        for name, examination in examined.items()
        if examination.has_two_voices
    ]:
        return failed(*problems, advice="Listen again in Exhibits, and mark the one voice.")
    heard = [name for name, examination in examined.items() if examination.network]
    tested = [name for name in heard if examined[name].has_two_voices is not None]
    if len(tested) == len(sides):
        return passed(Finding.of("no_second_voice"))
    outcomes = {
        "Too little speech to test": [name for name in heard if name not in tested],
        "Not examined with the neural network": [name for name in sides if name not in heard],
        "Tested, and no second voice found": tested,
    }
    raise Undefined(
        lambda names: " ".join(
            f"{outcome}: {listed(list(map(names.name, recordings)), 20)}."
            for outcome, recordings in outcomes.items()
            if recordings
        )
    )
