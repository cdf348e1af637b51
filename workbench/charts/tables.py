"""Results as tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from workbench.charts.sheet import Column, Sheet
from workbench.core.errors import Undefined
from workbench.core.wording import decimal, percent, score_text
from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import FloatArray, IntArray
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.cross_checks import cross_checks
from workbench.study.casework.setup import Setup
from workbench.study.casework.to_run import comparisons_to_run
from workbench.study.methods.case_lineup import Lineup
from workbench.study.methods.registry import method_name
from workbench.study.model.choices import Output
from workbench.study.validation.speaker_profiles import Profiles

_whole = "{:,}".format


def _lined_up(scores: FloatArray) -> Callable[[float], str]:
    """Write a column's scores with one number of decimals: five figures of the largest."""
    largest = np.abs(scores[np.isfinite(scores)]).max(initial=0) or 1
    return partial(decimal, decimals=int(np.clip(4 - np.floor(np.log10(largest)), 0, 12)))


def comparisons_sheet(points: Comparisons, titles: Sequence[str]) -> Sheet:
    names = points.catalogue.names
    return Sheet(
        (
            Column("Questioned", points.questioned, names=names),
            Column("Known", points.known, names=names),
            Column(
                "Class", points.same.view(np.int8), names=("different speakers", "same speaker")
            ),
            *(
                Column(title, axis_values, _lined_up(axis_values))
                for title, axis_values in zip(titles, points.values, strict=True)
            ),
        )
    )


def lineup_sheet(lineup: Lineup) -> Sheet:
    scores = np.append(lineup.suspect_score, lineup.foil_scores)
    order = np.argsort(-scores, kind="stable")
    return Sheet(
        (
            Column("Rank", 1 + np.searchsorted(-scores[order], -scores[order]), _whole),
            Column("Recording", order, names=("the suspect", *lineup.foils)),
            Column("Score", scores[order], _lined_up(scores)),
        )
    )


def speakers_sheet(profiles: Profiles, incongruent: IntArray | None) -> Sheet:
    at = f"at a score of {score_text(profiles.threshold)}"
    columns = [
        Column("Speaker", profiles.names),
        Column("Misses", profiles.misses, _whole, f"Same-speaker comparisons rejected {at}."),
        Column(
            "False alarms",
            profiles.false_alarms,
            _whole,
            f"Different-speaker comparisons accepted {at}.",
        ),
    ]
    if incongruent is not None:
        meaning = "Comparisons on which the congruence plot's two axes disagree."
        columns.append(Column("Incongruent", incongruent, _whole, meaning))
    if not isinstance(profiles.cllr_share, Undefined):
        meaning = "The speaker's part of the Cllr of the system's linear LRs, or of its own LRs."
        columns.append(Column("Share of Cllr", profiles.cllr_share, percent, meaning))
    columns += [
        Column("SS", profiles.same, _whole, "Same-speaker comparisons."),
        Column("DS", profiles.different, _whole, "Different-speaker comparisons."),
        Column(
            "Mean SS", profiles.mean_same, _lined_up(profiles.mean_same), "Mean same-speaker score."
        ),
        Column(
            "Mean DS",
            profiles.mean_different,
            _lined_up(profiles.mean_different),
            "Mean different-speaker score.",
        ),
        Column("Zoo", profiles.animals(), meaning="The speaker's corner of the zoo plot."),
    ]
    return Sheet(tuple(columns))


def to_run_sheet(setups: Iterable[Setup]) -> Sheet:
    return Sheet.of_text(
        ("system", "questioned", "known", "needed for"), comparisons_to_run(setups)
    )


def every_lr_sheet(result: CaseResult, outputs: Sequence[Output]) -> Sheet:
    numbers = [
        (output.system, method_name(output), outcome.lr, outcome.unbounded)
        for output, outcome in result.outcomes.items()
    ]
    titles = ("System", "Method", "LR", "Unbounded LR")
    return replace(
        Sheet.of_text(*cross_checks(result, outputs)), numbers=Sheet.of_text(titles, numbers)
    )
