"""Everything that the import dialog shows for a plan, whether or not the plan works."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from workbench.core.errors import InputError, Undefined, UserError, attempt
from workbench.core.memory import remembered
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed, quoted
from workbench.scores.recordings import Recordings
from workbench.scores.roles import MATRIX_ROLES, Roles, side_columns
from workbench.scores.source import EMBEDDINGS, RecordingsSource
from workbench.scores.source_parser import with_roles
from workbench.scores.speaker_labels import field_candidates, fields
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import Coded
from workbench.study.casework.case_recordings import case_table_row
from workbench.study.data.dataset import dataset_of
from workbench.study.data.pairs import pairs_summary
from workbench.study.data.scope import study_scope
from workbench.study.importing.adding_systems import part_names
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.plan import Imported, ImportPlan, carry_out, meaning_in
from workbench.study.model.case import Case
from workbench.study.model.display_names import scale_text
from workbench.study.model.edits import with_case, with_recordings
from workbench.study.model.study import Study


@dataclass
class Preview:
    """`pieces` are the fields of one name, each with the number of speakers that it would give."""

    outcome: Imported | UserError
    sheets: list[str] = field(default_factory=list)
    table: Table | None = None
    roles: Roles = ()
    parts: list[str] = field(default_factory=list)
    pieces: list[tuple[str, int]] = field(default_factory=list)


def taken_as(study: Study, plan: ImportPlan, parts: Sequence[str] = ()) -> str:
    """Say what the file will be used as. A wrong guess there would give a wrong LR."""
    is_new_set = plan.purpose == "system" and len(parts) > 1 and not plan.source.part
    system = quoted(plan.system) if plan.system else "a system still to be chosen"
    use = {
        "system": f"Validation scores of {len(parts)} new systems"
        if is_new_set
        else f"Validation scores of a new system, {quoted(plan.name)}",
        "validation": f"Validation scores of {system}",
        "calibration": f"A separate calibration set of {system}",
        "case": f"Scores of {plan.case or 'a new case'}, from {system}",
    }[plan.purpose]
    if plan.source.holds_embeddings:
        return f"{use}. The file holds embeddings."
    return f"{use}." if is_new_set else f"{use}. Scale: {scale_text(meaning_in(study, plan))}."


def _pairs_left_out(study: Study) -> list[str]:
    lines = attempt(lambda: pairs_summary(study_scope(study)))
    return [] if isinstance(lines, Undefined) else lines


def preview(study: Study, plan: ImportPlan, progress: Progress) -> Preview:
    try:
        outcome = carry_out(study, plan, progress)
        if plan.purpose != "case":
            outcome = replace(outcome, summary=(*outcome.summary, *_pairs_left_out(outcome.study)))
        shown = Preview(outcome)
    except UserError as error:
        shown = Preview(error)
    parsed_files = study.parsed.files
    with suppress(UserError):  # the outcome has the same error
        if not plan.source.holds_embeddings:  # these are stored as a zip file, like a spreadsheet
            shown.sheets = parsed_files.tables.sheet_names(plan.source.file)
        shown.table, shown.roles = (
            parsed_files.table(plan.source),
            with_roles(parsed_files, plan.source).roles,
        )
        shown.pieces = _pieces(shown.table, shown.roles)
        shown.parts = part_names(parsed_files, plan.source)
    return shown


@remembered
def _pieces(table: Table, roles: Roles) -> list[tuple[str, int]]:
    questioned, known = ([0], []) if roles in (MATRIX_ROLES, (EMBEDDINGS,)) else side_columns(roles)
    if not questioned:
        return []
    names = Coded.of_cells(*(table.columns[at] for at in questioned[:1] + known[:1]))
    across = table.header[1:] if roles == MATRIX_ROLES and table.header else ()
    speakers = field_candidates([*names.values, *across])
    return [
        (piece, len(candidates))
        for piece, candidates in zip(fields(names[0]), speakers.values(), strict=False)
    ]


@dataclass
class RecordingsPreview:
    """`study` is as it would be with the table."""

    source: RecordingsSource
    summary: list[str] | UserError = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    table: Table | None = None
    study: Study | None = None

    def columns_text(self) -> str:
        recording, speaker = self.source.recording_column, self.source.speaker_column
        if self.table is None or recording is None:
            return "A table that describes recordings."
        speakers = "none" if speaker is None or speaker < 0 else self.table.title(speaker)
        return f"Recording column: {self.table.title(recording)}. Speaker column: {speakers}."


def preview_recordings(
    study: Study, source: RecordingsSource, case: Case | None, progress: Progress
) -> RecordingsPreview:
    """With a `case`, the table is that case's own."""
    shown, parsed_files = RecordingsPreview(source), study.parsed.files
    try:
        shown.sheets = parsed_files.tables.sheet_names(source.file)
        shown.table, shown.source = (
            parsed_files.recordings_table(source),
            parsed_files.with_columns(source),
        )
        recordings = parsed_files.recordings(source)
        shown.source = recordings.source
        if case:
            return _for_the_case(study, case, shown, recordings)
        study = settled(with_recordings(study, shown.source), progress)
    except UserError as error:
        return replace(shown, summary=error)
    speakers = len(set(recordings.speakers) - {""})
    matched = (
        listed(study_scope(study).matched, 20)
        or "nothing, as no column is named sex, channel or language"
    )
    summary = [
        f"{counted(len(recordings.names), 'recording')} of {counted(speakers, 'speaker')}.",
        f"Cases will be matched on {matched}. A case's dialog can add other columns.",
        *recordings.notes,
    ]
    for system, tables in dataset_of(study).tables.items():
        summary += [f"{system}: {line}" for line in tables[0].summary()]
    return replace(shown, summary=summary + _pairs_left_out(study), study=study)


def _for_the_case(
    study: Study, case: Case, shown: RecordingsPreview, recordings: Recordings
) -> RecordingsPreview:
    names = [one.name for one in case.every_recording()]
    absent = [name for name in names if not case_table_row(dataset_of(study), shown.source, name)]
    if absent == names:
        raise InputError(
            f"No recording of {case.name} ({listed(names, 3)}) is in {recordings.origin}."
        )
    summary = [
        f"This table describes {len(names) - len(absent)} of the {len(names)} recordings of "
        f"{case.name}. It stays in that case, and none of its rows becomes a foil.",
        *recordings.notes,
    ]
    study = with_case(study, case, replace(case, recordings=shown.source))
    return replace(shown, summary=summary, study=settled(study))
