"""Input files, and the limits on their size."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from workbench.core.errors import InputError

MOST_BYTES = 4 * 10**9
MOST_COMPARISONS = 50_000_000
MOST_SYSTEMS = 100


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
