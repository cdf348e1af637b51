"""One line of the history, before it is logged, and wording that several kinds share."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.core.wording import counted, listed, quoted
from workbench.scores.catalogue import SPEAKER
from workbench.scores.source import Source
from workbench.study.model.audio import Audio
from workbench.study.model.choices import Criterion, Exclusion
from workbench.study.record.history import Subject


@dataclass(frozen=True)
class Change:
    """Recordings and speakers stand in quotation marks in `text`, and again in `names`."""

    text: str
    names: tuple[str, ...] = ()
    about: tuple[Subject, ...] = ()


def speakers_in(criteria: tuple[Criterion, ...]) -> tuple[str, ...]:
    return tuple(name for one in criteria if one.column == SPEAKER for name in one.values)


def exclusion_changes(
    old: tuple[Exclusion, ...], new: tuple[Exclusion, ...], where: str
) -> Iterator[Change]:
    for one in new:
        if one not in old:
            text = f"Exclude the {one.kind} {quoted(one.name)} from {where}: {one.reason}"
            yield Change(text, (one.name,))
    for one in old:
        if one not in new:
            yield Change(f"Restore the {one.kind} {quoted(one.name)} to {where}", (one.name,))


def file_names(sources: tuple[Source, ...]) -> str:
    return listed([file.name for source in sources for file in source.files], 10) or "no file"


def replaced_files(old: tuple[Source, ...], new: tuple[Source, ...]) -> str:
    """Name the files, with their hashes, if some have taken the place of others."""
    gone, come = (
        [one.file for one in ours if one.file not in [other.file for other in theirs]]
        for ours, theirs in ((old, new), (new, old))
    )
    if not gone or not come:
        return ""
    before, after = (
        listed([f"{file.name} (SHA-256 {file.sha256[:12]}…)" for file in files])
        for files in (gone, come)
    )
    return f"in {before} by the corrected {after}"


def audio_changes(old: Audio, new: Audio, whose: str) -> Iterator[Change]:
    if old == new:
        return
    text = f"Link the sound of {counted(len(new.recordings), 'recording')} of {whose}"
    if parts := sorted({one.part.text() for one in new.recordings} - {""}):
        text += f" ({'; '.join(parts)})"
    if changed := old.changed_in(new):
        names = listed(list(map(quoted, changed)), 20)
        text += f". The file, or the part that counts, has changed for {names}"
    yield Change(text, tuple(changed))
