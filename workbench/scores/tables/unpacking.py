"""A file's bytes as UTF-8 text, whether it is plain or gzipped."""

import codecs
import gzip
import io
import zlib

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores.tables.files import InputFile, require_size

UNICODE = ("utf_8", "utf_16")
ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp850": "Western European (DOS 850)",
    "mac_roman": "Western European (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
_GZIP = b"\x1f\x8b"
_FROM_R = "an R data file. In R, save the table with write.csv"
_OTHER_FORMATS = {
    (b"RDX", b"RDA", b"X\n\0\0\0"): _FROM_R,
    (b"\x89HDF",): "an HDF5 file. Export the scores, with their names, as CSV",
    (b"MATLAB ",): "a MATLAB file. Save the table with writetable, as CSV",
    (b"\x93NUMPY",): "a NumPy array. If it is an embedding, add it as one. Save scores as CSV",
    (b"PAR1", b"ARROW1"): "a Parquet or Arrow file. Save it as CSV",
    (b"$FL2", b"$FL3"): "an SPSS file. Save it as CSV or xlsx",
    (b"%PDF",): "a PDF document. Export the scores as CSV",
    (b"\xfd7zXZ", b"BZh9"): "packed with xz or bzip2. Unpack it. If it is R data, use write.csv",
    (b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5"): "a pickle, which could run code. Save it as CSV",
}
_PIECE = 1 << 24
_PIECES_HELD = 32


def without_gzip(file: InputFile) -> bytes:
    return _gunzip(file) if file.data.startswith(_GZIP) else file.data


def _gunzip(file: InputFile) -> bytes:
    """Unpack, but measure a very large file before holding it in memory."""
    pieces, size = [], 0
    try:
        with gzip.open(io.BytesIO(file.data)) as stream:
            while piece := stream.read(_PIECE):
                size += len(piece)
                require_size(file.name, size)
                if size <= _PIECE * _PIECES_HELD:
                    pieces.append(piece)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{file.name} is a damaged or incomplete gzip file. Copy or export it again."
        ) from error
    return b"".join(pieces) if size <= _PIECE * _PIECES_HELD else gzip.decompress(file.data)


def decoded(name: str, data: bytes, encodings: tuple[str, ...]) -> tuple[bytes, str]:
    """Return the text as UTF-8, and which of the `encodings` it had."""
    import charset_normalizer

    for starts, what in _OTHER_FORMATS.items():
        if data.startswith(starts) and b"\0" in data[:4096]:
            raise InputError(f"{name} is {what}.")
    # Judging one character, leniently, leaves the choice to which encoding decodes. By their
    # looks, tables of numbers in good UTF-8 lose to cp1252.
    match = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=99,
        cp_isolation=list(encodings),
        preemptive_behaviour=False,
    ).best()
    if match is not None:
        text = data if match.encoding == "utf_8" else match.output()
        if b"\0" not in text:
            return text, match.encoding
    if b"\0" not in data:
        raise InputError(
            f"{name} is text, but neither Unicode nor "
            f"{ENCODINGS.get(encodings[-1], encodings[-1])}. Choose its encoding, or save it as "
            "CSV (UTF-8).",
            "encoding",
        )
    raise InputError(
        f"{name} is not a text file or a spreadsheet, or it is damaged. Export it again as CSV "
        "(UTF-8) or xlsx."
    )


def encoding_named(name: str) -> str:
    try:
        return codecs.lookup(name).name.replace("-", "_")
    except LookupError as error:
        raise InputError(
            f"There is no encoding {quoted(name)}. Some are {listed(list(ENCODINGS), 20)}."
        ) from error
