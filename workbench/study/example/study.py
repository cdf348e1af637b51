"""The example that ships with the program: three systems and five mock cases."""

import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

from workbench.core.errors import UserError
from workbench.core.progress import Progress, silent, steps
from workbench.core.shipped import shipped
from workbench.scores.source import RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.study.casework.case_result import compute_grid
from workbench.study.importing.freeze_guesses import settled
from workbench.study.model.case import Case, CaseRecording, Details, SuspectNotes
from workbench.study.model.choices import Conditions, Criterion, as_given
from workbench.study.model.study import Study, System
from workbench.study.storage import file
from workbench.study.storage.document import Document, View, login_name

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


def _case_of_several() -> Case:
    calls = [CaseRecording(f"Q5_call{number}.wav") for number in (1, 2)]
    suspects = [CaseRecording(f"K{number}_interview.wav") for number in (5, 6)]
    case = _case(5).with_recordings(calls, suspects)
    return replace(
        case,
        recordings=RecordingsSource(_source("case-5/recordings.csv").file),
        details=replace(
            case.details,
            population=case.details.population.replace("women", "men"),
            suspect_conditions="",
            of_suspects=tuple(
                SuspectNotes(one.name, suspect_conditions=case.details.suspect_conditions)
                for one in suspects
            ),
        ),
    )


def example_study() -> Study:
    female = Criterion("sex", ("female",))
    return Study(
        tuple(System(name, (_source(f"validation/{name}.csv"),)) for name in SYSTEMS),
        RecordingsSource(_source("recordings.csv").file),
        conditions=Conditions((female,), (female, Criterion("channel", ("microphone",)))),
        cases=(*map(_case, range(1, 5)), _case_of_several()),
    )


def example_document(progress: Progress = silent, user: str = "") -> Document:
    view = View("Case 1", as_given("neural"), as_given("formants"))
    study = settled(example_study(), progress)
    return Document(view=view, user=user or login_name()).started(study, "example")


@cache
def _example_hashes() -> frozenset[str]:
    return frozenset(file.sha256 for file in example_study().files())


def uses_example(study: Study) -> bool:
    """Go by the files' hashes, so that the answer holds however the files came in."""
    return any(file.sha256 in _example_hashes() for file in study.files())


def write_example(folder: Path, progress: Progress = silent) -> Path:
    """Write the score files, and the study with its cases computed. Nothing is overwritten."""
    source, target = shipped(_FOLDER), folder / f"example{file.SUFFIX}"
    copies = {
        original: folder / original.relative_to(source)
        for original in source.rglob("*")
        if original.is_file()
    }
    changed = [
        copy
        for original, copy in copies.items()
        if copy.exists() and copy.read_bytes() != original.read_bytes()
    ]
    for path in (target, *changed):
        if path.exists():
            raise UserError(f"{path} exists already. Choose an empty folder.")
    document = example_document()
    for case, step in steps(document.study.cases, progress):
        document = document.with_grid(compute_grid(document.study, case, step))
    try:
        for original, copy in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
    except OSError as error:
        raise UserError(f"{folder} cannot be written to: {error.strerror}.") from error
    file.save(document, target)
    return target
