"""Edits that touch more than one field of a Study. Each returns a new Study."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count
from typing import TypeVar

from workbench.scores.source import RecordingsSource, Source
from workbench.study.model.case import Case
from workbench.study.model.choices import Conditions, Criterion, Output, Side
from workbench.study.model.notes import following
from workbench.study.model.study import Study, System

Item = TypeVar("Item")


def without(items: tuple[Item, ...], unwanted: Item) -> tuple[Item, ...]:
    return tuple(item for item in items if item != unwanted)


def swapped_in(items: tuple[Item, ...], old: Item | None, new: Item) -> tuple[Item, ...]:
    """Put `new` in the place of `old`, or at the end."""
    return tuple(new if item == old else item for item in items) if old in items else (*items, new)


def toggled(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    return without(items, item) if item in items else (*items, item)


def unused_name(wanted: str, taken: Collection[str]) -> str:
    numbered = (f"{wanted} ({number})" for number in count(2))
    return wanted if wanted not in taken else next(name for name in numbered if name not in taken)


def with_case(study: Study, old: Case | None, new: Case) -> Study:
    """Put `new` in the place of the case that has the name of `old`, or at the end."""
    held = study.case(old.name) if old else None
    if held:
        new = replace(new, details=following(held, new))
    return replace(study, cases=swapped_in(study.cases, held, new))


def with_system(study: Study, old: System | None, new: System) -> Study:
    study = replace(study, systems=swapped_in(study.systems, old, new))
    if old is None or (old.sources, old.calibration) != (new.sources, new.calibration):
        study = replace(study, matched=None)  # other files may bring other columns
    return renamed(study, old.name, new.name) if old and old.name != new.name else study


def with_recordings(study: Study, recordings: RecordingsSource | None) -> Study:
    """Sides, speakers and matched columns follow from the table, so they are worked out anew."""
    if recordings == study.recordings:
        return study
    reopened = with_each_source(study, Source.reopened)
    return replace(reopened, recordings=recordings, matched=None)


def with_each_source(study: Study, change: Callable[[Source], Source]) -> Study:
    systems = tuple(
        replace(
            system,
            sources=tuple(map(change, system.sources)),
            calibration=tuple(map(change, system.calibration)),
        )
        for system in study.systems
    )
    cases = tuple(
        replace(case, sources=tuple((name, change(source)) for name, source in case.sources))
        for case in study.cases
    )
    return replace(study, systems=systems, cases=cases)


def without_system(study: Study, system: System) -> Study:
    return renamed(replace(study, systems=without(study.systems, system)), system.name, "")


def renamed(study: Study, old: str, new: str) -> Study:
    """Follow a system's new name everywhere. An empty name drops what belongs to the system."""

    def name(system: str) -> str:
        return new if system == old else system

    def output(held: Output) -> Output:
        return replace(held, systems=tuple(map(name, held.systems)))

    def survives(held: Output | None) -> bool:
        return held is None or all(output(held).systems)

    cases = tuple(
        replace(
            case,
            system=name(case.system),
            copies=case.copies.renamed(old, new),
            sources=tuple(
                (name(system_name), file) for system_name, file in case.sources if name(system_name)
            ),
            typed_scores=tuple(
                (name(system_name), score)
                for system_name, score in case.typed_scores
                if name(system_name)
            ),
        )
        for case in study.cases
    )
    points = tuple(
        replace(point, values=tuple((output(axis), value) for axis, value in point.values))
        for point in study.points
        if all(survives(axis) for axis, _ in point.values)
    )
    limits = tuple(
        replace(limit, output=limit.output and output(limit.output))
        for limit in study.limits
        if survives(limit.output)
    )
    unfused = tuple(filter(None, map(name, study.unfused)))
    notes = tuple(
        replace(one, system=name(one.system)) for one in study.system_notes if name(one.system)
    )
    default = study.validation.default_method
    chosen = tuple(output(one) for one in study.validation.methods if survives(one))
    return replace(
        study,
        cases=cases,
        points=points,
        limits=limits,
        unfused=unfused,
        system_notes=notes,
        validation=replace(
            study.validation,
            methods=chosen,
            default_method=output(default) if default and survives(default) else None,
        ),
    )


def with_criterion(criteria: tuple[Criterion, ...], new: Criterion) -> tuple[Criterion, ...]:
    """A column has at most one criterion."""
    return swapped_in(
        criteria, next((old for old in criteria if old.column == new.column), None), new
    )


def with_condition(conditions: Conditions, sides: Collection[Side], new: Criterion) -> Conditions:
    for side in sides:
        conditions = conditions.with_side(side, with_criterion(conditions.on(side), new))
    return conditions


def with_conditions(study: Study, case: Case | None, conditions: Conditions) -> Study:
    """Set the case's conditions, or without a case the study's."""
    if case is None:
        return replace(study, conditions=conditions)
    return with_case(study, case, replace(case, conditions=conditions))


def with_all_pairs(study: Study, case: Case | None, all_pairs: bool) -> Study:
    """Keep or leave out the pairs that no case has: for a case, or else for the study."""
    if case is None:
        return replace(study, validation=replace(study.validation, all_pairs=all_pairs))
    return with_case(study, case, replace(case.under_todays_rules(), all_pairs=all_pairs))
