"""Every method, and the outputs that they give for a study."""

from collections.abc import Iterable

from workbench.core.progress import Progress, part, silent
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.methods.bases import answered_on_basis, validated_on_basis
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.linear import FUSION, LINEAR, LINEAR_PUBLISHED
from workbench.study.methods.lineup import (
    LINEUP,
    LINEUP_MEASURED,
    LINEUP_PUBLISHED,
    LINEUP_UNBOUNDED,
)
from workbench.study.methods.method import Method, Outcome, Validated
from workbench.study.model.case import Case
from workbench.study.model.choices import AS_GIVEN, BASES, Basis, Limit, Output
from workbench.study.model.display_names import limit_text
from workbench.study.model.study import Study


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


def is_a_variant_on_screen(method: Method) -> bool:
    """The window keeps measured ranks under Variants too. Reports and commands have its rows."""
    return method.variant or method is LINEUP_MEASURED


def reportable_methods() -> list[Method]:
    """List the methods that answer a case, the line-ups first."""
    answering = [method for method in METHODS.values() if method.answer]
    return sorted(answering, key=lambda method: (method.fuses, not method.uses_foils))


def outputs(
    study: Study, methods: Iterable[Method], bases: Iterable[Basis] = ("plain",)
) -> list[Output]:
    """List the methods' outputs: by basis, by system within that, and those that fuse last."""
    methods, every_output = list(methods), []
    for basis in bases:
        for name in study.system_names:
            every_output += [
                method.output((name,), basis) for method in methods if not method.fuses
            ]
        if study.fused:
            every_output += [
                method.output(study.fused, basis) for method in methods if method.fuses
            ]
    return list(dict.fromkeys(every_output))


def lr_outputs(study: Study, bases: Iterable[Basis] = ("plain",)) -> list[Output]:
    methods = [method for method in METHODS.values() if not method.variant]
    return [output for output in outputs(study, methods, bases) if not output.is_score]


def plottable(study: Study, bases: Iterable[Basis] = BASES) -> list[Output]:
    return outputs(study, [OWN_VALUES]) + lr_outputs(study, bases)


def method_name(output: Output) -> str:
    name = method_of(output).name
    return name if output.basis == "plain" else f"{name}, {output.basis}"


def output_name(output: Output) -> str:
    if output.is_score:
        return output.system
    return f"{' + '.join(output.systems)}, {method_name(output)}"


def validated(scope: Scope, output: Output, progress: Progress = silent) -> Validated:
    if not output.is_score:
        progress = part(progress, 0, 1, f"Cross-validating {output_name(output)}")
    return validated_on_basis(method_of(output), scope, output, progress)


def answered(evidence: Evidence, output: Output, progress: Progress = silent) -> Outcome:
    step = part(progress, 0, 1, f"Computing {output_name(output)}")
    return answered_on_basis(method_of(output), evidence, output, step)


def limit_with_method(limit: Limit) -> str:
    """A method's criterion holds on every basis, so none is named."""
    return limit_text(limit) + (
        f" for {output_name(limit.output.on('plain'))}" if limit.output else ""
    )


def reported_systems(study: Study, case: Case) -> tuple[str, ...]:
    return study.fused if METHODS[case.method].fuses else (case.system,)
