"""The commands that start from the lab's and a case's sound files."""

from dataclasses import asdict
from typing import Any

import click

from workbench.api import from_sound
from workbench.cli.options import PATH, answer_option, json_option
from workbench.cli.output import print_json, print_table, progress_bar
from workbench.core.wording import counted, lr_text
from workbench.scores.source import Answers
from workbench.study.casework.case_result import SIMULATED
from workbench.study.model.choices import SIDES

_lab_options = (
    click.option("--recordings", required=True, type=PATH, help="The lab's recordings table."),
    click.option("--network", type=PATH, help="The ONNX file of a speaker network."),
    click.option("--encoding", metavar="NAME", help="For a table that is not Unicode."),
    answer_option,
    json_option,
)


def lab_options(command: Any) -> Any:
    for option in reversed(_lab_options):
        command = option(command)
    return command


@click.command()
@click.argument("lab", type=PATH)
@click.argument("case", type=PATH)
@click.option("--case-recordings", required=True, type=PATH, help="The case's recordings table.")
@click.option("-o", "--output", required=True, type=PATH, help="The new study, as .fvw.")
@click.option(
    "--system",
    "systems",
    multiple=True,
    metavar="NAME",
    help="dot, formants or neural. Repeat it for several. The first is reported.",
)
@click.option("--no-copies", is_flag=True, help="Validate on the lab's recordings as they are.")
@click.option("--ignore-band", is_flag=True, help="Do not match the case on its measured band.")
@lab_options
def case(no_copies: bool, ignore_band: bool, answer: Answers, as_json: bool, **given: Any) -> None:
    """Go from the lab's and a case's sound to a computed study."""
    with progress_bar() as progress:
        outcome = from_sound.case(
            copies=not no_copies,
            match_band=not ignore_band,
            answers=dict(answer),
            progress=progress,
            **given,
        )
    if as_json:
        print_json(asdict(outcome))
        return
    if recipes := [(name, recipe["text"]) for name, recipe in outcome.recipes.items() if recipe]:
        click.echo(SIMULATED)
        print_table(("For", "The lab's recordings were copied with"), recipes)
    print_table(("Questioned", "Suspect", "LR", "Needs attention"), map(_row, outcome.results))
    click.echo(f"Wrote {outcome.written}")


def _row(result: dict[str, Any]) -> tuple[str, ...]:
    if result["lr"] is None:
        return result["questioned"], result["suspect"], "none", result["reason"]
    findings = [one["finding"] for one in result["checks"] if one["status"] == "attention"]
    return result["questioned"], result["suspect"], lr_text(result["lr"]), "\n".join(findings)


@click.command()
@click.argument("lab", type=PATH)
@click.option("--like", required=True, type=PATH, help="The sound file that the copies must match.")
@click.option("--side", required=True, type=click.Choice(SIDES), help="The side to copy.")
@click.option("-o", "--output", required=True, type=PATH, help="A new or empty folder.")
@click.option("--channel", type=click.IntRange(1), help="The channel of that file, from 1.")
@click.option("--tier", default="", metavar="NAME", help="The TextGrid tier that marks its speech.")
@click.option("--label", default="", metavar="TEXT", help="Its label for the voice.")
@lab_options
def copies(answer: Answers, as_json: bool, **given: Any) -> None:
    """Write copies of the lab's recordings that match a case's."""
    with progress_bar() as progress:
        outcome = from_sound.copies(answers=dict(answer), progress=progress, **given)
    if as_json:
        print_json(asdict(outcome))
    else:
        count = counted(len(outcome.recordings), "recording")
        click.echo(f"Copied {count} to {outcome.written}, with {outcome.recipe['text']}.")
