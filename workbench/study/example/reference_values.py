"""Solving the problems of `reference.json`, in the shape of that file."""

from collections.abc import Callable
from dataclasses import asdict, replace

import numpy as np

from workbench.core.progress import Progress, steps
from workbench.stats.calibration import fit
from workbench.stats.gaussian import gaussian_lr_by_rank
from workbench.stats.lineup import lr_by_rank
from workbench.stats.measured import measured_lr_by_rank
from workbench.stats.roc import Roc
from workbench.study.casework.setup import set_up
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import system_metrics
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP_MEASURED, LINEUP_PUBLISHED
from workbench.study.methods.method import Method, Outcome
from workbench.study.methods.registry import answered
from workbench.study.model.case import CaseRecording
from workbench.study.model.choices import Conditions, Criterion, Output, as_given
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study
from workbench.study.validation.congruence import congruence, pair
from workbench.study.validation.validation_table import performance


def gaussian(problem: dict) -> dict:
    lrs = gaussian_lr_by_rank(problem["eer"], problem["size"])
    return {"lr": {rank: lrs[int(rank) - 1] for rank in problem["lr"]}}


def small_lineup(problem: dict) -> dict:
    roc = Roc.from_scores(problem["same"], problem["different"])
    size = problem["size"]
    return {"default": lr_by_rank(roc, size), "unbounded": lr_by_rank(roc, size, "unbounded")}


def small_measured(problem: dict) -> dict:
    higher, rivals = np.array(problem["higher"]), np.array(problem["rivals"])
    return {
        "lr": measured_lr_by_rank(higher, 0 * higher, rivals, np.ones(len(higher)), problem["size"])
    }


def small_linear(problem: dict) -> dict:
    scores = np.array([problem["same"] + problem["different"]])
    same = np.arange(scores.size) < len(problem["same"])
    case = np.array([[problem["case_score"]]])
    return {
        name: 10 ** fit(scores, same, published=name == "published").log10_lr(case)[0]
        for name in ("default_unbounded", "published")
    }


def whole_example(study: Study, expected: dict, progress: Progress) -> dict:
    scope = replace(study_scope(study), conditions=Conditions(), all_pairs=True)
    return {system: asdict(system_metrics(scope, system)) for system in expected}


def _congruence(study: Study, highlight: str) -> dict:
    axes = as_given("neural"), as_given("formants")
    agreement = congruence(pair(study_scope(study), *axes), highlight=highlight)
    return {
        "comparisons": agreement.comparisons,
        "dividers": agreement.dividers,
        "quadrants": asdict(agreement.quadrants)["counts"],
        "spearman": asdict(agreement.spearman),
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


def female_subset(study: Study, expected: dict, progress: Progress) -> dict:
    return {
        **asdict(system_metrics(study_scope(study), "neural")),
        "congruence_neural_formants": _congruence(study, ""),
        "congruence_neural_formants_S0567": _congruence(study, "S0567"),
        "cross_validated": _cross_validated(study, expected["cross_validated"], progress),
        "cases": {name: _case(study, name) for name in expected["cases"]},
    }


def each(solve: Callable[[dict], dict]) -> Callable[[Study, list, Progress], list]:
    return lambda _, problems, __: [solve(problem) for problem in problems]
