"""Taking a selection of files into a case. One unusable file loses none of the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.audio.companions import is_sound, kind_of, strays_among
from workbench.audio.folder import exhibit_paths, files_in, strays_text
from workbench.core.errors import UserError
from workbench.core.progress import Progress, steps
from workbench.core.wording import listed
from workbench.scores.catalogue import same_column
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.recordings import Recordings
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.text import clean
from workbench.study.casework.new_case import blank_case
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.exhibit_files import (
    Declaration,
    as_declared,
    exhibit_in,
    unused_beside,
)
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Side
from workbench.study.model.edits import unused_name
from workbench.study.model.exhibit import READING_COLUMNS, Exhibit
from workbench.study.model.exhibit_edits import file_hash, with_exhibit, with_recording, with_role
from workbench.study.model.study import Study

MOST_EXHIBITS = 40
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SIDES: dict[int, Side] = {1: "questioned", -1: "known"}


@dataclass(frozen=True)
class Arrival:
    """A file that was read. A table that came with it may give its `role` and its `recording`."""

    path: Path
    exhibit: Exhibit
    role: Side | None = None
    recording: CaseRecording | None = None


def read_selection(
    study: Study, selection: Sequence[Path], progress: Progress
) -> tuple[list[Arrival], list[str]]:
    """Return the usable sound files among files and folders, and remarks on the rest."""
    paths = [one for path in selection for one in (files_in(path) if path.is_dir() else [path])]
    others = [path for path in paths if not kind_of(path)]
    tables = [path for path in others if path.suffix.lower() in _TABLE_SUFFIXES]
    # A file that was chosen by itself is tried whatever its name.
    sounds = [
        path for path in others if is_sound(path) or (path in selection and path not in tables)
    ]
    if len(sounds) > MOST_EXHIBITS:
        raise UserError(
            f"These are {len(sounds):,} sound files, and a case takes up to {MOST_EXHIBITS}.",
            "link",
            "If they are the lab's, link their folder.",
        )
    files: dict[str, Path] = {}
    remarks = strays_text(strays_among(paths))
    for path in sounds:
        if files.setdefault(clean(path.name), path) != path:
            remarks.append(f"{path} has the name of another of these files. Rename it, and add it.")
    rows = _rows_by_file(tables, files, remarks)
    arrivals = []
    for name, step in steps(list(files), progress):
        try:
            require_new_name(study, name)
            arrival, of_file = read_arrival(study, name, files[name], rows.get(files[name]), step)
        except UserError as reason:
            remarks.append(str(reason))
        else:
            arrivals.append(arrival)
            remarks += of_file
    return arrivals, remarks


def _rows_by_file(
    tables: Sequence[Path], files: dict[str, Path], remarks: list[str]
) -> dict[Path, tuple[Recordings, int]]:
    rows: dict[Path, tuple[Recordings, int]] = {}
    for path in tables:
        try:
            table = ParsedFiles().recordings(RecordingsSource(InputFile.read(path)))
        except UserError as reason:
            remarks.append(f"{path.name} was not used as the case's recordings table. {reason}")
            continue
        named = exhibit_paths(table.names, files)
        rows |= {named[name]: (table, at) for at, name in enumerate(table.names) if name in named}
        if absent := [name for name in table.names if name not in named]:
            remarks.append(f"Listed in {path.name}, and not among these files: {listed(absent)}.")
    return rows


def require_new_name(study: Study, name: str) -> None:
    """The lab's scores of that name would pass for the exhibit's."""
    catalogue = dataset_of(study).catalogue
    number = catalogue.find(name)
    if number is not None and catalogue.scored[number]:
        raise UserError(
            f"The lab has another recording called {catalogue.names[number]}. Rename the case's "
            f"{name}."
        )


def read_arrival(
    study: Study, name: str, path: Path, row: tuple[Recordings, int] | None, progress: Progress
) -> tuple[Arrival, list[str]]:
    """A file whose marks cannot be used comes without them."""
    arrival = Arrival(path, exhibit_in(name, path, progress))
    declared = Declaration.in_row(*row) if row else Declaration()
    try:
        arrival = replace(arrival, exhibit=as_declared(arrival.exhibit, path, declared))
        remarks = unused_beside(path, declared)
    except UserError as reason:
        remarks = [f"{name} was added without marks. {reason.cause} Mark it, or import marks."]
    if row is None:
        return arrival, remarks
    table, at = row
    values = tuple(
        (column, cells[at])
        for column in dataset_of(study).catalogue.conditions
        for title, cells in table.columns.items()
        if cells[at] and same_column(title, column) and column not in (*READING_COLUMNS, "role")
    )
    recording = CaseRecording(name, table.speakers[at], values)
    return replace(arrival, role=_SIDES.get(int(table.side[at])), recording=recording), remarks


def case_for_exhibits(study: Study) -> Case:
    """Exhibits can be marked before the lab has scores."""
    if study.systems:
        return blank_case(study)
    name = unused_name(f"Case {len(study.cases) + 1}", [case.name for case in study.cases])
    return Case(name, CaseRecording(""), CaseRecording(""))


def swapped_files(study: Study, case: Case, arrivals: Sequence[Arrival]) -> list[Arrival]:
    """List the files that have the name of a recording of the case, and other sound."""
    return [
        one
        for one in arrivals
        if file_hash(study, case, one.exhibit.name) not in ("", one.exhibit.sha256)
    ]


def with_arrivals(study: Study, case: Case, arrivals: Sequence[Arrival]) -> Case:
    """A file that the case has already stays as it was prepared."""
    for arrival in arrivals:
        new, old = arrival.exhibit, case.exhibit(arrival.exhibit.name)
        if old and old.sha256 == new.sha256:
            continue
        case = with_exhibit(study, case, new)
        if arrival.role and arrival.recording and not case.recording(new.name):
            case = with_recording(with_role(case, new.name, arrival.role), arrival.recording)
    return case
