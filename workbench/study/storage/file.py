"""The study file (.fvw): one zip of versioned JSON and the original input files."""

import hashlib
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from workbench.core.errors import InputError, UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.writing import replacing
from workbench.scores.tables.files import InputFile, require_size
from workbench.study.importing.freeze_guesses import settled
from workbench.study.storage.document import Document
from workbench.study.storage.format import Damaged, Record, from_json, to_json

SUFFIX = ".fvw"
_RECORD = "study.json"
_MOST_RECORD_BYTES = 200 * 10**6


@dataclass(frozen=True)
class Contents:
    """`altered` describes each input whose bytes no longer have their hash."""

    record: Record
    altered: tuple[str, ...]
    sha256: str


def is_study(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _member(name: str, sha256: str) -> str:
    return f"inputs/{sha256[:16]}/{name}".replace("\\", "_")


class ChangedOnDisk(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path.name} has changed since this window opened or saved it. Another window or "
            "another person has saved work there, which replacing the file would lose."
        )


def save(
    document: Document, path: Path, progress: Progress = silent, expected: str | None = None
) -> str:
    """Write the study, and return the file's hash. A file there must have the `expected` one."""
    record = to_json(Record.of(document))
    with replacing(path) as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_RECORD, record)
            for file, _ in steps(document.study.files(), progress):
                archive.writestr(_member(file.name, file.sha256), file.data)
        # Looking last leaves another window the least time to save in between.
        if expected and path.exists():
            with path.open("rb") as present:
                if _hash(present) != expected:
                    raise ChangedOnDisk(path)
        return _hash(stream)


def _hash(stream: Any) -> str:
    stream.seek(0)
    return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass
class Home:
    """The file that an open study belongs in, and its hash when it was last read or written."""

    path: Path
    sha256: str | None = None

    def save(self, document: Document, progress: Progress = silent) -> None:
        self.sha256 = save(document, self.path, progress, self.sha256)


def read(path: Path) -> Contents:
    altered = []
    try:
        with path.open("rb") as stream, zipfile.ZipFile(stream) as archive:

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
            sha256 = _hash(stream)
    except KeyError as error:
        raise Damaged(path.name, "a part of it is missing") from error
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise Damaged(path.name, "it is cut short, or is not a study file") from error
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    return Contents(record, tuple(altered), sha256)


def _bytes_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Asking for the declared size keeps a member that lies about it from filling the memory.
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        name = member.filename.rpartition("/")[2]
        raise Damaged(Path(archive.filename or "").name, f"{name} cannot be unpacked") from error


def open_study(path: Path, progress: Progress = silent) -> Document:
    return open_for_editing(path, progress)[0]


def open_for_editing(path: Path, progress: Progress = silent) -> tuple[Document, Home]:
    contents = read(path)
    if contents.altered:
        raise Damaged(path.name, contents.altered[0])
    settled(contents.record.study, progress)
    return contents.record.document(), Home(path, contents.sha256)
