from pathlib import Path

import click

from workbench.api import loading
from workbench.api.cases import CaseRequest, case_methods, computed_case, requested_case
from workbench.api.import_choices import FilterOptions, ImportOptions, notice
from workbench.api.values import case_values
from workbench.charts.lineup import lr_by_rank_chart
from workbench.charts.printing import export
from workbench.cli.options import PATH, basis_option, plot_option, score_options
from workbench.cli.output import print_json, print_table, progress_bar
from workbench.core.wording import lr_text
from workbench.study.casework.case_result import CaseResult
from workbench.study.casework.checks.check import STATUS_NAMES, Check
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.cross_checks import cross_checks
from workbench.study.casework.lineup_facts import lineup_facts, lineups_of, ranks_text
from workbench.study.casework.why_held import why_held
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Basis
from workbench.study.model.display_names import conditions_text


@click.command()
@click.argument("scores", nargs=-1, required=True, type=PATH)
@click.option(
    "--case",
    multiple=True,
    metavar="FILE",
    help="The case's scores, once for each SCORES. With a study: the case's name.",
)
@click.option(
    "--questioned",
    multiple=True,
    metavar="NAME",
    help="The questioned recording. Repeat it to declare several to be of one speaker.",
)
@click.option(
    "--suspect",
    multiple=True,
    metavar="NAME",
    help="The suspect's recording. Repeat it to combine several.",
)
@click.option("--case-recordings", type=PATH, help="The case's own recordings table.")
@click.option("--suspect-speaker", metavar="NAME", help="The suspect, if no file names them.")
@click.option(
    "--method", type=click.Choice(list(case_methods())), help="By default, the case's own."
)
@basis_option
@click.option("--to-run", type=PATH, help="Write the comparisons still to run, as CSV.")
@plot_option
@score_options
def lineup(
    scores: tuple[Path, ...],
    case: tuple[str, ...],
    questioned: tuple[str, ...],
    suspect: tuple[str, ...],
    case_recordings: Path | None,
    suspect_speaker: str | None,
    method: str | None,
    basis: Basis | None,
    to_run: Path | None,
    plot: Path | None,
    import_options: ImportOptions,
    filters: FilterOptions,
    as_json: bool,
) -> None:
    """Give a case's likelihood ratio, with its checks."""
    document = loading.load(scores, import_options, filters)
    request = CaseRequest(
        case=case,
        questioned=questioned,
        suspect=suspect,
        case_recordings=case_recordings,
        suspect_speaker=suspect_speaker,
        method=method,
        basis=basis,
    )
    study, requested = requested_case(document, request, import_options, filters)
    with progress_bar() as progress:
        result = computed_case(study, requested, to_run, progress)
    checks = run_checks(study, requested, result, document.past(requested))
    if plot:
        lineups = lineups_of(result.reported) or [result.lineup()]
        notice(export(lr_by_rank_chart(lineups, result.lineup_method.name), plot))
    if as_json:
        print_json(case_values(result, checks))
    else:
        print_case_tables(result, checks)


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
