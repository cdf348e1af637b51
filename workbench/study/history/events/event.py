"""What every event has, and wording that several share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from workbench.core.name_marking import Names
from workbench.core.wording import listed
from workbench.scores.source import Source
from workbench.scores.tables.files import InputFile

Kind = Literal[
    "edit",
    "validation",
    "report",
    "sign-off",
    "return",
    "listening",
    "listening test",
    "alteration",
]


@dataclass(frozen=True)
class Event:
    """A subclass's `event` field is its name in study files, and never changes.

    An event of the kind "edit" ends a sign-off. One that `is_cosmetic` can change no number and
    no verdict. An empty `case` means the study as a whole.
    """

    kind: ClassVar[Kind] = "edit"
    is_cosmetic: ClassVar[bool] = False

    def text(self, names: Names) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class NamedFile:
    """A file that the study has, or once had."""

    file_name: str
    sha256: str

    @classmethod
    def of(cls, file: InputFile) -> "NamedFile":
        return cls(file.name, file.sha256)

    def text(self, names: Names) -> str:
        return names.words(self.file_name, "File name")


def files_of(sources: Iterable[Source]) -> tuple[NamedFile, ...]:
    return tuple(NamedFile.of(file) for source in sources for file in source.files)


def files_text(files: Iterable[NamedFile], names: Names) -> str:
    return listed([file.text(names) for file in files], 10) or "no file"
