"""The check that nothing is counted twice."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from workbench.core.wording import listed
from workbench.scores.score_table import have_same_scores
from workbench.stats.score_distance import FEWEST_SHARED
from workbench.study.casework.case_recordings import case_table
from workbench.study.casework.checks.check import CheckContext, CheckResult, failed, passed
from workbench.study.data.same_system import are_one_system
from workbench.study.data.sets import sets_of
from workbench.study.model.findings import Finding

# A score this far above every same-speaker score, in their standard deviations, is suspect.
_BEYOND_SAME_SPEAKER = 0.25


def no_duplicates(context: CheckContext) -> CheckResult:
    setup = context.result.setup
    problems = [*_recordings(context), *_systems(context), *_too_alike(context)]
    if not problems:
        return passed(
            Finding.of("no_other_duplicates" if setup.scope.duplicates else "no_duplicates")
        )
    names = setup.scope.catalogue.names
    duplicates = [names[number] for number in setup.duplicates.of_the_case]
    duplicates += [
        f"{names[duplicate]} (of {names[original]})"
        for duplicate, original in setup.duplicates.among_others
    ]
    return failed(*problems, advice=f"The copies: {listed(duplicates)}." if duplicates else "")


def _recordings(context: CheckContext) -> Iterator[Finding]:
    duplicates, kept = context.result.setup.duplicates, context.case.keeps_copies
    if duplicates.compared_with_itself:
        yield Finding.of("compared_with_itself")
    if duplicates.of_the_case:
        yield Finding.of("duplicates_of_the_case", count=len(duplicates.of_the_case), kept=kept)
    if duplicates.among_others:
        yield Finding.of("duplicates_among_others", count=len(duplicates.among_others), kept=kept)


def _systems(context: CheckContext) -> Iterator[Finding]:
    setup = context.result.setup
    for one, other in combinations(context.result.systems, 2):
        if are_one_system(setup.scope, one, other):
            yield Finding.of("one_system", one=one, other=other)
        elif have_same_scores(
            *(case_table(setup.scope.dataset, context.case, name) for name in (one, other))
        ):
            yield Finding.of("one_case_file", one=one, other=other)


def _too_alike(context: CheckContext) -> Iterator[Finding]:
    """With separate sides, a copy shows only in the score itself."""
    setup = context.result.setup
    for system in setup.reported.systems:
        training = sets_of(setup.scope, system).training
        same, score = training.score[training.same], setup.evidence.score(system)
        same = same[np.isfinite(same)]
        if len(same) >= FEWEST_SHARED and score > same.max() + _BEYOND_SAME_SPEAKER * same.std():
            yield Finding.of("too_alike", system=system, score=score, highest=same.max())
