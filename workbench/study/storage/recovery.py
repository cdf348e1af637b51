"""A copy of unsaved work that outlives a crash. Each input file is written only once."""

import json
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.writing import write_file
from workbench.scores.tables.files import InputFile
from workbench.study.storage.document import Document
from workbench.study.storage.file import Home
from workbench.study.storage.format import Damaged, Record, from_json, to_json

_RECORD = "study.json"
_HOME = "home.json"
_NAME = "The recovery copy"


def keep(document: Document, home: Home | None, folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    files = {file.sha256: file for file in document.study.files()}
    for sha256, file in files.items():
        if not (folder / sha256).exists():
            write_file(folder / sha256, file.data)
    origin = {"path": str(home.path.absolute()), "sha256": home.sha256} if home else None
    write_file(folder / _HOME, json.dumps(origin).encode())
    write_file(folder / _RECORD, to_json(Record.of(document)))
    for path in folder.iterdir():
        if path.name not in (*files, _HOME, _RECORD):
            path.unlink()


def home_of(folder: Path) -> Home | None:
    """Return the file that the work belongs in. An untitled study has none."""
    try:
        origin = json.loads((folder / _HOME).read_bytes())
    except FileNotFoundError:
        return None
    return Home(Path(origin["path"]), origin["sha256"]) if origin else None


def holds_work(folder: Path) -> bool:
    return (folder / _RECORD).exists()


def recover(folder: Path) -> Document:
    def load_input(name: str, sha256: str) -> InputFile:
        file = InputFile.of(name, InputFile.read(folder / sha256).data)
        if file.sha256 != sha256:
            raise Damaged(_NAME, f"{name} has changed")
        return file

    try:
        text = (folder / _RECORD).read_bytes()
    except OSError as error:
        raise InputError(f"{_NAME} cannot be opened: {error.strerror}.") from error
    return from_json(_NAME, text, load_input).document()
