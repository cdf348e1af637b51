"""What there is to say about a line-up, in words."""

from contextlib import suppress
from dataclasses import asdict

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.wording import lr_span, lr_text, percent, score_text
from workbench.stats.foils import BiasCheck
from workbench.study.casework.phrasebook import findings_text
from workbench.study.data.scope import Scope
from workbench.study.methods.case_lineup import Lineup, rank_text
from workbench.study.methods.method import Outcome
from workbench.study.model.findings import Finding
from workbench.study.validation.cohort_size import rank_shares


def bias_finding(bias: BiasCheck | Undefined) -> Finding:
    """Give the counts. They cannot show that a line-up is fair, so no finding says so."""
    if isinstance(bias, Undefined):
        return Finding.of("bias_unchecked", bias.cause)
    return Finding.of("bias_counted", **asdict(bias), times=bias.first / bias.expected)


@remembered
def _share_missing_first(scope: Scope, system: str) -> float:
    return 1 - float(rank_shares(scope, system).same[0])


def lineup_facts(scope: Scope, lineup: Lineup) -> dict[str, str]:
    above, below = ("none" if margin is None else score_text(margin) for margin in lineup.margins())
    two = lineup.two_outcomes()
    missing_first = (
        "The method's model predicts that the true speaker misses first place "
        f"{percent(two.identification_error, 0)} of the time."
    )
    with suppress(Undefined):
        observed = _share_missing_first(scope, lineup.system)
        missing_first += f" In the validation set's own line-ups, that was {percent(observed, 0)}."
    return {
        "Bias check": findings_text([bias_finding(lineup.bias)]),
        "Margin in plain score": f"To the foil above: {above}. To the foil below: {below}.",
        "Any one foil left out": f"The plain LR is {lr_span(lineup.without_one_foil())}.",
        "First or not first": (
            f"Without bounds, the plain LR is {lr_text(two.lr_first)} if first and "
            f"{lr_text(two.lr_not_first)} if not. {missing_first}"
        ),
    }


def lineups_of(outcome: Outcome) -> list[Lineup]:
    """Return the plain line-up behind an LR, and then any normalised one."""
    parts = (outcome.plain or outcome, outcome.normalised)
    return [part.lineup for part in parts if part and part.lineup]


def ranks_text(outcome: Outcome) -> str:
    texts = []
    for lineup in lineups_of(outcome):
        text = rank_text(lineup)
        texts.append(f"normalised, {text.lower()}" if lineup.normalised else text)
    return "; ".join(texts)
