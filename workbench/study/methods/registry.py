"""Every method, and the outputs that they give for a study."""

from collections.abc import Iterable

from workbench.core.errors import Undefined
from workbench.core.progress import Progress, part, silent
from workbench.core.wording import quoted
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.linear import FUSION, LINEAR, LINEAR_PUBLISHED
from workbench.study.methods.lineup import (
    LINEUP,
    LINEUP_MEASURED,
    LINEUP_PUBLISHED,
    LINEUP_UNBOUNDED,
)
from workbench.study.methods.method import Method, Outcome, Validated
from workbench.study.model.study import AS_GIVEN, Output, Study


def _own_values(scope: Scope, output: Output, progress: Progress) -> Validated:
    return Validated(sets_of(scope, output.system).tested)


OWN_VALUES = Method(
    key=AS_GIVEN,
    name="as given",
    revision=1,
    meaning="The system's own values, with no calibration.",
    validate=_own_values,
)

METHODS = {
    method.key: method
    for method in (
        OWN_VALUES,
        LINEAR,
        LINEAR_PUBLISHED,
        LINEUP,
        LINEUP_PUBLISHED,
        LINEUP_UNBOUNDED,
        LINEUP_MEASURED,
        FUSION,
    )
}


def method_of(output: Output) -> Method:
    return METHODS[output.method]


def reportable_methods() -> list[Method]:
    """List the methods that answer a case, the line-ups first."""
    answering = [method for method in METHODS.values() if method.answer]
    return sorted(answering, key=lambda method: (method.fuses, not method.uses_foils))


def outputs(study: Study, methods: Iterable[Method]) -> list[Output]:
    """List the methods' outputs system by system, and those that fuse at the end."""
    names = study.system_names
    found = [output for method in methods for output in method.outputs(names, study.fused)]
    return sorted(found, key=lambda output: (len(output.systems), names.index(output.systems[0])))


def lr_outputs(study: Study, *, variants: bool = False) -> list[Output]:
    methods = [method for method in METHODS.values() if variants or not method.variant]
    return [output for output in outputs(study, methods) if not output.is_score]


def plottable(study: Study) -> list[Output]:
    return outputs(study, [OWN_VALUES]) + lr_outputs(study)


def output_name(output: Output) -> str:
    if output.is_score:
        return output.system
    return f"{' + '.join(output.systems)}, {method_of(output).name}"


def validated(scope: Scope, output: Output, progress: Progress = silent) -> Validated:
    if not output.is_score:
        progress = part(progress, 0, 1, f"Cross-validating {output_name(output)}")
    return method_of(output).validate(scope, output, progress)


def answered(evidence: Evidence, output: Output, progress: Progress = silent) -> Outcome:
    answer = method_of(output).answer
    if answer is None:
        raise Undefined(f"The method {quoted(method_of(output).name)} gives no LR for a case.")
    return answer(evidence, output, part(progress, 0, 1, f"Computing {output_name(output)}"))
