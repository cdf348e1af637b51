"""From a recordings table and its sound files to ordinary score files."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from workbench.audio.folder import hashes_of
from workbench.audio.formants import voiced_formants
from workbench.audio.recording import Part, Unusable
from workbench.audio.systems import ClassicalSystem, Model, Scoring, speaker_hash
from workbench.audio.tracks import holds_tracks, tracks_beside
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part
from workbench.core.wording import counted, listed
from workbench.core.writing import write_file
from workbench.scores.classical import CAVEAT, corner_cell
from workbench.scores.joining import NameIndex
from workbench.scores.recordings import Recordings


@dataclass(frozen=True)
class Scored:
    scores: bytes
    model: Model
    summary: tuple[str, ...]


def score_recordings(
    system: ClassicalSystem,
    table: Recordings,
    paths: Mapping[str, Path],
    parts: Mapping[Path, Part],
    model: Model | None,
    progress: Progress,
) -> Scored:
    """Score the table's questioned against its known recordings. Its background trains a model."""
    run = Scoring(system, parts)
    if model is None:
        background = {
            name: paths[name] for name in compress(table.names, table.background) if name in paths
        }
        model = run.train(
            background, dict(zip(table.names, table.speakers, strict=True)), part(progress, 0, 0.5)
        )
    questioned, known = _sides(table, paths, model, run)
    scores = run.score(model, questioned, known, part(progress, 0.5, 1))
    _require_scores(scores, run)
    columns = list(next(iter(scores.values())))
    lines = [
        [name, *("" if name == other else _text(own[other]) for other in columns)]
        for name, own in scores.items()
    ]
    summary = [
        f"Scored {counted(len(scores), 'questioned recording')} against {len(columns):,} known, "
        f"by {system.title}. That system is {CAVEAT}"
    ]
    if absent := [name for name in table.names if name not in paths]:
        summary.append(f"Without a usable sound file, or with two: {listed(absent, 10)}.")
    return Scored(
        _csv([[corner_cell(system.title), *columns], *lines]),
        model,
        (*summary, *_remarks(run, paths)),
    )


def score_case(
    model: Model,
    table: Recordings,
    paths: Mapping[str, Path],
    parts: Mapping[Path, Part],
    own: tuple[Mapping[str, Path], Mapping[str, Path]],
    progress: Progress,
) -> Scored:
    """Score a case's `own` questioned and known recordings: with each other, and with the lab's."""
    run = Scoring(model.system, parts)
    require_own_names(
        {**own[0], **own[1]},
        table.names,
        lambda name: hashes_of(paths[name]) if name in paths else None,
    )
    for name, path in {**own[0], **own[1]}.items():
        if hashes_of(path)[0] in model.heard:
            raise InputError(
                f"{name} trained the model, so its scores would be biased. Train a model without "
                "it."
            )
    questioned, known = _sides(table, paths, model, run)
    scores = run.score(model, own[0], {**known, **own[1]}, part(progress, 0, 0.5))
    if unusable := [run.skipped[name] for side in own for name in side if name in run.skipped]:
        raise unusable[0]
    others = run.score(
        model,
        {name: path for name, path in questioned.items() if name not in scores},
        own[1],
        part(progress, 0.5, 1),
    )
    lines = [
        [one, other, _text(score)]
        for one, row in (scores | others).items()
        for other, score in row.items()
        if one != other
    ]
    summary = f"{counted(len(lines), 'comparison')} were scored, by {model.system.title}."
    return Scored(
        _csv([["questioned", "known", "score"], *lines]),
        model,
        (summary, *_remarks(run, {**paths, **own[0], **own[1]})),
    )


def require_own_names(
    files: Mapping[str, Path],
    of_the_lab: list[str],
    hashes: Callable[[str], tuple[str, ...] | None],
) -> None:
    """Refuse a case's file that has a lab recording's name, unless it is that very recording."""
    rows = NameIndex(of_the_lab).join(list(files)).row.tolist()
    for (name, path), row in zip(files.items(), rows, strict=True):
        if row >= 0 and hashes(of_the_lab[row]) not in (None, hashes_of(path)):
            raise InputError(
                f"The lab has another recording called {of_the_lab[row]}. Rename the case's {name}."
            )


def _sides(
    table: Recordings, paths: Mapping[str, Path], model: Model, run: Scoring
) -> tuple[dict[str, Path], dict[str, Path]]:
    """Leave out whoever trained the model. A recording without a role is on both sides."""
    questioned, known = {}, {}
    for name, speaker, side, is_background in zip(
        table.names, table.speakers, table.side, table.background, strict=True
    ):
        if is_background or name not in paths:
            continue
        try:
            if speaker_hash(speaker) in model.heard or hashes_of(paths[name])[0] in model.heard:
                raise Unusable(f"{name}, or its speaker, trained the model, so it is left out.")
        except Unusable as reason:
            run.skipped[name] = reason
            continue
        if side >= 0:
            questioned[name] = paths[name]
        if side <= 0:
            known[name] = paths[name]
    return questioned, known


def _require_scores(scores: dict[str, dict[str, float]], run: Scoring) -> None:
    if not scores:
        first = next(iter(run.skipped.values()), None)
        raise InputError(
            "No questioned and known recording could be scored. "
            f"{first or 'Check the roles in the recordings table.'}",
            first.setting if first else "",
        )


def _remarks(run: Scoring, paths: Mapping[str, Path]) -> Iterator[str]:
    if run.system.features is voiced_formants:
        corrected = sum(holds_tracks(path) or bool(tracks_beside(path)) for path in paths.values())
        if corrected:
            yield (
                f"Praat's tracks stand in for the measured formants of {corrected:,} of "
                f"{len(paths):,} recordings. Prepare the case's recordings as the lab's were."
            )
    yield from map(str, run.skipped.values())


def _text(score: float) -> str:
    return f"{score:.6f}"


def _csv(lines: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue().encode()


def model_path(scores: Path) -> Path:
    return scores.with_name(f"{scores.stem}.model.npz")


def write_scored(scored: Scored, path: Path, *, with_model: bool = True) -> None:
    if with_model:
        write_file(model_path(path), scored.model.file("").data)
    write_file(path, scored.scores)
