"""Putting the difference between two Studies into words, so that no edit escapes the history."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from workbench.core.wording import listed, quoted
from workbench.scores.catalogue import SPEAKER
from workbench.scores.source import Source
from workbench.study.methods.registry import METHODS, output_name
from workbench.study.model.edits import renamed
from workbench.study.model.names import conditions_text, criteria_text, limit_text
from workbench.study.model.study import (
    Case,
    CaseRecording,
    Cohort,
    Criterion,
    Exclusion,
    Study,
    System,
)
from workbench.study.record.history import NOBODY, Subject


@dataclass(frozen=True)
class Change:
    """Recordings and speakers stand in quotation marks in `text`, and again in `names`."""

    text: str
    names: tuple[str, ...] = ()
    about: tuple[Subject, ...] = ()


def describe_changes(old: Study, new: Study) -> list[Change]:
    """Give one Change for the study and one for each case, so that a report can print its own."""
    grouped: dict[tuple[tuple[Subject, ...], str], list[Change]] = {}
    for change in list(_study_changes(old, new)) or [Change("Edit the study")]:
        # An exclusion ends in the examiner's own words, so nothing may follow it.
        alone = change.text if change.text.startswith("Exclude ") else ""
        grouped.setdefault((change.about, alone), []).append(change)
    return [
        Change(
            ". ".join(change.text for change in changes),
            tuple(name for change in changes for name in change.names),
            about,
        )
        for (about, _), changes in grouped.items()
    ]


def subjects_of(case: Case) -> tuple[Subject, ...]:
    return (Subject(case.suspect.name, case.suspect.speaker),)


def _study_changes(old: Study, new: Study) -> Iterator[Change]:
    for before, after in _paired(old.systems, new.systems):
        yield from _system_changes(before, after)
        if before and after:
            old = renamed(old, before.name, after.name)  # the cases only follow the new name
    if old.recordings != new.recordings:
        name = new.recordings and new.recordings.file.name
        yield Change(f"Read the recordings table {name}" if name else "Remove the recordings table")
    if old.matched and new.matched and old.matched.columns != new.matched.columns:
        yield Change(f"Match cases on: {listed(new.matched.columns, 20) or 'nothing'}")
    if old.also_matched != new.also_matched:
        yield Change(f"Match cases also on: {listed(new.also_matched, 20) or 'nothing more'}")
    if old.conditions != new.conditions:
        text = f"Set the study's conditions to {conditions_text(new.conditions)}"
        yield Change(text, _speakers_in(new.conditions.questioned + new.conditions.known))
    yield from _exclusion_changes(old.exclusions, new.exclusions, "the study")
    if old.unfused != new.unfused:
        yield Change(f"Fuse {'+'.join(new.fused) or 'no systems'}")
    for before, after in _paired(old.cases, new.cases):
        for change in _case_changes(before, after):
            yield replace(change, about=subjects_of(after or before))
    for point in set(new.points) - set(old.points):
        values = ", ".join(f"{output_name(axis)} {value:g}" for axis, value in point.values)
        # A typed point is some other case's scores, so it belongs in no report.
        yield Change(f"Add the point {point.label} at {values}", about=(NOBODY,))
    for point in set(old.points) - set(new.points):
        yield Change(f"Remove the point {point.label}", about=(NOBODY,))
    if old.limits != new.limits:
        limits = listed([limit_text(limit) for limit in new.limits], 20)
        yield Change(f"Set the acceptance criteria to {limits or 'none'}")
    if old.verbal_scale != new.verbal_scale:
        scale = new.verbal_scale
        yield Change(f"Set the verbal scale {scale.name}" if scale else "Use no verbal scale")


def _paired(old: tuple, new: tuple) -> Iterator[tuple]:
    """Pair named items that differ. In lists of one length, an item may have been renamed."""
    if len(old) == len(new):
        yield from (
            (before, after) for before, after in zip(old, new, strict=True) if before != after
        )
        return
    before, after = ({item.name: item for item in items} for items in (old, new))
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield before.get(name), after.get(name)


def _files(sources: tuple[Source, ...]) -> str:
    return listed([file.name for source in sources for file in source.files], 10) or "no file"


def _system_changes(old: System | None, new: System | None) -> Iterator[Change]:
    if old and not new:
        yield Change(f"Remove the system {old.name}")
    if new and not old:
        yield Change(f"Add the system {new.name} from {_files(new.sources)}, as {new.meaning.unit}")
    if not old or not new:
        return
    if old.name != new.name:
        yield Change(f"Rename the system {old.name} to {new.name}")
    if (old.sources, old.meaning) != (new.sources, new.meaning):
        yield Change(f"Read {new.name} anew from {_files(new.sources)}, as {new.meaning.unit}")
    if old.calibration != new.calibration:
        yield Change(f"Take the calibration set of {new.name} from {_files(new.calibration)}")


def _speakers_in(criteria: tuple[Criterion, ...]) -> tuple[str, ...]:
    return tuple(name for one in criteria if one.column == SPEAKER for name in one.values)


def _exclusion_changes(
    old: tuple[Exclusion, ...], new: tuple[Exclusion, ...], where: str
) -> Iterator[Change]:
    for one in new:
        if one not in old:
            text = f"Exclude the {one.kind} {quoted(one.name)} from {where}: {one.reason}"
            yield Change(text, (one.name,))
    for one in old:
        if one not in new:
            yield Change(f"Restore the {one.kind} {quoted(one.name)} to {where}", (one.name,))


def _recording_text(recording: CaseRecording) -> str:
    typed = [f"{column} {value}" for column, value in recording.values]
    if recording.speaker:
        typed.insert(0, f"speaker {quoted(recording.speaker)}")
    return quoted(recording.name) + (f" ({', '.join(typed)})" if typed else "")


def _case_changes(old: Case | None, new: Case | None) -> Iterator[Change]:
    if new is None:
        yield Change(f"Remove {old and old.name}")
        return
    recordings = f"{_recording_text(new.questioned)} against {_recording_text(new.suspect)}"
    names = (new.questioned.name, new.suspect.name, new.questioned.speaker, new.suspect.speaker)
    if old is None:
        yield Change(f"Add {new.name}: {recordings}", tuple(filter(None, names)))
        old = Case(new.name, new.questioned, new.suspect, system=new.system)
    if old.name != new.name:
        yield Change(f"Rename {old.name} to {new.name}")
    if (old.questioned, old.suspect) != (new.questioned, new.suspect):
        yield Change(f"Set {new.name} to {recordings}", tuple(filter(None, names)))
    if old.sources != new.sources:
        for verb, ours, theirs in (("Remove", old, new), ("Add", new, old)):
            for system, source in ours.sources:
                if (system, source) not in theirs.sources:
                    yield Change(f"{verb} the {system} scores of {new.name} in {_files((source,))}")
    if old.typed_scores != new.typed_scores:
        scores = listed([f"{system} {score:g}" for system, score in new.typed_scores], 20)
        yield Change(f"Set the typed scores of {new.name} to {scores or 'none'}")
    if old.conditions != new.conditions:
        text = f"Set the criteria of {new.name} to {conditions_text(new.conditions)}"
        yield Change(text, _speakers_in(new.conditions.questioned + new.conditions.known))
    if old.unmatched != new.unmatched:
        columns = (
            f"all but {listed(new.unmatched, 20)}" if new.unmatched else "every matched column"
        )
        yield Change(f"Match {new.name} on {columns}")
    yield from _cohort_changes(old.cohort, new.cohort, f"the foils of {new.name}")
    if (old.system, old.method) != (new.system, new.method):
        yield Change(
            f"Report {new.name} with {new.system or 'no system'}, {METHODS[new.method].name}"
        )
    if old.basis != new.basis:
        yield Change(f"Report {new.name} on the {new.basis} basis")
    if old.keeps_copies != new.keeps_copies:
        verb = "Keep" if new.keeps_copies else "Leave out"
        yield Change(f"{verb} the copies of recordings in {new.name}")
    edited = [
        detail.name.replace("_", " ")
        for detail in fields(new.details)
        if getattr(old.details, detail.name) != getattr(new.details, detail.name)
        and detail.name != "written_for"
    ]
    if edited:
        yield Change(f"Edit the details of {new.name}: {listed(edited, 10)}")


def _cohort_changes(old: Cohort, new: Cohort, foils: str) -> Iterator[Change]:
    if old.criteria != new.criteria:
        text = f"Set the criteria for {foils} to {criteria_text(new.criteria)}"
        yield Change(text, _speakers_in(new.criteria))
    for name in new.picks:
        if name not in old.picks:
            yield Change(f"Pick {quoted(name)} for {foils}", (name,))
    for name in old.picks:
        if name not in new.picks:
            yield Change(f"No longer pick {quoted(name)} for {foils}", (name,))
    yield from _exclusion_changes(old.exclusions, new.exclusions, foils)
    if replace(old, draw=new.draw, seed=new.seed) != old:
        yield Change(
            f"Draw {new.draw} of {foils} with seed {new.seed}" if new.draw else f"Use all {foils}"
        )
