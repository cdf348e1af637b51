"""Where this computer last found each study's sound files. The study itself holds no path."""

from pathlib import Path

from PySide6.QtCore import QSettings

from workbench.study.model.audio import Audio
from workbench.study.model.study import Study

_MOST_FOLDERS = 12


def _key(audio: Audio) -> str:
    return f"sound/{min(one.hashes[0] for one in audio.recordings)[:24]}"


def _folders(audio: Audio) -> list[str]:
    stored = QSettings().value(_key(audio), [], list) if audio else []
    return stored if isinstance(stored, list) else []


def folders_of(study: Study) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(Path(name) for audio in study.audios for name in _folders(audio)))


def remember_folder(before: Study, after: Study, folder: Path) -> None:
    for audio in after.audios:
        folders = dict.fromkeys(map(str, (folder.resolve(), *folders_of(before), *_folders(audio))))
        QSettings().setValue(_key(audio), list(folders)[:_MOST_FOLDERS])
