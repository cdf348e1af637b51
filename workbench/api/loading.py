"""From files and choices to the same Document that the window would hold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workbench.api.import_choices import BACKENDS, FilterOptions, ImportOptions, notice, warn
from workbench.core.errors import InputError, UserError
from workbench.core.wording import listed, quoted
from workbench.scores import roles
from workbench.scores.accounting import SWAP_IF_WRONG
from workbench.scores.embeddings.formats import holds_embeddings
from workbench.scores.embeddings.packing import embeddings_source
from workbench.scores.parsed_files import ParsedFiles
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
    require_usable_scores,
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
    given: Path | InputFile, import_options: ImportOptions, sheet: str | None = None
) -> RecordingsSource:
    return RecordingsSource(
        file_of(given),
        sheet or "",
        encoding=_encoding(import_options),
        answers=import_options.answers,
    )


def _encoding(import_options: ImportOptions) -> str:
    return encoding_named(import_options.encoding) if import_options.encoding else ""


def source_from(parsed_files: ParsedFiles, path: Given, import_options: ImportOptions) -> Source:
    if isinstance(path, Source):
        return replace(path, answers=import_options.answers)
    if isinstance(path, Path) and (import_options.embeddings or holds_embeddings(path)):
        return replace(
            embeddings_source([path], _encoding(import_options)),
            answers=import_options.answers,
            key=file_of(import_options.key) if import_options.key else None,
        )
    source = with_roles(
        parsed_files,
        Source(
            file_of(path),
            file_of(import_options.key) if import_options.key else None,
            file_of(import_options.different) if import_options.different else None,
            import_options.sheet or "",
            swap_sides=import_options.swap_sides,
            same_label=import_options.same_label or "",
            average_repeats=bool(import_options.average_repeats),
            encoding=_encoding(import_options),
            answers=import_options.answers,
        ),
    )
    table, chosen = parsed_files.table(source), source.roles
    assignments = list(import_options.column)
    if import_options.split:
        assignments.append(f"{SPLIT}={import_options.split}")
    for text in assignments:
        role, _, names = text.partition("=")
        role = role.strip().lower().replace("-", "_")
        if role not in ROLE_NAMES or not names:
            raise UserError(f"--column {text} is not ROLE=NAME. Roles: {', '.join(ROLE_NAMES)}.")
        columns = [roles.find_column(table, name) for name in names.split("+")]
        chosen = assign(table, chosen, role, columns)
    return replace(source, roles=chosen)


def companion_source(
    study: Study, path: Given, import_options: ImportOptions, system: System
) -> Source:
    """Read a case or calibration file. Choices of columns carry over only to the same layout."""
    parsed_files = study.parsed.files
    plain = replace(import_options, key=None, different=None)
    source = source_from(parsed_files, path, replace(plain, column=(), split=None, swap_sides=None))
    first, table = system.sources[0], parsed_files.table(source)
    model = parsed_files.table(first)
    both_matrices = source.roles == first.roles == roles.MATRIX_ROLES
    if source.holds_embeddings or first.holds_embeddings:
        return source
    if both_matrices or (table.header, len(table.columns)) == (model.header, len(model.columns)):
        source = replace(source, roles=first.roles, swap_sides=first.swap_sides)
    return further_source(parsed_files, system, source, set(study.system_names) - {system.name})


def load(paths: Sequence[Given], import_options: ImportOptions, filters: FilterOptions) -> Document:
    """Open a study, or make one of score files."""
    studies = [path for path in paths if isinstance(path, Path) and file.is_study(path)]
    if not studies:
        return Document(_study_of_files(paths, import_options, filters.system))
    if len(paths) > 1 or replace(import_options, answer=()) != ImportOptions():
        raise UserError("A study has its own files and import choices. Give it alone.")
    document = file.open_study(studies[0])
    _require_systems(filters.system, document.study.system_names)
    return document


def _study_of_files(
    paths: Sequence[Given], import_options: ImportOptions, wanted: tuple[str, ...]
) -> Study:
    study, choices = Study(), []
    parsed_files = study.parsed.files
    for path in paths:
        source = source_from(parsed_files, path, import_options)
        for part in part_names(parsed_files, source):
            plan = _plan(study, replace(source, part=part), import_options)
            choices.append(part or plan.name)
            if not (part and wanted) or part in wanted:
                study, _ = entered(study, plan)
    _require_systems(wanted, choices)
    if import_options.backend and not any(one.holds_embeddings for one in study.sources()):
        raise UserError("A back end scores embeddings, and no file was read as such.", "embeddings")
    for system in study.systems:
        if not import_options.scale and system.meaning.gives_lrs:
            notice(
                f"{system.name}: read as {SCALE_NAMES[system.meaning.scale]}, going by its header."
            )
    if not import_options.recordings:
        return study
    return with_recordings(
        study,
        recordings_from(import_options.recordings, import_options, import_options.recordings_sheet),
    )


def _plan(study: Study, source: Source, import_options: ImportOptions) -> ImportPlan:
    """The options say what the window's dialog would."""
    meaning = Meaning(
        import_options.scale or proposed_scale(study.parsed.files, source),
        import_options.lower_is_same,
        import_options.speaker_field,
        import_options.speaker_pattern or "",
        BACKENDS[import_options.backend or "cosine"] if source.holds_embeddings else "",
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


def chosen_systems(study: Study, filters: FilterOptions, count: int) -> tuple[str, ...]:
    names = study.system_names
    if len(names) != count:
        names = tuple(name for name in filters.system if name in names) or names
    if len(names) != count:
        raise InputError(
            f"This command takes {'one system' if count == 1 else 'two systems'}, and was given "
            f"{len(names)}: {listed(names, 20)}.",
            "part" if len(names) > count else "",
        )
    return names


def with_option(line: str) -> str:
    """A summary names no option itself, since the window shows it too."""
    return f"{line} --swap-sides does so." if line.endswith(SWAP_IF_WRONG) else line


def announce(study: Study) -> None:
    """Read the files, and give each import's summary."""
    loaded = dataset_of(study).tables
    for system, tables in loaded.items():
        for table in tables:
            notice(*(f"{system}: {with_option(line)}" for line in table.summary()))
    if not is_settled(study):  # a stored study gets a failed check instead
        require_usable_scores(study, study.system_names)
    backwards = [system for system, tables in loaded.items() if tables[0].backwards]
    if (
        0 < len(backwards) < len(loaded)
        and len({system.meaning.lower_is_same for system in study.systems}) == 1
    ):
        raise UserError(
            f"The scores of {listed(backwards)} run the other way from the rest, and an option "
            "holds for every file. Give each system its direction in the window, and use the study."
        )


def conditions_from(study: Study, base: Conditions, filters: FilterOptions) -> Conditions:
    catalogue = dataset_of(study).catalogue
    options: list[tuple[list[Side], tuple]] = [
        ([], filters.where),
        (["known"], filters.known_where),
        (["questioned"], filters.questioned_where),
    ]
    for sides, criteria in options:
        columns = [column_named(catalogue, criterion.column) for criterion in criteria]
        if len(set(columns)) < len(columns):
            raise UserError("Give each column once, with all its values: --where sex=female,male.")
        for criterion, column in zip(criteria, columns, strict=True):
            on = sides or sides_described(catalogue, column) or ["questioned", "known"]
            base = with_condition(base, on, replace(criterion, column=column))
    return base


def with_study_conditions(study: Study, filters: FilterOptions) -> Study:
    study = replace(study, conditions=conditions_from(study, study.conditions, filters))
    if filters.all_pairs:
        study = with_all_pairs(study, None, True)
    warn(findings_text(lost_to_blanks(study_scope(study))))
    notice(*pairs_summary(study_scope(study)))
    if filters.no_match:
        return replace(
            study, validation=replace(study.validation, unmatched=study_scope(study).matched)
        )
    return study
