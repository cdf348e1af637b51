"""Checking a study's sound files against its hashes, as far as they are at hand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from workbench.audio.opening import hashes_of
from workbench.audio.recording import Unusable
from workbench.core.progress import Progress, steps
from workbench.core.wording import counted, listed
from workbench.study.importing.library import Absent, Library
from workbench.study.model.audio import Audio, Linked
from workbench.study.model.study import Study


@dataclass(frozen=True)
class SoundCheck:
    """Count the files that are `intact`, name the `absent` ones, and say how the rest differ."""

    intact: int = 0
    absent: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()

    def summary(self) -> str:
        texts = []
        if self.intact:
            texts.append(f"Sound: {counted(self.intact, 'file')} checked and intact.")
        if self.absent:
            files = counted(len(self.absent), "sound file")
            texts.append(f"Not at hand, and so not checked: {files}.")
        return " ".join(texts)

    def notes(self) -> list[str]:
        note = (
            f"Not at hand: {listed(self.absent, 10)}. To check the sound, link its folder during "
            "the review, or name that folder when you verify."
        )
        return [note] if self.absent else []


def check_sound(study: Study, library: Library, progress: Progress) -> SoundCheck:
    intact, absent, differences = 0, [], []
    for (whose, name, find), _ in steps(list(_sound_files(study, library)), progress):
        try:
            find()
        except Absent:
            absent.append(name)
        except Unusable as reason:
            differences.append(f"{whose}: {reason.cause}")
        else:
            intact += 1
    return SoundCheck(intact, tuple(absent), tuple(differences))


def _sound_files(study: Study, library: Library) -> Iterator[tuple[str, str, Callable[[], object]]]:
    """Yield whose each file is, its name, and a function that finds it or raises Unusable."""
    for case in study.cases:
        for exhibit in case.exhibits:
            if not case.audio.find(exhibit.name):
                find = partial(library.exhibit_file, exhibit.name, exhibit.sha256)
                yield case.name, exhibit.name, find
        for linked in case.audio.recordings:
            yield case.name, linked.name, partial(_find, library, case.audio, linked)
    for linked in study.audio.recordings:
        yield "The lab's sound", linked.name, partial(_find, library, study.audio, linked)


def _find(library: Library, audio: Audio, linked: Linked) -> None:
    """An earlier release missed some files of marks. One that it did not read has not changed."""
    if linked.original is None:
        for path in library.files_named(linked.name, audio.recordings):
            if set(linked.hashes) <= set(hashes_of(path)):
                return
    library.linked_file(audio, linked)
