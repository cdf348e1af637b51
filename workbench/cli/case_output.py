"""A case's result on standard output."""

from contextlib import suppress
from dataclasses import asdict

import click

from workbench.cli.output import print_json, print_table
from workbench.core.errors import Undefined, attempt
from workbench.core.wording import lr_text
from workbench.stats.foils import BiasCheck
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import STATUS_NAMES, Check
from workbench.study.casework.cross_checks import cross_checks
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of, ranks_text
from workbench.study.methods.case_lineup import Lineup, line_up
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP_MEASURED
from workbench.study.methods.normalised_case import normalised_evidence
from workbench.study.methods.registry import answered, method_of, output_name
from workbench.study.model.names import conditions_text

_OF_THE_LINEUP = (
    "size",
    "rank",
    "ties",
    "lr_without_one_foil",
    "two_outcomes",
    "lr_by_rank",
    "foils",
    "foils_without_score",
)


def print_case_json(result: CaseResult, checks: list[Check]) -> None:
    setup, system = result.setup, (result.system,)
    plain = result.reported.plain or result.reported
    normalised = result.reported.normalised
    if setup.reported.basis == "plain" and result.method.has_bases:
        with suppress(Undefined):
            normalised = answered(setup.evidence, setup.reported.on("normalised"))
    linear = result.outcomes.get(LINEAR.output(system))
    measured = result.outcomes.get(LINEUP_MEASURED.output(system))
    fused = next((result.outcomes.get(own) for own in setup.outputs if method_of(own).fuses), None)
    print_json(
        {
            "system": setup.reported.system,
            "method": setup.reported.method,
            "basis": setup.reported.basis,
            "conditions": conditions_text(setup.scope.conditions),
            "score": setup.evidence.score(result.system),
            "lr": result.lr,
            "interval": result.interval,
            "held": result.reported.held or None,
            "lr_plain": plain.lr,
            "lr_normalised": normalised and normalised.lr,
            "rank_normalised": _normalised_rank(result),
            "limited": any(
                own.is_limited() and own.lr == result.lr for own in lineups_of(result.reported)
            ),
            **_lineup_json(attempt(result.lineup)),
            "lr_measured": measured and measured.lr,
            "linear_lr": linear and linear.lr,
            "linear_lr_unbounded": linear and linear.unbounded,
            "elub": linear and linear.bounds,
            "fused_lr": fused and fused.lr,
            "warnings": setup.warnings + setup.mismatches,
            "checks": [asdict(check) for check in checks],
        }
    )


def _normalised_rank(result: CaseResult) -> int | None:
    try:
        evidence = normalised_evidence(result.setup.evidence, (result.system,))
        return line_up(evidence, result.system).rank
    except Undefined:
        return None


def _lineup_json(lineup: Lineup | Undefined) -> dict[str, object]:
    fairness: dict[str, object] = dict.fromkeys(("first", "lineups", "expected", "bias_found"))
    if isinstance(lineup, Undefined):
        return {**dict.fromkeys(_OF_THE_LINEUP), "fairness": fairness | {"reason": str(lineup)}}
    if isinstance(bias := lineup.bias, BiasCheck):
        fairness |= asdict(bias) | {"bias_found": bias.bias_found}
    else:
        fairness["reason"] = str(bias)
    return {
        "size": lineup.size,
        "rank": lineup.rank,
        "ties": lineup.ties,
        "lr_without_one_foil": lineup.without_one_foil(),
        "two_outcomes": asdict(lineup.two_outcomes()),
        "lr_by_rank": lineup.lr_by_rank,
        "foils": lineup.foils,
        "foils_without_score": lineup.missing,
        "fairness": fairness,
    }


def print_case_tables(result: CaseResult, checks: list[Check]) -> None:
    setup, reported = result.setup, result.reported
    facts = {
        "Reported": output_name(setup.reported),
        "Conditions": conditions_text(setup.scope.conditions),
        "Line-up": ranks_text(reported),
        "Likelihood ratio": " ".join(
            [f"{lr_text(result.lr)}.", result.sentence(), *result.qualifiers()]
        ),
        "Why not stronger": reported.held,
        **reported.facts,
    }
    if lineups := lineups_of(reported):
        facts |= lineup_facts(setup.scope, lineups[0])
    print_table(None, [(title, text) for title, text in facts.items() if text])
    click.echo("Cross-checks, all plain:")
    print_table(*cross_checks(result))
    rows = [
        (check.title, STATUS_NAMES[check.status], f"{check.finding} {check.advice}".strip())
        for check in checks
    ]
    print_table(("Check", "Outcome", "Finding"), rows)
