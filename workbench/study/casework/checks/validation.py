"""Checks of the reported method on the validation set."""

import numpy as np

from workbench.stats.bootstrap import FEWEST_SPEAKERS
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.data.pairs import unlike_a_case
from workbench.study.data.sets import sets_of
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Limit
from workbench.study.model.edits import without
from workbench.study.model.findings import Finding
from workbench.study.model.study import PRESET_LIMIT


def chosen_by_the_lab(context: CheckContext) -> CheckResult | None:
    chosen, reported = context.study.validation.methods, context.result.setup.reported
    if not chosen:
        return None
    if reported in chosen:
        return passed(Finding.of("method_chosen"))
    of_the_lab = "; ".join(map(output_name, chosen))
    return failed(
        Finding.of("method_not_chosen", of_the_lab, systems=reported.systems, method=reported.key)
    )


def cllr_under_one(context: CheckContext) -> CheckResult:
    cllr = context.validation().metrics.cllr
    assert cllr is not None
    if cllr < 1:
        return passed(Finding.of("cllr_useful", cllr=cllr))
    return failed(Finding.of("cllr_useless", cllr=cllr))


def criteria_met(context: CheckContext) -> CheckResult | None:
    reported = context.result.setup.reported
    limits = [
        one for one in without(context.study.limits, PRESET_LIMIT) if one.applies_to(reported)
    ]
    if not limits:
        return None
    values = {limit: getattr(context.validation().metrics, limit.metric) for limit in limits}

    def finding(outcome: str, limit: Limit) -> Finding:
        return Finding.of(outcome, metric=limit.metric, below=limit.below, value=values[limit])

    if unmet := [limit for limit in limits if not values[limit] < limit.below]:
        return failed(*(finding("criterion_unmet", limit) for limit in unmet))
    return passed(*(finding("criterion_met", limit) for limit in limits))


def inside_validated_range(context: CheckContext) -> CheckResult:
    result, log10_lr = context.result, context.validation().values.score
    low, high = 10 ** float(log10_lr.min()), 10 ** float(log10_lr.max())
    rounding = slack = 1 + 1e-9
    if result.method.uses_foils and (size := context.lineup().size) > 2:
        # A validation line-up is two foils short, which lowers its ceiling in that proportion.
        slack *= size / max(size - 2, 2)
    if low / rounding <= result.lr <= high * rounding:
        return passed(Finding.of("inside_range", low=low, high=high))
    if low / slack <= result.lr <= high * slack:
        return passed(Finding.of("just_past_range", low=low, high=high))
    return failed(Finding.of("outside_range", low=low, high=high))


def enough_speakers(context: CheckContext) -> CheckResult:
    setup = context.result.setup
    sets = [sets_of(setup.scope, system) for system in setup.reported.systems]
    count = min(len(one.trials.speakers) for both in sets for one in (both.tested, both.training))
    if count < FEWEST_SPEAKERS:
        return failed(Finding.of("few_speakers", count=count, fewest=FEWEST_SPEAKERS))
    trials = [one.trials for both in sets for one in (both.tested, both.training)]
    twice = min(len(np.unique(one.known_speaker[one.same])) for one in trials)
    if twice < FEWEST_SPEAKERS:
        return failed(Finding.of("few_heard_twice", count=twice, fewest=FEWEST_SPEAKERS))
    return passed(Finding.of("enough_speakers", count=count))


def pairs_like_a_case(context: CheckContext) -> CheckResult | None:
    scope = context.result.setup.scope
    if not scope.all_pairs or not (kept := unlike_a_case(scope, context.result.system)).total:
        return None
    advice = "Leave them out under Conditions."
    if not context.case.all_pairs:
        advice = "An earlier release computed this case. Compute it again to leave them out."
    return failed(Finding.of("flattering_pairs", kept.text(), count=kept.total), advice=advice)
