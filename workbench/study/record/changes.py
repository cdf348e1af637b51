"""Putting the difference between two Studies into words, so that no edit escapes the history."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.core.wording import listed
from workbench.study.methods.registry import limit_with_method, output_name
from workbench.study.model.edits import renamed
from workbench.study.model.names import conditions_text
from workbench.study.model.study import Study, System, ValidationDetails
from workbench.study.record.case_changes import case_changes, subjects_of
from workbench.study.record.change import (
    Change,
    audio_changes,
    exclusion_changes,
    file_names,
    replaced_files,
    speakers_in,
)
from workbench.study.record.history import NOBODY, Subject

SETS_CRITERIA = "Set the acceptance criteria to"
CHOOSES_METHODS = "Choose to validate"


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
        yield Change(text, speakers_in(new.conditions.questioned + new.conditions.known))
    yield from exclusion_changes(old.exclusions, new.exclusions, "the study")
    if old.unfused != new.unfused:
        yield Change(f"Fuse {'+'.join(new.fused) or 'no systems'}")
    for before, after in _paired(old.cases, new.cases):
        for change in case_changes(before, after):
            yield replace(change, about=change.about or subjects_of(after or before))
    for point in set(new.points) - set(old.points):
        values = ", ".join(f"{output_name(axis)} {value:g}" for axis, value in point.values)
        # A typed point is some other case's scores, so it belongs in no report.
        yield Change(f"Add the point {point.label} at {values}", about=(NOBODY,))
    for point in set(old.points) - set(new.points):
        yield Change(f"Remove the point {point.label}", about=(NOBODY,))
    yield from audio_changes(old.audio, new.audio, "the lab")
    if old.system_notes != new.system_notes:
        yield Change("Edit the systems' versions and settings")
    if old.letterhead != new.letterhead:
        yield Change("Set the lab's name, logo and paper")
    if old.limits != new.limits:
        limits = "; ".join(map(limit_with_method, new.limits))
        yield Change(f"{SETS_CRITERIA} {limits or 'none'}")
    yield from _validation_changes(old.validation, new.validation)
    if old.verbal_scale != new.verbal_scale:
        scale = new.verbal_scale
        yield Change(f"Set the verbal scale {scale.name}" if scale else "Use no verbal scale")


def _validation_changes(old: ValidationDetails, new: ValidationDetails) -> Iterator[Change]:
    if (old.methods, old.default_method) != (new.methods, new.default_method):
        yield Change(f"{CHOOSES_METHODS} {'; '.join(map(output_name, new.methods)) or 'nothing'}")
    if old.unmatched != new.unmatched:
        yield Change(
            f"Leave validation foils unmatched on: {listed(new.unmatched, 20) or 'nothing'}"
        )
    if old.all_pairs != new.all_pairs:
        yield Change(f"Validate on {'all pairs' if new.all_pairs else 'pairs like a case’s only'}")
    if (
        replace(
            old,
            methods=new.methods,
            default_method=new.default_method,
            unmatched=new.unmatched,
            all_pairs=new.all_pairs,
        )
        != new
    ):
        yield Change("Edit the words of the validation report")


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


def _system_changes(old: System | None, new: System | None) -> Iterator[Change]:
    if old and not new:
        yield Change(f"Remove the system {old.name}")
    if new and not old:
        yield Change(
            f"Add the system {new.name} from {file_names(new.sources)}, as {new.meaning.unit}"
        )
    if not old or not new:
        return
    if old.name != new.name:
        yield Change(f"Rename the system {old.name} to {new.name}")
    if replaced := replaced_files(old.sources, new.sources):
        yield Change(f"Replace the validation scores of {new.name} {replaced}")
    elif (old.sources, old.meaning) != (new.sources, new.meaning):
        yield Change(f"Read {new.name} anew from {file_names(new.sources)}, as {new.meaning.unit}")
    if replaced := replaced_files(old.calibration, new.calibration):
        yield Change(f"Replace the calibration scores of {new.name} {replaced}")
    elif old.calibration != new.calibration:
        yield Change(f"Take the calibration set of {new.name} from {file_names(new.calibration)}")
