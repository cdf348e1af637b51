"""A case's result on standard output."""

import click

from workbench.cli.output import print_table
from workbench.core.wording import lr_text
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import STATUS_NAMES, Check
from workbench.study.casework.cross_checks import cross_checks
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of, ranks_text
from workbench.study.casework.why_held import why_held
from workbench.study.methods.registry import output_name
from workbench.study.model.display_names import conditions_text


def print_case_tables(result: CaseResult, checks: list[Check]) -> None:
    setup, reported = result.setup, result.reported
    facts = {
        "Reported": output_name(setup.reported),
        "Conditions": conditions_text(setup.scope.conditions),
        "Line-up": ranks_text(reported),
        "Likelihood ratio": " ".join(
            [f"{lr_text(result.lr)}.", result.sentence(), *result.qualifiers()]
        ),
        "Why not stronger": why_held(reported),
        **reported.facts,
    }
    if lineups := lineups_of(reported):
        facts |= lineup_facts(setup.scope, lineups[0])
    print_table(None, [(title, text) for title, text in facts.items() if text])
    click.echo("Cross-checks, all plain:")
    print_table(*cross_checks(result))
    rows = [
        (check.title, STATUS_NAMES[check.status], f"{check.worded()} {check.advice}".strip())
        for check in checks
    ]
    print_table(("Check", "Outcome", "Finding"), rows)
