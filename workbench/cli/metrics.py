from dataclasses import asdict
from pathlib import Path

import click

from workbench.api import loading
from workbench.api.import_choices import FilterOptions, ImportOptions
from workbench.cli.options import PATH, score_options
from workbench.cli.output import print_json, print_table
from workbench.core.wording import decimal, percent
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import system_metrics


@click.command()
@click.argument("scores", type=PATH)
@score_options
def metrics(
    scores: Path, import_options: ImportOptions, filters: FilterOptions, as_json: bool
) -> None:
    """Give the EER, Cllr and Cllr min of one system."""
    study = loading.load([scores], import_options, filters).study
    (system,) = loading.chosen_systems(study, filters, 1)
    loading.announce(study)
    found = system_metrics(study_scope(loading.with_study_conditions(study, filters)), system)
    if as_json:
        print_json({"system": system, **asdict(found)})
        return
    rows = [
        ("System", system),
        ("Same-speaker comparisons", f"{found.same_speaker:,}"),
        ("Different-speaker comparisons", f"{found.different_speaker:,}"),
        ("EER (convex hull)", percent(found.eer, 3)),
        ("EER (interpolated)", percent(found.eer_interpolated, 3)),
        ("Cllr min", decimal(found.cllr_min, 4)),
        (
            "Cllr",
            "undefined: raw scores are not LRs" if found.cllr is None else decimal(found.cllr, 4),
        ),
    ]
    if found.cllr is not None:
        rows += [
            ("Cllr cal", decimal(found.cllr_cal, 4)),
            ("Same-speaker LRs under 1", percent(found.misleading_same)),
            ("Different-speaker LRs over 1", percent(found.misleading_different)),
        ]
    print_table(None, rows)
