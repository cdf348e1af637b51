"""The results that a study keeps, and which of them hold for the study as it now stands."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from workbench.core.errors import UserError
from workbench.core.memory import remembered
from workbench.study.casework.cohort import in_a_score_file
from workbench.study.casework.grid import GridCell, grid_cell, without_reasons, without_words
from workbench.study.casework.setup import setup_of
from workbench.study.methods.registry import METHODS
from workbench.study.model.audio import MEASURED, Audio
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.study import Study
from workbench.study.storage.stored_numbers import Numbers, output_behind, under_new_names


@dataclass(frozen=True)
class StoredResult:
    """A cell's numbers, or without a case the validation table's, and each method's revision."""

    case: str | None
    numbers: dict[str, float]
    revisions: dict[str, int]
    questioned: str = ""
    suspect: str = ""

    def cell_in(self, study: Study) -> Case | None:
        case = study.case(self.case)
        return case.cell(self.questioned, self.suspect) if case else None

    @classmethod
    def of(cls, case: Case | None, numbers: Numbers) -> "StoredResult":
        used = {output_behind(name, case)[0] for name in numbers}
        revisions = {key: method.revision for key, method in METHODS.items() if key in used}
        if case is None:
            return cls(None, dict(numbers), revisions)
        return cls(case.name, dict(numbers), revisions, case.questioned.name, case.suspect.name)


@dataclass(frozen=True)
class _Kept:
    stored: StoredResult
    study: Study = field(compare=False)
    case: Case | None = field(compare=False)
    other_cases: frozenset[Hashable] = field(compare=False)


_Blocks = tuple[CaseRecording, CaseRecording] | None
# The results that rest on the same choices, by their case's name and then by their cell.
_ByName = Mapping[str | None, Mapping[_Blocks, _Kept]]


@dataclass(frozen=True)
class Results:
    """Results by the choices that they rest on, so that an edit hides one and Undo brings it back.

    Whether a result still recomputes plays no part here. One that does not is kept all the same.
    """

    _kept: Mapping[Hashable, _ByName] = field(default_factory=dict)

    def adding(self, study: Study, case: Case | None, stored: StoredResult) -> "Results":
        choices, kept = _choices(study, case), _Kept(stored, study, case, _other_cases(study, case))
        by_name = self._kept.get(choices, {})
        cells = {**by_name.get(stored.case, {}), _blocks(case): kept}
        return Results({**self._kept, choices: {**by_name, stored.case: cells}})

    def of(self, study: Study, case: Case | None) -> StoredResult | None:
        """Return a case's result, or without a case the validation table's."""
        return self.of_cells(study, [case])[0]

    def of_cells(self, study: Study, cells: Sequence[Case | None]) -> list[StoredResult | None]:
        """Return the result of each of some cells, which are all of one case."""
        by_name = self._kept.get(_choices(study, cells[0]), {})
        other_cases = _other_cases(study, cells[0])

        def result(cell: Case | None) -> StoredResult | None:
            kept = _find(by_name, study, cell)
            if kept is None:
                return None
            # Other cases' recordings leave the foil pool, so another case can change this one's LR.
            if (
                cell
                and kept.case
                and kept.other_cases != other_cases
                and _scored_foils(kept.study, kept.case) != _scored_foils(study, cell)
            ):
                return None
            numbers = under_new_names(kept.stored.numbers, kept.study, study)
            return replace(kept.stored, case=cell.name if cell else None, numbers=dict(numbers))

        return list(map(result, cells))

    def current(self, study: Study) -> list[StoredResult]:
        results = [stored for case in study.cases for stored in self.of_cells(study, case.cells())]
        return [stored for stored in (*results, self.of(study, None)) if stored]


def _blocks(cell: Case | None) -> _Blocks:
    return (cell.questioned, cell.suspect) if cell else None


def _find(by_name: _ByName, study: Study, cell: Case | None) -> _Kept | None:
    name, blocks = cell.name if cell else None, _blocks(cell)
    if kept := by_name.get(name, {}).get(blocks):
        return kept
    for earlier_name, cells in reversed(list(by_name.items())):
        kept = cells.get(blocks)
        was_renamed = kept and study.case(earlier_name) is None and kept.study.case(name) is None
        if was_renamed:
            return kept
    return None


def _choices(study: Study, case: Case | None) -> Hashable:
    """Return all that a case's results depend on, but for other cases. That is no name or note."""
    place = {name: str(at) for at, name in enumerate(study.system_names)}
    shared = (
        tuple(replace(system, name="") for system in study.systems),
        study.recordings,
        study.matched,
        study.also_matched,
        without_reasons(study.exclusions),
        tuple(place[name] for name in study.fused),
        (study.audio, case and case.audio) if _rests_on_measures(study, case) else None,
    )
    if case is None:
        return shared, study.conditions, study.validation.unmatched, study.validation.all_pairs
    return (
        shared,
        _declared_speech(case),
        replace(
            without_words(case),
            audio=Audio(),
            exhibits=(),
            copies=replace(
                case.copies,
                scores=tuple((place[system], file) for system, file in case.copies.scores),
            ),
            system=place.get(case.system, ""),
            sources=tuple((place[system], source) for system, source in case.sources),
            typed_scores=tuple((place[system], score) for system, score in case.typed_scores),
        ),
    )


def _declared_speech(case: Case) -> Hashable:
    """An LR does not outlast a change of the compared sound, nor an exhibit that is left open."""
    if case.rules < 3:
        return None
    names = {one.name for one in case.every_recording()}
    declared = frozenset((one.name, one.speech_hash) for one in case.exhibits if one.name in names)
    return declared, case.compared_speech()


def _rests_on_measures(study: Study, case: Case | None) -> bool:
    if case and case.rules >= 3 and study.audio:  # it may be matched on its band
        return True
    conditions = (case or study).conditions
    criteria = (*conditions.questioned, *conditions.known, *(case.cohort.criteria if case else ()))
    return any(
        column in MEASURED for column in (*study.also_matched, *(one.column for one in criteria))
    )


def _other_cases(study: Study, case: Case | None) -> frozenset[Hashable]:
    return frozenset(
        (*other.every_recording(), other.recordings, tuple(source for _, source in other.sources))
        for other in (study.other_cases(case) if case else ())
    )


def _scored_foils(study: Study, case: Case) -> list[int] | None:
    try:
        return _foils_in_a_file(grid_cell(study, case))
    except UserError:
        return None


@remembered
def _foils_in_a_file(cell: GridCell) -> list[int]:
    in_a_file = in_a_score_file(cell.as_scored.grid.dataset, cell.as_scored.case)
    return [foil for foil in setup_of(cell).foils if in_a_file[foil]]
