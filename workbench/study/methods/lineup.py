"""The line-up methods: the LR of the suspect's rank among foils."""

from dataclasses import replace
from functools import partial

from workbench.core.progress import Progress, silent
from workbench.core.wording import counted
from workbench.stats.rank_model import RankMethod
from workbench.study.data.scope import Scope
from workbench.study.methods.case_lineup import line_up
from workbench.study.methods.evidence import Evidence
from workbench.study.methods.lineup_validation import lineup_lrs, validation_lineups
from workbench.study.methods.method import Method, Outcome, Validated
from workbench.study.model.choices import Output

_LINEUP = (
    "The system scored the questioned recording against the suspect and against foils: recordings "
    "of other people. If the speaker is someone else, and the foils are fair, the suspect is as "
    "likely to take one rank as any other. "
)
_PAPER = (
    "If the speaker is the suspect, the chance of each rank follows from how the system did on "
    "the validation set. The LR is the ratio of the two chances (van Leeuwen and Brümmer 2011). "
)
_LIMITS = (
    "The line-up assumes that the questioned speaker is not among the foils.",
    "It assumes that the foils' recordings are like the suspect's. The bias check finds only some "
    "mismatches, so it cannot show that a line-up is fair.",
    "It assumes that the suspect was not found by searching with these scores.",
    "A line-up LR can never exceed the number of people in the line-up.",
)


def _validate(ranks: RankMethod, scope: Scope, output: Output, progress: Progress) -> Validated:
    lrs = lineup_lrs(scope, output.system, ranks, progress)
    notes = []
    if without := validation_lineups(scope, output.system).without_foil:
        notes.append(f"Left out for want of a foil: {counted(without, 'comparison')}.")
    sizes = validation_lineups(scope, output.system).placings.size
    span = " to ".join(dict.fromkeys(f"{size:,}" for size in (sizes.min(), sizes.max())))
    facts = {"Line-ups": f"{span} people. No LR can exceed the size of its line-up."}
    unbounded = partial(lineup_lrs, scope, output.system, "unbounded", silent)
    return Validated(lrs, tuple(notes), directed=True, facts=facts, unbounded=unbounded)


def _answer(ranks: RankMethod, evidence: Evidence, output: Output, progress: Progress) -> Outcome:
    lineup = replace(line_up(evidence, output.system), method=ranks)
    qualifiers = []
    if lineup.is_limited():
        qualifiers.append("The LR is limited to what a validation set of this size can show.")
    return Outcome(lineup.lr, tuple(qualifiers), interval=lineup.interval, lineup=lineup)


_by_rank = partial(Method, limits=_LIMITS, evidence="rank", kind="line-up", uses_foils=True)

LINEUP = _by_rank(
    key="lineup",
    option="default",
    name="line-up",
    revision=2,
    confined={2: "cautious"},
    meaning="The LR of the suspect's rank among foils. A worse rank never gets a higher LR.",
    validate=partial(_validate, "default"),
    answer=partial(_answer, "default"),
    explanation=(
        f"{_LINEUP}{_PAPER}Ranks are pooled so that a worse rank never has a higher LR. No LR is "
        "lower than one over the highest, or beyond what the number of validation comparisons can "
        "show."
    ),
    heading="Line-up LR",
    has_bases=True,
)
LINEUP_PUBLISHED = _by_rank(
    key="lineup_published",
    option="published",
    name="line-up, as published",
    revision=1,
    meaning="The line-up LR of van Leeuwen and Brümmer (2011), with their floor.",
    validate=partial(_validate, "published"),
    answer=partial(_answer, "published"),
    explanation=f"{_LINEUP}{_PAPER}No LR is lower than one over the highest.",
    heading="As published",
    variant=True,
)
LINEUP_UNBOUNDED = _by_rank(
    key="lineup_unbounded",
    name="line-up, unbounded",
    revision=1,
    meaning="The published line-up LR without its floor.",
    validate=partial(_validate, "unbounded"),
    variant=True,
)
LINEUP_MEASURED = _by_rank(
    key="lineup_measured",
    option="measured",
    name="measured ranks",
    revision=1,
    meaning="This program's own method: it counts where speakers really rank.",
    validate=partial(_validate, "measured"),
    answer=partial(_answer, "measured"),
    explanation=(
        f"{_LINEUP}If the speaker is the suspect, the chance of each rank is measured from where "
        "speakers really ranked in the validation set. The LR is the ratio of the two chances. "
        "This method, measured ranks, is this program's own and is not in the published paper."
    ),
    heading="Measured ranks",
)
