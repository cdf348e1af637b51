"""Everything that the import dialog shows for a plan, whether or not the plan works."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from workbench.core.caching import cached
from workbench.core.errors import UserError
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.scores.recordings import read_recordings, recordings_table, with_proposed_columns
from workbench.scores.roles import MATRIX_ROLES, Roles, side_columns
from workbench.scores.source import RecordingsSource
from workbench.scores.speakers import field_candidates, fields
from workbench.scores.table import Table
from workbench.scores.text import Coded
from workbench.scores.unpacking import sheet_names
from workbench.study.dataset import load_dataset
from workbench.study.import_plan import Outcome, Plan, carry_out, require_loadable
from workbench.study.importing import part_names, table_of, with_roles
from workbench.study.model import Study
from workbench.study.scope import study_scope


@dataclass
class Preview:
    """`pieces` are the fields of one name, each with the number of speakers that it would give."""

    outcome: Outcome | UserError
    sheets: list[str] = field(default_factory=list)
    table: Table | None = None
    roles: Roles = ()
    parts: list[str] = field(default_factory=list)
    pieces: list[tuple[str, int]] = field(default_factory=list)


def preview(study: Study, plan: Plan, progress: Progress) -> Preview:
    try:
        found = Preview(carry_out(study, plan, progress))
    except UserError as error:
        found = Preview(error)
    with suppress(UserError):  # the outcome has the same error
        found.sheets = sheet_names(plan.source.file)
        found.table, found.roles = table_of(plan.source), with_roles(plan.source).roles
        found.pieces = _pieces(found.table, found.roles)
        found.parts = part_names(plan.source)
    return found


@cached(2)
def _pieces(table: Table, roles: Roles) -> list[tuple[str, int]]:
    questioned, known = ([0], []) if roles == MATRIX_ROLES else side_columns(roles)
    if not questioned:
        return []
    names = Coded.of_cells(*(table.columns[at] for at in questioned[:1] + known[:1]))
    across = table.header[1:] if roles == MATRIX_ROLES and table.header else ()
    speakers = field_candidates([*names.values, *across])
    return [
        (piece, len(own)) for piece, own in zip(fields(names[0]), speakers.values(), strict=False)
    ]


@dataclass
class RecordingsPreview:
    source: RecordingsSource
    summary: list[str] | UserError = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    table: Table | None = None


def preview_recordings(
    study: Study, source: RecordingsSource, progress: Progress
) -> RecordingsPreview:
    found = RecordingsPreview(source)
    try:
        found.sheets = sheet_names(source.file)
        found.table, found.source = recordings_table(source), with_proposed_columns(source)
        recordings, study = read_recordings(found.source), replace(study, recordings=found.source)
        require_loadable(study, progress)
    except UserError as error:
        return replace(found, summary=error)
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
    for system, tables in load_dataset(study.inputs).tables.items():
        summary += [f"{system}: {line}" for line in tables[0].summary()]
    return replace(found, summary=summary)
