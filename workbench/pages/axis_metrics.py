"""The EER and the Cllr of a congruence plot's two axes, and of their fusion."""

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, steps
from workbench.pages.overview import loaded_scope
from workbench.study.data.scope import Scope
from workbench.study.methods.linear import FUSION, LINEAR
from workbench.study.methods.registry import output_name
from workbench.study.model.case import Case
from workbench.study.model.choices import Output
from workbench.study.model.display_names import gives_lrs, metric_text
from workbench.study.model.study import Study
from workbench.study.validation.validation_table import performance


def axis_metrics(
    study: Study, case: Case | None, axes: tuple[Output, Output] | None, progress: Progress
) -> str:
    """Give the validation table's own numbers, whatever is highlighted or unpaired."""
    if axes is None:
        return ""
    scope = loaded_scope(study, case, progress)
    names = {axis: output_name(axis) for axis in axes}
    systems = tuple(name for name in study.system_names if any(name in a.systems for a in axes))
    if len(systems) == 2 and all(len(axis.systems) == 1 for axis in axes):
        names[FUSION.output(systems)] = "fusion of the two"
    parts = [
        f"{names[output]}: {_metrics_text(scope, output, step)}"
        for output, step in steps(list(names), progress)
    ]
    about = "These are of the whole validation set."
    if not all(gives_lrs(scope.inputs, axis) for axis in axes):
        about += " A raw score's Cllr is that of its plain linear LR."
    return f"{' · '.join(parts)}\n{about}"


def _metrics_text(scope: Scope, output: Output, progress: Progress) -> str:
    as_lrs = output if gives_lrs(scope.inputs, output) else LINEAR.output(output.systems)
    own, of_lrs = (attempt(performance, scope, one, progress=progress) for one in (output, as_lrs))
    if isinstance(own, Undefined):
        return "cannot be validated"
    eer = f"EER {metric_text('eer', own.metrics.eer)}"
    if isinstance(of_lrs, Undefined):
        return f"{eer}, no Cllr"
    return f"{eer}, Cllr {metric_text('cllr', of_lrs.metrics.cllr)}"
