"""The JSON inside a study file. It holds plain values only, and names input files by their hash."""

import json
import platform
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib import metadata
from typing import Any, ClassVar

from workbench import PRODUCT, __version__
from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.scores.tables.files import InputFile
from workbench.study.casework.choices_before_scores import ChoicesBeforeScores, ChoicesLog
from workbench.study.history.entry import Entry
from workbench.study.history.events.of_the_work import FoundAltered
from workbench.study.history.hashing import as_stored, digest, state_of
from workbench.study.history.older_entry import OlderEntry
from workbench.study.history.queries import History
from workbench.study.importing.freeze_guesses import is_settled, settled
from workbench.study.methods.registry import METHODS
from workbench.study.model.listening_test import ListeningTest
from workbench.study.model.study import Study
from workbench.study.storage.document import Document, View
from workbench.study.storage.format1.history import chained, with_subjects
from workbench.study.storage.format1.migration import settled_as_format_1, upgrade_format_1
from workbench.study.storage.format2 import upgrade_format_2
from workbench.study.storage.results import Results, StoredResult

FORMAT = "forensic-voice-workbench study"
VERSION = 3
_UPGRADES = (upgrade_format_1, upgrade_format_2)
LIBRARIES = ("numpy", "scipy", "pyarrow", "python-calamine", "charset-normalizer", "av")


@dataclass(frozen=True)
class Record:
    # A misspelt key must not fall back to its default in silence.
    __pydantic_config__: ClassVar = {
        "extra": "forbid",
        "allow_inf_nan": False,
        "arbitrary_types_allowed": True,
    }

    format: str
    version: int
    software: dict[str, str]
    study: Study
    results: tuple[StoredResult, ...]
    history: History
    view: View
    sightings: ChoicesLog = ()
    listening_tests: tuple[ListeningTest, ...] = ()
    seal: str = ""

    @classmethod
    def of(cls, document: Document) -> "Record":
        study = document.study
        return cls(
            format=FORMAT,
            version=VERSION,
            software=software(),
            study=study if is_settled(study) else settled(study),
            results=tuple(document.results.current(study)),
            history=document.history,
            view=document.view,
            sightings=document.choices_log,
            listening_tests=document.listening_tests,
        )

    def document(self) -> Document:
        results = Results()
        for stored in self.results:
            results = results.adding(self.study, stored.cell_in(self.study), stored)
        return Document(
            self.study, self.history, self.view, results, self.sightings, self.listening_tests
        )


@cache
def software() -> dict[str, str]:
    return {
        PRODUCT: __version__,
        "Python": platform.python_version(),
        **{library: metadata.version(library) for library in LIBRARIES},
        "Operating system": platform.system(),
    }


def to_json(record: Record) -> bytes:
    content = as_stored(record)
    return json.dumps(content | {"seal": _seal(content)}, indent=1).encode()


def _seal(content: dict[str, Any]) -> str:
    """The chain alone would not miss the last entries of the history, or a stored result."""
    sealed = [content.get(key) for key in ("study", "results", "history", "sightings")]
    if tests := content.get("listening_tests"):  # a file without any keeps the seal that it had
        sealed.append(tests)
    return digest(*sealed)


def from_json(name: str, text: bytes, load_input: Callable[[str, str], InputFile]) -> Record:
    """Read a record of any released format. `load_input` takes an input file's name and hash."""
    import pydantic

    def with_input(json_object: dict[str, Any]) -> object:
        if json_object.keys() != {"name", "sha256"}:
            return json_object
        if not isinstance(json_object["name"], str) or not re.fullmatch(
            "[0-9a-f]{64}", str(json_object["sha256"])
        ):
            raise Damaged(name, "an input file's name or hash is malformed")
        return load_input(json_object["name"], json_object["sha256"])

    try:
        as_written = json.loads(text)
        _require_readable_format(name, as_written)
        content = json.loads(text, object_hook=with_input)
        is_format_1 = content["version"] == 1
        _upgrade(name, content)
        record = pydantic.TypeAdapter(Record).validate_python(content)
    except pydantic.ValidationError as error:
        where = "/".join(map(str, error.errors()[0]["loc"]))
        raise Damaged(name, f"{where} is not as it should be") from error
    except (ValueError, RecursionError) as error:
        raise Damaged(name, "its description cannot be read") from error
    _require_consistent(name, record)
    if is_format_1:
        study = settled_as_format_1(record.study)
        choices_log = tuple(ChoicesBeforeScores.undated(study, case) for case in study.cases)
        older = (entry for entry in record.history if isinstance(entry, OlderEntry))
        history = chained(with_subjects(older, study), state_of(study, choices_log))
        return replace(record, study=study, history=history, sightings=choices_log)
    if record.seal != _seal(as_written):
        # Saving makes a new seal, so what the old one showed must go into the history.
        noted = record.document().logged(FoundAltered())
        return replace(record, history=noted.history)
    return record


def _upgrade(name: str, content: dict[str, Any]) -> None:
    try:
        for upgrade in _UPGRADES[content["version"] - 1 :]:
            upgrade(content)
    except (LookupError, TypeError, AttributeError) as error:
        raise Damaged(name, "its description is not as it should be") from error


def _require_consistent(name: str, record: Record) -> None:
    study = record.study
    case_names = [case.name for case in study.cases]
    for names in (study.system_names, case_names):
        if len(set(names)) < len(names):
            raise Damaged(name, "two systems or two cases have one name")
    if not all(system.sources for system in study.systems):
        raise Damaged(name, "a system has no score file")
    for case in study.cases:
        if case.cohort.draw is not None and case.cohort.draw < 1:
            raise Damaged(name, "a draw is of fewer than one foil")
        systems = [system for system, _ in (*case.sources, *case.typed_scores, *case.copies.scores)]
        if not set(systems) <= set(study.system_names):
            raise Damaged(name, f"{case.name} has scores of a system that the study lacks")
    stored_for = {(stored.case, stored.cell_in(study)) for stored in record.results}
    if len(stored_for) < len(record.results) or any(name and not cell for name, cell in stored_for):
        raise Damaged(name, "its results do not belong to its cases")
    layouts = [one.layout for source in study.sources() for one in source.resolved]
    tables = (study.recordings, *(case.recordings for case in study.cases))
    layouts += [table.layout for table in tables if table]
    for layout in filter(None, layouts):
        if not layout.is_possible:
            raise Damaged(name, "the layout of an input file is impossible")
    if any(isinstance(entry, Entry) and not entry.events for entry in record.history):
        raise Damaged(name, "an entry of its history is empty")
    for number, test in enumerate(record.listening_tests, start=1):
        if test.number != number or not test.is_well_formed:
            raise Damaged(name, "the answers of a listening test do not fit its pairs")
    used = [limit.output for limit in study.limits if limit.output]
    used += study.validation.methods
    used += [axis for point in study.points for axis, _ in point.values]
    for key in {output.method for output in used} | {case.method for case in study.cases}:
        if key not in METHODS:
            raise InputError(
                f"{name} uses the method {quoted(key)}, which this release does not have. "
                "Open it in the release that saved it."
            )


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
