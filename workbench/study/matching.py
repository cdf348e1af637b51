"""What a case's recordings are, the conditions that match them, and who is held out."""

from dataclasses import dataclass, replace
from pathlib import PureWindowsPath

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.wording import counted, listed, quoted
from workbench.scores.catalogue import same_column
from workbench.scores.score_table import ScoreTable, load_scores
from workbench.scores.speakers import from_rule
from workbench.scores.text import fold
from workbench.scores.vocabulary import SEX_HEADERS, header_word, is_missing
from workbench.stats.arrays import BoolArray
from workbench.study.dataset import load_dataset
from workbench.study.edits import with_condition
from workbench.study.model import (
    SIDES,
    Case,
    CaseRecording,
    Conditions,
    Criterion,
    Inputs,
    Side,
    Study,
)
from workbench.study.scope import Scope, sides_described, study_scope

WHOSE: dict[Side, str] = {"questioned": "questioned recording", "known": "suspect's recording"}


@dataclass(frozen=True)
class Described:
    """A case's recording: its number in the catalogue, every name for its speaker, its values."""

    number: int | None
    speakers: tuple[str, ...]
    values: dict[str, str]


@dataclass(frozen=True, eq=False)
class Matching:
    """`lacking` are the matched columns that still need a value, each with its side."""

    scope: Scope
    questioned: Described
    suspect: Described
    held_out: BoolArray
    lacking: tuple[tuple[Side, str], ...]
    warnings: tuple[str, ...]

    @property
    def recordings_held_out(self) -> int:
        return int(np.sum(self.held_out & self.scope.catalogue.scored))

    def held_out_text(self) -> str:
        speakers = dict.fromkeys(self.suspect.speakers + self.questioned.speakers)
        return (
            f"Held out as {listed(list(speakers)) or 'the case'}: "
            f"{counted(self.recordings_held_out, 'validation recording')}."
        )

    def require_complete(self) -> None:
        if not self.suspect.speakers:
            raise Undefined(
                "The suspect's speaker has no name, so the suspect's other recordings cannot be "
                "kept out of the validation set. Name the speaker.",
                "suspect_speaker",
            )
        for side, column in self.lacking:
            raise Undefined(
                f"The validation recordings differ in {column}, and the {WHOSE[side]} has no "
                f"value for it. Give one, or choose not to match on {column}.",
                "matching",
            )


def case_table(inputs: Inputs, case: Case, system: str) -> ScoreTable | None:
    sources = case.sources_of(system)
    meaning = inputs.system(system).meaning
    return load_scores(sources, meaning, inputs.recordings, for_case=True) if sources else None


def case_summary(inputs: Inputs, case: Case, system: str) -> list[str]:
    table = case_table(inputs, case, system)
    if table is None:
        return []
    unknown = load_dataset(inputs).catalogue.numbers_of(table) < 0
    strangers = [table.rows.names[at] for at in np.unique(table.rows.known) if unknown[at]]
    lines = table.summary(labels=False)
    if strangers := [name for name in strangers if name != case.suspect.name]:
        lines.append(
            f"In no validation file or recordings table, so never foils: {listed(strangers, 3)}."
        )
    return lines


def describe(inputs: Inputs, case: Case, recording: CaseRecording) -> Described:
    """Gather what is known of a recording: typed, in the catalogue, or in the case's files."""
    dataset = load_dataset(inputs)
    catalogue, name = dataset.catalogue, recording.name
    number = catalogue.find(name)
    speakers, found = [recording.speaker], list(recording.values)
    for system in inputs.systems:
        table = case_table(inputs, case, system.name)
        if table and name in table.rows.names:
            at = table.rows.names.index(name)
            if number is None and (in_catalogue := int(catalogue.numbers_of(table)[at])) >= 0:
                number = in_catalogue
            speakers.append(table.speakers.names[at])
            found += [(column, own.get(name, "")) for column, own in table.rows.conditions.items()]
    if number is None:
        for system in inputs.systems:
            field = dataset.tables[system.name][0].speakers.field
            # A folder in front of the name shifts its fields, so both readings are held out.
            bare_name = PureWindowsPath(name).name
            speakers += from_rule([name, bare_name], replace(system.meaning, speaker_field=field))
    else:
        speakers.insert(1, catalogue.speaker[number])
        listed = [(column, cells[number]) for column, cells in catalogue.columns.items()]
        found[len(recording.values) : len(recording.values)] = listed
    values = {
        column: next(
            (
                value
                for own, value in found
                if value and not is_missing(value) and same_column(own, column)
            ),
            "",
        )
        for column in catalogue.columns
    }
    return Described(number, tuple(dict.fromkeys(filter(None, speakers))), values)


def match(study: Study, case: Case) -> Matching:
    base = study_scope(study)
    catalogue = base.catalogue
    questioned, suspect = (
        describe(study.inputs, case, own) for own in (case.questioned, case.suspect)
    )
    held_out = catalogue.of_speakers(questioned.speakers + suspect.speakers)
    held_out[[own.number for own in (questioned, suspect) if own.number is not None]] = True

    conditions = case.conditions
    lacking: list[tuple[Side, str]] = []
    warnings = []
    for column in base.matched:
        is_sex = header_word(column) in SEX_HEADERS
        values = {"questioned": questioned.values[column], "known": suspect.values[column]}
        if is_sex and all(values.values()) and len(set(map(fold, values.values()))) > 1:
            warnings.append(
                f"The questioned recording's {column} is {quoted(values['questioned'])} and the "
                f"suspect's is {quoted(values['known'])}. The suspect's holds for both sides."
            )
        differ = len(np.unique(catalogue.columns[column].codes[catalogue.scored & ~held_out])) > 1
        chosen = all(_set_by_user(case.conditions, side, column) for side in SIDES)
        if differ and column in case.unmatched and not chosen:
            warnings.append(f"The case is not matched on {column}.")
        for side in SIDES:
            source: Side = "known" if is_sex else side
            if column in case.unmatched or _set_by_user(case.conditions, side, column):
                continue
            if not values[side] and side not in sides_described(catalogue, column):
                continue
            if values[source]:
                conditions = with_condition(
                    conditions, [side], Criterion(column, (values[source],))
                )
            elif is_sex and (own := _set_by_user(case.conditions, "known", column)):
                conditions = with_condition(conditions, [side], own)
            elif differ:
                lacking.append((source, column))
    left_out = base.left_out | frozenset(np.flatnonzero(held_out & catalogue.scored).tolist())
    scope = replace(base, conditions=conditions, left_out=left_out)
    return Matching(
        scope, questioned, suspect, held_out, tuple(dict.fromkeys(lacking)), tuple(warnings)
    )


def _set_by_user(conditions: Conditions, side: Side, column: str) -> Criterion | None:
    return next((one for one in conditions.on(side) if same_column(one.column, column)), None)


def scope_of(study: Study, case: Case | None) -> Scope:
    """With a case active, the conditions and every plot are that case's."""
    return match(study, case).scope if case else study_scope(study)
