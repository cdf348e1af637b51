"""Input files, and the choices that say how to read them."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from workbench.core.errors import InputError

MOST_BYTES = 4 * 10**9
MOST_COMPARISONS = 50_000_000
MOST_SYSTEMS = 100

Scale = Literal["raw", "lr", "ln", "log10"]
SCALE_NAMES: dict[Scale, str] = {"raw": "raw score", "lr": "LR", "ln": "ln LR", "log10": "log10 LR"}


@dataclass(frozen=True)
class InputFile:
    """A file's bytes under its bare name. Compared by hash, and shared between undo steps."""

    name: str
    sha256: str
    data: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, name: str, data: bytes) -> "InputFile":
        return cls(name, hashlib.sha256(data).hexdigest(), data)

    @classmethod
    def read(cls, path: Path) -> "InputFile":
        try:
            require_size(path.name, path.stat().st_size)
            return cls.of(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}.") from error

    @property
    def stem(self) -> str:
        name = self.name[:-3] if self.name.lower().endswith(".gz") else self.name
        return Path(name).stem


@dataclass(frozen=True)
class Source:
    """A score file and its import choices.

    `roles` has one entry a column; empty means "as proposed". `part` picks one system from a file
    that holds several. With `different`, `file` holds the same-speaker scores.
    """

    file: InputFile
    key: InputFile | None = None
    different: InputFile | None = None
    sheet: str = ""
    roles: tuple[str, ...] = ()
    part: str = ""
    swap_sides: bool | None = None
    same_label: str = ""
    average_repeats: bool = False

    @property
    def files(self) -> tuple[InputFile, ...]:
        return tuple(file for file in (self.file, self.key, self.different) if file)


@dataclass(frozen=True)
class RecordingsSource:
    """A recordings table. Columns count from 0; None means as proposed, and -1 none."""

    file: InputFile
    sheet: str = ""
    recording_column: int | None = None
    speaker_column: int | None = None


@dataclass(frozen=True)
class Meaning:
    """What a system's scores and names mean. It holds for all the system's files."""

    scale: Scale = "raw"
    lower_is_same: bool | None = None
    speaker_field: int | None = None
    speaker_pattern: str = ""

    @property
    def gives_lrs(self) -> bool:
        return self.scale != "raw"

    @property
    def unit(self) -> str:
        """Name the values as the workbench holds and plots them."""
        unit = "log10 LR" if self.gives_lrs else "raw score"
        return f"{unit}, sign reversed" if self.lower_is_same else unit


def require_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{name} is over the limit of {MOST_BYTES / 1e9:g} GB a file, unpacked. "
            "Split it, or leave out columns that are not needed."
        )


def require_count(name: str, comparisons: int) -> None:
    if comparisons > MOST_COMPARISONS:
        raise InputError(
            f"{name} has {comparisons:,} comparisons, over the limit of {MOST_COMPARISONS:,} "
            "a system. Load a part of them."
        )
