"""Checks that the line-up is fair."""

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.wording import counted, listed, lr_span, lr_text
from workbench.stats.arrays import BoolArray
from workbench.stats.lineup import lr_at
from workbench.study.casework.checks.check import Found, Review
from workbench.study.casework.cohort import in_a_score_file
from workbench.study.casework.lineup_facts import bias_text
from workbench.study.casework.setup import Setup, set_up
from workbench.study.casework.sightings import Sighting, catalogue_hash, first_sighting
from workbench.study.casework.why_held import direction
from workbench.study.data.scope import on_side
from workbench.study.data.sets import class_counts
from workbench.study.methods.bases import cautious_lr
from workbench.study.methods.case_lineup import Lineup
from workbench.study.methods.registry import answered
from workbench.study.model.choices import SIDES, Side


def like_the_suspect(review: Review) -> Found:
    result = review.result
    problems = result.setup.mismatches + result.setup.warnings
    if problems and isinstance(attempt(result.lineup), Undefined):
        return Found(False, " ".join(problems))
    bias = review.lineup().bias
    if isinstance(bias, Undefined):
        if problems:
            return Found(False, " ".join((*problems, bias_text(bias))))
        raise Undefined(bias_text(bias))
    # A normalised line-up allows for a suspect who scores high against anyone.
    allowed_for = result.method.uses_foils and result.reported.normalised is not None
    if bias.bias_found or (bias.bias_suspected and not allowed_for):
        return Found(
            False,
            " ".join((*problems, "The line-up is biased towards the suspect.", bias_text(bias))),
        )
    if problems:
        return Found(False, " ".join((*problems, bias_text(bias))))
    if not result.setup.scope.matched:
        raise Undefined(f"No sex, channel or language is given to match on. {bias_text(bias)}")
    if bias.bias_suspected:
        return Found(True, f"{bias_text(bias)} The normalised line-up allows for that.")
    return Found(True, bias_text(bias))


def no_foil_decides(review: Review) -> Found:
    reported, lineup = review.result.reported, review.lineup()
    lr, lrs = lineup.lr, list(lineup.without_each_foil().values())
    which = "the plain line-up LR, a cross-check,"
    if review.result.method.uses_foils:
        which, lr, lrs = "the LR", reported.lr, _reported_without_each_foil(review)
    if len({direction(one) for one in (lr, *lrs)}) == 1:
        return Found(True, f"With any one foil left out, {which} is {lr_span(lrs)}.")
    return Found(
        False, f"One foil decides the direction: with one left out, {which} is {lr_span(lrs)}."
    )


def _reported_without_each_foil(review: Review) -> list[float]:
    reported, basis = review.result.reported, review.result.setup.reported.basis
    plain = review.lineup().without_each_foil()
    if basis == "plain":
        return list(plain.values())
    normalised: dict[str, float | None] = dict.fromkeys(plain)
    if reported.normalised and (lineup := reported.normalised.lineup):
        if basis == "normalised":
            return list(lineup.without_each_foil().values())
        normalised = {**dict.fromkeys(plain, lineup.lr), **lineup.without_each_foil()}
    linear = reported.linear.lr if reported.linear else None
    return [cautious_lr(lr, normalised[foil], linear) for foil, lr in plain.items()]


def every_foil_scored(review: Review) -> Found | None:
    if not review.result.method.uses_foils:
        return None
    lineup, dataset = review.lineup(), review.result.setup.scope.dataset
    in_a_file = in_a_score_file(dataset, review.case)
    lacking = [name for name in lineup.missing if in_a_file[dataset.catalogue.numbers[name]]]
    if lacking:
        return Found(
            False,
            f"Left out of the line-up for want of a score: {counted(len(lacking), 'foil')}. "
            f"{_at_worst(lineup, len(lacking))}",
            f"Run the comparisons with {listed(lacking)}.",
        )
    if lineup.missing:
        # Nothing shows whether these were left out on purpose, or were never the lab's to score.
        raise Undefined(
            f"The recordings table lists {counted(len(lineup.missing), 'further speaker')} who "
            "could be foils, and no file has a score for them. "
            f"{_at_worst(lineup, len(lineup.missing))}",
            advice=f"Run the comparisons with {listed(lineup.missing)}, or take them out of the "
            "table.",
        )
    return Found(True, "Every foil has a score.")


def _at_worst(lineup: Lineup, lacking: int) -> str:
    lrs = lineup.model.lr_by_rank(lineup.method, lineup.size + lacking)
    lowest = lr_at(lrs, lineup.rank + lacking, lineup.ties)
    return (
        f"With scores above the suspect's, the plain LR would be {lr_text(lowest)} and not "
        f"{lr_text(lineup.lr)}."
    )


def chosen_beforehand(review: Review) -> Found:
    sighting = first_sighting(review.past.sightings, review.study, review.case)
    if change := _change_since(review, sighting):
        return Found(False, change)
    # This also finds what came in another way, such as a corrected score file.
    foils = review.lineup().foils if review.result.method.uses_foils else ()
    for earlier in review.past.lrs:
        if foils and earlier.foils and set(earlier.foils) != set(foils):
            return Found(
                False,
                "An earlier computation for these two recordings had other foils: "
                f"{len(earlier.foils):,}, against {len(foils):,} now. Its LR was "
                f"{lr_text(earlier.lr)} ({earlier.method}).",
            )
    if not sighting.dated:
        return Found(
            True, "No speaker who meets the conditions was taken out of the foils by choice."
        )
    return Found(
        True, "The foils and the validation set are as they were when the case's scores were added."
    )


def _change_since(review: Review, sighting: Sighting) -> str:
    now, when = review.result.setup, "were changed after the case's scores could be seen"
    if not sighting.dated:
        when = "were changed at a time when the case's scores may have been seen"
    if sighting.catalogue not in ("", catalogue_hash(now.scope.dataset)):
        return f"The lab's recordings, or the table's details of them, {when}."
    restored = sighting.restored(review.study, review.case)
    then = attempt(set_up, *sighting.described_as_then(*restored))
    if isinstance(then, Undefined):  # filling in what a case cannot do without is no choice
        then = attempt(set_up, *restored)
    if isinstance(then, Undefined):
        return f"The conditions {when}. Before that, the case could have no LR."
    in_a_file = in_a_score_file(now.scope.dataset, review.case)
    before, after = ({foil for foil in own.foils if in_a_file[foil]} for own in (then, now))
    if before != after:
        counts = f"{len(before - after):,} left and {len(after - before):,} joined"
        change = f"The foils {when}: {counts}."
    elif not all(np.array_equal(_admitted(then, side), _admitted(now, side)) for side in SIDES):
        change = f"The validation recordings {when}."
    elif _pairs(then) != _pairs(now):
        change = f"The validation pairs {when}."
    else:
        return ""
    try:
        lr = lr_text(answered(then.evidence, then.reported, review.progress).lr)
    except Undefined:
        return f"{change} Before that, the case could have no LR."
    return f"{change} Without that change, the LR is {lr}."


def _admitted(setup: Setup, side: Side) -> BoolArray:
    return setup.scope.compares(side) & on_side(setup.scope.catalogue, side)


def _pairs(setup: Setup) -> tuple[int, int]:
    return class_counts(setup.scope, setup.reported.systems[0])
