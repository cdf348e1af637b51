from pathlib import Path

import click

from workbench.api import loading
from workbench.api.import_choices import FilterOptions, ImportOptions
from workbench.api.values import difference_values
from workbench.cli.options import PATH, score_options
from workbench.cli.output import print_json, progress_bar
from workbench.core.errors import Undefined, attempt
from workbench.study.data.scope import study_scope
from workbench.study.methods.linear import LINEAR
from workbench.study.methods.lineup import LINEUP
from workbench.study.methods.registry import METHODS
from workbench.study.model.choices import BASES, DEFAULT_BASIS, Basis
from workbench.study.validation.comparing import difference


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="A [B]")
@click.option(
    "--method",
    type=click.Choice([LINEUP.key, LINEAR.key]),
    default=LINEUP.key,
    help="By default, the line-up.",
)
@click.option("--basis", type=click.Choice(BASES), help="By default, cautious.")
@score_options
def compare(
    files: tuple[Path, ...],
    method: str,
    basis: Basis | None,
    import_options: ImportOptions,
    filters: FilterOptions,
    as_json: bool,
) -> None:
    """Say whether system B is better than A: two score files, one that holds both, or a study."""
    study = loading.load(files, import_options, filters).study
    a, b = (
        METHODS[method].output((system,), basis or DEFAULT_BASIS)
        for system in loading.chosen_systems(study, filters, 2)
    )
    loading.announce(study)
    scope = study_scope(loading.with_study_conditions(study, filters))
    try:
        with progress_bar() as progress:
            cllr_difference = difference(scope, a, b, progress=progress)
    except Undefined as reason:
        if (
            method == LINEUP.key
            and not reason.setting
            and not isinstance(
                attempt(
                    difference,
                    scope,
                    *(LINEAR.output(output.systems, output.basis) for output in (a, b)),
                ),
                Undefined,
            )
        ):
            raise Undefined(reason.cause, advice="Use --method linear.") from reason
        raise
    if not as_json:
        click.echo(cllr_difference.text())
        return
    print_json(
        {
            "systems": [a.system, b.system],
            "method": method,
            "basis": a.basis,
            **difference_values(cllr_difference),
        }
    )
