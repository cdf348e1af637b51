"""Linking sound files to a study's recordings, and finding them again."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path

from workbench.audio.companions import companions_of
from workbench.audio.decoding import open_sound
from workbench.audio.folder import paths_of, recordings_in, strays_in, strays_text
from workbench.audio.measures import measure_recording
from workbench.audio.notices import notice_lines
from workbench.audio.opening import hashes_of, part_for, recording_of
from workbench.audio.recording import Part, Recording, Unusable
from workbench.core.errors import InputError
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, listed
from workbench.study.data.dataset import dataset_of
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import Case
from workbench.study.model.study import Study

_SOUNDS_HELD = 6


@dataclass(frozen=True)
class Measured:
    """`skipped` says, for each file that could not be used, why and what to do."""

    audio: Audio
    skipped: tuple[str, ...]

    def remarks(self) -> list[str]:
        notices = (notice_lines(one.name, one.notices) for one in self.audio.recordings)
        return [*self.skipped, *chain.from_iterable(notices)]


def linked_file(name: str, path: Path, chosen: Part, progress: Progress = silent) -> Linked:
    hashes, sound = hashes_of(path), open_sound(path, part(progress, 0, 0.2))
    needed = part_for(
        path, chosen if sound.distinct_channels > 1 else replace(chosen, channel=None)
    )
    recording = recording_of(sound, needed)
    measures = measure_recording(recording, part(progress, 0.2, 1))
    return Linked(name, hashes, measures, needed, sound.original, recording.notices)


def measured(paths: Mapping[str, Path], parts: Mapping[str, Part], progress: Progress) -> Measured:
    linked, skipped = [], []
    for name, step in steps(sorted(paths), part(progress, 0, 1, "Measuring the recordings")):
        try:
            linked.append(linked_file(name, paths[name], parts.get(name, Part()), step))
        except Unusable as reason:
            skipped.append(str(reason))
    return Measured(Audio(tuple(linked)), tuple(skipped))


def files_to_link(study: Study, folder: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    """Return the folder's files of the lab's recordings, and those of the cases' own."""
    catalogue, files = dataset_of(study).catalogue, recordings_in([folder])
    in_cases = {one.name for case in study.cases for one in case.every_recording()}
    only_in_cases = sorted(name for name in in_cases if catalogue.find(name) is None)
    of_lab, of_cases = paths_of(catalogue.names, files), paths_of(only_in_cases, files)
    if not of_lab and not of_cases:
        raise InputError(
            f"No sound file in {folder.name} has the name of one of the study's recordings. Add "
            "their scores or their recordings table first, or choose another folder."
        )
    return of_lab, of_cases


def link_folder(
    study: Study, folder: Path, parts: Mapping[str, Part], progress: Progress
) -> tuple[Study, list[str]]:
    """Return the study with the folder's recordings, and a summary. A case's stay in that case."""
    of_lab, of_cases = files_to_link(study, folder)
    paths = of_lab | of_cases
    new = measured(paths, parts, progress)
    if not new.audio:
        raise InputError(" ".join(["No recording could be used.", *new.skipped[:3]]))
    audio = _updated(study.audio, new.audio, of_lab)
    changed = study.audio.changed_in(audio)
    scored_here = [system.name for system in study.systems if system.model]
    if changed and scored_here:
        raise InputError(
            f"The sound of {listed(changed, 5)} is not what {listed(scored_here)} scored: the "
            "file, or the part that counts, has changed. Restore it. Or remove those scores under "
            "Input files, and then link and score again."
        )
    summary = [f"{counted(len(new.audio.recordings), 'recording')} linked and measured."]
    cases = []
    for case in study.cases:
        names = of_cases.keys() & {one.name for one in case.every_recording()}
        later = replace(case, audio=_updated(case.audio, new.audio, names))
        changed += (stale := case.audio.changed_in(later.audio))
        if stale and scored_here:
            later = replace(
                later, sources=tuple(pair for pair in case.sources if pair[0] not in scored_here)
            )
            summary.append(f"{case.name} has lost the scores of its earlier sound. Score it again.")
        cases.append(later)
    if changed and len(scored_here) < len(study.systems):
        summary.append(
            f"Changed since they were last linked: {listed(changed, 10)}. Check that the "
            "imported scores are of these files."
        )
    summary += [*_coverage(study, folder, paths, new.audio, audio), *new.remarks()]
    return replace(study, audio=audio, cases=tuple(cases)), summary


def _coverage(
    study: Study, folder: Path, paths: Mapping[str, Path], new: Audio, of_lab: Audio
) -> Iterator[str]:
    """Say which recordings are marked or have no file, and which files were not used."""
    marked = sum(bool(companions_of(paths[one.name]).marks) for one in new.recordings)
    if marked:
        whole = " The others count whole." if marked < len(new.recordings) else ""
        yield f"A file of marks limits {marked:,} of them to the marked speech.{whole}"
    yield from strays_text(strays_in([folder]))
    if unused := len(recordings_in([folder])) - len(set(paths.values())):
        yield (
            "Not among the study's recordings, or not the only file of that name: "
            f"{counted(unused, 'file')}."
        )
    names = dataset_of(study).catalogue.names
    if lacking := [name for name in names if name not in paths and not of_lab.find(name)]:
        yield f"Without a sound file: {listed(lacking, 3)}."


def _updated(old: Audio, new: Audio, tried: Collection[str]) -> Audio:
    """Recordings from another folder stay."""
    kept = [one for one in old.recordings if one.name not in tried]
    added = [one for one in new.recordings if one.name in tried]
    return Audio(tuple(sorted(kept + added, key=attrgetter("name"))))


def linked_sound(study: Study, case: Case | None, name: str) -> tuple[Audio, Linked] | None:
    audio = case.audio if case and case.audio.find(name) else study.audio
    catalogue = dataset_of(study).catalogue
    number = catalogue.find(name)
    spellings = (spelling for spelling, at in catalogue.numbers.items() if at == number)
    linked = next(filter(None, map(audio.find, chain([name], spellings))), None)
    return (audio, linked) if linked else None


class Library:
    """Finds a study's sound files in the folders that this computer knows for it."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = folders
        self.memory = Memory(4000)
        self._sounds = Memory(_SOUNDS_HELD)

    @remembered
    def _paths(self, folder: Path, audio: Audio) -> dict[str, Path]:
        files = recordings_in([folder]) if folder.is_dir() else {}
        return paths_of([one.name for one in audio.recordings], files)

    def _files_named(self, audio: Audio, name: str) -> list[Path]:
        paths = (self._paths(folder, audio).get(name) for folder in self.folders)
        return [path for path in paths if path and path.exists()]

    def find(self, study: Study, case: Case | None, name: str) -> tuple[Path, Linked]:
        """Raise Unusable if the recording is not linked, or its file has gone or changed."""
        if not (link := linked_sound(study, case, name)):
            raise Unusable(f"{name} has no linked sound file.", "link", "Link its folder.")
        audio, linked = link
        if not (paths := self._files_named(audio, linked.name)):
            raise Unusable(
                f"The sound file of {name} is not where this computer last found it.",
                "link",
                "Link its folder again.",
            )
        for path in paths:
            if hashes_of(path) == linked.hashes:
                return path, linked
        raise Unusable(
            f"{paths[0].name}, or a file of marks or formants beside it, has changed since it was "
            "linked.",
            "link",
            "Restore it, or link its folder and score it again.",
        )

    def open(
        self, study: Study, case: Case | None, name: str, progress: Progress = silent
    ) -> tuple[Recording, Linked]:
        """The last few sounds stay open, so that another stretch of one comes at once."""
        path, linked = self.find(study, case, name)
        decode = partial(open_sound, path, progress)
        sound = self._sounds.recall((path, linked.hashes[0]), decode, progress)
        return recording_of(sound, linked.part), linked

    def measured_again(self, audio: Audio, progress: Progress) -> Measured:
        """Measure what an earlier release linked. It may have read a file in part, or missed marks.

        A recording whose files have gone or changed stays as it is.
        """
        renewed, skipped = [], []
        for old, step in steps(audio.recordings, progress):
            linked = old
            try:
                for path in () if old.original else self._files_named(audio, old.name):
                    if set(old.hashes) <= set(hashes_of(path)):
                        linked = linked_file(old.name, path, old.part, step)
                        break
            except Unusable as reason:
                skipped.append(str(reason))
            renewed.append(linked)
        return Measured(Audio(tuple(renewed)), tuple(skipped))
