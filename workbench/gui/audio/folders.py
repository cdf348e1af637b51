"""Where this computer last found each study's sound files. The study itself holds no path."""

from pathlib import Path

from PySide6.QtCore import QSettings

from workbench.study.model.exhibit import Exhibit
from workbench.study.model.study import Study

_MOST_PLACES = 12


def _hashes(study: Study) -> list[str]:
    """Each exhibit is known by its hash, and each set of linked files by its lowest."""
    of_sets = [min(one.hashes[0] for one in audio.recordings) for audio in study.audios]
    return of_sets + [exhibit.sha256 for case in study.cases for exhibit in case.exhibits]


def _places(sha256: str) -> list[str]:
    stored = QSettings().value(f"sound/{sha256[:24]}", [], list)
    return stored if isinstance(stored, list) else []


def _remember(sha256: str, *places: Path) -> None:
    newest_first = dict.fromkeys([*(str(place.resolve()) for place in places), *_places(sha256)])
    QSettings().setValue(f"sound/{sha256[:24]}", list(newest_first)[:_MOST_PLACES])


def places_of(study: Study) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(Path(name) for one in _hashes(study) for name in _places(one)))


def remember_folder(before: Study, after: Study, folder: Path) -> None:
    # A set's lowest hash can change, and its other folders must not be lost with it.
    earlier = [place for place in places_of(before) if place.is_dir()]
    for sha256 in _hashes(after):
        _remember(sha256, folder, *earlier[: _MOST_PLACES // 2])


def remember_exhibit(exhibit: Exhibit, path: Path) -> None:
    _remember(exhibit.sha256, path)
