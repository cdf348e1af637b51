"""The recordings in a folder, found by name as the recordings table's are."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

from workbench.audio.companions import is_sound, kind_of, strays_among
from workbench.audio.opening import hashes_of
from workbench.core.errors import InputError
from workbench.core.wording import listed
from workbench.scores.joining import NameIndex
from workbench.scores.tables.text import clean

MOST_FILES = 100_000


def _visible(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if not path.name.startswith(".") and path.is_file())


def files_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    paths = list(islice(folder.rglob("*"), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise InputError(
            f"{folder.name} holds over {MOST_FILES:,} files. Choose a folder inside it."
        )
    return _visible(paths)


def recordings_in(folders: Iterable[Path], *, with_tracks: bool = False) -> dict[str, Path]:
    """Return the sound files by their names within their folder. Formant tracks can stand in."""
    recordings: dict[str, Path] = {}
    for folder in folders:
        paths = files_in(folder)
        names = {path: path.relative_to(folder).as_posix() for path in paths if is_sound(path)}
        for path in strays_among(paths) if with_tracks else ():
            if kind_of(path) == "tracks":
                names[path] = path.relative_to(folder).with_suffix("").as_posix()
        for path, name in names.items():
            other = recordings.setdefault(clean(name), path)
            if other != path and hashes_of(other) != hashes_of(path):
                raise InputError(
                    f"{other} and {path} are different recordings with one name. Rename one."
                )
    return recordings


def paths_of(
    names: Sequence[str], files: Mapping[str, Path], *, loosely: bool = False
) -> dict[str, Path]:
    """Only `loosely` is an ending of all the names ignored: Q.wav is not Q_edited.wav."""
    paths, join = list(files.values()), NameIndex(list(files)).join(list(names))
    if join.suffix and not loosely:
        return {}
    rows = join.row.tolist()
    return {name: paths[row] for name, row in zip(names, rows, strict=True) if row >= 0}


def exhibit_paths(names: Sequence[str], files: Mapping[str, Path]) -> dict[str, Path]:
    """A name may lack the extension. With another one, it is that of a converted copy."""
    return {
        name: path
        for name, path in paths_of(names, files).items()
        if not (is_sound(Path(name)) and is_sound(path))
        or Path(name).suffix.lower() == path.suffix.lower()
    }


def strays_in(folders: Iterable[Path]) -> list[Path]:
    return strays_among(path for folder in folders for path in files_in(folder))


def strays_beside(paths: Iterable[Path]) -> list[Path]:
    folders = dict.fromkeys(path.parent for path in paths)
    return strays_among(path for folder in folders for path in _visible(folder.glob("*")))


def strays_text(strays: Collection[Path]) -> list[str]:
    names = listed([path.name for path in strays], 10)
    text = (
        "Some files look like marks or formants, and are not used because no recording beside "
        f"them has their name: {names}."
    )
    return [text] if strays else []
