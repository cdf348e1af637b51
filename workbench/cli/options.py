"""The options that every command on scores takes."""

import functools
import math
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from workbench.api.import_choices import BACKENDS, FilterOptions, ImportOptions
from workbench.core.errors import UserError
from workbench.scores.source import SCALE_NAMES, Answers
from workbench.scores.tables.numbers import to_number
from workbench.study.model.choices import BASES, Criterion

PATH = click.Path(path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
basis_option = click.option(
    "--basis", type=click.Choice(BASES), help="Cautious by default. A stored case has its own."
)
plot_option = click.option("--plot", type=PATH, help="Write the plot as .png, .svg, .pdf or .csv.")


def _criteria(
    _: click.Context, __: click.Parameter, texts: tuple[str, ...]
) -> tuple[Criterion, ...]:
    return tuple(map(_criterion, texts))


def _criterion(text: str) -> Criterion:
    column, _, wanted = (piece.strip() for piece in text.partition("="))
    values = tuple(filter(None, (value.strip() for value in wanted.split(","))))
    if not column or not values:
        raise click.BadParameter(f"{text} is not COLUMN=VALUE.")
    if ".." not in wanted:
        return Criterion(column, values)
    low, high = (to_number(end.strip()) if end.strip() else None for end in wanted.split("..", 1))
    ends = [end for end in (low, high) if end is not None]
    if not ends or not all(map(math.isfinite, ends)) or ends != sorted(ends):
        raise click.BadParameter(f"{wanted} is not a range LOW..HIGH.")
    return Criterion(column, (), low, high)


def _answers(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> Answers:
    if malformed := [text for text in texts if "=" not in text]:
        raise click.BadParameter(f"{malformed[0]} is not TOPIC=ANSWER.")
    pairs = (text.partition("=") for text in texts)
    return tuple((topic.strip(), answer.strip()) for topic, _, answer in pairs)


answer_option = click.option(
    "--answer",
    multiple=True,
    metavar="TOPIC=ANSWER",
    callback=_answers,
    help="Answer a question that the import asked.",
)


def _where(name: str, side: str) -> Callable:
    text = f"Keep recordings on {side} by values A,B or a range LOW..HIGH."
    return click.option(name, multiple=True, metavar="COLUMN=VALUE", callback=_criteria, help=text)


_OPTIONS = (
    click.option("--key", type=PATH, help="A file that labels the pairs."),
    click.option("--recordings", type=PATH, help="The recordings table, or Kaldi's utt2spk."),
    click.option(
        "--speaker-field",
        type=click.IntRange(1),
        metavar="N",
        help="The field of a name that is its speaker, from 1.",
    ),
    click.option("--speaker-pattern", metavar="REGEX", help="Finds the speaker in a name."),
    click.option("--scale", type=click.Choice(list(SCALE_NAMES)), help="What the scores are."),
    click.option("--lower-is-same/--higher-is-same", default=None, help="Which way scores run."),
    click.option("--same-label", metavar="TEXT", help="The label that means the same speaker."),
    click.option("--swap-sides", is_flag=True, default=None, help="Swap questioned and known."),
    click.option(
        "--column", multiple=True, metavar="ROLE=NAME[+NAME]", help="Give a column its role."
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a spreadsheet."),
    click.option("--recordings-sheet", metavar="NAME", help="The recordings table's sheet."),
    click.option("--split", metavar="COLUMN", help="The column that splits a file into systems."),
    click.option(
        "--system", multiple=True, metavar="NAME", help="Pick a system from a file or study."
    ),
    click.option(
        "--different", type=PATH, help="Different-speaker scores; SCORES holds the others."
    ),
    click.option(
        "--average-repeats", is_flag=True, default=None, help="Use a repeated pair's mean."
    ),
    click.option(
        "--encoding", metavar="NAME", help="For files that are not Unicode, such as cp1251."
    ),
    click.option(
        "--unlisted-different",
        is_flag=True,
        default=None,
        help="Pairs that the key lacks are different-speaker.",
    ),
    click.option(
        "--embeddings",
        is_flag=True,
        default=None,
        help="Each SCORES is a file or folder of embeddings.",
    ),
    click.option(
        "--backend",
        type=click.Choice(list(BACKENDS)),
        help="How embeddings are scored. Cosine by default.",
    ),
    answer_option,
    _where("--where", "both sides"),
    _where("--known-where", "the known side"),
    _where("--questioned-where", "the questioned side"),
    click.option(
        "--no-match", is_flag=True, help="Do not match foils on sex, channel and language."
    ),
    click.option(
        "--all-pairs",
        is_flag=True,
        help="Keep the pairs of different sex or the same session, and a speaker's duplicates.",
    ),
    json_option,
)


def _require_inputs_to_survive(given: dict[str, Any]) -> None:
    inputs = (
        "scores",
        "files",
        "case",
        "calibration",
        "key",
        "recordings",
        "different",
        "case_recordings",
    )
    values = [given[name] for name in inputs if given.get(name)]
    paths = {
        Path(one).resolve()
        for value in values
        for one in (value if isinstance(value, tuple) else [value])
    }
    for output in filter(None, map(given.get, ("plot", "to_run"))):
        if output.resolve() in paths:
            raise UserError(f"{output} is an input, and would be overwritten. Choose another name.")


def score_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, and hand them to the command as `import_options` and `filters`."""

    @functools.wraps(command)
    def bundled(**given: Any) -> None:
        _require_inputs_to_survive(given)
        import_options = ImportOptions(
            **{one.name: given.pop(one.name) for one in fields(ImportOptions)}
        )
        filters = FilterOptions(**{one.name: given.pop(one.name) for one in fields(FilterOptions)})
        command(import_options=import_options, filters=filters, **given)

    return functools.reduce(lambda inner, option: option(inner), reversed(_OPTIONS), bundled)
