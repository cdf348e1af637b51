"""From files and choices to the same Document that the window would hold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workbench.api.import_choices import Choosing, Reading, notice
from workbench.core.errors import InputError, UserError
from workbench.core.wording import listed, quoted
from workbench.scores import roles
from workbench.scores.embeddings.formats import holds_embeddings
from workbench.scores.embeddings.packing import embeddings_source
from workbench.scores.parsed_files import Reader
from workbench.scores.proposing import assign
from workbench.scores.source import SCALE_NAMES, Meaning, RecordingsSource, Source
from workbench.scores.source_parser import with_roles
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.unpacking import encoding_named
from workbench.scores.vocabulary import ROLE_NAMES, SPLIT
from workbench.study.casework.phrasebook import findings_text
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import pairs_summary
from workbench.study.data.scope import column_named, lost_to_blanks, sides_described, study_scope
from workbench.study.importing.adding_systems import (
    further_source,
    part_names,
    proposed_scale,
    require_distinct,
)
from workbench.study.importing.freeze_guesses import is_settled
from workbench.study.importing.plan import ImportPlan, entered
from workbench.study.model.choices import Conditions, Side
from workbench.study.model.edits import unused_name, with_all_pairs, with_condition, with_recordings
from workbench.study.model.study import Study, System
from workbench.study.storage import file
from workbench.study.storage.document import Document

# A file on disk, a table in memory, or embeddings that are packed already.
Given = Path | InputFile | Source


def file_of(given: Path | InputFile) -> InputFile:
    return InputFile.read(given) if isinstance(given, Path) else given


def recordings_from(
    given: Path | InputFile, reading: Reading, sheet: str | None = None
) -> RecordingsSource:
    return RecordingsSource(
        file_of(given), sheet or "", encoding=_encoding(reading), answers=reading.answers
    )


def _encoding(reading: Reading) -> str:
    return encoding_named(reading.encoding) if reading.encoding else ""


def source_from(reader: Reader, path: Given, reading: Reading) -> Source:
    if isinstance(path, Source):
        return replace(path, answers=reading.answers)
    if isinstance(path, Path) and (reading.embeddings or holds_embeddings(path)):
        return replace(
            embeddings_source([path], _encoding(reading)),
            answers=reading.answers,
            key=file_of(reading.key) if reading.key else None,
        )
    source = with_roles(
        reader,
        Source(
            file_of(path),
            file_of(reading.key) if reading.key else None,
            file_of(reading.different) if reading.different else None,
            reading.sheet or "",
            swap_sides=reading.swap_sides,
            same_label=reading.same_label or "",
            average_repeats=bool(reading.average_repeats),
            encoding=_encoding(reading),
            answers=reading.answers,
        ),
    )
    table, chosen = reader.table(source), source.roles
    assignments = list(reading.column)
    if reading.split:
        assignments.append(f"{SPLIT}={reading.split}")
    for text in assignments:
        role, _, names = text.partition("=")
        role = role.strip().lower().replace("-", "_")
        if role not in ROLE_NAMES or not names:
            raise UserError(f"--column {text} is not ROLE=NAME. Roles: {', '.join(ROLE_NAMES)}.")
        columns = [roles.find_column(table, name) for name in names.split("+")]
        chosen = assign(table, chosen, role, columns)
    return replace(source, roles=chosen)


def companion_source(study: Study, path: Given, reading: Reading, system: System) -> Source:
    """Read a case or calibration file. Choices of columns carry over only to the same layout."""
    reader = study.parsed.reader
    plain = replace(reading, key=None, different=None)
    source = source_from(reader, path, replace(plain, column=(), split=None, swap_sides=None))
    first, table = system.sources[0], reader.table(source)
    model = reader.table(first)
    both_matrices = source.roles == first.roles == roles.MATRIX_ROLES
    if source.holds_embeddings or first.holds_embeddings:
        return source
    if both_matrices or (table.header, len(table.columns)) == (model.header, len(model.columns)):
        source = replace(source, roles=first.roles, swap_sides=first.swap_sides)
    return further_source(reader, system, source, set(study.system_names) - {system.name})


def load(paths: Sequence[Given], reading: Reading, choosing: Choosing) -> Document:
    """Open a study, or make one of score files."""
    studies = [path for path in paths if isinstance(path, Path) and file.is_study(path)]
    if not studies:
        return Document(_study_of_files(paths, reading, choosing.system))
    if len(paths) > 1 or replace(reading, answer=()) != Reading():
        raise UserError("A study has its own files and import choices. Give it alone.")
    document = file.open_study(studies[0])
    _require_systems(choosing.system, document.study.system_names)
    return document


def _study_of_files(paths: Sequence[Given], reading: Reading, wanted: tuple[str, ...]) -> Study:
    study, choices = Study(), []
    reader = study.parsed.reader
    for path in paths:
        source = source_from(reader, path, reading)
        for part in part_names(reader, source):
            plan = _plan(study, replace(source, part=part), reading)
            choices.append(part or plan.name)
            if not (part and wanted) or part in wanted:
                study, _ = entered(study, plan)
    _require_systems(wanted, choices)
    for system in study.systems:
        if not reading.scale and system.meaning.gives_lrs:
            notice(
                f"{system.name}: read as {SCALE_NAMES[system.meaning.scale]}, going by its header."
            )
    if not reading.recordings:
        return study
    return with_recordings(
        study, recordings_from(reading.recordings, reading, reading.recordings_sheet)
    )


def _plan(study: Study, source: Source, reading: Reading) -> ImportPlan:
    """The options say what the window's dialog would."""
    meaning = Meaning(
        reading.scale or proposed_scale(study.parsed.reader, source),
        reading.lower_is_same,
        reading.speaker_field,
        reading.speaker_pattern or "",
    )
    name = unused_name(source.part or source.file.stem, study.system_names)
    return ImportPlan(source, name=name, meaning=meaning)


def _require_systems(wanted: Sequence[str], present: Sequence[str]) -> None:
    if not present:
        raise UserError("The study has no scores.")
    for name in wanted:
        if name not in present:
            raise UserError(
                f"There is no system {quoted(name)}. Choose from {listed(present, 20)}."
            )


def chosen_systems(study: Study, choosing: Choosing, count: int) -> tuple[str, ...]:
    names = study.system_names
    if len(names) != count:
        names = tuple(name for name in choosing.system if name in names) or names
    if len(names) != count:
        raise InputError(
            f"This command takes {'one system' if count == 1 else 'two systems'}, and was given "
            f"{len(names)}: {listed(names, 20)}.",
            "part" if len(names) > count else "",
        )
    return names


def announce(study: Study) -> None:
    """Read the files, and give each import's summary."""
    loaded = dataset_of(study).tables
    for system, tables in loaded.items():
        for table in tables:
            notice(*(f"{system}: {line}" for line in table.summary()))
    if not is_settled(study):  # a stored study gets a failed check instead
        require_distinct(study, study.system_names)
    backwards = [system for system, tables in loaded.items() if tables[0].backwards]
    if (
        0 < len(backwards) < len(loaded)
        and len({system.meaning.lower_is_same for system in study.systems}) == 1
    ):
        raise UserError(
            f"The scores of {listed(backwards)} run the other way from the rest, and an option "
            "holds for every file. Give each system its direction in the window, and use the study."
        )


def conditions_from(study: Study, base: Conditions, choosing: Choosing) -> Conditions:
    catalogue = dataset_of(study).catalogue
    options: list[tuple[list[Side], tuple]] = [
        ([], choosing.where),
        (["known"], choosing.known_where),
        (["questioned"], choosing.questioned_where),
    ]
    for sides, criteria in options:
        columns = [column_named(catalogue, criterion.column) for criterion in criteria]
        if len(set(columns)) < len(columns):
            raise UserError("Give each column once, with all its values: --where sex=female,male.")
        for criterion, column in zip(criteria, columns, strict=True):
            on = sides or sides_described(catalogue, column) or ["questioned", "known"]
            base = with_condition(base, on, replace(criterion, column=column))
    return base


def with_study_conditions(study: Study, choosing: Choosing) -> Study:
    study = replace(study, conditions=conditions_from(study, study.conditions, choosing))
    if choosing.all_pairs:
        study = with_all_pairs(study, None, True)
    notice(findings_text(lost_to_blanks(study_scope(study))), *pairs_summary(study_scope(study)))
    if choosing.no_match:
        return replace(
            study, validation=replace(study.validation, unmatched=study_scope(study).matched)
        )
    return study
