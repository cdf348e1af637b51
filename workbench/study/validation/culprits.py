"""Noticing that a few speakers cause much of a system's errors."""

import math

import numpy as np
import scipy

from workbench.core.errors import Undefined
from workbench.core.name_marking import AS_THEY_ARE, Names
from workbench.core.progress import Progress, silent
from workbench.core.wording import listed, percent
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of
from workbench.study.validation.speaker_profiles import speaker_profiles

_MOST_CULPRITS = 3
_FEWEST_ERRORS = 5
_SHARE_OF_THE_ERRORS = 0.25
_TIMES_THEIR_SHARE = 3
_BY_CHANCE = 0.01


def who_causes_errors(
    scope: Scope, system: str, progress: Progress = silent, names: Names = AS_THEY_ARE
) -> list[str]:
    """Return a sentence for misses, and one for false alarms, where there is something to say."""
    try:
        profiles = speaker_profiles(scope, system, progress=progress)
    except Undefined:
        return []
    tested = sets_of(scope, system).tested.once()
    wrong = (tested.score > profiles.threshold) != tested.same
    sentences = []
    for marked, errors, what, kind in (
        (tested.same, profiles.misses, "misses", "same-speaker"),
        (~tested.same, profiles.false_alarms, "false alarms", "different-speaker"),
    ):
        worst = np.argsort(-errors, kind="stable")[:_MOST_CULPRITS]
        total = int(np.sum(wrong & marked))
        for count in range(1, len(worst) + 1):
            is_culprit = np.isin(
                np.arange(tested.trials.speaker_numbers), profiles.numbers[worst[:count]]
            )
            theirs = marked & (
                is_culprit[tested.trials.questioned_speaker]
                | is_culprit[tested.trials.known_speaker]
            )
            caused, share = int(np.sum(wrong & theirs)), theirs.sum() / marked.sum()
            if _stands_out(caused, total, share, math.comb(len(errors), count)):
                culprits = listed([names.quoted(profiles.names[at]) for at in worst[:count]])
                who = (
                    f"One speaker, {culprits}, has"
                    if count == 1
                    else f"{count} speakers, {culprits}, have"
                )
                amount = f"all {total:,}" if caused == total else f"{caused:,} of the {total:,}"
                sentences.append(
                    f"{who} a part in {amount} {what} of {system}, and in {percent(share, 0)} of "
                    f"its {kind} comparisons."
                )
                break
    return sentences


def _stands_out(caused: int, total: int, share: float, candidates: int) -> bool:
    """The worst speakers are picked from many `candidates`, so chance gets as many tries."""
    if caused < _FEWEST_ERRORS or caused / total < max(
        _SHARE_OF_THE_ERRORS, _TIMES_THEIR_SHARE * share
    ):
        return False
    return bool(candidates * scipy.special.betainc(caused, total - caused + 1, share) < _BY_CHANCE)
