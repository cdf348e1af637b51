"""The conditions that match a case's recordings, and who is held out."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.wording import counted, listed, quoted
from workbench.scores.catalogue import same_column
from workbench.scores.tables.text import fold
from workbench.stats.arrays import BoolArray
from workbench.study.casework.copies import Copies, copies_in_validation
from workbench.study.casework.recordings import Described, describe
from workbench.study.data.scope import Scope, proposed_matching, sides_described, study_scope
from workbench.study.model.edits import with_condition
from workbench.study.model.study import SIDES, Case, Conditions, Criterion, Side, Study

WHOSE: dict[Side, str] = {"questioned": "questioned recording", "known": "suspect's recording"}


@dataclass(frozen=True, eq=False)
class Matching:
    """`lacking` are the matched columns that still need a value, each with its side."""

    scope: Scope
    questioned: Described
    suspect: Described
    held_out: BoolArray
    lacking: tuple[tuple[Side, str], ...]
    warnings: tuple[str, ...]
    copies: Copies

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
                "kept out of the validation set.",
                "suspect_speaker",
                "Name the speaker.",
            )
        if self.lacking:
            side, column = self.lacking[0]
            raise Undefined(
                f"The validation recordings differ in {column}, and the {WHOSE[side]} has no "
                "value for it.",
                "matching",
                f"Give one, or choose not to match on {column}.",
            )


def match(study: Study, case: Case) -> Matching:
    base = study_scope(study)
    catalogue = base.catalogue
    questioned, suspect = (
        describe(base.dataset, case, own) for own in (case.questioned, case.suspect)
    )
    held_out = catalogue.of_speakers(questioned.speakers + suspect.speakers)
    held_out[[own.number for own in (questioned, suspect) if own.number is not None]] = True

    conditions = case.conditions
    lacking: list[tuple[Side, str]] = []
    warnings = []
    sex_columns = proposed_matching(study, base.dataset).sex
    for column in base.matched:
        is_sex = column in sex_columns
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
    scope = _without(replace(base, conditions=conditions), held_out)
    copies = copies_in_validation(scope, case)
    if not case.keeps_copies:
        held_out |= copies.marked(catalogue)
        scope = _without(scope, held_out)
    return Matching(
        scope=scope,
        questioned=questioned,
        suspect=suspect,
        held_out=held_out,
        lacking=tuple(dict.fromkeys(lacking)),
        warnings=tuple(warnings),
        copies=copies,
    )


def _without(scope: Scope, held_out: BoolArray) -> Scope:
    numbers = np.flatnonzero(held_out & scope.catalogue.scored).tolist()
    return replace(scope, left_out=scope.left_out | frozenset(numbers))


def _set_by_user(conditions: Conditions, side: Side, column: str) -> Criterion | None:
    return next((one for one in conditions.on(side) if same_column(one.column, column)), None)


def scope_of(study: Study, case: Case | None) -> Scope:
    """With a case active, the conditions and every plot are that case's."""
    return match(study, case).scope if case else study_scope(study)
