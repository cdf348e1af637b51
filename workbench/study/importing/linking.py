"""Linking sound files to a study's recordings."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from operator import attrgetter
from pathlib import Path

from workbench.audio.companions import companions_of
from workbench.audio.decoding import open_sound
from workbench.audio.folder import exhibit_paths, paths_of, recordings_in, strays_in, strays_text
from workbench.audio.measures import measure_recording
from workbench.audio.notices import notice_lines
from workbench.audio.opening import hashes_of, part_for, recording_of, sha256_of
from workbench.audio.recording import Part, Unusable
from workbench.core.cores import long_work_on_two_cores
from workbench.core.errors import InputError
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import counted, listed
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.adding_exhibits import read_arrival, swapped_files, with_arrivals
from workbench.study.importing.library import Library
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import Case
from workbench.study.model.edits import with_case
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.study import Study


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
    def measure(name: str, step: Progress) -> Linked | str:
        try:
            return linked_file(name, paths[name], parts.get(name, Part()), step)
        except Unusable as reason:
            return str(reason)

    outcomes = long_work_on_two_cores(
        measure, sorted(paths), part(progress, 0, 1, "Measuring the recordings")
    )
    linked = tuple(one for one in outcomes if isinstance(one, Linked))
    return Measured(Audio(linked), tuple(one for one in outcomes if isinstance(one, str)))


def files_to_link(study: Study, folder: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    """Return the folder's files of the lab's recordings, and those of the cases' own."""
    catalogue, files = dataset_of(study).catalogue, recordings_in([folder])
    in_cases = sorted({name for case in study.cases for name in own_recordings(study, case)})
    paths = paths_of(catalogue.names, files)
    # A score file may add an ending to every name that the table and the sound files lack.
    for name, path in paths_of(
        catalogue.recordings.names if catalogue.recordings else [], files
    ).items():
        paths.setdefault(catalogue.names[catalogue.numbers[name]], path)
    of_cases = exhibit_paths(in_cases, files)
    return {name: path for name, path in paths.items() if path not in of_cases.values()}, of_cases


def is_to_be_linked(study: Study, folder: Path) -> bool:
    """Tell a folder of recordings that the study has, or of a first lab, from new exhibits."""
    if not study.recordings and not study.systems:
        return (folder / "recordings.csv").is_file()
    of_lab, of_cases = files_to_link(study, folder)
    return bool(of_lab) or len(of_cases) == len(recordings_in([folder]))


def own_recordings(study: Study, case: Case) -> list[str]:
    """Name a case's exhibits, and its other recordings that are in none of the lab's scores."""
    catalogue = dataset_of(study).catalogue
    numbers = {one.name: catalogue.find(one.name) for one in case.every_recording() if one.name}
    names = [name for name, at in numbers.items() if at is None or not catalogue.scored[at]]
    return list(dict.fromkeys([*(one.name for one in case.exhibits), *names]))


def link_folder(
    study: Study,
    folder: Path,
    parts: Mapping[str, Part],
    progress: Progress,
    library: Library | None = None,
) -> tuple[Study, list[str]]:
    """Return the study with the folder's recordings, and a summary. A case's become exhibits.

    An exhibit whose own file the `library` still has is left as it is.
    """
    of_lab, of_cases = files_to_link(study, folder)
    if not of_lab and not of_cases:
        raise InputError(
            f"No sound file in {folder.name} has the name of one of the study's recordings. Add "
            "their scores or their recordings table first, or choose another folder."
        )
    summary: list[str] = []
    share = len(of_lab) / (len(of_lab) + len(of_cases))
    if of_lab:
        study, summary = _with_lab_sound(study, folder, of_lab, parts, part(progress, 0, share))
    for case, step in steps(study.cases, part(progress, share, 1)):
        files = {name: of_cases[name] for name in own_recordings(study, case) if name in of_cases}
        later, remarks = _with_files(study, case, files, library or Library(()), step)
        study, summary = with_case(study, case, later), summary + remarks
    if unused := len(recordings_in([folder])) - len({*of_lab.values(), *of_cases.values()}):
        summary.append(
            "Not among the study's recordings, or not the only file of that name: "
            f"{counted(unused, 'file')}."
        )
    return study, summary


def _with_lab_sound(
    study: Study,
    folder: Path,
    paths: Mapping[str, Path],
    parts: Mapping[str, Part],
    progress: Progress,
) -> tuple[Study, list[str]]:
    new = measured(paths, parts, progress)
    if not new.audio:
        raise InputError(" ".join(["No recording could be used.", *new.skipped[:3]]))
    audio = _updated(study.audio, new.audio, paths)
    changed = study.audio.changed_in(audio)
    scored_here = [system.name for system in study.systems if system.model]
    if changed and scored_here:
        raise InputError(
            f"The sound of {listed(changed, 5)} is not what {listed(scored_here)} scored: the "
            "file, or the part that counts, has changed. Restore it. Or remove those scores under "
            "Input files, and then link and score again."
        )
    summary = [f"{counted(len(new.audio.recordings), 'recording')} linked and measured."]
    if changed and study.systems:
        summary.append(
            f"Changed since they were last linked: {listed(changed, 10)}. Check that the "
            "imported scores are of these files."
        )
    summary += [*_coverage(study, folder, paths, new.audio, audio), *new.remarks()]
    return replace(study, audio=audio), summary


def _with_files(
    study: Study, case: Case, files: Mapping[str, Path], library: Library, progress: Progress
) -> tuple[Case, list[str]]:
    arrivals, remarks = [], []
    for name, step in steps(list(files), progress):
        exhibit = case.exhibit(name)
        try:
            if exhibit and exhibit.sha256 == sha256_of(files[name]):
                remarks.append(f"The exhibit {name} of {case.name} was found.")
            elif exhibit and _is_at_hand(library, exhibit):
                remarks.append(f"This {name} is not the exhibit of {case.name}, which stays.")
            else:
                arrival, of_file = read_arrival(study, name, files[name], None, step)
                arrivals.append(arrival)
                remarks += [*of_file, *notice_lines(name, arrival.exhibit.notices)]
        except Unusable as reason:
            remarks.append(str(reason))
    if swapped := [one.exhibit.name for one in swapped_files(study, case, arrivals)]:
        remarks.insert(
            0,
            f"Now another file: {listed(swapped)}. {case.name} has lost its scores, imported ones "
            "too, and the marks of the earlier file. Undo brings them back.",
        )
    if arrivals:
        names = listed([one.exhibit.name for one in arrivals])
        remarks.append(f"In Exhibits, say whose voice {case.name} compares in {names}.")
    return with_arrivals(study, case, arrivals), remarks


def _is_at_hand(library: Library, exhibit: Exhibit) -> bool:
    return exhibit.sha256 in map(sha256_of, library.files_of_exhibit(exhibit.name))


def with_earlier_sound_as_exhibits(
    study: Study, library: Library, case: Case, progress: Progress
) -> tuple[Study, list[str]]:
    """Make exhibits of the files that an earlier release linked. No voice is chosen for them."""
    files = {
        one.name: library.exhibit_file(one.name, one.hashes[0])
        for one in case.audio.recordings
        if not case.exhibit(one.name)
    }
    later, remarks = _with_files(study, case, files, library, progress)
    return with_case(study, case, later), remarks


def _coverage(
    study: Study, folder: Path, paths: Mapping[str, Path], new: Audio, of_lab: Audio
) -> Iterator[str]:
    """Say which recordings are marked or have no file, and which files were not used."""
    marked = sum(bool(companions_of(paths[one.name]).marks) for one in new.recordings)
    if marked:
        whole = " The others count whole." if marked < len(new.recordings) else ""
        yield f"A file of marks limits {marked:,} of them to the marked speech.{whole}"
    yield from strays_text(strays_in([folder]))
    of_cases = {name for case in study.cases for name in own_recordings(study, case)}
    names = [name for name in dataset_of(study).catalogue.names if name not in of_cases]
    if lacking := [name for name in names if name not in paths and not of_lab.find(name)]:
        yield f"Without a sound file: {listed(lacking, 3)}."


def _updated(old: Audio, new: Audio, tried: Collection[str]) -> Audio:
    """Recordings from another folder stay."""
    kept = [one for one in old.recordings if one.name not in tried]
    added = [one for one in new.recordings if one.name in tried]
    return Audio(tuple(sorted(kept + added, key=attrgetter("name"))))


def measured_again(library: Library, audio: Audio, progress: Progress) -> Measured:
    """Measure what an earlier release linked. It may have read a file in part, or missed marks.

    A recording whose files have gone or changed stays as it is.
    """
    renewed, skipped = [], []
    for old, step in steps(audio.recordings, progress):
        linked = old
        try:
            for path in () if old.original else library.files_named(old.name, audio.recordings):
                if set(old.hashes) <= set(hashes_of(path)):
                    linked = linked_file(old.name, path, old.part, step)
                    break
        except Unusable as reason:
            skipped.append(str(reason))
        renewed.append(linked)
    return Measured(Audio(tuple(renewed)), tuple(skipped))
