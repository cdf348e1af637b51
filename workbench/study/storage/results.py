"""The results that a study keeps, and which of them hold for the study as it now stands."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter

from workbench.core.errors import UserError
from workbench.study.casework.cohort import in_a_score_file
from workbench.study.casework.setup import set_up
from workbench.study.methods.registry import METHODS
from workbench.study.model.audio import MEASURED, Audio
from workbench.study.model.case import Case, Details
from workbench.study.model.choices import Exclusion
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


@dataclass(frozen=True)
class Results:
    """Results by the choices that they rest on, so that an edit hides one and Undo brings it back.

    Whether a result still recomputes plays no part here. One that does not is kept all the same.
    """

    _kept: Mapping[tuple[Hashable, str | None], _Kept] = field(default_factory=dict)

    def adding(self, study: Study, case: Case | None, stored: StoredResult) -> "Results":
        key = _choices(study, case), stored.case
        return Results({**self._kept, key: _Kept(stored, study, case)})

    def of(self, study: Study, case: Case | None) -> StoredResult | None:
        """Return a case's result, or without a case the validation table's."""
        kept = self._find(study, case)
        if kept is None:
            return None
        if case and kept.case and not _same_foils(kept.study, kept.case, study, case):
            return None
        numbers = under_new_names(kept.stored.numbers, kept.study, study)
        return replace(kept.stored, case=case.name if case else None, numbers=dict(numbers))

    def _find(self, study: Study, case: Case | None) -> _Kept | None:
        choices = _choices(study, case)
        if case is None or (choices, case.name) in self._kept:
            return self._kept.get((choices, case.name if case else None))
        for (kept_key, name), kept in reversed(list(self._kept.items())):
            was_renamed = study.case(name) is None and kept.study.case(case.name) is None
            if was_renamed and kept_key == choices:
                return kept
        return None

    def current(self, study: Study) -> list[StoredResult]:
        cells = [cell for case in study.cases for cell in case.cells()]
        kept_results = (self.of(study, cell) for cell in (*cells, None))
        return [stored for stored in kept_results if stored]


def _choices(study: Study, case: Case | None) -> Hashable:
    """Return all that a result depends on, but for the other cases. That is no name or note."""
    place = {name: str(at) for at, name in enumerate(study.system_names)}
    shared = (
        tuple(replace(system, name="") for system in study.systems),
        study.recordings,
        study.matched,
        study.also_matched,
        _without_reasons(study.exclusions),
        tuple(place[name] for name in study.fused),
        (study.audio, case and case.audio) if _rests_on_measures(study, case) else None,
    )
    if case is None:
        return shared, study.conditions, study.validation.unmatched, study.validation.all_pairs
    return shared, replace(
        case,
        name="",
        details=Details(),
        responses=(),
        audio=Audio(),
        more_questioned=tuple(sorted(case.more_questioned, key=attrgetter("name"))),
        more_suspects=tuple(sorted(case.more_suspects, key=attrgetter("name"))),
        system=place.get(case.system, ""),
        sources=tuple((place[system], source) for system, source in case.sources),
        typed_scores=tuple((place[system], score) for system, score in case.typed_scores),
        cohort=replace(case.cohort, exclusions=_without_reasons(case.cohort.exclusions)),
    )


def _rests_on_measures(study: Study, case: Case | None) -> bool:
    conditions = (case or study).conditions
    criteria = (*conditions.questioned, *conditions.known, *(case.cohort.criteria if case else ()))
    return any(
        column in MEASURED for column in (*study.also_matched, *(one.column for one in criteria))
    )


def _without_reasons(exclusions: tuple[Exclusion, ...]) -> tuple[Exclusion, ...]:
    return tuple(replace(exclusion, reason="") for exclusion in exclusions)


def _same_foils(then: Study, old: Case, now: Study, case: Case) -> bool:
    """Other cases' recordings leave the foil pool, so another case can change this one's LR."""
    if _other_cases(then, old) == _other_cases(now, case):
        return True
    return _scored_foils(then, old) == _scored_foils(now, case)


def _other_cases(study: Study, case: Case) -> set[Hashable]:
    return {
        (*other.every_recording(), other.recordings, tuple(source for _, source in other.sources))
        for other in study.other_cases(case)
    }


def _scored_foils(study: Study, case: Case) -> list[int] | None:
    try:
        setup = set_up(study, case)
    except UserError:
        return None
    in_a_file = in_a_score_file(setup.scope.dataset, case)
    return [foil for foil in setup.foils if in_a_file[foil]]
