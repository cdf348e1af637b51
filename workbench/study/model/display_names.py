"""What users call the parts of a study."""

from workbench.core.name_marking import AS_THEY_ARE, HIDDEN, Names
from workbench.core.wording import decimal, percent
from workbench.scores.catalogue import SPEAKER
from workbench.scores.source import SCALE_NAMES, Meaning
from workbench.study.model.choices import SIDES, Basis, Conditions, Criterion, Limit, Metric, Output
from workbench.study.model.study import Inputs

METRIC_NAMES: dict[Metric, str] = {
    "cllr": "Cllr",
    "cllr_min": "Cllr min",
    "cllr_cal": "Cllr cal",
    "eer": "EER",
    "misleading_same": "Misleading SS",
    "misleading_different": "Misleading DS",
}
METRIC_MEANINGS: dict[Metric, str] = {
    "cllr": "The cost of the LRs' errors: 0 is perfect, and 1 is no better than saying nothing.",
    "cllr_min": "The Cllr that perfect calibration would give.",
    "cllr_cal": "The part of Cllr that is due to calibration.",
    "eer": "Equal error rate: the rate at which misses and false alarms are equally common.",
    "misleading_same": "The share of same-speaker comparisons with an LR under 1.",
    "misleading_different": "The share of different-speaker comparisons with an LR over 1.",
}
QUADRANT_NAMES = {
    "top_right": "top right",
    "top_left": "top left",
    "bottom_left": "bottom left",
    "bottom_right": "bottom right",
}


def gives_lrs(inputs: Inputs, output: Output) -> bool:
    return not output.is_score or inputs.system(output.system).meaning.gives_lrs


def output_unit(inputs: Inputs, output: Output) -> str:
    return inputs.system(output.system).meaning.unit if output.is_score else "log10 LR"


def is_rate(metric: Metric) -> bool:
    return not metric.startswith("cllr")


def metric_text(metric: Metric, value: float | None) -> str:
    return percent(value) if is_rate(metric) else decimal(value, 3)


def criterion_text(criterion: Criterion, names: Names = AS_THEY_ARE) -> str:
    column, low, high = criterion.column, criterion.low, criterion.high
    if criterion.values and column == SPEAKER:
        return f"{column} = {' or '.join(map(names.quoted, criterion.values))}"
    if criterion.values:
        return f"{column} = {names.values(column, criterion.values) or HIDDEN}"
    if low is not None and high is not None:
        return f"{column} from {low:g} to {high:g}"
    return f"{column} ≥ {low:g}" if low is not None else f"{column} ≤ {high:g}"


def criteria_text(criteria: tuple[Criterion, ...], names: Names = AS_THEY_ARE) -> str:
    return ", ".join(criterion_text(criterion, names) for criterion in criteria) or "any"


def conditions_text(conditions: Conditions, names: Names = AS_THEY_ARE) -> str:
    return "; ".join(f"{side}: {criteria_text(conditions.on(side), names)}" for side in SIDES)


def limit_text(limit: Limit) -> str:
    bound = f"{100 * limit.below:g}%" if is_rate(limit.metric) else f"{limit.below:g}"
    return f"{METRIC_NAMES[limit.metric]} < {bound}"


BASIS_MEANINGS: dict[Basis, str] = {
    "cautious": (
        "The weaker of the plain and the normalised LR, and 1 if they disagree. A line-up gives "
        "no more support than the score itself."
    ),
    "plain": "The method on the scores as they are, without normalising.",
    "normalised": "The method on scores that allow for how each recording scores with anyone.",
}


def scale_text(meaning: Meaning) -> str:
    """Say what a file's numbers were taken for, and what became of them."""
    text = SCALE_NAMES[meaning.scale]
    if meaning.lower_is_same:
        return f"{text}, lower means same"
    return f"{text}, shown as log10 LR" if meaning.scale in ("lr", "ln") else text
