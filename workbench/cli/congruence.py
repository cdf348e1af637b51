import math
from dataclasses import replace
from pathlib import Path

import click

from workbench.api import loading
from workbench.api.import_choices import FilterOptions, ImportOptions, notice
from workbench.api.values import congruence_values
from workbench.charts.congruence import (
    AGREEMENT_TITLES,
    Star,
    agreement_rows,
    congruence_chart,
    count_text,
    on_divider_text,
    spearman_text,
)
from workbench.charts.printing import export
from workbench.cli.options import PATH, plot_option, score_options
from workbench.cli.output import print_json, print_table, progress_bar
from workbench.core.errors import UserError
from workbench.core.wording import quoted, score_text
from workbench.pages.case_points import axis_value, stars
from workbench.scores.tables.numbers import to_number
from workbench.study.casework.matching import scope_of
from workbench.study.data.pairs import pairs_summary
from workbench.study.methods.registry import output_name
from workbench.study.model.choices import Output, as_given
from workbench.study.model.display_names import QUADRANT_NAMES
from workbench.study.model.edits import with_all_pairs, with_conditions
from workbench.study.model.study import Study
from workbench.study.storage import file
from workbench.study.validation import congruence as analysis
from workbench.study.validation.congruence import axis_unit


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="X [Y]")
@click.option("--dividers", type=click.Choice(["zero", "eer"]), help="Zero for LRs, else eer.")
@click.option("--highlight", default="", metavar="TERMS", help="Speakers, or parts of names.")
@click.option("--point", multiple=True, metavar="X,Y", help="A case's scores, as in the files.")
@plot_option
@score_options
def congruence(
    files: tuple[Path, ...],
    dividers: analysis.Dividers | None,
    highlight: str,
    point: tuple[str, ...],
    plot: Path | None,
    import_options: ImportOptions,
    filters: FilterOptions,
    as_json: bool,
) -> None:
    """Show where two systems agree: two score files, one that holds both, or a study."""
    document = loading.load(files, import_options, filters)
    study, case, axes = document.study, document.cell, document.axes
    if filters.system or not file.is_study(files[0]) or axes is None:
        x, y = (as_given(name) for name in loading.chosen_systems(study, filters, 2))
        axes = x, y
    loading.announce(study)
    conditions = loading.conditions_from(study, (case or study).conditions, filters)
    document = replace(document, study=with_conditions(study, case, conditions))
    if filters.all_pairs:
        document = replace(document, study=with_all_pairs(document.study, document.case, True))
    notice(*pairs_summary(scope_of(document.study, document.cell)))
    with progress_bar() as progress:
        pairing = analysis.pair(scope_of(document.study, document.cell), *axes, progress=progress)
        marked = stars(document.study, document.cell, document.results, pairing, progress) + [
            _star(study, axes, text) for text in point
        ]
    agreement = analysis.congruence(pairing, dividers or "default", highlight)
    if not agreement.comparisons:
        raise UserError(f"No speaker or recording in the plot matches {quoted(highlight)}.")
    notice(*filter(None, [pairing.unpaired_text(), pairing.copies_text()]))
    if plot:
        notice(export(congruence_chart(agreement, marked), plot))
    if as_json:
        print_json(congruence_values(agreement, marked))
    else:
        _print_tables(agreement, marked)


def _star(study: Study, axes: tuple[Output, Output], text: str) -> Star:
    values = [to_number(piece.strip()) for piece in text.split(",")]
    if len(values) != 2 or any(map(math.isnan, values)):
        raise UserError(f"--point {text} is not two numbers X,Y.")
    x, y = (
        axis_value(study.inputs, *axis_and_value)
        for axis_and_value in zip(axes, values, strict=True)
    )
    return Star(text, (x, y))


def _print_tables(agreement: analysis.Congruence, marked: list[Star]) -> None:
    pairing, quadrants = agreement.pairing, agreement.quadrants
    for letter, axis, divider in zip("xy", pairing.axes, agreement.dividers, strict=True):
        unit = axis_unit(pairing.scope.inputs, axis)
        click.echo(f"{letter}: {output_name(axis)} ({unit}), divided at {score_text(divider)}")
    click.echo()
    print_table(
        ("Quadrant", "Same speaker", "Different speakers"),
        [
            (
                name.capitalize(),
                count_text(quadrants.counts[key].same, quadrants.same.total),
                count_text(quadrants.counts[key].different, quadrants.different.total),
            )
            for key, name in QUADRANT_NAMES.items()
        ],
    )
    print_table(AGREEMENT_TITLES, agreement_rows(quadrants))
    click.echo(spearman_text(agreement.spearman, agreement.quadrants))
    if on_divider := on_divider_text(quadrants):
        click.echo(on_divider)
    for star in marked:
        position = pairing.position(star.point, agreement.dividers)
        click.echo(f"{star.label}: {analysis.position_text(position)}")
