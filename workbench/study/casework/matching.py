"""The conditions that match a case's recordings, and who is held out."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.core.wording import counted, listed
from workbench.scores.catalogue import Catalogue, same_column
from workbench.scores.tables.text import fold
from workbench.stats.arrays import BoolArray
from workbench.study.casework.case_duplicates import Duplicates, duplicates_in_validation
from workbench.study.casework.case_recordings import Described, describe, describe_members
from workbench.study.casework.grid import Grid, GridCell, grid_cell
from workbench.study.casework.sound.on_copies import (
    FEWEST_REAL_SPEAKERS,
    awaits_copies,
    is_simulated,
)
from workbench.study.data.recording_blocks import BlockShape
from workbench.study.data.scope import (
    Scope,
    lost_to_blanks,
    meeting,
    on_side,
    proposed_matching,
    sides_described,
    study_scope,
)
from workbench.study.methods.registry import reported_systems
from workbench.study.model.audio import BAND
from workbench.study.model.case import Case
from workbench.study.model.choices import SIDES, Conditions, Criterion, Side
from workbench.study.model.edits import with_condition
from workbench.study.model.findings import Finding
from workbench.study.model.study import Study

WHOSE: dict[Side, str] = {"questioned": "questioned recording", "known": "suspect's recording"}


@dataclass(frozen=True, eq=False)
class Matching:
    """`questioned` and `suspect` describe the members of the cell's blocks.

    `lacking` are the matched columns that still need a value, each with its side.
    """

    scope: Scope
    questioned: list[Described]
    suspect: list[Described]
    held_out: BoolArray
    lacking: tuple[tuple[Side, str], ...]
    warnings: tuple[Finding, ...]
    duplicates: Duplicates

    @property
    def recordings_held_out(self) -> int:
        return int(np.sum(self.held_out & self.scope.catalogue.scored))

    def held_out_text(self) -> str:
        speakers = dict.fromkeys(
            name for one in self.suspect + self.questioned for name in one.speakers
        )
        return (
            f"Held out as {listed(list(speakers)) or 'the case'}: "
            f"{counted(self.recordings_held_out, 'validation recording')}."
        )

    def require_complete(self) -> None:
        for side, members in zip(SIDES, (self.questioned, self.suspect), strict=True):
            named = list(
                dict.fromkeys(one.speakers[0].casefold() for one in members if one.speakers)
            )
            if len(named) > 1:
                raise Undefined(
                    f"The combined {side} recordings are declared to be of one speaker, but their "
                    f"speakers have {len(named)} different names.",
                    "case",
                    "Correct the speakers, or keep the recordings apart.",
                )
        if not any(one.speakers for one in self.suspect):
            raise Undefined(
                "The suspect's speaker has no name, so the suspect's other recordings cannot be "
                "kept out of the validation set.",
                "suspect_speaker",
                "Name the speaker.",
            )
        if self.lacking:
            side, column = self.lacking[0]
            how = (
                "differ in"
                if len(self.scope.catalogue.columns[column].values) > 1
                else "all have one"
            )
            raise Undefined(
                f"The validation recordings {how} {column}, and the {WHOSE[side]} has no "
                "value for it.",
                "matching",
                f"Give one, or choose not to match on {column}.",
            )


def match(study: Study, case: Case) -> Matching:
    return matching_of(grid_cell(study, case))


@remembered
def _of_the_cases_speakers(grid: Grid) -> BoolArray:
    dataset, case = grid.dataset, grid.case
    everyone = [describe(dataset, case, recording) for recording in case.every_recording()]
    marked = dataset.catalogue.of_speakers([name for one in everyone for name in one.speakers])
    marked[[one.number for one in everyone if one.number is not None]] = True
    return marked


@remembered
def matching_of(cell: GridCell) -> Matching:
    if cell.as_scored is not cell:
        return matching_of(cell.as_scored)
    study, case = cell.grid.study, cell.case
    base = study_scope(study)
    dataset, catalogue = base.dataset, base.catalogue
    members: dict[Side, list[Described]] = {
        "questioned": describe_members(dataset, case, case.questioned),
        "known": describe_members(dataset, case, case.suspect),
    }
    held_out = _of_the_cases_speakers(cell.grid)
    is_measured = any(one.values.get(BAND) for side in SIDES for one in members[side])
    if case.rules >= 3 and is_measured and BAND not in base.matched:
        base = replace(base, matched=(*base.matched, BAND))

    reported = reported_systems(study, case)
    has_copies = bool(reported) and set(reported) <= set(dataset.inputs.on_copies)
    matcher = _Matcher(catalogue, case, members, catalogue.scored & ~held_out, has_copies)
    sex_columns = proposed_matching(study, dataset).sex
    for column in base.matched:
        matcher.match_on(column, is_sex=column in sex_columns)
    scope = _without(
        replace(
            base,
            conditions=matcher.conditions,
            matched=tuple(one for one in base.matched if ("known", one) not in matcher.simulated),
            simulated=tuple(matcher.simulated),
            unmatched=case.unmatched,
            all_pairs=case.keeps_all_pairs,
        ),
        held_out,
    )
    duplicates = duplicates_in_validation(scope, cell)
    if not case.keeps_copies:
        held_out = held_out | duplicates.marked(catalogue)
        scope = _without(scope, held_out)
    return Matching(
        scope=replace(scope, shape=matcher.shape()),
        questioned=members["questioned"],
        suspect=members["known"],
        held_out=held_out,
        lacking=tuple(dict.fromkeys(matcher.lacking)),
        warnings=(*matcher.warnings, *lost_to_blanks(scope)),
        duplicates=duplicates,
    )


def require_the_band_to_leave_some(cell: GridCell) -> None:
    """Refuse a case whose measured band is what leaves a side with next to nobody."""
    case, matching = cell.case, matching_of(cell)
    if case.rules < 3 or BAND not in matching.scope.matched or BAND in case.unmatched:
        return
    for side, members in zip(SIDES, (matching.questioned, matching.suspect), strict=True):
        if (count := _speakers_on(matching.scope, side)) >= FEWEST_REAL_SPEAKERS:
            continue
        given_up = [BAND]
        if members[0].values[BAND] == "wide" and awaits_copies(cell.grid.study, case):
            # Asked only once copies stand in for a channel, the answer would be a late change.
            given_up += _channels_lacking(matching, side)
        unmatched = replace(case, unmatched=(*case.unmatched, *given_up))
        if _speakers_on(match(cell.grid.study, unmatched).scope, side) >= FEWEST_REAL_SPEAKERS:
            if members[0].values[BAND] == "narrow" and awaits_copies(cell.grid.study, case):
                raise Undefined("The case has no scores yet.", "unmeasured")
            left = f"only {counted(count, 'speaker')}" if count else "no speakers"
            raise Undefined(
                f"The {WHOSE[side]} has a {members[0].values[BAND]} band, as measured. Matching on "
                f"that leaves {left} {'as foils' if side == 'known' else 'to validate on'}.",
                "band",
                "Get lab recordings like it, or choose not to match on the band.",
            )


def _channels_lacking(matching: Matching, side: Side) -> list[str]:
    catalogue = matching.scope.catalogue
    validated = catalogue.scored & ~matching.held_out
    return [
        wanted.column
        for wanted in matching.scope.conditions.on(side)
        if is_simulated(wanted.column) and _lacks_real(catalogue, validated, side, wanted)
    ]


def _lacks_real(catalogue: Catalogue, validated: BoolArray, side: Side, wanted: Criterion) -> bool:
    real = (meeting(catalogue, [replace(wanted, values=(one,))]) for one in wanted.values)
    counts = (_speakers_among(catalogue, one & validated, side) for one in real)
    return any(count < FEWEST_REAL_SPEAKERS for count in counts)


def _speakers_among(catalogue: Catalogue, marked: BoolArray, side: Side) -> int:
    return len(np.unique(catalogue.speaker.codes[marked & on_side(catalogue, side)]))


def _speakers_on(scope: Scope, side: Side) -> int:
    return _speakers_among(scope.catalogue, scope.admits(side), side)


class _Matcher:
    """Adds the case's own values to its conditions, one matched column at a time."""

    def __init__(
        self,
        catalogue: Catalogue,
        case: Case,
        members: dict[Side, list[Described]],
        validated: BoolArray,
        has_copies: bool,
    ) -> None:
        self._catalogue, self._case, self._members = catalogue, case, members
        self._validated, self._has_copies = validated, has_copies
        self.simulated: list[tuple[Side, str]] = []
        self.conditions = case.conditions
        self.lacking: list[tuple[Side, str]] = []
        self.warnings: list[Finding] = []
        self._shaping: list[str] = []

    def match_on(self, column: str, *, is_sex: bool) -> None:
        case = self._case
        values = {side: self._values(side, column, is_sex) for side in SIDES}
        if is_sex:
            self._compare_sexes(column, values)
        differ = len(np.unique(self._catalogue.columns[column].codes[self._validated])) > 1
        open_sides = [side for side in SIDES if not _set_by_user(case.conditions, side, column)]
        if is_sex and not (differ or values["known"]) and "known" in open_sides:
            self._flag_lab_of_one_sex(column)
        if column in case.unmatched:
            lacks_the_band = column == BAND and self._is_unlike_the_lab(column, values)
            if (differ or lacks_the_band) and open_sides:
                self.warnings.append(Finding.of("not_matched", column=column))
            return
        for side in open_sides:
            if not values[side] and side not in sides_described(self._catalogue, column):
                continue
            source: Side = "known" if is_sex else side
            if self._copies_stand_in(side, Criterion(column, values[side])):
                self.simulated.append((side, column))
            elif values[source]:
                self.conditions = with_condition(
                    self.conditions, [side], Criterion(column, values[source])
                )
                if side == "known" and not is_sex:
                    self._shaping.append(column)
            elif is_sex and (user_criteria := _set_by_user(case.conditions, "known", column)):
                self.conditions = with_condition(self.conditions, [side], user_criteria)
            elif differ or (is_sex and self._has_exhibits()):
                self.lacking.append((source, column))

    def _flag_lab_of_one_sex(self, column: str) -> None:
        """Stored cases from score files were not asked, and must keep their LR. A check fails."""
        is_asked = self._has_exhibits() and column not in self._case.unmatched
        is_recorded = np.any(self._catalogue.columns[column].codes[self._validated] >= 0)
        if self._case.rules >= 3 and is_recorded and not is_asked:
            self.warnings.append(Finding.of("sex_not_given", column=column))

    def _is_unlike_the_lab(self, column: str, values: dict[Side, tuple[str, ...]]) -> bool:
        return not {*values["questioned"], *values["known"]} <= {
            *self._catalogue.columns[column].values
        }

    def _has_exhibits(self) -> bool:
        """A lab of one sex would otherwise serve a suspect of the other, and nothing would tell."""
        return self._case.rules >= 3 and any(map(self._case.exhibit, self._case.suspect.names))

    def _copies_stand_in(self, side: Side, wanted: Criterion) -> bool:
        """Real recordings come first, and no recipe makes a narrow band wide."""
        if not (self._has_copies and wanted.values and is_simulated(wanted.column)):
            return False
        if wanted == Criterion(BAND, ("wide",)):
            return False
        return _lacks_real(self._catalogue, self._validated, side, wanted)

    def _values(self, side: Side, column: str, is_sex: bool) -> tuple[str, ...]:
        """A block has values only if all its recordings do. One of them may tell the sex."""
        given = [one.values[column] for one in self._members[side]]
        if not is_sex and not all(given):
            return ()
        return tuple({fold(value): value for value in given if value}.values())

    def _compare_sexes(self, column: str, values: dict[Side, tuple[str, ...]]) -> None:
        if any(len(sexes) > 1 for sexes in values.values()):
            raise Undefined(
                f"Recordings that are declared to be of one speaker differ in {column}.",
                "case",
                "Correct the values, or keep the recordings apart.",
            )
        if all(values.values()) and fold(values["questioned"][0]) != fold(values["known"][0]):
            self.warnings.append(
                Finding.of(
                    "sexes_differ",
                    column=column,
                    questioned=values["questioned"][0],
                    suspect=values["known"][0],
                )
            )

    def shape(self) -> BlockShape | None:
        questioned, known = self._members["questioned"], self._members["known"]
        if len(questioned) == len(known) == 1:
            return None
        kinds = sorted(tuple(fold(one.values[column]) for column in self._shaping) for one in known)
        return BlockShape(len(questioned), tuple(self._shaping), tuple(kinds))


def _without(scope: Scope, held_out: BoolArray) -> Scope:
    numbers = np.flatnonzero(held_out & scope.catalogue.scored).tolist()
    return replace(scope, left_out=scope.left_out | frozenset(numbers))


def _set_by_user(conditions: Conditions, side: Side, column: str) -> Criterion | None:
    return next((one for one in conditions.on(side) if same_column(one.column, column)), None)


def scope_of(study: Study, case: Case | None) -> Scope:
    """With a case active, the conditions and every plot are that case's."""
    return match(study, case).scope if case else study_scope(study)
