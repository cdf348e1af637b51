"""The check that nothing is counted twice."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from workbench.core.wording import counted, listed, score_text
from workbench.scores.score_table import have_same_scores
from workbench.stats.copies import FEWEST_SHARED
from workbench.study.casework.checks.check import Found, Review
from workbench.study.casework.recordings import case_table
from workbench.study.data.same_system import are_one_system
from workbench.study.data.sets import sets_of

# A score this far above every same-speaker score, in their standard deviations, is suspect.
_BEYOND_SAME_SPEAKER = 0.25


def nothing_copied(review: Review) -> Found:
    setup = review.result.setup
    problems = [*_recordings(review), *_systems(review), *_too_alike(review)]
    if not problems and setup.scope.duplicates:
        return Found(True, "The scores show no system, or other speaker, that was entered twice.")
    if not problems:
        return Found(True, "The scores show no recording or system that is a copy of another.")
    names = setup.scope.catalogue.names
    copies = [names[number] for number in setup.copies.of_the_case]
    copies += [
        f"{names[copy]} (of {names[original]})" for copy, original in setup.copies.among_others
    ]
    return Found(False, " ".join(problems), f"The copies: {listed(copies)}." if copies else "")


def _recordings(review: Review) -> Iterator[str]:
    copies = review.result.setup.copies
    fate = "Left out" if not review.case.keeps_copies else "Still counted"
    if copies.compared_with_itself:
        yield "The questioned recording and the suspect's are copies of one recording."
    if copies.of_the_case:
        yield (
            f"{fate}, with their speakers: {counted(len(copies.of_the_case), 'recording')} with "
            "the "
            "same scores as one of the case's own, under another name."
        )
    if copies.among_others:
        yield (
            f"{fate}: {counted(len(copies.among_others), 'recording')} with the same scores as "
            "another speaker's, and so entered twice."
        )


def _systems(review: Review) -> Iterator[str]:
    setup = review.result.setup
    for one, other in combinations(review.result.systems, 2):
        if are_one_system(setup.scope, one, other):
            yield f"{one} and {other} rank all comparisons alike, so they are one system."
        elif have_same_scores(
            *(case_table(setup.scope.dataset, review.case, name) for name in (one, other))
        ):
            yield f"{one} and {other} have the same file of case scores."


def _too_alike(review: Review) -> Iterator[str]:
    """With separate sides, a copy shows only in the score itself."""
    setup = review.result.setup
    for system in setup.reported.systems:
        same = sets_of(setup.scope, system).training.by_class()[0]
        same, score = same[np.isfinite(same)], setup.evidence.score(system)
        if len(same) >= FEWEST_SHARED and score > same.max() + _BEYOND_SAME_SPEAKER * same.std():
            yield (
                f"The case's score in {system}, {score_text(score)}, is well above the highest "
                f"same-speaker score in the validation set, {score_text(same.max())}. A recording "
                "scores like that against a copy or a part of itself."
            )
