"""Reading embeddings as other programs write them. Nothing here runs code from a file."""

import io
import re
import struct
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import compress
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import listed
from workbench.scores.embeddings.embedding import Embedding, is_mean_of_all
from workbench.scores.embeddings.text_columns import embeddings_in_table
from workbench.scores.tables.files import InputFile, require_size
from workbench.scores.tables.numbers import is_number, to_number
from workbench.scores.tables.unpacking import UNICODE, decoded
from workbench.scores.vocabulary import header_word
from workbench.stats.arrays import FloatArray

SUFFIXES = (".ark", ".scp", ".npy", ".npz", ".vmf")
_TEXT = (".txt", ".csv", ".tsv", ".vec")
_PICKLES = (".pkl", ".pickle", ".pt", ".pth")
_KALDI_TYPES = {b"FV": "<f4", b"DV": "<f8", b"FM": "<f4", b"DM": "<f8"}
_KALDI_KEY = re.compile(rb"\s*(\S+) ")
_KALDI_TEXT = re.compile(rb"\s*\[([^\]]*)\]")
_STARTS_AS_ARK = re.compile(rb"\s*[^\s\[]+ +(\[|\0B)")
_STARTS_AS_VECTOR = re.compile(rb"[\s\[]*(-?\d+\.\d[\deE+-]*[\s,;]+){2}")
_STARTS_AS_COLUMN = re.compile(rb"(\s*-?\d+\.\d[\deE+-]*\r?\n){2}")
# Words that say what an array is, and not whose.
_ANY_EMBEDDING = re.compile(r"arr0|data|(spk|speaker)?(emb(ed(ding)?)?|[xid]?vec(tor)?)s?")
_MEAN_OF_A_CORPUS = re.compile(r"(global)?mean(vec(tor)?)?")
_MOST_STRAYS = 2
_QUALITY = {"NetSpeechInSec": "net_speech_s", "WadaSNR": "snr_db", "Clipping": "clipping"}
_NAMES = ("names", "keys", "ids", "utts", "recordings", "segset", "files")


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
        if _STARTS_AS_ARK.match(file.data):
            return _ark(file)
        if (vector := _bare_vector(file)) is not None:
            return [Embedding(name or file.stem, {"": vector})]
        if _STARTS_AS_COLUMN.match(file.data):
            raise ValueError("a vector with text in it")
        return embeddings_in_table(file, encoding)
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


def embeddings_in_files(files: dict[str, Path], encoding: str = "") -> list[Embedding]:
    """The keys name the recordings of files that do not do so themselves."""
    return _named_apart({name: embeddings_in(path, name, encoding) for name, path in files.items()})


def _named_apart(by_file: dict[str, list[Embedding]]) -> list[Embedding]:
    """Where every file calls its one embedding the same, the files' names are the recordings'."""
    embeddings = [embedding for in_file in by_file.values() for embedding in in_file]
    if len(embeddings) == len(by_file) > 1 and len({one.name for one in embeddings}) == 1:
        return [replace(one, name=name) for name, one in zip(by_file, embeddings, strict=True)]
    return embeddings


def _folder(folder: Path) -> list[Embedding]:
    """Read the kind of file that holds the embeddings, and name the others that were tried."""
    paths = sorted(
        path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")
    )
    suffixes = {path.suffix.lower() for path in paths}
    # An scp file only points into the ark files.
    kinds = [kind for kind in SUFFIXES if not (kind == ".scp" and ".ark" in suffixes)]
    tried = _tried(folder, [path for path in paths if path.suffix.lower() in kinds])
    if sum(_counts(tried).values()) <= _MOST_STRAYS:
        tried |= _tried(folder, [path for path in paths if path.suffix.lower() in _TEXT])
    counts = _counts(tried)
    if not counts and suffixes & set(_PICKLES):
        raise _pickled(folder.name)
    plenty = [kind for kind, count in counts.items() if count > _MOST_STRAYS]
    if not counts or len(plenty) > 1:
        contents = (
            f"files of several kinds ({listed(plenty)})"
            if plenty
            else f"no {listed(SUFFIXES)} file, and no text file with one vector"
        )
        raise InputError(
            f"The folder {folder.name} has {contents}. Choose a folder with one kind of embeddings."
        )
    kind = counts.most_common(1)[0][0]
    used = {}
    for path, outcome in tried.items():
        if path.suffix.lower() == kind and outcome:
            if isinstance(outcome, InputError):
                raise outcome
            used[path] = outcome
    used = _without_mean_of_all(used)
    unused = tuple(f"the file {path.name}" for path in tried if path not in used)
    embeddings = _named_apart({_name_in(folder, path): used[path] for path in used})
    return [replace(one, unused=unused) for one in embeddings]


def _name_in(folder: Path, path: Path) -> str:
    return path.relative_to(folder).with_suffix("").as_posix()


def _tried(folder: Path, paths: list[Path]) -> dict[Path, list[Embedding] | InputError]:
    """Text may be notes, a list or scores, so it counts only as an ark or as one embedding."""
    tried: dict[Path, list[Embedding] | InputError] = {}
    for path in paths:
        is_text = path.suffix.lower() in _TEXT
        try:
            embeddings = embeddings_in(path, _name_in(folder, path))
        except InputError as error:
            is_damaged = not is_text or _STARTS_AS_VECTOR.match(path.read_bytes())
            tried[path] = error if is_damaged else []
            continue
        is_table = is_text and len(embeddings) > 1 and not _STARTS_AS_ARK.match(path.read_bytes())
        tried[path] = [] if is_table else embeddings
    return tried


def _counts(tried: dict[Path, list[Embedding] | InputError]) -> Counter[str]:
    """Count the embeddings by the kind of their file. A damaged ark may have held many."""
    counts: Counter[str] = Counter()
    for path, outcome in tried.items():
        kind = path.suffix.lower()
        if isinstance(outcome, InputError):
            counts[kind] += _MOST_STRAYS + 1 if kind in (".ark", ".scp") else 1
        else:
            counts[kind] += len(outcome)
    return +counts


def _without_mean_of_all(by_file: dict[Path, list[Embedding]]) -> dict[Path, list[Embedding]]:
    """Toolkits keep a mean to centre on. That of another corpus shows only in its name."""
    embeddings = [embedding for in_file in by_file.values() for embedding in in_file]
    vectors = [next(iter(one.by_model.values())) for one in embeddings]
    means = set()
    if len(set(map(len, vectors))) == 1:
        with np.errstate(invalid="ignore"):
            means = set(compress(embeddings, is_mean_of_all(np.array(vectors))))
    return {
        path: in_file
        for path, in_file in by_file.items()
        if len(in_file) > 1
        or not (in_file[0] in means or _MEAN_OF_A_CORPUS.fullmatch(header_word(path.stem)))
    }


def _bare_vector(file: InputFile) -> FloatArray | None:
    """Read one row or one column of numbers, as NumPy, Kaldi, MATLAB and Python write a vector."""
    with suppress(InputError):
        text = decoded(file.name, file.data, UNICODE)[0].decode("utf-8-sig")
        body = re.sub(r"(?m)^#.*", "", text).strip()
        rows = body.strip("[] \r\n").splitlines()
        is_wrapped = body.startswith("[") and "]" not in body.rstrip("] \r\n")
        if is_wrapped or len(rows) == 1:
            row = " ".join(rows)
            has_decimal_commas = "." not in row and re.search(r"\d,\d+[;\s]", row)
            rows = re.split(r"[;\s]+" if has_decimal_commas else r"[,;\s]+", row.strip(" ,;"))
        cells = [cell.strip() for cell in rows if cell.strip()]
        if len(cells) > 1 and all(map(is_number, cells)):
            return np.array(list(map(to_number, cells)))
    return None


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
    embeddings, at = [], 0
    while key := _KALDI_KEY.match(file.data, at):
        vector, at = _kaldi_vector(file.data, key.end())
        embeddings.append(Embedding(key[1].decode(), {"": vector}))
    if file.data[at:].strip():
        raise ValueError("cut short")
    return embeddings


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

    embeddings = []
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
        embeddings.append(Embedding(entry[1], {"": _kaldi_vector(data, at)[0]}))
    return embeddings


def _numpy(file: InputFile, name: str) -> list[Embedding]:
    loaded = np.load(io.BytesIO(file.data), allow_pickle=False)
    if not isinstance(loaded, np.ndarray):
        require_size(file.name, sum(entry.file_size for entry in loaded.zip.infolist()))
    arrays = (
        {name: loaded}
        if isinstance(loaded, np.ndarray)
        else {key: np.asarray(array) for key, array in loaded.items()}
    )
    texts = sorted(
        (key for key, array in arrays.items() if array.dtype.kind in "US" and array.ndim == 1),
        key=lambda key: key not in _NAMES,
    )
    matrices = [array for array in arrays.values() if array.dtype.kind == "f" and array.ndim >= 2]
    is_named = len(texts) == 1 or (bool(texts) and texts[0] in _NAMES)
    if is_named and len(matrices) == 1 and len(matrices[0]) == len(arrays[texts[0]]):
        arrays = dict(zip(arrays[texts[0]].astype(str).tolist(), matrices[0], strict=True))
        if len(arrays) < len(matrices[0]):
            raise InputError(f"{file.name} has a name twice. Give each recording one embedding.")
    elif len(vectors := [key for key, array in arrays.items() if array.size > 1]) == 1 and (
        len(arrays) > 1 or _ANY_EMBEDDING.fullmatch(header_word(vectors[0]))
    ):
        # One recording's file may also hold its sample rate or the like.
        arrays = {name: arrays[vectors[0]]}
    if not all(
        array.dtype.kind in "fiu" and array.squeeze().ndim == 1 for array in arrays.values()
    ):
        raise InputError(
            f"{file.name} does not hold one vector for each recording. Save one .npy file for "
            "each, or an .npz file with a vector under each name, or with one matrix and an "
            "array of text called names."
        )
    return [Embedding(key, {"": array.squeeze()}) for key, array in arrays.items()]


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
