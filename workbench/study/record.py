"""The JSON inside a study file. It holds plain values only, and names input files by their hash."""

import json
import platform
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from importlib import metadata
from typing import Any, ClassVar

from workbench import PRODUCT, __version__
from workbench.core.errors import InputError
from workbench.scores.source import InputFile
from workbench.study.document import Document, Entry, View, result_keys
from workbench.study.model import Study

FORMAT = "forensic-voice-workbench study"
VERSION = 1
LIBRARIES = ("numpy", "scipy", "pyarrow", "python-calamine", "charset-normalizer")


@dataclass(frozen=True)
class StoredResult:
    """A case's numbers, or without a case the validation table's."""

    case: str | None
    numbers: dict[str, float]


@dataclass(frozen=True)
class Record:
    # A misspelt key must not fall back to its default in silence.
    __pydantic_config__: ClassVar = {"extra": "forbid", "allow_inf_nan": False}

    format: str
    version: int
    software: dict[str, str]
    study: Study
    results: tuple[StoredResult, ...]
    history: tuple[Entry, ...]
    view: View

    @classmethod
    def of(cls, document: Document) -> "Record":
        results = tuple(
            StoredResult(case, dict(numbers))
            for case, numbers in document.current_results().items()
        )
        return cls(
            FORMAT, VERSION, software(), document.study, results, document.history, document.view
        )

    def document(self) -> Document:
        keys = result_keys(self.study) if self.results else {}
        results = {keys[one.case]: one.numbers for one in self.results if one.case in keys}
        return Document(self.study, self.history, self.view, results)


@cache
def software() -> dict[str, str]:
    return {
        PRODUCT: __version__,
        "Python": platform.python_version(),
        **{library: metadata.version(library) for library in LIBRARIES},
        "Operating system": platform.system(),
    }


def to_json(record: Record) -> bytes:
    def plain(value: Any) -> dict[str, Any]:
        return {one.name: getattr(value, one.name) for one in fields(value) if one.compare}

    return json.dumps(record, default=plain, indent=1, allow_nan=False).encode()


def from_json(name: str, text: bytes, load_input: Callable[[str, str], InputFile]) -> Record:
    """`load_input` takes an input file's name and hash."""
    import pydantic

    def with_input(found: dict[str, Any]) -> object:
        if found.keys() != {"name", "sha256"}:
            return found
        if not isinstance(found["name"], str) or not re.fullmatch(
            "[0-9a-f]{64}", str(found["sha256"])
        ):
            raise Damaged(name, "an input file's name or hash is malformed")
        return load_input(found["name"], found["sha256"])

    try:
        _require_readable_format(name, json.loads(text))
        record = pydantic.TypeAdapter(Record).validate_python(
            json.loads(text, object_hook=with_input)
        )
    except pydantic.ValidationError as error:
        where = "/".join(map(str, error.errors()[0]["loc"]))
        raise Damaged(name, f"{where} is not as it should be") from error
    except (ValueError, RecursionError) as error:
        raise Damaged(name, "its description cannot be read") from error
    study = record.study
    for names in (study.system_names, [case.name for case in study.cases]):
        if len(set(names)) < len(names):
            raise Damaged(name, "two systems or two cases have one name")
    if not all(system.sources for system in study.systems):
        raise Damaged(name, "a system has no score file")
    if any(case.cohort.draw is not None and case.cohort.draw < 1 for case in study.cases):
        raise Damaged(name, "a draw is of fewer than one foil")
    return record


def _require_readable_format(name: str, content: object) -> None:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{name} is not a study of {PRODUCT}.")
    if not isinstance(version := content.get("version"), int) or version < 1:
        raise Damaged(name, "it has no format version")
    if version > VERSION:
        raise InputError(
            f"{name} was saved in format {version}, by a newer release. This one reads format "
            f"{VERSION}. Install the newer release to open it."
        )


class Damaged(InputError):
    def __init__(self, name: str, how: str) -> None:
        super().__init__(f"{name} is damaged: {how}. Open a backup, or ask for the file again.")
