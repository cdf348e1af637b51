"""The values that validation comparisons take for any Output."""

from workbench.core.progress import Progress, part, silent
from workbench.scores.comparisons import Comparisons
from workbench.study.linear import calibrate
from workbench.study.lineup_validation import lineup_lrs
from workbench.study.model import Method, Output, Study
from workbench.study.names import output_name
from workbench.study.scope import Scope, sets_of

MAIN_METHODS: tuple[Method, ...] = ("linear", "lineup", "lineup_measured")
EVERY_METHOD: tuple[Method, ...] = (
    "linear",
    "linear_published",
    "lineup",
    "lineup_published",
    "lineup_unbounded",
    "lineup_measured",
)
REPORTABLE_METHODS: tuple[Method, ...] = (
    "lineup",
    "lineup_published",
    "lineup_measured",
    "linear",
    "fusion",
)


def is_lineup(method: Method) -> bool:
    return method.startswith("lineup")


def outputs(study: Study, methods: tuple[Method, ...]) -> list[Output]:
    """List the methods for each system, and then the fusion."""
    own = [Output(method, (system,)) for system in study.system_names for method in methods]
    return [*own, study.fusion] if study.fusion else own


def plottable(study: Study) -> list[Output]:
    scores = [Output("score", (system,)) for system in study.system_names]
    return scores + outputs(study, MAIN_METHODS)


def values_of(scope: Scope, output: Output, progress: Progress = silent) -> Comparisons:
    if output.method == "score":
        return sets_of(scope, output.system).tested
    step = part(progress, 0, 1, f"Cross-validating {output_name(output)}")
    if is_lineup(output.method):
        return lineup_lrs(scope, output, step)
    return calibrate(scope, output, progress=step).lrs
