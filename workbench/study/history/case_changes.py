"""The events that lead from one version of a case to another."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from workbench.study.casework.responses import check_of, latest
from workbench.study.history.entry import Subject, subjects_of
from workbench.study.history.events.event import NamedFile, files_of
from workbench.study.history.events.every import AnyEvent
from workbench.study.history.events.of_a_case import (
    CaseRenamed,
    DetailsEdited,
    FoilPicked,
    FoilsDrawn,
    FoilsFiltered,
    LinkedSpeakersAccepted,
    MethodSet,
    RecordingsSet,
    Responded,
    RulesRenewed,
    ScoresTyped,
)
from workbench.study.history.events.of_exhibits import (
    CeilingSet,
    CopiesChosen,
    ExhibitChanged,
    ExhibitDescribed,
    ExhibitsMeasured,
    Marked,
    RecipeSet,
    VoiceChosen,
)
from workbench.study.history.events.of_the_lab import (
    ConditionsSet,
    ExclusionChanged,
    OtherwiseEdited,
    PairsChosen,
    ScoresChanged,
    SoundLinked,
    TableChanged,
    UnmatchedColumnsSet,
)
from workbench.study.model.audio import Audio
from workbench.study.model.case import Case
from workbench.study.model.choices import Cohort, Exclusion
from workbench.study.model.exhibit import Exhibit

_WITH_EVENTS = (
    "name questioned suspect more_questioned more_suspects sources recordings responses "
    "typed_scores conditions unmatched cohort system method basis audio accepts_linked "
    "all_pairs rules keeps_copies details exhibits without_copies copies ceiling"
)


def case_events(old: Case | None, new: Case) -> Iterator[AnyEvent]:
    """Responses are apart, as each concerns one suspect."""
    case, sides = new.name, (new.all_questioned, new.all_suspects)
    if old is None:
        yield RecordingsSet(case, *sides, is_new=True)
        old = Case(case, new.questioned, new.suspect, system=new.system).with_recordings(*sides)
    if old.name != new.name:
        yield CaseRenamed(old.name, new.name)
    for name in dict.fromkeys(one.name for one in old.exhibits + new.exhibits):
        yield from _exhibit_events(case, name, old.exhibit(name), new.exhibit(name))
    if (old.all_questioned, old.all_suspects) != sides:
        yield RecordingsSet(case, *sides)
    for system in dict.fromkeys(name for name, _ in old.sources + new.sources):
        if (before := old.sources_of(system)) != (after := new.sources_of(system)):
            yield ScoresChanged(system, "case", case, files_of(before), files_of(after))
    yield from _copies_events(old, new)
    if old.recordings != new.recordings:
        yield TableChanged(case, NamedFile.of(new.recordings.file) if new.recordings else None)
    if old.typed_scores != new.typed_scores:
        yield ScoresTyped(case, new.typed_scores)
    if old.conditions != new.conditions:
        yield ConditionsSet(case, new.conditions)
    if old.unmatched != new.unmatched:
        yield UnmatchedColumnsSet(case, new.unmatched)
    yield from _cohort_events(case, old.cohort, new.cohort)
    if (old.system, old.method, old.basis) != (new.system, new.method, new.basis):
        yield MethodSet(case, new.system, new.method, new.basis)
    yield from _measuring_events(case, old.audio, new.audio)
    if old.accepts_linked != new.accepts_linked:
        yield LinkedSpeakersAccepted(case, new.accepts_linked)
    if (old.rules, old.keeps_copies) != (new.rules, new.keeps_copies):
        yield RulesRenewed(case)
    if old.all_pairs != new.all_pairs:
        yield PairsChosen(case, new.all_pairs)
    if details := changed_fields(old.details, new.details, "written_for"):
        yield DetailsEdited(case, details)
    if others := changed_fields(old, new, _WITH_EVENTS):
        yield OtherwiseEdited(case, others)


def changed_fields(old: Any, new: Any, apart_from: str) -> tuple[str, ...]:
    names = (one.name for one in fields(new) if one.compare and one.name not in apart_from.split())
    return tuple(name for name in names if getattr(old, name) != getattr(new, name))


def _exhibit_events(
    case: str, name: str, old: Exhibit | None, new: Exhibit | None
) -> Iterator[AnyEvent]:
    before, after = (one.sha256 if one else "" for one in (old, new))
    if before != after:
        yield ExhibitChanged(case, name, before, after)
    if new is None:
        return
    old = old or Exhibit(name, new.sha256, new.original, new.distinct_channels)
    if old.voices != new.voices:
        marks = sum(len(voice.stretches) for voice in new.voices)
        yield Marked(case, name, marks, len(new.marked_voices), new.marks_hash)
    choice = new.compared, new.has_one_voice, new.channel
    if (old.compared, old.has_one_voice, old.channel) != choice:
        yield VoiceChosen(case, name, *choice)
    words = ("reference", "description", "notes")
    if edited := tuple(one for one in words if getattr(old, one) != getattr(new, one)):
        yield ExhibitDescribed(case, name, edited)


def _measuring_events(case: str, old: Audio, new: Audio) -> Iterator[AnyEvent]:
    if lost := tuple(one.name for one in old.recordings if not new.find(one.name)):
        yield ExhibitsMeasured(case, lost, is_withdrawn=True)
    before = [replace(one, examination=None) for one in old.recordings]
    if measured := [one for one in new.recordings if replace(one, examination=None) not in before]:
        yield ExhibitsMeasured(case, tuple(one.name for one in measured))
    for one in new.recordings:
        if (examination := one.examination) and one not in old.recordings:
            is_proposed = examination.recipe == examination.proposed
            yield RecipeSet(case, one.name, examination.recipe, is_proposed)


def _copies_events(old: Case, new: Case) -> Iterator[AnyEvent]:
    if old.ceiling != new.ceiling:
        yield CeilingSet(new.name, new.ceiling)
    if old.without_copies != new.without_copies:
        yield CopiesChosen(new.name, not new.without_copies)
    before, after = (
        {system: (NamedFile.of(file),) for system, file in case.copies.scores}
        for case in (old, new)
    )
    for system in before | after:
        if before.get(system) != after.get(system):
            yield ScoresChanged(
                system, "case", new.name, before.get(system, ()), after.get(system, ())
            )


def _cohort_events(case: str, old: Cohort, new: Cohort) -> Iterator[AnyEvent]:
    if old.criteria != new.criteria:
        yield FoilsFiltered(case, new.criteria)
    yield from (FoilPicked(case, name) for name in new.picks if name not in old.picks)
    for name in old.picks:
        if name not in new.picks:
            yield FoilPicked(case, name, is_withdrawn=True)
    yield from exclusion_events(case, old.exclusions, new.exclusions)
    if (old.draw, old.seed) != (new.draw, new.seed):
        yield FoilsDrawn(case, new.draw, new.seed)


def exclusion_events(
    case: str, old: tuple[Exclusion, ...], new: tuple[Exclusion, ...]
) -> Iterator[AnyEvent]:
    yield from (ExclusionChanged(case, one, is_restored=True) for one in old if one not in new)
    yield from (ExclusionChanged(case, one) for one in new if one not in old)


def sound_events(case: str, old: Audio, new: Audio) -> Iterator[AnyEvent]:
    if old != new:
        parts = tuple(dict.fromkeys(linked.part for linked in new.recordings))
        yield SoundLinked(case, len(new.recordings), parts, tuple(old.changed_in(new)))


def response_events(old: Case, new: Case) -> Iterator[tuple[AnyEvent, tuple[Subject, ...]]]:
    written = [one for one in new.responses if one not in old.responses]
    withdrawn = [one for one in old.responses if latest(new, one) is None]
    for response in written + withdrawn:
        blocks = [block for block in new.all_suspects if block.label == response.suspect]
        about = tuple(Subject(one.name, one.speaker) for block in blocks for one in block.members)
        event = Responded(new.name, check_of(response), is_withdrawn=response in withdrawn)
        yield event, about or subjects_of(new)
