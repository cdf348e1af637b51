"""The history, and the entries in it that concern a case."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from workbench.study.casework.case_recordings import describe, speakers_of
from workbench.study.casework.checks.check import EarlierLr
from workbench.study.data.dataset import dataset_of
from workbench.study.history.entry import Entry, Subject
from workbench.study.history.events.of_a_case import CaseRenamed
from workbench.study.history.events.of_the_work import Computed
from workbench.study.history.older_entry import OlderEntry
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.study import Study

AnyEntry = Entry | OlderEntry
History = tuple[AnyEntry, ...]
EarlierLrs = dict[tuple[tuple[str, ...], tuple[str, ...]], list[EarlierLr]]


def entries_about(history: History, study: Study, cells: Sequence[Case]) -> list[AnyEntry]:
    """Return the entries about the whole study or these cells' suspects, in any case."""
    dataset = dataset_of(study)
    case, names = cells[0], {name for cell in cells for name in cell.suspect.names}
    suspect_speakers = {
        name.casefold() for cell in cells for name in speakers_of(dataset, cell, cell.suspect)
    }

    # Two people's recordings may have one name, each in its own case's files.
    namesakes = {
        Subject(block.name, speaker)
        for other in study.other_cases(case)
        if set(other.sources).isdisjoint(case.sources)
        for block in other.all_suspects
        for speaker in speakers_of(dataset, other, block)
        if speaker.casefold() not in suspect_speakers
    }

    @cache
    def is_own(subject: Subject) -> bool:
        if subject in namesakes:
            return False
        recording = CaseRecording(subject.recording, subject.speaker)
        speakers = {name.casefold() for name in describe(dataset, case, recording).speakers}
        return subject.recording in names or bool(speakers & suspect_speakers)

    return [entry for entry in history if not entry.about or any(map(is_own, entry.about))]


def case_named_in(entry: AnyEntry) -> str:
    """Return the case that an entry is of, by the name that it then had, or nothing."""
    events = entry.events if isinstance(entry, Entry) else (entry.computation, entry.issued)
    return next(filter(None, (getattr(event, "case", "") for event in events)), "")


def of_other_cases(history: History, study: Study, case: Case) -> set[AnyEntry]:
    """Return the entries that are of another case, whatever the cases were called at the time."""
    name, present, found = case.name, {other.name for other in study.other_cases(case)}, set()
    for entry in reversed(history):
        named = case_named_in(entry)
        # Older entries have their renamings only in words.
        if named not in ("", name) and (isinstance(entry, Entry) or named in present):
            found.add(entry)
        for event in entry.events if isinstance(entry, Entry) else ():
            if isinstance(event, CaseRenamed) and event.new == name:
                name = event.old
    return found


def earlier_lrs(history: History) -> EarlierLrs:
    """Return every LR that was computed, by the names of its questioned and its known block."""
    by_blocks: EarlierLrs = {}
    for entry in history:
        if one := entry.computation:
            blocks = one.questioned_names, tuple(subject.recording for subject in entry.about)
            earlier = EarlierLr(
                one.lr,
                one.method,
                one.foils,
                case=one.case,
                questioned=blocks[0],
                suspect=blocks[1],
            )
            if isinstance(one, Computed):
                earlier = replace(earlier, speech=one.speech, scoring=one.scoring)
            by_blocks.setdefault(blocks, []).append(earlier)
    return by_blocks


def lrs_before(by_blocks: EarlierLrs, cell: Case) -> tuple[EarlierLr, ...]:
    """Return a cell's earlier LRs, and those of an exhibit that has since left the case.

    An edited copy under another name may have taken that exhibit's place.
    """
    questioned, suspect = cell.questioned.names, cell.suspect.names
    lrs = list(by_blocks.get((questioned, suspect), ()))
    present = {one.name for one in cell.every_recording()} if cell.exhibits else set()
    for (then_questioned, then_suspect), earlier in by_blocks.items() if present else ():
        shares_a_side = then_questioned == questioned or then_suspect == suspect
        if shares_a_side and not present.issuperset(then_questioned + then_suspect):
            lrs += [
                replace(one, foils=()) for one in earlier if one.speech and one.case == cell.name
            ]
    return tuple(lrs)


def lrs_of_other_blocks(by_blocks: EarlierLrs, cell: Case) -> tuple[EarlierLr, ...]:
    """Return the LRs that a cell's exhibits had before they were combined, or taken apart."""
    questioned, suspect = set(cell.questioned.names), set(cell.suspect.names)
    return tuple(
        one
        for (then_questioned, then_suspect), earlier in by_blocks.items()
        if questioned & set(then_questioned) and suspect & set(then_suspect)
        if (questioned, suspect) != (set(then_questioned), set(then_suspect))
        for one in earlier
        if one.speech and one.case == cell.name
    )
