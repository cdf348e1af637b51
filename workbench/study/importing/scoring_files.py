"""From a recordings table and its sound files to scores, for the window and the command alike."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.audio.companions import companions_of, kind_of
from workbench.audio.notices import notice_lines
from workbench.audio.opening import hashes_of
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.neural import back_end_text
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.audio.recognisers.roles import background_of, sides_of
from workbench.audio.recognisers.run import Files, Run
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part
from workbench.core.wording import counted, listed
from workbench.core.writing import write_file
from workbench.scores.classical_mark import CAVEAT, corner_cell
from workbench.scores.computed import ComputedScores, ScoreRows
from workbench.scores.joining import NameIndex
from workbench.scores.recordings import Recordings


@dataclass(frozen=True)
class Scored:
    scores: ComputedScores
    model: Model
    summary: tuple[str, ...]


def score_recordings(
    recogniser: Recogniser, table: Recordings, files: Files, model: Model | None, progress: Progress
) -> Scored:
    """Score the table's questioned against its known recordings. Its background trains a model."""
    run = Run()
    if model is None:
        background, speakers = background_of(table, files)
        model = run.train(recogniser, background, speakers, part(progress, 0, 0.5))
    questioned, known = sides_of(table, files, model, run)
    rows = run.score(model, questioned, known, part(progress, 0.5, 1))
    _require_scores(rows, run)
    model = replace(
        model, parts={name: file.part for name, file in {**questioned, **known}.items()}
    )
    summary = [
        f"Scored {counted(len(rows), 'questioned recording')} against "
        f"{len(next(iter(rows.values()))):,} known, by {recogniser.title}."
        + (f" That system is {CAVEAT}" if recogniser.is_classical else "")
    ]
    if model.network:
        summary += [
            f"The speaker network is {model.network.text()}.",
            back_end_text(model.parameters),
        ]
    if absent := [name for name in table.names if name not in files]:
        summary.append(f"Without a usable sound file, or with two: {listed(absent, 10)}.")
    whole = [name for name in run.notices if not companions_of(files[name].path).marks]
    if 0 < len(whole) < len(run.notices):
        summary.append(f"Without a file of marks, and so scored whole: {listed(whole, 5)}.")
    corner = corner_cell(recogniser.title) if recogniser.is_classical else ""
    remarks = _remarks(recogniser, run, files)
    return Scored(ComputedScores.matrix(rows, corner), model, (*summary, *remarks))


def score_case(
    model: Model,
    table: Recordings,
    of_lab: Files,
    questioned: Files,
    known: Files,
    progress: Progress,
) -> Scored:
    """Score a case's questioned and known recordings: with each other, and with the lab's."""
    recogniser, run, of_case = model.recogniser, Run(), {**questioned, **known}
    require_own_names(
        {name: file.path for name, file in of_case.items()},
        table.names,
        lambda name: of_lab[name].hashes if name in of_lab else None,
    )
    for name, file in of_case.items():
        if file.sha256 in model.heard:
            raise InputError(
                f"{name} trained the model, so its scores would be biased. Train a model without "
                "it."
            )
    lab_questioned, lab_known = sides_of(table, of_lab, model, run)
    rows = run.score(model, questioned, {**lab_known, **known}, part(progress, 0, 0.5))
    _require_usable(of_case, run)
    remaining = {name: file for name, file in lab_questioned.items() if name not in rows}
    lab_rows = run.score(model, remaining, known, part(progress, 0.5, 1))
    _require_usable(of_case, run)
    scores = ComputedScores.pairs({**rows, **lab_rows})
    summary = f"{counted(scores.rows, 'comparison')} were scored, by {recogniser.title}."
    return Scored(scores, model, (summary, *_remarks(recogniser, run, {**of_lab, **of_case})))


def _require_usable(of_case: Files, run: Run) -> None:
    if unusable := [run.skipped[name] for name in of_case if name in run.skipped]:
        raise unusable[0]


def require_own_names(
    paths: Mapping[str, Path],
    of_the_lab: list[str],
    hashes: Callable[[str], tuple[str, ...] | None],
) -> None:
    """Refuse a case's file that has a lab recording's name, unless it is that very recording."""
    join = NameIndex(of_the_lab).join(list(paths))
    if join.suffix:
        return
    rows = join.row.tolist()
    for (name, path), row in zip(paths.items(), rows, strict=True):
        if row >= 0 and hashes(of_the_lab[row]) not in (None, hashes_of(path)):
            raise InputError(
                f"The lab has another recording called {of_the_lab[row]}. Rename the case's {name}."
            )


def _require_scores(rows: ScoreRows, run: Run) -> None:
    if not rows:
        first = next(iter(run.skipped.values()), None)
        raise InputError(
            "No questioned and known recording could be scored. "
            f"{first or 'Check the roles in the recordings table.'}",
            first.setting if first else "",
        )


def _remarks(recogniser: Recogniser, run: Run, files: Files) -> Iterator[str]:
    used = [files[name].path for name in run.notices]
    corrected = sum(bool(kind_of(path) or companions_of(path).tracks) for path in used)
    if recogniser.reads_tracks and corrected:
        yield (
            f"Praat's tracks stand in for the measured formants of {corrected:,} of "
            f"{len(used):,} recordings. Prepare the case's recordings as the lab's were."
        )
    yield from map(str, run.skipped.values())
    for name, notices in run.notices.items():
        yield from notice_lines(name, notices)


def model_path(scores: Path) -> Path:
    return scores.with_name(f"{scores.stem}.model.npz")


def write_scored(scored: Scored, path: Path, *, with_model: bool = True) -> None:
    if with_model:
        write_file(model_path(path), scored.model.file("").data)
    write_file(path, scored.scores.data)
