"""Putting the difference between two versions of a case into words."""

from collections.abc import Iterator
from dataclasses import fields, replace

from workbench.core.wording import listed, quoted
from workbench.study.casework.responses import CONCLUSION, latest
from workbench.study.methods.registry import METHODS
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.choices import Cohort
from workbench.study.model.names import conditions_text, criteria_text
from workbench.study.record.change import (
    Change,
    audio_changes,
    exclusion_changes,
    file_names,
    replaced_files,
    speakers_in,
)
from workbench.study.record.history import Subject


def subjects_of(case: Case) -> tuple[Subject, ...]:
    members = [one for block in case.all_suspects for one in block.members]
    return tuple(Subject(one.name, one.speaker) for one in members)


def _recording_text(recording: CaseRecording) -> str:
    typed = [f"{column} {value}" for column, value in recording.values]
    if recording.speaker:
        typed.insert(0, f"speaker {quoted(recording.speaker)}")
    return quoted(recording.name) + (f" ({', '.join(typed)})" if typed else "")


def case_changes(old: Case | None, new: Case | None) -> Iterator[Change]:
    if new is None:
        yield Change(f"Remove {old and old.name}")
        return
    recordings = f"{_side_text(new.all_questioned)} against {_side_text(new.all_suspects)}"
    names = tuple(
        filter(None, (own for one in new.every_recording() for own in (one.name, one.speaker)))
    )
    if old is None:
        yield Change(f"Add {new.name}: {recordings}", names)
        old = Case(new.name, new.questioned, new.suspect, system=new.system)
        old = old.with_recordings(new.all_questioned, new.all_suspects)
    if old.name != new.name:
        yield Change(f"Rename {old.name} to {new.name}")
    if (old.all_questioned, old.all_suspects) != (new.all_questioned, new.all_suspects):
        yield Change(f"Set {new.name} to {recordings}", names)
    yield from _file_changes(old, new)
    yield from _response_changes(old, new)
    if old.typed_scores != new.typed_scores:
        scores = listed([f"{system} {score:g}" for system, score in new.typed_scores], 20)
        yield Change(f"Set the typed scores of {new.name} to {scores or 'none'}")
    if old.conditions != new.conditions:
        text = f"Set the filters of {new.name} to {conditions_text(new.conditions)}"
        yield Change(text, speakers_in(new.conditions.questioned + new.conditions.known))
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
    yield from audio_changes(old.audio, new.audio, new.name)
    if old.accepts_linked != new.accepts_linked:
        verb = "Take" if new.accepts_linked else "Do not take"
        yield Change(f"{verb} each linked group of recordings for a different person in {new.name}")
    if old.keeps_all_pairs != new.keeps_all_pairs:
        pairs = "all pairs" if new.keeps_all_pairs else "pairs like a case’s only"
        yield Change(f"Validate {new.name} on {pairs}")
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
        text = f"Set the filters for {foils} to {criteria_text(new.criteria)}"
        yield Change(text, speakers_in(new.criteria))
    for name in new.picks:
        if name not in old.picks:
            yield Change(f"Pick {quoted(name)} for {foils}", (name,))
    for name in old.picks:
        if name not in new.picks:
            yield Change(f"No longer pick {quoted(name)} for {foils}", (name,))
    yield from exclusion_changes(old.exclusions, new.exclusions, foils)
    if replace(old, draw=new.draw, seed=new.seed) != old:
        yield Change(
            f"Draw {new.draw} of {foils} with seed {new.seed}" if new.draw else f"Use all {foils}"
        )


def _side_text(blocks: tuple[CaseRecording, ...]) -> str:
    return ", ".join(
        " combined with ".join(map(_recording_text, block.members)) for block in blocks
    )


def _file_changes(old: Case, new: Case) -> Iterator[Change]:
    for system in dict.fromkeys(name for name, _ in old.sources + new.sources):
        before, after = old.sources_of(system), new.sources_of(system)
        scores = f"the {system} scores of {new.name}"
        if replaced := replaced_files(before, after):
            yield Change(f"Replace {scores} {replaced}")
            continue
        for verb, ours, theirs in (("Remove", before, after), ("Add", after, before)):
            if own := tuple(source for source in ours if source not in theirs):
                yield Change(f"{verb} {scores} in {file_names(own)}")
    if new.recordings and new.recordings != old.recordings:
        yield Change(f"Read the recordings of {new.name} from {new.recordings.file.name}")
    elif old.recordings and not new.recordings:
        yield Change(f"Remove the recordings table of {new.name}")


def _response_changes(old: Case, new: Case) -> Iterator[Change]:
    written = [one for one in new.responses if one not in old.responses]
    withdrawn = [one for one in old.responses if latest(new, one) is None]
    for verb, responses in (("Write", written), ("Withdraw", withdrawn)):
        for one in responses:
            what = (
                "the conclusion"
                if one.title == CONCLUSION
                else f"the response to the check {quoted(one.title)}"
            )
            about = tuple(
                own for own in subjects_of(new) if own.recording in one.suspect.split(" + ")
            )
            yield Change(f"{verb} {what} in {new.name}", about=about)
