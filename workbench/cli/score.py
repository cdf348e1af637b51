from collections.abc import Mapping
from itertools import compress
from pathlib import Path

import click
import numpy as np

from workbench.api.choices import Reading, notice
from workbench.api.loading import recordings_from
from workbench.audio.folder import ChosenFile, paths_of, recordings_in
from workbench.audio.recognisers.model import Model, speaker_hash
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import Part
from workbench.cli.options import PATH, answer_option, json_option
from workbench.cli.output import print_json, progress_bar
from workbench.core.errors import UserError
from workbench.core.wording import listed, quoted
from workbench.scores.reader import Reader
from workbench.scores.recordings import Recordings
from workbench.scores.source import Answers
from workbench.scores.tables.files import InputFile
from workbench.study.importing.scoring_files import (
    model_path,
    score_case,
    score_recordings,
    write_scored,
)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=PATH, metavar="FOLDER")
@click.option("--recordings", required=True, type=PATH, help="The recordings table, with roles.")
@click.option(
    "--system",
    required=True,
    metavar="NAME",
    help="; ".join(f"{one.key}: {one.title}" for one in RECOGNISERS.values()) + ".",
)
@click.option("-o", "--output", required=True, type=PATH, help="The score file, as CSV.")
@click.option("--model", type=PATH, help="Use this model, and train none.")
@click.option(
    "--case-recordings",
    type=PATH,
    help="Write the scores of the case with this table. Needs --model.",
)
@click.option("--channel", type=click.IntRange(1), help="The channel of stereo files, from 1.")
@click.option("--tier", default="", metavar="NAME", help="The TextGrid tier that marks the speech.")
@click.option("--label", default="", metavar="TEXT", help="Its label for the speech, or * for any.")
@click.option("--encoding", metavar="NAME", help="For a table that is not Unicode.")
@answer_option
@json_option
def score(
    folders: tuple[Path, ...],
    recordings: Path,
    system: str,
    output: Path,
    model: Path | None,
    case_recordings: Path | None,
    channel: int | None,
    tier: str,
    label: str,
    encoding: str | None,
    answer: Answers,
    as_json: bool,
) -> None:
    """Score recordings, and write the scores and the model."""
    if system not in RECOGNISERS:
        raise UserError(f"There is no system {quoted(system)}. Choose {' or '.join(RECOGNISERS)}.")
    recogniser = RECOGNISERS[system]
    paths = recordings_in(folders, with_tracks=recogniser.reads_tracks)
    inputs = (recordings, model, case_recordings, *paths.values())
    if output.resolve() in {path.resolve() for path in inputs if path}:
        raise UserError(f"{output} is an input, and would be overwritten. Choose another name.")
    if not output.parent.is_dir():
        raise UserError(f"The folder {output.parent} does not exist.")
    reading = Reading(encoding=encoding, answer=answer)
    part = Part(channel, tier, label)
    table = Reader().recordings(recordings_from(recordings, reading))
    of_lab, trained = _files(table, paths, part), Model.of(InputFile.read(model)) if model else None
    if trained and trained.key != system:
        raise UserError(f"{model} is a model of {trained.key}, not of {system}.")
    with progress_bar() as progress:
        if case_recordings is None:
            scored = score_recordings(recogniser, table, of_lab, trained, progress)
        elif trained:
            of_case = Reader().recordings(recordings_from(case_recordings, reading))
            questioned, known = _case_sides(of_case, _files(of_case, paths, part), trained)
            scored = score_case(trained, table, of_lab, questioned, known, progress)
        else:
            raise UserError(
                "A case must be scored with the validation set's model. Use --model FILE."
            )
    write_scored(scored, output, with_model=trained is None)
    notice(*scored.summary)
    written = {"written": str(output), "model": str(model or model_path(output))}
    if as_json:
        print_json({**written, "summary": scored.summary})
    else:
        click.echo(f"Wrote {output}" + ("" if model else f" and {written['model']}"))


def _files(table: Recordings, paths: Mapping[str, Path], part: Part) -> Files:
    if named := paths_of(table.names, paths):
        return {name: ChosenFile(path, part) for name, path in named.items()}
    raise UserError(
        f"No recording of {table.origin} ({listed(table.names, 2)}) is in the folder. Choose the "
        "folder that holds them."
    )


def _case_sides(table: Recordings, files: Files, model: Model) -> tuple[Files, Files]:
    if absent := [name for name in table.names if name not in files]:
        raise UserError(f"No folder has {listed(absent)}. Give the case's folder too.")
    if not table.side.all() or np.ptp(table.side) == 0:
        raise UserError(
            f"{table.origin} needs a role column that calls each recording questioned or known."
        )
    if set(map(speaker_hash, table.speakers)) & model.heard:
        raise UserError(
            "A speaker of the case trained the model, so the scores would be biased. Train one "
            "without them."
        )
    questioned, known = (
        {name: files[name] for name in compress(table.names, table.side == side)}
        for side in (1, -1)
    )
    return questioned, known
