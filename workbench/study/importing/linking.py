"""Linking sound files to a study's recordings, and finding them again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from operator import attrgetter
from pathlib import Path

from workbench.audio.folder import hashes_of, paths_of, recordings_in
from workbench.audio.measures import measure_recording
from workbench.audio.recording import Part, Unusable, open_recording, textgrid_beside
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


def measured(paths: Mapping[str, Path], chosen: Part, progress: Progress) -> Measured:
    linked, skipped = [], []
    for name, step in steps(sorted(paths), part(progress, 0, 1, "Measuring the recordings")):
        try:
            linked.append(
                Linked(
                    name,
                    hashes_of(paths[name]),
                    measure_recording(open_recording(paths[name], chosen), step),
                )
            )
        except Unusable as reason:
            skipped.append(str(reason))
    return Measured(Audio(tuple(linked), chosen), tuple(skipped))


def link_folder(
    study: Study, folder: Path, chosen: Part, progress: Progress
) -> tuple[Study, list[str]]:
    """Return the study with the folder's recordings, and a summary. A case's stay in that case."""
    catalogue, files = dataset_of(study).catalogue, recordings_in([folder])
    of_cases = {
        one.name
        for case in study.cases
        for one in case.every_recording()
        if catalogue.find(one.name) is None
    }
    paths = paths_of(catalogue.names, files) | paths_of(sorted(of_cases), files)
    if not paths:
        raise InputError(
            f"No sound file in {folder.name} has the name of one of the study's recordings. Add "
            "their scores or their recordings table first, or choose another folder."
        )
    found = measured(paths, chosen, progress)
    if not found.audio:
        raise InputError(" ".join(["No recording could be used.", *found.skipped[:3]]))
    before = [
        *study.audio.recordings,
        *(one for case in study.cases for one in case.audio.recordings),
    ]
    cases = tuple(
        replace(
            case,
            audio=_updated(
                case.audio,
                found.audio.keeping(of_cases & {one.name for one in case.every_recording()}),
                paths,
            ),
        )
        for case in study.cases
    )
    linked = replace(
        study,
        audio=_updated(study.audio, found.audio.keeping(catalogue.numbers), paths),
        cases=cases,
    )
    summary = [f"{counted(len(found.audio.recordings), 'recording')} linked and measured."]
    if marked := sum(map(bool, map(textgrid_beside, paths.values()))):
        summary.append(f"A TextGrid limits {marked:,} of them to the marked speech.")
    hashes = {one.name: one.hashes for one in found.audio.recordings}
    if changed := [one.name for one in before if hashes.get(one.name, one.hashes) != one.hashes]:
        summary.append(
            f"Changed since they were last linked, so score them again: {listed(changed, 10)}."
        )
    if unused := len(files) - len(set(paths.values())):
        summary.append(f"Not among the study's recordings: {counted(unused, 'file')}.")
    if lacking := [
        name for name in catalogue.names if name not in paths and not study.audio.find(name)
    ]:
        summary.append(f"Without a sound file: {listed(lacking, 3)}.")
    return linked, [*summary, *found.skipped]


def _updated(old: Audio, new: Audio, tried: Collection[str]) -> Audio:
    """Recordings from another folder stay, if the same part of them counts."""
    kept = tuple(one for one in old.recordings if one.name not in tried)
    if not new:
        return old.keeping({one.name for one in kept})
    return replace(
        new,
        recordings=tuple(
            sorted(new.recordings + (kept if old.part == new.part else ()), key=attrgetter("name"))
        ),
    )


class Library:
    """Finds a study's sound files in the folders that this computer knows for it."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = folders
        self.memory = Memory(4000)

    @remembered
    def _paths(self, folder: Path, audio: Audio) -> dict[str, Path]:
        files = recordings_in([folder]) if folder.is_dir() else {}
        return paths_of([one.name for one in audio.recordings], files)

    def find(self, study: Study, case: Case | None, name: str) -> tuple[Path, Linked, Part]:
        """Raise Unusable if the recording is not linked, or its file has gone or changed."""
        catalogue = dataset_of(study).catalogue
        audio = case.audio if case and case.audio.find(name) else study.audio
        number = catalogue.find(name)
        spellings = (own for own, at in catalogue.numbers.items() if at == number)
        if not (linked := next(filter(None, map(audio.find, chain([name], spellings))), None)):
            raise Unusable(f"{name} has no linked sound file.", "link", "Link its folder.")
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
                return path, linked, audio.part
        raise Unusable(
            f"{paths[0].name}, or a Praat file beside it, has changed since it was linked.",
            "link",
            "Restore it, or link its folder and score it again.",
        )
