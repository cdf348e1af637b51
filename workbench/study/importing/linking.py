"""Linking sound files to a study's recordings, and finding them again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from operator import attrgetter
from pathlib import Path

from workbench.audio.folder import hashes_of, paths_of, recordings_in
from workbench.audio.measures import measure_recording
from workbench.audio.recording import Part, Unusable, open_recording, part_needed, textgrid_beside
from workbench.core.errors import InputError
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, part, steps
from workbench.core.wording import counted, listed
from workbench.study.data.dataset import dataset_of
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import Case
from workbench.study.model.study import Study


@dataclass(frozen=True)
class Measured:
    """`skipped` says, for each file that could not be used, why and what to do."""

    audio: Audio
    skipped: tuple[str, ...]


def measured(paths: Mapping[str, Path], parts: Mapping[str, Part], progress: Progress) -> Measured:
    linked, skipped = [], []
    for name, step in steps(sorted(paths), part(progress, 0, 1, "Measuring the recordings")):
        try:
            needed = part_needed(paths[name], parts.get(name, Part()))
            measures = measure_recording(open_recording(paths[name], needed), step)
            linked.append(Linked(name, hashes_of(paths[name]), measures, needed))
        except Unusable as reason:
            skipped.append(str(reason))
    return Measured(Audio(tuple(linked)), tuple(skipped))


def files_to_link(study: Study, folder: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    """Return the folder's files of the lab's recordings, and those of the cases' own."""
    catalogue, files = dataset_of(study).catalogue, recordings_in([folder])
    of_cases = {one.name for case in study.cases for one in case.every_recording()}
    own = sorted(name for name in of_cases if catalogue.find(name) is None)
    found = paths_of(catalogue.names, files), paths_of(own, files)
    if not any(found):
        raise InputError(
            f"No sound file in {folder.name} has the name of one of the study's recordings. Add "
            "their scores or their recordings table first, or choose another folder."
        )
    return found


def link_folder(
    study: Study, folder: Path, parts: Mapping[str, Part], progress: Progress
) -> tuple[Study, list[str]]:
    """Return the study with the folder's recordings, and a summary. A case's stay in that case."""
    of_lab, of_cases = files_to_link(study, folder)
    paths = of_lab | of_cases
    found = measured(paths, parts, progress)
    if not found.audio:
        raise InputError(" ".join(["No recording could be used.", *found.skipped[:3]]))
    audio = _updated(study.audio, found.audio, of_lab)
    changed, own_systems = (
        study.audio.changed_in(audio),
        [one.name for one in study.systems if one.model],
    )
    if changed and own_systems:
        raise InputError(
            f"The sound of {listed(changed, 5)} is not what {listed(own_systems)} scored: the "
            "file, or the part that counts, has changed. Restore it. Or remove those scores under "
            "Input files, and then link and score again."
        )
    summary = [f"{counted(len(found.audio.recordings), 'recording')} linked and measured."]
    cases = []
    for case in study.cases:
        names = of_cases.keys() & {one.name for one in case.every_recording()}
        later = replace(case, audio=_updated(case.audio, found.audio, names))
        changed += (stale := case.audio.changed_in(later.audio))
        if stale and own_systems:
            later = replace(
                later, sources=tuple(pair for pair in case.sources if pair[0] not in own_systems)
            )
            summary.append(f"{case.name} has lost the scores of its earlier sound. Score it again.")
        cases.append(later)
    if changed and len(own_systems) < len(study.systems):
        summary.append(
            f"Changed since they were last linked: {listed(changed, 10)}. Check that the "
            "imported scores are of these files."
        )
    if marked := sum(map(bool, map(textgrid_beside, paths.values()))):
        summary.append(f"A TextGrid limits {marked:,} of them to the marked speech.")
    if unused := len(recordings_in([folder])) - len(set(paths.values())):
        summary.append(
            "Not among the study's recordings, or not the only file of that name: "
            f"{counted(unused, 'file')}."
        )
    names_in_lab = dataset_of(study).catalogue.names
    if lacking := [name for name in names_in_lab if name not in paths and not audio.find(name)]:
        summary.append(f"Without a sound file: {listed(lacking, 3)}.")
    return replace(study, audio=audio, cases=tuple(cases)), [*summary, *found.skipped]


def _updated(old: Audio, found: Audio, tried: Collection[str]) -> Audio:
    """Recordings from another folder stay."""
    kept = [one for one in old.recordings if one.name not in tried]
    new = [one for one in found.recordings if one.name in tried]
    return Audio(tuple(sorted(kept + new, key=attrgetter("name"))))


def linked_sound(study: Study, case: Case | None, name: str) -> tuple[Audio, Linked] | None:
    audio = case.audio if case and case.audio.find(name) else study.audio
    catalogue = dataset_of(study).catalogue
    number = catalogue.find(name)
    spellings = (own for own, at in catalogue.numbers.items() if at == number)
    linked = next(filter(None, map(audio.find, chain([name], spellings))), None)
    return (audio, linked) if linked else None


class Library:
    """Finds a study's sound files in the folders that this computer knows for it."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = folders
        self.memory = Memory(4000)

    @remembered
    def _paths(self, folder: Path, audio: Audio) -> dict[str, Path]:
        files = recordings_in([folder]) if folder.is_dir() else {}
        return paths_of([one.name for one in audio.recordings], files)

    def find(self, study: Study, case: Case | None, name: str) -> tuple[Path, Linked]:
        """Raise Unusable if the recording is not linked, or its file has gone or changed."""
        if not (found := linked_sound(study, case, name)):
            raise Unusable(f"{name} has no linked sound file.", "link", "Link its folder.")
        audio, linked = found
        paths = [
            path
            for folder in self.folders
            if (path := self._paths(folder, audio).get(linked.name)) and path.exists()
        ]
        if not paths:
            raise Unusable(
                f"The sound file of {name} is not where this computer last found it.",
                "link",
                "Link its folder again.",
            )
        for path in paths:
            if hashes_of(path) == linked.hashes:
                return path, linked
        raise Unusable(
            f"{paths[0].name}, or a Praat file beside it, has changed since it was linked.",
            "link",
            "Restore it, or link its folder and score it again.",
        )
