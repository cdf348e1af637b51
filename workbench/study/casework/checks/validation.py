"""Checks of the reported method on the validation set."""

from workbench.core.wording import counted, decimal, two_figures
from workbench.stats.bootstrap import FEWEST_SPEAKERS
from workbench.study.casework.checks.check import Found, Review
from workbench.study.data.pairs import unlike_a_case
from workbench.study.data.sets import sets_of
from workbench.study.methods.registry import output_name
from workbench.study.model.edits import without
from workbench.study.model.names import limit_text, metric_text
from workbench.study.model.study import PRESET_LIMIT


def cllr_under_one(review: Review) -> Found:
    cllr = review.validation().metrics.cllr
    if cllr is not None and cllr < 1:
        return Found(
            True, f"The method's Cllr is {decimal(cllr)}, under the 1 of a useless method."
        )
    return Found(
        False, f"The method's Cllr is {decimal(cllr)}: it does no better than saying nothing."
    )


def criteria_met(review: Review) -> Found | None:
    reported = review.result.setup.reported
    limits = [one for one in without(review.study.limits, PRESET_LIMIT) if one.applies_to(reported)]
    if not limits:
        return None
    metrics = review.validation().metrics
    unmet = [limit for limit in limits if not getattr(metrics, limit.metric) < limit.below]
    values = "; ".join(
        f"{limit_text(limit)} is required, and the method has "
        f"{metric_text(limit.metric, getattr(metrics, limit.metric))}"
        for limit in unmet or limits
    )
    verdict = "does not meet" if unmet else "meets"
    return Found(
        not unmet, f"For this case the method {verdict} the lab's acceptance criteria: {values}."
    )


def inside_validated_range(review: Review) -> Found:
    result, log10_lr = review.result, review.validation().values.score
    low, high = 10 ** float(log10_lr.min()), 10 ** float(log10_lr.max())
    rounding = slack = 1 + 1e-9
    if result.method.uses_foils and (size := review.lineup().size) > 2:
        # A validation line-up is two foils short, which lowers its ceiling in that proportion.
        slack *= size / max(size - 2, 2)
    span = f"the validated range, {two_figures(low)} to {two_figures(high)}"
    if low / rounding <= result.lr <= high * rounding:
        return Found(True, f"The LR lies inside {span}.")
    if low / slack <= result.lr <= high * slack:
        return Found(
            True, f"The LR is just past {span}, only because its line-ups are two foils short."
        )
    return Found(False, f"The LR lies outside {span}.")


def enough_speakers(review: Review) -> Found:
    setup = review.result.setup
    sets = [sets_of(setup.scope, system) for system in setup.reported.systems]
    count = min(len(one.trials.speakers) for own in sets for one in (own.tested, own.training))
    speakers = f"The validation set has {counted(count, 'speaker')}"
    if count >= FEWEST_SPEAKERS:
        return Found(True, f"{speakers}.")
    return Found(False, f"{speakers}, fewer than the {FEWEST_SPEAKERS} that it should have.")


def pairs_like_a_case(review: Review) -> Found | None:
    unlike = unlike_a_case(review.result.setup.scope, review.result.system)
    if not unlike.kept or not unlike.total:
        return None
    advice = "Leave them out under Conditions."
    if not review.case.all_pairs:
        advice = "An earlier release computed this case. Compute it again to leave them out."
    return Found(False, unlike.text(), advice)


def chosen_by_the_lab(review: Review) -> Found | None:
    chosen, reported = review.study.validation.methods, review.result.setup.reported
    if not chosen:
        return None
    if reported in chosen:
        return Found(True, "The lab validated and chose the reported system and method.")
    return Found(
        False,
        f"The reported system and method ({output_name(reported)}) are not among those that the "
        f"lab validated and chose ({'; '.join(map(output_name, chosen))}).",
    )
