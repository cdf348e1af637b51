"""The events that lead from one Study to another, so that no edit escapes the history."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from workbench.study.history.case_changes import (
    case_events,
    changed_fields,
    exclusion_events,
    response_events,
    sound_events,
)
from workbench.study.history.entry import NOBODY, Change, Subject, subjects_of
from workbench.study.history.events.event import NamedFile, files_of
from workbench.study.history.events.every import AnyEvent
from workbench.study.history.events.of_a_case import CaseRemoved
from workbench.study.history.events.of_the_lab import (
    ConditionsSet,
    CriteriaSet,
    FusionSet,
    MatchedColumnsSet,
    MethodsChosen,
    OtherwiseEdited,
    PairsChosen,
    PointChanged,
    ScoresChanged,
    SystemAdded,
    SystemRemoved,
    SystemRenamed,
    TableChanged,
    UnmatchedColumnsSet,
    VerbalScaleSet,
    WordsEdited,
)
from workbench.study.model.case import Case
from workbench.study.model.edits import renamed
from workbench.study.model.study import Study, System, ValidationDetails

_WITH_EVENTS = (
    "systems recordings matched also_matched conditions exclusions unfused cases points audio "
    "system_notes letterhead limits validation verbal_scale"
)
Named = TypeVar("Named", System, Case)


def describe_changes(old: Study, new: Study) -> list[Change]:
    """Give one Change for the study and one for each case, so that a report can print its own."""
    grouped: dict[tuple[Subject, ...], list[AnyEvent]] = {}
    for event, about in _events(old, new):
        grouped.setdefault(about, []).append(event)
    changes = [Change(events=tuple(events), about=about) for about, events in grouped.items()]
    return changes or [Change(events=(OtherwiseEdited("", ()),))]


def _events(old: Study, new: Study) -> Iterator[tuple[AnyEvent, tuple[Subject, ...]]]:
    for before, after in _paired(old.systems, new.systems):
        yield from ((event, ()) for event in _system_events(before, after))
        if before and after:
            old = renamed(old, before.name, after.name)  # the cases only follow the new name
    yield from ((event, ()) for event in _lab_events(old, new))
    for old_case, new_case in _paired(old.cases, new.cases):
        if new_case:
            yield from ((event, subjects_of(new_case)) for event in case_events(old_case, new_case))
            yield from response_events(old_case or replace(new_case, responses=()), new_case)
        elif old_case:
            yield CaseRemoved(old_case.name), subjects_of(old_case)
    # A typed point is some other case's scores, so it belongs in no report.
    for point in dict.fromkeys(old.points + new.points):
        if (point in old.points) != (point in new.points):
            yield PointChanged(point, is_removed=point in old.points), (NOBODY,)


def _lab_events(old: Study, new: Study) -> Iterator[AnyEvent]:
    if old.recordings != new.recordings:
        yield TableChanged("", NamedFile.of(new.recordings.file) if new.recordings else None)
    rematched = old.matched and new.matched and old.matched.columns != new.matched.columns
    if rematched or old.also_matched != new.also_matched:
        yield MatchedColumnsSet((new.matched.columns if new.matched else ()) + new.also_matched)
    if old.conditions != new.conditions:
        yield ConditionsSet("", new.conditions)
    if old.unfused != new.unfused:
        yield FusionSet(new.fused)
    yield from sound_events("", old.audio, new.audio)
    if old.system_notes != new.system_notes:
        yield WordsEdited("system_notes")
    if old.letterhead != new.letterhead:
        yield WordsEdited("letterhead")
    if old.limits != new.limits:
        yield CriteriaSet(new.limits)
    yield from _validation_events(old.validation, new.validation)
    if old.verbal_scale != new.verbal_scale:
        yield VerbalScaleSet(new.verbal_scale.name if new.verbal_scale else "")
    if others := changed_fields(old, new, _WITH_EVENTS):
        yield OtherwiseEdited("", others)
    yield from exclusion_events("", old.exclusions, new.exclusions)


def _validation_events(old: ValidationDetails, new: ValidationDetails) -> Iterator[AnyEvent]:
    if (old.methods, old.default_method) != (new.methods, new.default_method):
        yield MethodsChosen(new.methods, new.default_method)
    if old.unmatched != new.unmatched:
        yield UnmatchedColumnsSet("", new.unmatched)
    if old.all_pairs != new.all_pairs:
        yield PairsChosen("", new.all_pairs)
    if changed_fields(old, new, "methods default_method unmatched all_pairs"):
        yield WordsEdited("validation")


def _paired(
    old: tuple[Named, ...], new: tuple[Named, ...]
) -> list[tuple[Named | None, Named | None]]:
    """Pair named items that differ. In lists of one length, an item may have been renamed."""
    if len(old) == len(new):
        return [(before, after) for before, after in zip(old, new, strict=True) if before != after]
    of_old, of_new = ({item.name: item for item in items} for items in (old, new))
    pairs = ((of_old.get(name), of_new.get(name)) for name in of_old | of_new)
    return [(before, after) for before, after in pairs if before != after]


def _system_events(old: System | None, new: System | None) -> Iterator[AnyEvent]:
    if old and not new:
        yield SystemRemoved(old.name)
    if new and not old:
        yield SystemAdded(new.name, files_of(new.sources), new.meaning)
    if not old or not new:
        return
    if old.name != new.name:
        yield SystemRenamed(old.name, new.name)
    if (old.sources, old.meaning, old.model) != (new.sources, new.meaning, new.model):
        before, after = files_of(old.sources), files_of(new.sources)
        yield ScoresChanged(new.name, "validation", "", before, after, new.meaning)
    if old.calibration != new.calibration:
        before, after = files_of(old.calibration), files_of(new.calibration)
        yield ScoresChanged(new.name, "calibration", "", before, after)
