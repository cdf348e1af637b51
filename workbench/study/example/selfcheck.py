"""Recomputing the reference values on this machine.

They were computed apart from this program, with llreval, scikit-learn, lir and SciPy.
"""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from workbench.core.progress import Progress, part, silent, steps
from workbench.core.shipped import shipped
from workbench.study.example.cautious_values import (
    AtBound,
    block_values,
    cautious_values,
    difference_in_cllr,
)
from workbench.study.example.reference_values import (
    each,
    female_subset,
    gaussian,
    small_linear,
    small_lineup,
    small_measured,
    whole_example,
)
from workbench.study.example.study import example_study
from workbench.study.methods.linear import FUSION
from workbench.study.model.study import Study

REFERENCE_FILES = ("resources/reference.json", "resources/reference-cautious.json")
_AT_A_BOUND = 0.03
# Keys of the reference file that hold a problem's inputs.
_INPUTS = {
    "gaussian_lr_by_rank": ("eer", "size"),
    "small_lr_by_rank": ("same", "different", "size"),
    "small_measured": ("higher", "rivals", "size"),
    "small_linear": ("same", "different", "case_score"),
}


@dataclass(frozen=True)
class Value:
    name: str
    expected: float
    computed: float
    relative: float = 1e-6

    @property
    def reproduced(self) -> bool:
        if "/elub/" in self.name:
            return abs(math.log10(self.computed / self.expected)) <= 0.011
        if "/cross_validated/" in self.name or "/validation/" in self.name:
            return abs(self.computed - self.expected) <= 2e-4
        return math.isclose(self.computed, self.expected, rel_tol=self.relative, abs_tol=1e-12)


@dataclass(frozen=True)
class ValueGroup:
    title: str
    tolerance: str
    values: list[Value]

    @property
    def failures(self) -> list[Value]:
        return [value for value in self.values if not value.reproduced]

    @property
    def tally(self) -> str:
        return f"{len(self.values) - len(self.failures)} of {len(self.values)}"


_RELATIVE = "1 in a million"
_GROUPS: dict[str, tuple[str, str, Callable[[Study, Any, Progress], Any]]] = {
    "gaussian_lr_by_rank": ("Line-up LRs in the Gaussian model", _RELATIVE, each(gaussian)),
    "small_lr_by_rank": ("Line-up LRs on small sets", _RELATIVE, each(small_lineup)),
    "small_measured": ("Measured ranks on small sets", _RELATIVE, each(small_measured)),
    "small_linear": (
        "Linear calibration on a small set",
        _RELATIVE,
        lambda _, problem, __: small_linear(problem),
    ),
    "example_all": ("Metrics of the whole example", _RELATIVE, whole_example),
    "example_female_microphone": (
        "Congruence, cross-validation and cases in the example",
        f"{_RELATIVE}; cross-validated 0.0002; bounds 0.011 in log10",
        female_subset,
    ),
}


def _values(
    name: str, expected: Any, computed: Any, skipped: tuple[str, ...], relative: float
) -> Iterator[Value]:
    if isinstance(expected, dict | list):
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            if key not in skipped:
                yield from _values(f"{name}/{key}", expected[key], computed[key], skipped, relative)
    else:
        relative = _AT_A_BOUND if isinstance(computed, AtBound) else relative
        yield Value(name, expected, math.nan if computed is None else float(computed), relative)


def selfcheck(progress: Progress = silent) -> list[ValueGroup]:
    reference, cautious = (json.loads(shipped(path).read_bytes()) for path in REFERENCE_FILES)
    study = example_study()
    progress = part(progress, 0, 1, "Recomputing the reference values")
    groups = []
    for key, expected in reference.items():
        title, tolerance, solve = _GROUPS[key]
        computed = solve(study, expected, part(progress, 0, 0.4))
        values = _values(key, expected, computed, _INPUTS.get(key, ()), 1e-6)
        groups.append(ValueGroup(title, tolerance, list(values)))
    cautious_checks: list[Value] = []
    for name, step in steps([*study.system_names, FUSION.key], part(progress, 0.4, 1)):
        computed = cautious_values(study, name, cautious[name], step)
        cautious_checks += _values(name, cautious[name], computed, (), 1e-4)
    blocks = cautious["several_recordings_neural"]
    computed = [block_values(study, problem) for problem in blocks]
    cautious_checks += _values("blocks", blocks, computed, ("questioned", "suspect"), 1e-4)
    key = "linear_cllr_mfcc_minus_neural"
    cautious_checks += _values(
        f"{key}/validation", cautious[key], difference_in_cllr(study), (), 1e-4
    )
    tolerance = "1 in 10,000; cross-validated 0.0002; 3% at a bound"
    return [
        *groups,
        ValueGroup("Normalised and cautious LRs in the example", tolerance, cautious_checks),
    ]


def selfcheck_verdict(groups: list[ValueGroup]) -> tuple[str, str]:
    """Return one word, and the counts."""
    total = sum(len(group.values) for group in groups)
    if failed := sum(len(group.failures) for group in groups):
        return "Failed", f"{failed} of {total} reference values were not reproduced."
    return "Passed", f"all {total} reference values were reproduced."


def selfcheck_summary(groups: list[ValueGroup]) -> str:
    return ": ".join(selfcheck_verdict(groups))
