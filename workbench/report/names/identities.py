"""Everything in a study that could identify a person."""

import re
from dataclasses import dataclass

from workbench.scores.identifying import condition_columns, holds_notes
from workbench.scores.joining import stem_of
from workbench.study.casework.recordings import describe
from workbench.study.data.dataset import Dataset
from workbench.study.data.scope import study_scope
from workbench.study.model.study import Case
from workbench.study.record.document import Document

_FOLDERS = re.compile(r".*[\\/]")
SPEAKER_KIND, RECORDING_KIND = "Speaker", "Recording"


@dataclass(frozen=True)
class Identity:
    """Whom or what a name stands for. All the names of one identity get one pseudonym."""

    kind: str
    name: str


@dataclass(frozen=True)
class Identities:
    """`own` are the reported case's names, which stay. Values of `safe_columns` name nobody."""

    by_name: dict[str, Identity]
    own: set[str]
    safe_columns: list[str]


def without_folders(name: str) -> str:
    return _FOLDERS.sub("", name)


def identities_in(document: Document, case: Case | None) -> Identities:
    """Gather every name, those of scores and cases that have since been removed too."""
    study = document.study
    scope = study_scope(study)
    catalogue = scope.catalogue
    safe = condition_columns(catalogue, scope.matched)
    naming = [own for own in catalogue.conditions if own not in safe and not holds_notes(own)]

    by_name = {name: Identity("Name", name) for entry in document.history for name in entry.names}
    for column in naming:
        for number, value in enumerate(catalogue.columns[column].texts()):
            by_name.setdefault(value, Identity(SPEAKER_KIND, catalogue.speaker[number] or value))
    recordings, speakers = list(catalogue.numbers), list(catalogue.speaker.values)
    for entry in document.history:
        recordings += entry.computation.foils if entry.computation else ()
    for other in study.cases:
        for recording in (other.questioned, other.suspect):
            recordings.append(recording.name)
            speakers += describe(scope.dataset, other, recording).speakers
    for name in recordings:
        by_name |= dict.fromkeys(_spellings(name), Identity(RECORDING_KIND, stem_of(name)))
    by_name |= {name: Identity(SPEAKER_KIND, name) for name in speakers}
    by_name.pop("", None)
    return Identities(by_name, _own_names(scope.dataset, case, naming) if case else set(), safe)


def _own_names(dataset: Dataset, case: Case, columns: list[str]) -> set[str]:
    """The suspect's other recordings count too. A questioned speaker who is known does not."""
    catalogue, suspect = dataset.catalogue, describe(dataset, case, case.suspect)
    others = [catalogue.names[at] for at in catalogue.of_speakers(suspect.speakers).nonzero()[0]]
    recordings = [case.questioned.name, case.suspect.name, *others]
    names = {spelling for name in recordings for spelling in _spellings(name)}
    return {*names, *suspect.speakers, *map(suspect.values.__getitem__, columns)} - {""}


def _spellings(recording: str) -> list[str]:
    """Add the name without its folders, and without its extension."""
    names = [recording, without_folders(recording)]
    return [*names, *map(stem_of, names)]
