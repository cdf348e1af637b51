from dataclasses import replace
from pathlib import Path

import click

from workbench.api import loading
from workbench.api.import_choices import FilterOptions, ImportOptions, notice, split_of
from workbench.api.values import row_values
from workbench.charts.validation_tables import folded, validation_sheet
from workbench.cli.options import PATH, score_options
from workbench.cli.output import print_json, print_table, progress_bar
from workbench.core.errors import InputError, Undefined, UserError
from workbench.core.wording import listed
from workbench.pages.validation import about_row
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.source import Meaning, Source
from workbench.scores.source_parser import read_source
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.importing.plan import ImportPlan, entered
from workbench.study.methods.registry import method_of
from workbench.study.model.choices import BASES, DEFAULT_BASIS, Basis
from workbench.study.model.edits import without_system
from workbench.study.model.study import Study
from workbench.study.validation.culprits import who_causes_errors
from workbench.study.validation.validation_table import Performance, remarks, validation_table


@click.command()
@click.argument("scores", nargs=-1, required=True, type=PATH)
@click.option(
    "--calibration",
    multiple=True,
    type=PATH,
    help="A separate set to train on, once for each system.",
)
@click.option("--by", metavar="COLUMN[=A,B,C]", help="Validate each value, or each band, apart.")
@click.option("--basis", type=click.Choice(BASES), help="By default, cautious. JSON has all three.")
@score_options
def validate(
    scores: tuple[Path, ...],
    calibration: tuple[Path, ...],
    by: str | None,
    basis: Basis | None,
    import_options: ImportOptions,
    filters: FilterOptions,
    as_json: bool,
) -> None:
    """Cross-validate linear, line-up and fused LRs on your own data."""
    study = loading.load(scores, import_options, filters).study
    if set(filters.system) & set(study.system_names):
        for system in study.systems:
            if system.name not in filters.system:
                study = without_system(study, system)
    if calibration:
        study = _with_calibration(study, calibration, import_options)
    loading.announce(study)
    study = loading.with_study_conditions(study, filters)
    if simulated := [case.name for case in study.cases if case.copies.are_simulated]:
        notice(
            "These figures are of the lab's recordings as they are. The window and the case report "
            f"have those of the copies for {listed(simulated)}."
        )
    scope = study_scope(study)
    sets_of(scope, study.system_names[0])  # conditions that leave nothing are bad input
    every_basis: tuple[Basis, ...] = ("plain", "cautious", "normalised")
    bases = every_basis if as_json and not basis else (basis or DEFAULT_BASIS,)
    with progress_bar() as progress:
        rows = validation_table(
            study, scope, bases=bases, variants=True, split=split_of(by), progress=progress
        )
    culprits = [text for system in study.system_names for text in who_causes_errors(scope, system)]
    if as_json:
        print_json(
            {
                "rows": [row_values(study, row) for row in rows if not row.output.is_score],
                "as_given": [row_values(study, row) for row in rows if row.output.is_score],
                "who_causes_errors": culprits,
            }
        )
        return
    sheet = validation_sheet(folded(rows), study.limits)
    columns = sheet.columns
    titles = [column.title for column in columns]
    print_table(
        titles,
        ([column.shown_with_aside(row) for column in columns] for row in range(len(sheet))),
        naming=titles.index("Method") + 1,
    )
    fusions = [
        row for row in rows if method_of(row.output).fuses and isinstance(row.result, Performance)
    ]
    against = [f"{row.name}: {about_row(row)[0]}" for row in fusions]
    for line in (*remarks(rows), *against, *culprits):
        click.echo(line)
    if any(isinstance(row.result, Undefined) and row.result.setting == "unmatch" for row in rows):
        click.echo("Use --no-match to stop matching.")


def _with_calibration(
    study: Study, paths: tuple[Path, ...], import_options: ImportOptions
) -> Study:
    one_for_all = len(paths) == 1 and all(system.sources[0].part for system in study.systems)
    paths = paths * len(study.systems) if one_for_all else paths
    if len(paths) != len(study.systems):
        raise UserError("Give --calibration once for each system, in the same order.")
    for system, path in zip(study.systems, paths, strict=True):
        source = loading.companion_source(study, path, import_options, system)
        source = _keyed(study.parsed.files, source, system.sources[0])
        study, _ = entered(study, ImportPlan(source, "calibration", system=system.name))
    return study


def _keyed(parsed_files: ParsedFiles, source: Source, validation: Source) -> Source:
    """One key may label both sets. It is used if the calibration file's pairs are in it."""
    keyed = replace(source, key=validation.key)
    try:
        read_source(parsed_files, keyed, Meaning(), None)
    except InputError as error:
        if error.setting == "key":
            return source
    return keyed
