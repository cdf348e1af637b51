"""The recordings in a folder, found by name as the recordings table's are."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from workbench.audio.recording import (
    SUFFIXES,
    Part,
    Recording,
    Unusable,
    open_recording,
    textgrid_beside,
    tiers_in,
)
from workbench.audio.tracks import TRACK_SUFFIXES, holds_tracks, tracks_beside
from workbench.core.errors import InputError
from workbench.scores.joining import NameIndex
from workbench.scores.tables.text import clean

MOST_FILES = 100_000


@dataclass(frozen=True)
class ChosenFile:
    """A sound file, or formant tracks that stand in for one, and the part of it that counts."""

    path: Path
    part: Part

    @cached_property
    def hashes(self) -> tuple[str, ...]:
        return hashes_of(self.path)

    @property
    def sha256(self) -> str:
        return self.hashes[0]

    def open(self) -> Recording:
        if self.path.suffix in TRACK_SUFFIXES:
            return Recording(self.path, 1, 0, 0, None, self.path)
        return replace(open_recording(self.path, self.part), tracks=tracks_beside(self.path))


def files_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    paths = list(islice(folder.rglob("*"), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise InputError(
            f"{folder.name} holds over {MOST_FILES:,} files. Choose a folder inside it."
        )
    return sorted(path for path in paths if not path.name.startswith(".") and path.is_file())


def recordings_in(folders: Iterable[Path], *, with_tracks: bool = False) -> dict[str, Path]:
    """Return the sound files by their names within their folder. Formant tracks can stand in."""
    found: dict[str, Path] = {}
    for folder in folders:
        paths = {path.relative_to(folder).as_posix(): path for path in files_in(folder)}
        sounds = {name: path for name, path in paths.items() if path.suffix.lower() in SUFFIXES}
        if with_tracks:
            stems = {name.removesuffix(path.suffix) for name, path in sounds.items()} | set(sounds)
            tracks = {
                name.removesuffix(path.suffix): path
                for name, path in paths.items()
                if holds_tracks(path)
            }
            sounds |= {name: path for name, path in tracks.items() if name not in stems}
        for name, path in sounds.items():
            if (other := found.setdefault(clean(name), path)) != path and hashes_of(
                other
            ) != hashes_of(path):
                raise InputError(
                    f"{other} and {path} are different recordings with one name. Rename one."
                )
    return found


def paths_of(names: Sequence[str], files: Mapping[str, Path]) -> dict[str, Path]:
    paths, rows = list(files.values()), NameIndex(list(files)).join(list(names)).row.tolist()
    return {name: paths[row] for name, row in zip(names, rows, strict=True) if row >= 0}


def hashes_of(path: Path) -> tuple[str, ...]:
    """Hash a recording, and then any TextGrid and formant tracks beside it."""
    found = []
    for own in filter(None, (path, textgrid_beside(path), tracks_beside(path))):
        try:
            with own.open("rb") as stream:
                found.append(hashlib.file_digest(stream, "sha256").hexdigest())
        except OSError as error:
            raise Unusable(
                f"{own.name} cannot be opened: {error.strerror}.", advice="Copy it again."
            ) from error
    return tuple(found)


def labels_in(paths: Iterable[Path]) -> dict[str, list[str]]:
    """Return the tiers of the TextGrids beside these recordings, each with its labels."""
    found: dict[str, Counter[str]] = {}
    for grid in filter(None, map(textgrid_beside, paths)):
        with suppress(Unusable):  # that recording is named when it is used
            for tier, intervals in tiers_in(grid).items():
                found.setdefault(tier, Counter()).update(label for _, _, label in intervals)
    return {tier: [label for label, _ in labels.most_common(30)] for tier, labels in found.items()}
