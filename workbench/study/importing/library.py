"""Finding a study's sound files again, and knowing them by their hashes."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from workbench.audio.decoding import SoundFile, open_sound
from workbench.audio.folder import exhibit_paths, paths_of, recordings_in
from workbench.audio.opening import ChosenFile, hashes_of, sha256_of
from workbench.audio.recording import Recording, Unusable
from workbench.core.memory import Memory, remembered
from workbench.core.progress import Progress, silent
from workbench.scores.tables.text import clean
from workbench.study.data.dataset import dataset_of
from workbench.study.importing.exhibit_files import chosen_file
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.case import Case
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.study import Study

_SOUNDS_HELD = 6


class Absent(Unusable):
    """No file of a recording's name is at hand."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The sound file of {name} is not where this computer last found it.",
            "link",
            "Link its folder again.",
        )


def linked_sound(study: Study, case: Case | None, name: str) -> tuple[Audio, Linked] | None:
    audio = case.audio if case and (case.audio.find(name) or case.exhibit(name)) else study.audio
    catalogue = dataset_of(study).catalogue
    number = catalogue.find(name)
    spellings = (spelling for spelling, at in catalogue.numbers.items() if at == number)
    linked = next(filter(None, map(audio.find, chain([name], spellings))), None)
    return (audio, linked) if linked else None


def _existing(paths: Iterable[Path | None]) -> list[Path]:
    return [path for path in dict.fromkeys(paths) if path and path.exists()]


class Library:
    """`places` are the folders and the single files that this computer knows for a study."""

    def __init__(self, places: tuple[Path, ...]) -> None:
        self.places = places
        self.memory = Memory(4000)
        self._sounds = Memory(_SOUNDS_HELD)

    @remembered
    def _files_in(self, place: Path) -> dict[str, Path]:
        return recordings_in([place]) if place.is_dir() else {clean(place.name): place}

    @remembered
    def _paths(self, names: tuple[str, ...]) -> list[dict[str, Path]]:
        # A loose match does no harm here, as the hash decides.
        return [paths_of(names, self._files_in(place), loosely=True) for place in self.places]

    def files_named(self, name: str, among: Sequence[Linked]) -> list[Path]:
        """Names are joined `among` those of their set, so that no two share a file."""
        by_place = self._paths(tuple(one.name for one in among))
        return _existing(by_name.get(name) for by_name in by_place)

    def files_of_exhibit(self, name: str) -> list[Path]:
        by_place = (exhibit_paths([name], self._files_in(place)) for place in self.places)
        return _existing(by_name.get(name) for by_name in by_place)

    def exhibit_file(self, name: str, sha256: str) -> Path:
        """Raise Unusable if the file has gone or changed."""
        if not (paths := self.files_of_exhibit(name)):
            raise Absent(name)
        for path in paths:
            if sha256_of(path) == sha256:
                return path
        raise Unusable(
            f"{paths[0].name} has changed since it was added.",
            "link",
            "Restore it. Or link its folder, to take the new file without the marks and scores.",
        )

    def linked_file(self, audio: Audio, linked: Linked) -> Path:
        """Raise Unusable if the file has gone, or it or a file beside it has changed."""
        if linked.speech_hash:
            paths = self.files_of_exhibit(linked.name)
        else:
            paths = self.files_named(linked.name, audio.recordings)
        if not paths:
            raise Absent(linked.name)
        for path in paths:
            if hashes_of(path, with_marks=not linked.speech_hash) == linked.hashes:
                return path
        raise Unusable(
            f"{paths[0].name}, or a file of marks or formants beside it, has changed since it was "
            "linked.",
            "link",
            "Restore it, or link its folder and score it again.",
        )

    def find(self, study: Study, case: Case | None, name: str) -> tuple[ChosenFile, Linked]:
        """Return the sound that was measured. Raise Unusable if there is none, or not at hand."""
        exhibit = case.exhibit(name) if case else None
        if not (link := linked_sound(study, case, name)):
            if exhibit:
                raise Unusable(f"{name} is not scored yet. Hear it in Exhibits.", "exhibits")
            raise Unusable(f"{name} has no linked sound file.", "link", "Link its folder.")
        path, linked = self.linked_file(*link), link[1]
        if exhibit and linked.speech_hash:
            return chosen_file(exhibit, path, linked.hashes), linked
        return ChosenFile(path, linked.part, linked.hashes), linked

    def _sound(self, path: Path, sha256: str, progress: Progress) -> SoundFile:
        """The last few sounds stay open, so that another stretch of one comes at once."""
        return self._sounds.recall((path, sha256), partial(open_sound, path, progress), progress)

    def open(
        self, study: Study, case: Case | None, name: str, progress: Progress = silent
    ) -> tuple[Recording, Linked]:
        file, linked = self.find(study, case, name)
        return file.recording_in(self._sound(file.path, file.sha256, progress)), linked

    def sound_of(self, exhibit: Exhibit, progress: Progress = silent) -> SoundFile:
        path = self.exhibit_file(exhibit.name, exhibit.sha256)
        return self._sound(path, exhibit.sha256, progress)
