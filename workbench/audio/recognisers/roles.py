"""Which of a lab's recordings train a recogniser, and which are questioned and known."""

from dataclasses import replace
from itertools import compress

from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.recognisers.model import Model, speaker_hash
from workbench.audio.recognisers.recogniser import Background
from workbench.audio.recognisers.run import Files, Run, _Background
from workbench.audio.recording import Unusable
from workbench.scores.recordings import Recordings


def background_of(table: Recordings, files: Files) -> tuple[Files, dict[str, str]]:
    """Return the background's files, and each recording's speaker."""
    names = [name for name in compress(table.names, table.background) if name in files]
    speakers = dict(zip(table.names, table.speakers, strict=True))
    return {name: files[name] for name in names}, speakers


def readable_background(table: Recordings, files: Files) -> Background:
    """Return the background for work that trains no model."""
    return _Background(Run(), *background_of(table, files))


def sides_of(table: Recordings, files: Files, model: Model, run: Run) -> tuple[Files, Files]:
    """Leave out whoever trained the model. A recording without a role is on both sides."""
    questioned, known, files = {}, {}, with_sexes(table, files)
    for name, speaker, side, is_background in zip(
        table.names, table.speakers, table.side, table.background, strict=True
    ):
        if is_background or name not in files:
            continue
        try:
            if speaker_hash(speaker) in model.heard or files[name].sha256 in model.heard:
                raise Unusable(f"{name}, or its speaker, trained the model, so it is left out.")
        except Unusable as reason:
            run.skipped[name] = reason
            continue
        if side >= 0:
            questioned[name] = files[name]
        if side <= 0:
            known[name] = files[name]
    return questioned, known


def with_sexes(table: Recordings, files: Files) -> Files:
    return {
        name: replace(file, analysis=Analysis(table.sexes.get(name)))
        for name, file in files.items()
    }
