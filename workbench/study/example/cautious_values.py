"""Solving the problems of `reference-cautious.json`, in the shape of that file."""

from dataclasses import replace

from workbench.core.progress import Progress, steps
from workbench.study.casework.lineup_facts import lineups_of
from workbench.study.casework.setup import set_up
from workbench.study.data.scope import study_scope
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.linear import FUSION, LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.method import Outcome
from workbench.study.methods.registry import answered, lr_outputs
from workbench.study.model.case import Case, CaseRecording, block_of
from workbench.study.model.choices import BASES, Conditions, Criterion
from workbench.study.model.edits import with_case
from workbench.study.model.study import Study
from workbench.study.validation.comparing import difference
from workbench.study.validation.validation_table import ValidationRow, validation_row


def cautious_values(study: Study, name: str, expected: dict, progress: Progress) -> dict:
    """`name` is a system's, or "fusion"."""
    systems = study.fused if name == FUSION.key else (name,)
    scope = study_scope(study)
    by_key = {
        output.key: output for output in lr_outputs(study, BASES) if output.systems == systems
    }
    validation = {
        key: _metrics(validation_row(scope, by_key[key], None, step))
        for key, step in steps(list(expected["validation"]), progress)
    }
    cases = {suspect: _case(study, systems, suspect) for suspect in expected["cases"]}
    return {"validation": validation, "cases": cases}


def _metrics(row: ValidationRow) -> dict:
    intervals = {f"{metric}_interval": ends for metric, ends in row.intervals.items()}
    return {metric: row.value(metric) for metric in ("cllr", "eer")} | intervals


def difference_in_cllr(study: Study) -> dict:
    cllr_difference = difference(
        study_scope(study), LINEAR.output(("neural",)), LINEAR.output(("mfcc",))
    )
    return {"difference": cllr_difference.difference, "interval": cllr_difference.interval}


def _case(study: Study, systems: tuple[str, ...], suspect: str) -> dict:
    stored = study.cases[int(suspect[1]) - 1]
    microphone = Conditions(known=(Criterion("channel", ("microphone",)),))
    case = replace(stored, suspect=CaseRecording(suspect), conditions=microphone)
    evidence = set_up(with_case(study, stored, case), case).evidence
    if len(systems) > 1:
        return _lrs(answered(evidence, FUSION.output(systems, "cautious")))
    return system_values(evidence, systems[0])


def system_values(evidence: Evidence, system: str) -> dict:
    lineup, linear = (
        answered(evidence, method.output((system,), "cautious")) for method in (LINEUP, LINEAR)
    )
    plain, normalised = lineups_of(lineup)
    ranks = {"size": plain.size, "rank": plain.rank, "rank_normalised": normalised.rank}
    return {
        "normalised_score": normalised.suspect_score,
        "lineup": _lrs(lineup) | ranks,
        "linear": _lrs(linear),
    }


def _lrs(outcome: Outcome) -> dict:
    assert outcome.plain and outcome.normalised
    parts = {"lr_plain": outcome.plain, "lr_normalised": outcome.normalised}
    at_bound = [
        one.lr
        for one in (*parts.values(), outcome.linear)
        if one and one.unbounded not in (None, one.lr)
    ]
    lrs = {"lr": outcome.lr} | {name: one.lr for name, one in parts.items()}
    return {name: AtBound(lr) if lr in at_bound else lr for name, lr in lrs.items()}


def block_values(study: Study, problem: dict) -> dict:
    """The blocks are of validation speakers, who are held out as in any case."""
    questioned, suspect = (
        block_of([CaseRecording(name) for name in problem[side]])
        for side in ("questioned", "suspect")
    )
    case = Case("Blocks", questioned, suspect, system="neural")
    return system_values(set_up(with_case(study, None, case), case).evidence, "neural")


class AtBound(float):
    """A linear LR that sits at its bound, which is found in steps of 0.01 in log10."""
