"""The example that ships with the program: three systems and four mock cases."""

import shutil
from functools import cache
from pathlib import Path

from workbench.core.errors import UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.shipped import shipped
from workbench.scores.source import RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_result import compute_case
from workbench.study.casework.setup import set_up
from workbench.study.importing.settling import settled
from workbench.study.model.study import (
    Case,
    CaseRecording,
    Conditions,
    Criterion,
    Details,
    Study,
    System,
    as_given,
)
from workbench.study.record import file
from workbench.study.record.changes import Change
from workbench.study.record.document import Document, View

SYSTEMS = ("neural", "mfcc", "formants")
NOTICE = "Example data: for demonstration and training only"
_FOLDER = "resources/example"


def _source(path: str) -> Source:
    return Source(InputFile.read(shipped(f"{_FOLDER}/{path}")))


def _case(number: int) -> Case:
    return Case(
        f"Case {number}",
        CaseRecording(f"Q{number}_call.wav"),
        CaseRecording(f"K{number}_interview.wav"),
        tuple((system, _source(f"case-{number}/{system}.csv")) for system in SYSTEMS),
        system="neural",
        details=Details(
            reference=f"Mock case {number}",
            population="Adult women reading English aloud, as in the speechocean762 corpus.",
            questioned_conditions="Three read sentences, with added noise, through the GSM codec.",
            suspect_conditions=(
                "Seven read sentences, by microphone, limited to the telephone band."
            ),
            representativeness=(
                "The validation recordings come from the same corpus and were processed in the "
                "same way. They may all be from one day, so they say nothing about casework."
            ),
        ),
    )


def example_study() -> Study:
    female = Criterion("sex", ("female",))
    return Study(
        tuple(System(name, (_source(f"validation/{name}.csv"),)) for name in SYSTEMS),
        RecordingsSource(_source("recordings.csv").file),
        conditions=Conditions((female,), (female, Criterion("channel", ("microphone",)))),
        cases=tuple(map(_case, range(1, 5))),
    )


def example_document(progress: Progress = silent) -> Document:
    view = View("Case 1", as_given("neural"), as_given("formants"))
    study = settled(example_study(), progress)
    return Document(view=view).edited(study, [Change("Open the example")])


@cache
def _example_hashes() -> frozenset[str]:
    return frozenset(own.sha256 for own in example_study().files())


def uses_example(study: Study) -> bool:
    """Go by the files' hashes, so that the answer holds however the files came in."""
    return any(own.sha256 in _example_hashes() for own in study.files())


def write_example(folder: Path, progress: Progress = silent) -> Path:
    """Write the score files, and the study with its cases computed. Nothing is overwritten."""
    source, target = shipped(_FOLDER), folder / f"example{file.SUFFIX}"
    copies = {own: folder / own.relative_to(source) for own in source.rglob("*") if own.is_file()}
    changed = [
        copy
        for own, copy in copies.items()
        if copy.exists() and copy.read_bytes() != own.read_bytes()
    ]
    for path in (target, *changed):
        if path.exists():
            raise UserError(f"{path} exists already. Choose an empty folder.")
    document = example_document()
    for case, step in steps(document.study.cases, progress):
        result = compute_case(set_up(document.study, case), progress=step)
        document = document.with_computed(case, result)
    try:
        for own, copy in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(own, copy)
    except OSError as error:
        raise UserError(f"{folder} cannot be written to: {error.strerror}.") from error
    file.save(document, target)
    return target
