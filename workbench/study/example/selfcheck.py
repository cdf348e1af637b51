"""Recomputing the reference values on this machine.

They were computed apart from this program, with llreval, scikit-learn, lir and SciPy.
"""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from workbench.core.progress import Progress, part, silent, steps
from workbench.core.shipped import shipped
from workbench.stats.calibration import fit
from workbench.stats.gaussian import gaussian_lr_by_rank
from workbench.stats.lineup import lr_by_rank
from workbench.stats.measured import measured_lr_by_rank
from workbench.stats.roc import Roc
from workbench.study.casework.setup import set_up
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import system_metrics
from workbench.study.example.study import example_study
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP_MEASURED, LINEUP_PUBLISHED
from workbench.study.methods.method import Method, Outcome
from workbench.study.methods.registry import answered
from workbench.study.model.edits import with_case
from workbench.study.model.study import (
    CaseRecording,
    Conditions,
    Criterion,
    Output,
    Study,
    as_given,
)
from workbench.study.validation.congruence import congruence, pair
from workbench.study.validation.table import performance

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

    @property
    def reproduced(self) -> bool:
        if "/elub/" in self.name:
            return abs(math.log10(self.computed / self.expected)) <= 0.011
        if "/cross_validated/" in self.name:
            return abs(self.computed - self.expected) <= 2e-4
        return math.isclose(self.computed, self.expected, rel_tol=1e-6, abs_tol=1e-12)


@dataclass(frozen=True)
class Group:
    title: str
    tolerance: str
    values: list[Value]

    @property
    def failures(self) -> list[Value]:
        return [value for value in self.values if not value.reproduced]

    @property
    def tally(self) -> str:
        return f"{len(self.values) - len(self.failures)} of {len(self.values)}"


def _gaussian(problem: dict) -> dict:
    lrs = gaussian_lr_by_rank(problem["eer"], problem["size"])
    return {"lr": {rank: lrs[int(rank) - 1] for rank in problem["lr"]}}


def _small_lineup(problem: dict) -> dict:
    roc = Roc.from_scores(problem["same"], problem["different"])
    size = problem["size"]
    return {"default": lr_by_rank(roc, size), "unbounded": lr_by_rank(roc, size, "unbounded")}


def _small_measured(problem: dict) -> dict:
    higher, rivals = np.array(problem["higher"]), np.array(problem["rivals"])
    return {
        "lr": measured_lr_by_rank(higher, 0 * higher, rivals, np.ones(len(higher)), problem["size"])
    }


def _small_linear(problem: dict) -> dict:
    scores = np.array([problem["same"] + problem["different"]])
    same = np.arange(scores.size) < len(problem["same"])
    case = np.array([[problem["case_score"]]])
    return {
        name: 10 ** fit(scores, same, published=name == "published").log10_lr(case)[0]
        for name in ("default_unbounded", "published")
    }


def _whole_example(study: Study, expected: dict, progress: Progress) -> dict:
    scope = study_scope(replace(study, conditions=Conditions()))
    return {system: asdict(system_metrics(scope, system)) for system in expected}


def _congruence(study: Study, highlight: str) -> dict:
    axes = as_given("neural"), as_given("formants")
    found = congruence(pair(study_scope(study), *axes), highlight=highlight)
    return {
        "comparisons": found.comparisons,
        "dividers": found.dividers,
        "quadrants": asdict(found.quadrants)["counts"],
        "spearman": asdict(found.spearman),
    }


def _cross_validated(study: Study, expected: dict, progress: Progress) -> dict:
    scope = study_scope(study)
    return {
        system: {
            method: asdict(
                performance(scope, Output(method, tuple(system.split("+"))), progress=step).metrics
            )
            for method in expected[system]
        }
        for system, step in steps(list(expected), progress)
    }


def _case(study: Study, name: str) -> dict:
    label, system = name.split()
    case = study.cases[int(label[-1]) - 1]
    evidence = set_up(study, case).evidence

    def outcome(method: Method) -> Outcome:
        return answered(evidence, Output(method.key, (system,)))

    lineup, linear = line_up(evidence, system), outcome(LINEAR)
    unfair = replace(
        case,
        suspect=CaseRecording(case.suspect.name.replace("interview", "phone")),
        conditions=Conditions(known=(Criterion("channel", ("microphone",)),)),
    )
    unfair_lineup = line_up(set_up(with_case(study, case, unfair), unfair).evidence, system)
    return {
        "size": lineup.size,
        "rank": lineup.rank,
        "lr": lineup.lr,
        "lr_rank_1": lineup.lr_by_rank[0],
        "lr_published": outcome(LINEUP_PUBLISHED).lr,
        "lr_measured": outcome(LINEUP_MEASURED).lr,
        "fairness": vars(lineup.bias),
        "fairness_of_phone_suspect": vars(unfair_lineup.bias),
        "linear_lr_unbounded": linear.unbounded,
        "elub": linear.bounds,
    }


def _subset(study: Study, expected: dict, progress: Progress) -> dict:
    return {
        **asdict(system_metrics(study_scope(study), "neural")),
        "congruence_neural_formants": _congruence(study, ""),
        "congruence_neural_formants_S0567": _congruence(study, "S0567"),
        "cross_validated": _cross_validated(study, expected["cross_validated"], progress),
        "cases": {name: _case(study, name) for name in expected["cases"]},
    }


def _each(solve: Callable[[dict], dict]) -> Callable[[Study, list, Progress], list]:
    return lambda _, problems, __: [solve(problem) for problem in problems]


_RELATIVE = "1 in a million"
_GROUPS: dict[str, tuple[str, str, Callable[[Study, Any, Progress], Any]]] = {
    "gaussian_lr_by_rank": ("Line-up LRs in the Gaussian model", _RELATIVE, _each(_gaussian)),
    "small_lr_by_rank": ("Line-up LRs on small sets", _RELATIVE, _each(_small_lineup)),
    "small_measured": ("Measured ranks on small sets", _RELATIVE, _each(_small_measured)),
    "small_linear": (
        "Linear calibration on a small set",
        _RELATIVE,
        lambda _, problem, __: _small_linear(problem),
    ),
    "example_all": ("Metrics of the whole example", _RELATIVE, _whole_example),
    "example_female_microphone": (
        "Congruence, cross-validation and cases in the example",
        f"{_RELATIVE}; cross-validated 0.0002; bounds 0.011 in log10",
        _subset,
    ),
}


def _values(name: str, expected: Any, computed: Any, inputs: tuple[str, ...]) -> Iterator[Value]:
    if isinstance(expected, dict | list):
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            if key not in inputs:
                yield from _values(f"{name}/{key}", expected[key], computed[key], inputs)
    else:
        yield Value(name, expected, math.nan if computed is None else float(computed))


def selfcheck(progress: Progress = silent) -> list[Group]:
    reference = json.loads(shipped("resources/reference.json").read_bytes())
    study = example_study()
    progress = part(progress, 0, 1, "Recomputing the reference values")
    groups = []
    for key, expected in reference.items():
        title, tolerance, solve = _GROUPS[key]
        values = _values(key, expected, solve(study, expected, progress), _INPUTS.get(key, ()))
        groups.append(Group(title, tolerance, list(values)))
    return groups


def selfcheck_summary(groups: list[Group]) -> str:
    total = sum(len(group.values) for group in groups)
    if failed := sum(len(group.failures) for group in groups):
        return f"Failed: {failed} of {total} reference values were not reproduced."
    return f"Passed: all {total} reference values were reproduced."
