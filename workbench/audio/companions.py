"""The files of marks and of corrected formants that lie beside a recording, under its name."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from workbench.audio.marks import AUDACITY_LINE, RTTM_LINE
from workbench.audio.phonetics.tracks import table_rows
from workbench.audio.praat import object_class
from workbench.audio.recording import Unusable

SOUND_SUFFIXES = tuple(
    """
    .wav .w64 .rf64 .flac .aif .aiff .aifc .au .caf .sph .shn .wv .ape .gsm .dss .qcp
    .mp3 .mp2 .ogg .oga .opus .spx .m4a .m4b .aac .ac3 .amr .awb .3ga .wma .mka
    .mp4 .m4v .mov .3gp .3g2 .mkv .webm .avi .wmv .asf .mpg .mpeg .ts .mts .flv .dav
    """.split()  # noqa: SIM905
)

Kind = Literal["marks", "tracks", "unread"]
# Of two files of one kind, the one that comes first here is used. None goes by the content.
_KINDS: dict[str, Kind | None] = {
    ".textgrid": "marks",
    ".rttm": "marks",
    ".table": None,
    ".tsv": None,
    ".csv": None,
    ".txt": None,
    ".formant": "tracks",
    **dict.fromkeys((".eaf", ".trs", ".formantgrid", ".formantpath", ".collection"), "unread"),
}
_SPREADSHEETS = (".xlsx", ".xls", ".ods")
_HEAD_BYTES = 4096


@dataclass(frozen=True)
class Companions:
    """`unused` files look like this recording's marks or formants, and are not read."""

    marks: Path | None = None
    tracks: Path | None = None
    unused: tuple[Path, ...] = ()


def is_sound(path: Path) -> bool:
    return path.suffix.lower() in SOUND_SUFFIXES


def kind_of(path: Path) -> Kind | None:
    """A text file counts only if it begins like marks or formants. It may be a transcript."""
    suffix = path.suffix.lower()
    if suffix not in _KINDS or _KINDS[suffix]:
        return _KINDS.get(suffix)
    try:
        with path.open("rb") as file:
            # Only ASCII matters here, so this serves UTF-8 and UTF-16 alike.
            head = file.read(_HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
    except OSError:
        return "unread"
    praat = object_class(head)
    if praat == "Formant" or (praat == "Table" and re.search(r'"F1', head, re.IGNORECASE)):
        return "tracks"
    if table_rows(head):
        return "tracks"
    is_labels = suffix == ".txt" and AUDACITY_LINE.match(head.lstrip())
    if praat == "TextGrid" or is_labels or RTTM_LINE.search(head):
        return "marks"
    names_formants = re.search(r"\bF1(?!\d).*\bF2(?!\d)", head, re.IGNORECASE)
    return "unread" if suffix == ".table" or praat or names_formants else None


def praat_name(name: str) -> str:
    """Praat offers to save an object under its sound's name, with _ for spaces and punctuation."""
    return re.sub(r"[^\w-]", "_", unicodedata.normalize("NFC", name).casefold())


def _praat_names(sound: Path) -> tuple[str, str]:
    return praat_name(sound.stem), praat_name(sound.name)


def companions_of(sound: Path) -> Companions:
    siblings = _similarly_named(sound)
    rivals = [path for path in siblings if is_sound(path) and path.stem != sound.stem]
    used: dict[Kind, Path] = {}
    unused = []
    for path in sorted(siblings, key=lambda path: _preference(sound, path)):
        is_its_own = praat_name(path.stem) in _praat_names(sound)
        is_spreadsheet = is_its_own and path.suffix.lower() in _SPREADSHEETS
        kind = "unread" if is_spreadsheet else kind_of(path)
        if kind is None or _belongs_to_another(path, sound, rivals):
            continue
        if is_its_own and kind != "unread" and kind not in used:
            used[kind] = path
        else:
            unused.append(path)
    return Companions(used.get("marks"), used.get("tracks"), tuple(unused))


def _similarly_named(sound: Path) -> list[Path]:
    """List the files whose names are the sound's, or go on from it after a separator."""
    stem = praat_name(sound.stem)
    # This spares a large folder's other names the slower comparison.
    start = re.split(r"[^a-z0-9]", stem)[0][:-1]
    try:
        names = os.listdir(sound.parent)  # noqa: PTH208
    except OSError:
        return []
    return [
        sound.with_name(name)
        for name in names
        if name.casefold().startswith(start)
        and name != sound.name
        and praat_name(name).startswith((f"{stem}_", f"{stem}-"))
    ]


def _preference(sound: Path, path: Path) -> tuple[int, bool, str]:
    suffix = path.suffix.lower()
    rank = list(_KINDS).index(suffix) if suffix in _KINDS else len(_KINDS)
    return rank, path.stem != sound.stem, path.name


def _belongs_to_another(path: Path, sound: Path, rivals: Sequence[Path]) -> bool:
    if path.stem in (sound.stem, sound.name):
        return False
    if any(path.stem in (rival.stem, rival.name) for rival in rivals):
        return True
    name = praat_name(path.stem)
    claimants = [rival for rival in rivals if name in _praat_names(rival)]
    if claimants and name in _praat_names(sound):
        raise Unusable(
            f"{path.name} could belong to {sound.name} or to {claimants[0].name}.",
            advice="Give it exactly the name of its recording.",
        )
    return bool(claimants)


def strays_among(paths: Iterable[Path]) -> list[Path]:
    """List the files that look like marks or formants, and have no sound of their name beside."""
    paths = list(paths)
    taken = {(path.parent, name) for path in filter(is_sound, paths) for name in _praat_names(path)}
    return [
        path
        for path in paths
        if (path.parent, praat_name(path.stem)) not in taken and kind_of(path)
    ]
