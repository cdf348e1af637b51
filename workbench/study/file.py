"""The study file (.fvw): one zip of versioned JSON and the original input files."""

import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.progress import Progress, silent, steps
from workbench.core.writing import replacing
from workbench.scores.source import InputFile, require_size
from workbench.study.dataset import load_dataset
from workbench.study.document import Document
from workbench.study.record import Damaged, Record, from_json, to_json

SUFFIX = ".fvw"
_RECORD = "study.json"
_MOST_RECORD_BYTES = 200 * 10**6


@dataclass(frozen=True)
class Contents:
    """`altered` describes each input whose bytes no longer have their hash."""

    record: Record
    altered: tuple[str, ...]


def is_study(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _member(name: str, sha256: str) -> str:
    return f"inputs/{sha256[:16]}/{name}".replace("\\", "_")


def save(document: Document, path: Path, progress: Progress = silent) -> None:
    record = to_json(Record.of(document))
    with (
        replacing(path) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_RECORD, record)
        for file, _ in steps(document.study.files(), progress):
            archive.writestr(_member(file.name, file.sha256), file.data)


def read(path: Path) -> Contents:
    altered = []
    try:
        with zipfile.ZipFile(path) as archive:

            @cache
            def load_input(name: str, sha256: str) -> InputFile:
                member = archive.getinfo(_member(name, sha256))
                require_size(f"{name} in {path.name}", member.file_size)
                file = InputFile.of(name, _bytes_of(archive, member))
                if file.sha256 != sha256:
                    altered.append(
                        f"{name} has the SHA-256 {file.sha256}, and was saved with {sha256}"
                    )
                return file

            member = archive.getinfo(_RECORD)
            if member.file_size > _MOST_RECORD_BYTES:
                raise Damaged(
                    path.name, f"its description is over {_MOST_RECORD_BYTES // 10**6} MB"
                )
            record = from_json(path.name, _bytes_of(archive, member), load_input)
    except KeyError as error:
        raise Damaged(path.name, "a part of it is missing") from error
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise Damaged(path.name, "it is cut short, or is not a study file") from error
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    return Contents(record, tuple(altered))


def _bytes_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Asking for the declared size keeps a member that lies about it from filling the memory.
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        name = member.filename.rpartition("/")[2]
        raise Damaged(Path(archive.filename or "").name, f"{name} cannot be unpacked") from error


def open_study(path: Path, progress: Progress = silent) -> Document:
    contents = read(path)
    if contents.altered:
        raise Damaged(path.name, contents.altered[0])
    load_dataset(contents.record.study.inputs, progress=progress)
    return contents.record.document()
