"""A copy of unsaved work that outlives a crash. Each input file is written only once."""

from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.writing import write_file
from workbench.scores.source import InputFile
from workbench.study.document import Document
from workbench.study.record import Damaged, Record, from_json, to_json

_RECORD = "study.json"
_NAME = "The recovery copy"


def keep(document: Document, folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in document.study.files():
        if not (folder / file.sha256).exists():
            write_file(folder / file.sha256, file.data)
    write_file(folder / _RECORD, to_json(Record.of(document)))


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
