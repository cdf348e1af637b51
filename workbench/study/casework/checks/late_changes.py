"""The check that nothing was chosen after the case's scores could be seen."""

import math
from functools import partial

import numpy as np

from workbench.core.errors import Undefined, UserError, attempt
from workbench.stats.arrays import BoolArray
from workbench.study.casework.checks.check import (
    CheckContext,
    CheckResult,
    EarlierLr,
    failed,
    passed,
)
from workbench.study.casework.choices_before_scores import (
    ChoicesBeforeScores,
    catalogue_hash,
    first_choices,
)
from workbench.study.casework.cohort import in_a_score_file
from workbench.study.casework.setup import Setup, set_up
from workbench.study.casework.sound.scoring_choices import (
    is_changed_by_sharing,
    kinds_changed,
    scoring_choices,
)
from workbench.study.data.dataset import dataset_of
from workbench.study.data.scope import on_side
from workbench.study.data.sets import class_counts
from workbench.study.methods.registry import answered
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES, Side
from workbench.study.model.edits import with_recordings
from workbench.study.model.exhibit_edits import role_of
from workbench.study.model.findings import Finding
from workbench.study.model.study import Study


def chosen_beforehand(context: CheckContext) -> CheckResult:
    choices = first_choices(context.past.choices_log, context.study, context.case)
    of_speech = _changes_of_speech(context, choices)
    of_scoring = _changes_of_scoring(context, choices)
    # Other speech brings another proposal with it, which is then no further change.
    if any(one.id != "other_exhibit_earlier" for one in of_speech) and _as_proposed(context.case):
        of_scoring = [one for one in of_scoring if dict(one.values)["what"] != "recipe"]
    of_blocks = dict.fromkeys(
        _with_its_recordings("other_blocks_earlier", one)
        for one in context.past.of_other_blocks
        if _with_its_recordings("other_exhibit_earlier", one) not in of_speech
    )
    if changes := [*_changes_since(context, choices), *of_speech, *of_scoring, *of_blocks]:
        return failed(*changes)
    # This also finds what came in another way, such as a corrected score file.
    foils = context.lineup().foils if context.result.method.uses_foils else ()
    for earlier in context.past.lrs:
        if foils and earlier.foils and set(earlier.foils) != set(foils):
            return failed(
                Finding.of(
                    "other_foils_earlier",
                    earlier.method,
                    then=len(earlier.foils),
                    now=len(foils),
                    lr=earlier.lr,
                )
            )
    return passed(Finding.of("unchanged" if choices.dated else "nobody_taken_out"))


def _as_proposed(case: Case) -> bool:
    examinations = filter(None, (one.examination for one in case.audio.recordings))
    return not case.without_copies and all(one.recipe == one.proposed for one in examinations)


def _is_of(case: Case, earlier: EarlierLr) -> bool:
    return (earlier.questioned, earlier.suspect) == (case.questioned.names, case.suspect.names)


def _with_its_recordings(finding: str, earlier: EarlierLr) -> Finding:
    return Finding.of(
        finding,
        earlier.method,
        lr=earlier.lr,
        questioned_block=earlier.questioned,
        known_block=earlier.suspect,
    )


def _changes_of_speech(context: CheckContext, choices: ChoicesBeforeScores) -> list[Finding]:
    """Find another file, channel, voice or marks than there were for earlier scores or LRs."""
    case, then = context.case, dict(choices.speech)
    now = case.compared_speech(of_the_cell=True)
    findings = [
        Finding.of("speech_changed", side=role_of(case, name), recording=name)
        for name, hashes in now
        if then.get(name, hashes) != hashes
    ]
    for earlier in context.past.lrs if now else ():
        if not _is_of(case, earlier):
            findings.append(_with_its_recordings("other_exhibit_earlier", earlier))
        elif earlier.speech and earlier.speech != now:
            findings.append(Finding.of("other_speech_earlier", earlier.method, lr=earlier.lr))
    undeclared = [earlier for earlier in context.past.lrs if now and not earlier.speech]
    if undeclared and not any(math.isclose(one.lr, context.result.lr) for one in undeclared):
        last = undeclared[-1]
        findings.append(Finding.of("lr_before_the_voices", last.method, lr=last.lr))
    return list(dict.fromkeys(findings))


def _changes_of_scoring(context: CheckContext, choices: ChoicesBeforeScores) -> list[Finding]:
    case = context.case
    now = scoring_choices(context.study, case, case.questioned.names + case.suspect.names)
    findings = [
        Finding.of("recipe_shared", what=kind)
        if kind == "recipe" and is_changed_by_sharing(case, choices.scoring, now)
        else Finding.of("scoring_changed", what=kind)
        for kind in kinds_changed(choices.scoring, now)
    ]
    for earlier in filter(partial(_is_of, case), context.past.lrs):
        findings += [
            Finding.of("other_scoring_earlier", earlier.method, what=kind, lr=earlier.lr)
            for kind in kinds_changed(earlier.scoring, now)
        ]
    return list(dict.fromkeys(findings))


def _changes_since(context: CheckContext, choices: ChoicesBeforeScores) -> list[Finding]:
    now, dated = context.result.setup, choices.dated
    if choices.catalogue not in ("", catalogue_hash(dataset_of(context.study))):
        is_added = _had_no_table(context.study, choices)
        return [Finding.of("table_added" if is_added else "recordings_changed", dated=dated)]
    restored = choices.restored(context.study, context.case)
    then = attempt(set_up, *choices.described_as_then(*restored))
    if isinstance(then, Undefined):  # filling in what a case cannot do without is no choice
        then = attempt(set_up, *restored)
    if isinstance(then, Undefined):
        return [Finding.of("conditions_changed", dated=dated), Finding.of("no_lr_before")]
    in_a_file = in_a_score_file(now.scope.dataset, context.case)
    before, after = ({foil for foil in setup.foils if in_a_file[foil]} for setup in (then, now))
    if before != after:
        left, joined = len(before - after), len(after - before)
        change = Finding.of("foils_changed", dated=dated, left=left, joined=joined)
    elif not all(np.array_equal(_admitted(then, side), _admitted(now, side)) for side in SIDES):
        change = Finding.of("validation_changed", dated=dated)
    elif then.scope.all_pairs != now.scope.all_pairs and _pairs(then) != _pairs(now):
        change = Finding.of("pairs_changed", dated=dated)
    else:
        return []
    outcome = attempt(answered, then.evidence, then.reported, context.progress)
    if isinstance(outcome, Undefined):
        return [change, Finding.of("no_lr_before")]
    return [change, Finding.of("lr_before", lr=outcome.lr)]


def _had_no_table(study: Study, choices: ChoicesBeforeScores) -> bool:
    try:
        return choices.catalogue == catalogue_hash(dataset_of(with_recordings(study, None)))
    except UserError:  # files that cannot be read without the table had one then
        return False


def _admitted(setup: Setup, side: Side) -> BoolArray:
    return setup.scope.compares(side) & on_side(setup.scope.catalogue, side)


def _pairs(setup: Setup) -> tuple[int, int]:
    return class_counts(setup.scope, setup.reported.systems[0])
