"""Reading embeddings as other programs write them. Nothing here runs code from a file."""

import io
import re
import struct
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores.tables.files import InputFile, require_size
from workbench.scores.tables.layout import Layout, Shape, split
from workbench.scores.tables.numbers import is_fraction, is_number, parse_numbers, to_number
from workbench.scores.tables.shape import find_separator
from workbench.scores.tables.table import first_lines, parse_table
from workbench.scores.tables.text import Coded, as_text
from workbench.scores.tables.unpacking import UNICODE, decoded, without_gzip
from workbench.scores.tables.workbook import is_workbook
from workbench.scores.vocabulary import NOT_SCORES, RECORDING_HEADERS, header_word
from workbench.stats.arrays import FloatArray

SUFFIXES = (".ark", ".scp", ".npy", ".npz", ".vmf")
_PICKLES = (".pkl", ".pickle", ".pt", ".pth")
_KALDI_TYPES = {b"FV": "<f4", b"DV": "<f8", b"FM": "<f4", b"DM": "<f8"}
_KALDI_KEY = re.compile(rb"\s*(\S+) ")
_KALDI_TEXT = re.compile(rb"\s*\[([^\]]*)\]")
# Kaldi's recipes write each speaker's mean beside the recordings' vectors.
_KALDI_SPEAKER_MEANS = re.compile(r"spk_[xi]vector\.")
_QUALITY = {"NetSpeechInSec": "net_speech_s", "WadaSNR": "snr_db", "Clipping": "clipping"}
_NAMES = ("names", "keys", "ids", "utts", "recordings", "segset", "files")


@dataclass(frozen=True, eq=False)
class Embedding:
    """One recording's vector from each model that its file names, and what else the file says."""

    name: str
    by_model: dict[str, FloatArray]
    values: dict[str, str] = field(default_factory=dict)


def holds_embeddings(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (*SUFFIXES, *_PICKLES)


def embeddings_in(path: Path, name: str = "", encoding: str = "") -> list[Embedding]:
    """`name` is for a file that does not name its one recording itself."""
    if path.is_dir():
        return _folder(path)
    file, suffix = InputFile.read(path), path.suffix.lower()
    if suffix in _PICKLES or (file.data.startswith(b"\x80") and suffix not in SUFFIXES):
        raise _pickled(path.name)
    try:
        match suffix:
            case ".ark":
                return _ark(file)
            case ".scp":
                return _scp(file, path.parent)
            case ".npy" | ".npz":
                return _numpy(file, name or path.stem)
            case ".vmf":
                return [_voice_model(file, name or path.stem)]
        return (
            _ark(file)
            if re.match(rb"\s*\S+ +(\[|\0B)", file.data)
            else embeddings_in_table(file, encoding)
        )
    except (
        ValueError,
        EOFError,
        struct.error,
        zipfile.BadZipFile,
        ElementTree.ParseError,
    ) as error:
        if "pickle" in str(error):
            raise _pickled(path.name) from error
        raise InputError(
            f"{path.name} is damaged or cut short, or holds no embeddings. Export it again."
        ) from error


def _pickled(name: str) -> InputError:
    return InputError(
        f"{name} is or holds a pickle, which could run code, so it is not opened. Save plain "
        "arrays of numbers and text with numpy.savez, or CSV."
    )


def _folder(folder: Path) -> list[Embedding]:
    paths = sorted(
        path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")
    )
    suffixes = {path.suffix.lower() for path in paths}
    # An scp file only points into the ark files.
    kinds = [
        suffix
        for suffix in SUFFIXES
        if suffix in suffixes and not (suffix == ".scp" and ".ark" in suffixes)
    ]
    if not kinds and suffixes & set(_PICKLES):
        raise _pickled(folder.name)
    if len(kinds) != 1:
        found = (
            f"files of several kinds ({listed(kinds)})" if kinds else f"no {listed(SUFFIXES)} file"
        )
        raise InputError(
            f"The folder {folder.name} has {found}. Choose a folder with one kind of embeddings."
        )
    return [
        embedding
        for path in paths
        if path.suffix.lower() == kinds[0] and not _KALDI_SPEAKER_MEANS.match(path.name)
        for embedding in embeddings_in(path, path.relative_to(folder).with_suffix("").as_posix())
    ]


def _kaldi_vector(data: bytes, at: int) -> tuple[FloatArray, int]:
    """Return the vector that starts at a byte, and where it ends."""
    if text := _KALDI_TEXT.match(data, at):
        if b"\n" in text[1].strip():
            raise ValueError("a matrix")
        return np.array(text[1].split(), dtype=float), text.end()
    mark, kind, _, length = struct.unpack_from("<2s2s2si", data, at)
    at += 10
    if mark == b"\0B" and kind.endswith(b"M") and length == 1:
        _, length = struct.unpack_from("<bi", data, at)
        at += 5
    elif mark != b"\0B" or not kind.endswith(b"V"):
        raise ValueError("no vector")
    if kind not in _KALDI_TYPES or length < 0:
        raise ValueError("no vector")
    vector = np.frombuffer(data, _KALDI_TYPES[kind], length, at)
    return vector, at + vector.nbytes


def _ark(file: InputFile) -> list[Embedding]:
    found, at = [], 0
    while key := _KALDI_KEY.match(file.data, at):
        vector, at = _kaldi_vector(file.data, key.end())
        found.append(Embedding(key[1].decode(), {"": vector}))
    if file.data[at:].strip():
        raise ValueError("cut short")
    return found


def _scp(file: InputFile, folder: Path) -> list[Embedding]:
    """The paths in an scp file seldom outlive its recipe, so an ark is looked for beside it."""

    @cache
    def ark(written: str) -> bytes:
        for path in (folder / PureWindowsPath(written).name, folder / written):
            if path.is_file():
                return InputFile.read(path).data
        raise InputError(
            f"{file.name} points to {PureWindowsPath(written).name}, which is not beside it. Put "
            "the ark files in its folder."
        )

    found = []
    for line in filter(str.strip, file.data.decode("utf-8-sig").splitlines()):
        if not (entry := re.fullmatch(r"\s*(\S+)\s+([^|]+):(\d+)\s*", line)):
            raise InputError(
                f"{file.name} has a line that is not KEY FILE:OFFSET. Commands in it are never "
                "run. Choose the ark file instead."
            )
        data, at = ark(entry[2]), int(entry[3])
        if not data.endswith(f"{entry[1]} ".encode(), 0, at):
            raise InputError(
                f"{file.name} does not fit its ark files: {entry[1]} is not where it says. "
                "Choose the ark files instead."
            )
        found.append(Embedding(entry[1], {"": _kaldi_vector(data, at)[0]}))
    return found


def _numpy(file: InputFile, name: str) -> list[Embedding]:
    loaded = np.load(io.BytesIO(file.data), allow_pickle=False)
    if not isinstance(loaded, np.ndarray):
        require_size(file.name, sum(entry.file_size for entry in loaded.zip.infolist()))
    arrays = (
        {name: loaded}
        if isinstance(loaded, np.ndarray)
        else {key: np.asarray(own) for key, own in loaded.items()}
    )
    texts = sorted(
        (key for key, own in arrays.items() if own.dtype.kind in "US" and own.ndim == 1),
        key=lambda key: key not in _NAMES,
    )
    matrices = [own for own in arrays.values() if own.dtype.kind == "f" and own.ndim >= 2]
    is_named = len(texts) == 1 or (bool(texts) and texts[0] in _NAMES)
    if is_named and len(matrices) == 1 and len(matrices[0]) == len(arrays[texts[0]]):
        arrays = dict(zip(arrays[texts[0]].astype(str).tolist(), matrices[0], strict=True))
        if len(arrays) < len(matrices[0]):
            raise InputError(f"{file.name} has a name twice. Give each recording one embedding.")
    if not all(own.dtype.kind in "fiu" and own.squeeze().ndim == 1 for own in arrays.values()):
        raise InputError(
            f"{file.name} does not hold one vector for each recording. Save one .npy file for "
            "each, or an .npz file with a vector under each name, or with one matrix and an "
            "array of text called names."
        )
    return [Embedding(key, {"": own.squeeze()}) for key, own in arrays.items()]


def _voice_model(file: InputFile, name: str) -> Embedding:
    root = ElementTree.fromstring(file.data)
    by_model = {
        model.findtext("ModelHash", "").strip(): np.array(
            model.findtext("VoiceModel", "").split(","), dtype=float
        )
        for model in root.iter("VoiceModelFile")
    }
    if not by_model:
        raise ValueError("no voice model")
    texts = {
        column: root.findtext(f"AudioQuality/{tag}", "").strip() for tag, column in _QUALITY.items()
    }
    return Embedding(
        name,
        by_model,
        {column: f"{to_number(text):.4g}" for column, text in texts.items() if is_number(text)},
    )


def embeddings_in_table(file: InputFile, encoding: str = "") -> list[Embedding]:
    """A row is a name and then numbers. A first row of names, or of 0, 1, 2…, is a header."""
    if is_workbook(file.data):
        raise InputError(f"{file.name} is a spreadsheet. Save the embeddings as CSV.")
    text, _ = decoded(file.name, without_gzip(file), (*UNICODE, encoding or "cp1252"))
    lines = first_lines(text)
    separator = find_separator(lines)
    first, last = (
        split(lines[0], separator),
        split(next(filter(None, reversed(lines)), ""), separator),
    )
    has_header = not any(map(is_fraction, first[1:]))
    shape = Shape(len(last), int(has_header), 0, has_header, len(first) == len(last) - 1)
    table = parse_table(file.name, text, Layout("utf_8", "", separator, shape))
    numeric = [at for at in range(len(table.columns)) if any(map(is_fraction, table.sample(at)))]
    others = [at for at in range(len(table.columns)) if at not in numeric]
    if table.header:
        named = [at for at in others if header_word(table.title(at)) in RECORDING_HEADERS]
        others = named[:1] or others
        numeric = [
            at for at in numeric if not NOT_SCORES.search(header_word(table.title(at)) or "x")
        ]
        _require_one_series(file.name, [table.title(at) for at in numeric])
    if len(numeric) < 2 or len(others) != 1:
        raise InputError(
            f"{file.name} needs one column of names, headed recording, and then the numbers of "
            "each embedding."
        )
    vectors = np.transpose(
        [parse_numbers(as_text(table.columns[at]), table.place) for at in numeric]
    )
    names = Coded.of_cells(table.columns[others[0]]).texts()
    return [Embedding(name, {"": vector}) for name, vector in zip(names, vectors, strict=True)]


def _require_one_series(name: str, titles: list[str]) -> None:
    """A measurement beside dim0, dim1… would outweigh them all in a cosine."""
    stems = [re.sub(r"\d+$", "", title) for title in titles]
    usual, count = Counter(stems).most_common(1)[0] if stems else ("", 0)
    if len(stems) / 2 < count < len(stems):
        odd = [quoted(title) for title, stem in zip(titles, stems, strict=True) if stem != usual]
        raise InputError(
            f"{name} has the column {listed(odd, 5)}, which is not headed like the embedding's "
            "numbers. Move it to the recordings table."
        )
