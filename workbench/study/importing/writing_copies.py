"""Writing copies of the lab's recordings as sound files, for another system to score."""

import io
from collections import Counter
from pathlib import Path

import numpy as np

from workbench.audio.recipes.copies import copy_of
from workbench.audio.recipes.recipe import Recipe, recipe_text
from workbench.audio.recognisers.run import Files
from workbench.audio.recording import Recording, Unusable
from workbench.core.cores import on_two_cores
from workbench.core.errors import InputError, UserError
from workbench.core.progress import Progress
from workbench.core.spreadsheets import delimited_text
from workbench.core.writing import write_file
from workbench.scores.recordings import Recordings
from workbench.scores.vocabulary import header_word
from workbench.study.model.choices import Side

_BLOCK = 1 << 16


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(
            f"{folder} is not an empty folder.",
            advice="Choose one, so that nothing is overwritten.",
        )


def write_copies(
    table: Recordings, files: Files, recipe: Recipe, side: Side, folder: Path, progress: Progress
) -> tuple[list[str], list[str]]:
    """Copy one side's recordings and the background. Return the new names, and any remarks."""
    require_empty(folder)
    new_names = _new_names(table, files, side)
    if not new_names:
        raise InputError(f"The lab has no {side} recording with a sound file.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"{folder} cannot be written to: {error.strerror}.") from error

    def write(row: int) -> str:
        file = files[table.names[row]]
        try:
            with file.unchanged():
                sound = _as_wav(copy_of(file.open(), recipe))
        except Unusable as reason:
            return str(reason)
        write_file(folder / new_names[row], sound)
        return ""

    problems = dict(zip(new_names, on_two_cores(write, list(new_names), progress), strict=True))
    written = {row: name for row, name in new_names.items() if not problems[row]}
    write_file(folder / "recordings.csv", _table_of_copies(table, written, recipe, side))
    return list(written.values()), list(filter(None, problems.values()))


def _new_names(table: Recordings, files: Files, side: Side) -> dict[int, str]:
    """A recording that is copied for the other side too has the side in its name."""
    sign, stems = 1 if side == "questioned" else -1, {}
    for row, name in enumerate(table.names):
        is_on_both = table.background[row] or not table.side[row]
        if name in files and (is_on_both or table.side[row] == sign):
            stems[row] = files[name].path.stem + (f"_{side}" if is_on_both else "")
    counts = Counter(stem.casefold() for stem in stems.values())
    return {
        row: f"{stem}_{row + 1}.wav" if counts[stem.casefold()] > 1 else f"{stem}.wav"
        for row, stem in stems.items()
    }


def _as_wav(copy: Recording) -> bytes:
    """Keep the marked speech alone, as another system knows nothing of the marks."""
    import soundfile

    blocks = [np.zeros(0, np.float32)]
    for start, end in copy.marked or ((0, copy.seconds),):
        blocks += copy.blocks(_BLOCK, round(start * copy.rate), round(end * copy.rate))
    samples, file = np.concatenate(blocks), io.BytesIO()
    samples = samples / max(np.abs(samples).max(initial=0), 1)
    soundfile.write(file, samples, copy.rate, "PCM_16", format="WAV")
    return file.getvalue()


def _table_of_copies(table: Recordings, names: dict[int, str], recipe: Recipe, side: Side) -> bytes:
    columns = {
        title: cells
        for title, cells in table.columns.items()
        if header_word(title) not in ("role", "recipe")
    }
    lines = [["recording", "speaker", "role", *columns, "recipe"]]
    for row, name in names.items():
        role = "background" if table.background[row] else side
        values = (cells[row] for cells in columns.values())
        lines.append([name, table.speakers[row], role, *values, recipe_text(recipe)])
    return delimited_text(lines).encode("utf-8-sig")
