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
    by_system = system_metrics(study_scope(loading.with_study_conditions(study, filters)), system)
    if as_json:
        print_json({"system": system, **asdict(by_system)})
        return
    rows = [
        ("System", system),
        ("Same-speaker comparisons", f"{by_system.same_speaker:,}"),
        ("Different-speaker comparisons", f"{by_system.different_speaker:,}"),
        ("EER (convex hull)", percent(by_system.eer, 3)),
        ("EER (interpolated)", percent(by_system.eer_interpolated, 3)),
        ("Cllr min", decimal(by_system.cllr_min, 4)),
        (
            "Cllr",
            "undefined: raw scores are not LRs"
            if by_system.cllr is None
            else decimal(by_system.cllr, 4),
        ),
    ]
    if by_system.cllr is not None:
        rows += [
            ("Cllr cal", decimal(by_system.cllr_cal, 4)),
            ("Same-speaker LRs under 1", percent(by_system.misleading_same)),
            ("Different-speaker LRs over 1", percent(by_system.misleading_different)),
        ]
    print_table(None, rows)
