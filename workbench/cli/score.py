from collections.abc import Mapping
from itertools import compress
from pathlib import Path

import click

from workbench.api.import_choices import ImportOptions, notice
from workbench.api.interrupted import resuming
from workbench.api.loading import recordings_from
from workbench.audio.folder import paths_of, recordings_in, strays_in, strays_text
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import FAMILY_TOPIC, open_network
from workbench.audio.opening import ChosenFile, part_for
from workbench.audio.recognisers.model import Model, speaker_hash
from workbench.audio.recognisers.neural import neural
from workbench.audio.recognisers.registry import RECOGNISERS, recogniser_named
from workbench.audio.recognisers.roles import with_sexes
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import Part
from workbench.cli.options import PATH, answer_option, json_option
from workbench.cli.output import print_json, progress_bar
from workbench.core.errors import UserError
from workbench.core.wording import listed
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.recordings import Recordings
from workbench.scores.source import Answers
from workbench.scores.tables.files import InputFile
from workbench.study.importing.exhibit_files import (
    Declaration,
    case_files,
    declared_file,
    unused_beside,
)
from workbench.study.importing.scoring_files import (
    model_path,
    score_case,
    score_recordings,
    write_scored,
)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=PATH, metavar="FOLDER…")
@click.option("--recordings", required=True, type=PATH, help="The recordings table, with roles.")
@click.option(
    "--system",
    required=True,
    metavar="NAME",
    help="; ".join(f"{one.key}: {one.title}" for one in RECOGNISERS.values()) + ".",
)
@click.option("-o", "--output", required=True, type=PATH, help="The score file, as CSV.")
@click.option("--network", type=PATH, help="The ONNX file of a speaker network, for neural.")
@click.option("--model", type=PATH, help="Use this model, and train none.")
@click.option(
    "--case-recordings",
    type=PATH,
    help="Write the scores of the case with this table. Needs --model.",
)
@click.option("--channel", type=click.IntRange(1), help="The channel of stereo files, from 1.")
@click.option("--tier", default="", metavar="NAME", help="The TextGrid tier that marks the speech.")
@click.option(
    "--label",
    default="",
    metavar="TEXT",
    help="Its label for the voice, or * for any. For a case, all declares one voice throughout.",
)
@click.option("--encoding", metavar="NAME", help="For a table that is not Unicode.")
@answer_option
@json_option
def score(
    folders: tuple[Path, ...],
    recordings: Path,
    system: str,
    output: Path,
    network: Path | None,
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
    recogniser = recogniser_named(system, has_network=network is not None)
    if network and not recogniser.needs_network:
        raise UserError(f"The system {system} runs no network. Use --system neural.")
    paths = recordings_in(folders, with_tracks=recogniser.reads_tracks)
    inputs = (recordings, network, model, case_recordings, *paths.values())
    if output.resolve() in {path.resolve() for path in inputs if path}:
        raise UserError(f"{output} is an input, and would be overwritten. Choose another name.")
    if not output.parent.is_dir():
        raise UserError(f"The folder {output.parent} does not exist.")
    import_options = ImportOptions(encoding=encoding, answer=answer)
    chosen = Part(channel, tier, label)
    table = ParsedFiles().recordings(recordings_from(recordings, import_options))
    trained = Model.of(InputFile.read(model)) if model else None
    if trained and trained.recogniser.key != system:
        raise UserError(f"{model} is a model of {trained.key}, not of {system}.")
    if network and trained:
        trained = trained.with_network(open_network(network, expected=trained.network))
        recogniser = trained.recogniser
    elif network:
        recogniser = neural(Embedder(open_network(network, dict(answer).get(FAMILY_TOPIC, ""))))
    # The options are the case's if there is one, and the model knows how the lab was read.
    for_the_lab = Part() if case_recordings else chosen
    of_lab = _lab_files(_paths(table, paths), for_the_lab, trained.parts if trained else {})
    remarks: list[str] = []
    named_marks: set[str] = set()
    opened = recogniser.embedder.network if recogniser.embedder else None
    with resuming(opened, output), progress_bar() as progress:
        if case_recordings is None:
            scored = score_recordings(recogniser, table, of_lab, trained, progress)
        elif trained:
            of_case = ParsedFiles().recordings(recordings_from(case_recordings, import_options))
            questioned, known, remarks = _case_sides(of_case, paths, chosen, trained)
            rows = range(len(of_case.names))
            named_marks = {Path(Declaration.in_row(of_case, row).marks).name for row in rows}
            scored = score_case(trained, table, of_lab, questioned, known, progress)
        else:
            raise UserError(
                "A case must be scored with the validation set's model. Use --model FILE."
            )
    write_scored(scored, output, with_model=trained is None)
    strays = [
        path
        for path in strays_in(folders)
        if path not in paths.values() and path.name not in named_marks
    ]
    summary = [*scored.summary, *remarks, *strays_text(strays)]
    notice(*summary)
    written = {"written": str(output), "model": str(model or model_path(output))}
    if as_json:
        print_json({**written, "summary": summary})
    else:
        click.echo(f"Wrote {output}" + ("" if model else f" and {written['model']}"))


def _lab_files(paths: Mapping[str, Path], chosen: Part, earlier: Mapping[str, Part]) -> Files:
    parts = {name: part_for(path, chosen) for name, path in paths.items()}
    if chosen not in parts.values():
        raise UserError(
            "No recording has a file of marks beside it, so there is no such tier or label. Give "
            "each file of marks its recording's name."
        )
    return {name: ChosenFile(path, earlier.get(name, parts[name])) for name, path in paths.items()}


def _paths(table: Recordings, paths: Mapping[str, Path]) -> dict[str, Path]:
    if named := paths_of(table.names, paths):
        return named
    raise UserError(
        f"No recording of {table.origin} ({listed(table.names, 2)}) is in the folder. Choose the "
        "folder that holds them."
    )


def _case_sides(
    table: Recordings, paths: Mapping[str, Path], options: Part, model: Model
) -> tuple[Files, Files, list[str]]:
    """Return the questioned files, the known ones, and remarks on files that are not used."""
    named = case_files(table, paths)
    if set(map(speaker_hash, table.speakers)) & model.heard:
        raise UserError(
            "A speaker of the case trained the model, so the scores would be biased. Train one "
            "without them."
        )
    files, remarks = {}, []
    for row, name in enumerate(table.names):
        declared = Declaration.in_row(table, row, options)
        files[name] = declared_file(name, named[name], declared)
        remarks += unused_beside(named[name], declared)
    described = with_sexes(table, files)
    questioned, known = (
        {name: described[name] for name in compress(table.names, table.side == side)}
        for side in (1, -1)
    )
    return questioned, known, remarks
