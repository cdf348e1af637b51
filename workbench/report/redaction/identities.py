"""Everything in a study that could identify a person."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core.name_marking import Names
from workbench.scores.catalogue import SPEAKER, same_column
from workbench.scores.identifying import holds_notes, names_nobody, names_staff
from workbench.scores.joining import stem_of
from workbench.scores.tables.numbers import is_number
from workbench.scores.vocabulary import role_of
from workbench.study.casework.case_recordings import case_table_row, describe
from workbench.study.data.dataset import Dataset
from workbench.study.data.scope import study_scope
from workbench.study.history.entry import Entry
from workbench.study.history.events.of_a_case import RecordingsSet
from workbench.study.history.events.of_the_work import Computed
from workbench.study.history.older_entry import OlderEntry
from workbench.study.history.queries import History
from workbench.study.model.case import Case, CaseRecording
from workbench.study.model.exhibit import READING_COLUMNS
from workbench.study.storage.document import Document

_FOLDERS = re.compile(r".*[\\/]")
SPEAKER_KIND, RECORDING_KIND = "Speaker", "Recording"


@dataclass(frozen=True)
class Identity:
    """Whom or what a name stands for. All the names of one identity get one pseudonym.

    That is its kind and a number, unless it is `called` something else.
    """

    kind: str
    name: str
    called: str = ""


@dataclass(frozen=True)
class Identities:
    """The names `of_this_case` stay in its report. Values of `safe_columns` name nobody."""

    by_name: dict[str, Identity]
    of_this_case: set[str]
    safe_columns: list[str]
    former_cases: list[str]


def without_folders(name: str) -> str:
    return _FOLDERS.sub("", name)


def identities_in(document: Document, cells: Sequence[Case]) -> Identities:
    """Gather every name, those of scores and cases that have since been removed too."""
    study = document.study
    scope = study_scope(study)
    catalogue = scope.catalogue
    safe = [column for column in catalogue.conditions if names_nobody(catalogue, column)]
    naming = [
        condition
        for condition in catalogue.conditions
        if condition not in safe and not holds_notes(condition)
    ]

    by_name = {name: Identity("Name", name) for name in _mentioned_in(document.history, safe)}
    for column in naming:
        for number, value in enumerate(catalogue.columns[column].texts()):
            by_name[value] = Identity(SPEAKER_KIND, catalogue.speaker[number] or value)
            if names_staff(column):
                by_name[value] = Identity("Name", value)
    recordings, speakers = list(catalogue.numbers), list(catalogue.speaker.values)
    for entry in document.history:
        recordings += entry.computation.foils if entry.computation else ()
        speakers += [subject.speaker for subject in entry.about]
    for other in study.cases:
        recordings += [one.name for one in other.audio.recordings]
        recordings += [one.name for one in other.exhibits]
        for recording in other.every_recording():
            recordings.append(recording.name)
            other_speakers = describe(scope.dataset, other, recording).speakers
            speakers += other_speakers
            for value in _naming_values(scope.dataset, other, recording, safe):
                by_name.setdefault(value, Identity(SPEAKER_KIND, next(iter(other_speakers), value)))
    for name in recordings:
        by_name |= dict.fromkeys(_spellings(name), Identity(RECORDING_KIND, stem_of(name)))
    for name, called in _by_last_role(document.history).items():
        if name and (
            name not in catalogue.numbers or not catalogue.scored[catalogue.numbers[name]]
        ):
            by_name |= dict.fromkeys(
                _spellings(name), Identity(RECORDING_KIND, stem_of(name), called)
            )
    by_name |= {name: Identity(SPEAKER_KIND, name) for name in speakers}
    by_name.pop("", None)
    of_staff = list(filter(names_staff, naming))
    of_speakers = [column for column in naming if column not in of_staff]
    pairs = (pair for cell in cells for pair in cell.pairs())
    kept = {
        name
        for pair in pairs
        for name in _own_names(scope.dataset, pair, of_speakers, safe + of_staff)
    }
    kept |= {
        spelling
        for entry in document.history
        for subject in entry.about
        if subject.speaker in kept
        for spelling in _spellings(subject.recording)
    }
    kept |= _once_questioned(document, cells, kept)
    older = [entry for entry in document.history if isinstance(entry, OlderEntry)]
    former_cases = {name: None for entry in older for name in entry.former_case_names}
    return Identities(by_name, kept, safe, list(former_cases))


def _by_last_role(history: History) -> dict[str, str]:
    """Say what to call each recording that a case has had. An earlier role may have been a slip."""
    called: dict[str, str] = {}
    for entry in history:
        for subject in entry.about:
            called.setdefault(subject.recording, "")
            if not subject.has_no_role:
                called[subject.recording] = "Another suspect's recording"
        for event in entry.events if isinstance(entry, Entry) else ():
            for block in event.questioned if isinstance(event, RecordingsSet) else ():
                called |= dict.fromkeys(block.names, "Another questioned recording")
    return called


def _once_questioned(document: Document, cells: Sequence[Case], kept: set[str]) -> set[str]:
    """A reader must see which exhibit had an LR against this suspect, and was then dropped."""
    suspects = {
        name for case in document.study.cases for block in case.all_suspects for name in block.names
    }
    computed = (entry.computation for entry in document.history)
    return {
        spelling
        for one in computed
        if isinstance(one, Computed) and one.speech and kept.issuperset(one.suspect)
        if any(one.case == cell.name for cell in cells)
        for name in set(one.questioned) - suspects
        for spelling in _spellings(name)
    }


class _Mentions(Names):
    """Collects the names in the history, by having its entries worded."""

    def __init__(self, safe_columns: list[str]) -> None:
        self._safe_columns = safe_columns
        self.names: list[str] = []

    def name(self, name: str) -> str:
        self.names.append(name)
        return name

    def values(self, column: str, values: Sequence[str]) -> None:
        if column not in self._safe_columns and not holds_notes(column):
            self.names += [value for value in values if not is_number(value)]


def _mentioned_in(history: History, safe_columns: list[str]) -> list[str]:
    mentions = _Mentions(safe_columns)
    for entry in history:
        entry.worded(mentions)
        if isinstance(entry, OlderEntry):
            mentions.names += entry.names
            for column, value in entry.typed_values:
                mentions.values(column, [] if column == SPEAKER else [value])
    return mentions.names


def _naming_values(
    dataset: Dataset, case: Case, recording: CaseRecording, safe: list[str]
) -> list[str]:
    """A case's table is too short to show which columns are conditions: any may hold names."""
    row = case_table_row(dataset, case.recordings, recording.name)
    return [
        value
        for column, value in row.items()
        if not any(
            same_column(column, safe_column) for safe_column in (SPEAKER, *READING_COLUMNS, *safe)
        )
        and not (holds_notes(column) or is_number(value) or role_of(value))
    ]


def _own_names(dataset: Dataset, case: Case, columns: list[str], safe: list[str]) -> set[str]:
    """The suspect's other recordings count too. A questioned speaker who is known does not."""
    catalogue, suspect = dataset.catalogue, describe(dataset, case, case.suspect)
    others = [catalogue.names[at] for at in catalogue.of_speakers(suspect.speakers).nonzero()[0]]
    recordings = [case.questioned.name, case.suspect.name, *others]
    names = {spelling for name in recordings for spelling in _spellings(name)}
    names.update(_naming_values(dataset, case, case.suspect, safe))
    return {*names, *suspect.speakers, *map(suspect.values.__getitem__, columns)} - {""}


def _spellings(recording: str) -> list[str]:
    """Add the name without its folders, and without its extension."""
    names = [recording, without_folders(recording)]
    return [*names, *map(stem_of, names)]
