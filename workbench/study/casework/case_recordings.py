"""What the study knows of a case's recordings, and the case's own score files."""

from dataclasses import dataclass, replace
from itertools import compress
from pathlib import PureWindowsPath

from workbench.core.memory import remembered
from workbench.core.wording import listed
from workbench.scores.catalogue import SPEAKER, Catalogue, same_column
from workbench.scores.score_table import ScoreTable
from workbench.scores.source import RecordingsSource
from workbench.scores.speaker_labels import from_rule
from workbench.scores.vocabulary import is_missing
from workbench.study.data.dataset import Dataset
from workbench.study.model.case import Case, CaseRecording


@dataclass(frozen=True)
class Described:
    """A case's recording: its number in the catalogue, every name for its speaker, its values."""

    number: int | None
    speakers: tuple[str, ...]
    values: dict[str, str]


def case_table(dataset: Dataset, case: Case, system: str) -> ScoreTable | None:
    sources = case.sources_of(system)
    return dataset.further_table(system, sources) if sources else None


def case_tables(dataset: Dataset, case: Case) -> list[ScoreTable]:
    tables = (case_table(dataset, case, system.name) for system in dataset.inputs.systems)
    return [table for table in tables if table]


def case_summary(dataset: Dataset, case: Case, system: str) -> list[str]:
    table = case_table(dataset, case, system)
    if table is None:
        return []
    names, unknown = table.rows.names, dataset.catalogue.numbers_of(table) < 0
    case_names = {one.name for one in case.every_recording()}
    case_names |= {
        name for name in compress(names, unknown) if case_table_row(dataset, case.recordings, name)
    }
    lines = table.summary(labels=False)
    if strangers := [name for name in compress(names, unknown) if name not in case_names]:
        lines.append(f"Not in the lab's data, so never foils: {listed(strangers, 3)}.")
    return lines


def describe(dataset: Dataset, case: Case, recording: CaseRecording) -> Described:
    """Gather what is known of a recording: as typed, then in the case's table, then elsewhere."""
    member = recording.members[0]
    if linked := case.audio.find(member.name):
        member = replace(member, values=(*linked.values.items(), *member.values))
    return _described(dataset, tuple(case_tables(dataset, case)), case.recordings, member)


def describe_members(dataset: Dataset, case: Case, block: CaseRecording) -> list[Described]:
    return [describe(dataset, case, member) for member in block.members]


def speakers_of(dataset: Dataset, case: Case, block: CaseRecording) -> tuple[str, ...]:
    """Return every name for the speaker of a recording or a block."""
    described = describe_members(dataset, case, block)
    return tuple(dict.fromkeys(name for one in described for name in one.speakers))


def case_table_row(dataset: Dataset, table: RecordingsSource | None, name: str) -> dict[str, str]:
    """Return what the case's own table says of a recording, its speaker included."""
    if table is None:
        return {}
    recordings = dataset.further_recordings(table)
    join = recordings.join([name])
    if (row := int(join.row[0])) < 0 or join.suffix:
        return {}
    cells = {column: values[row] for column, values in recordings.columns.items()}
    return cells | {SPEAKER: recordings.speakers[row]}


@remembered
def _described(
    dataset: Dataset,
    tables: tuple[ScoreTable, ...],
    own_table: RecordingsSource | None,
    recording: CaseRecording,
) -> Described:
    catalogue, name = dataset.catalogue, recording.name
    tables = tuple(table for table in tables if name in table.rows.names)
    number = _number(catalogue, tables, name)
    row = case_table_row(dataset, own_table, name)
    speakers, cells = [recording.speaker, row.pop(SPEAKER, "")], [*recording.values, *row.items()]
    if number is not None:
        speakers.append(catalogue.speaker[number])
        cells += [
            (column, column_cells[number]) for column, column_cells in catalogue.columns.items()
        ]
    for table in tables:
        speakers.append(table.speakers.names[table.rows.names.index(name)])
        cells += [
            (column, column_cells.get(name, ""))
            for column, column_cells in table.rows.conditions.items()
        ]
    if number is None:
        speakers += _speakers_in_name(dataset, name)
    values = dict.fromkeys(catalogue.columns, "")
    for column in values:
        given = [value for heading, value in cells if same_column(heading, column)]
        values[column] = next((value for value in given if value and not is_missing(value)), "")
    return Described(number, tuple(dict.fromkeys(filter(None, speakers))), values)


def _number(catalogue: Catalogue, tables: tuple[ScoreTable, ...], name: str) -> int | None:
    """A case's file may spell the name so that only the file as a whole joins the catalogue."""
    if (number := catalogue.find(name)) is not None:
        return number
    numbers = (int(catalogue.numbers_of(table)[table.rows.names.index(name)]) for table in tables)
    return next((number for number in numbers if number >= 0), None)


def _speakers_in_name(dataset: Dataset, name: str) -> list[str]:
    # A folder in front of the name shifts its fields, so both readings are held out.
    spellings, speakers = [name, PureWindowsPath(name).name], []
    for system in dataset.inputs.systems:
        field = dataset.tables[system.name][0].speakers.field
        speakers += from_rule(spellings, replace(system.meaning, speaker_field=field))
    return speakers
