"""A file's bytes as UTF-8 text, whether it is plain, gzipped or a spreadsheet."""

import csv
import gzip
import io
import zipfile
import zlib
from dataclasses import dataclass

from workbench.core.errors import InputError
from workbench.core.wording import listed, quoted
from workbench.scores.tables.files import InputFile, require_size

_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PIECE = 1 << 24
_PIECES_HELD = 32


@dataclass(frozen=True)
class Unpacked:
    """A text file's `encoding`, or a spreadsheet's `sheet` and the `separator` given to it."""

    text: bytes
    encoding: str = ""
    sheet: str = ""
    separator: str = ""


def without_gzip(file: InputFile) -> bytes:
    return _gunzip(file) if file.data.startswith(_GZIP) else file.data


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheet_as_text(name: str, sheets: dict[str, list], sheet: str) -> Unpacked:
    """Take the named sheet, or else the only one."""
    if (len(sheets) > 1 or sheet) and sheet not in sheets:
        problem = f"no sheet {quoted(sheet)}" if sheet else "several sheets"
        raise InputError(
            f"{name} has {problem}. Choose one of {listed(list(map(quoted, sheets)), 12)}.", "sheet"
        )
    sheet = sheet or next(iter(sheets), "")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    for row in sheets.get(sheet, []):
        writer.writerow(map(_cell_text, row))
    return Unpacked(text.getvalue().encode(), sheet=sheet, separator=";")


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


def decoded(name: str, data: bytes, encodings: tuple[str, ...]) -> Unpacked:
    import charset_normalizer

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
            return Unpacked(text, match.encoding)
    raise InputError(
        f"{name} is not a text file or a spreadsheet, or it is damaged. "
        "Export it again as CSV (UTF-8) or xlsx."
    )


def read_workbook(name: str, data: bytes) -> dict[str, list]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(_ZIP):
            entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
            require_size(name, sum(entry.file_size for entry in entries))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            title: book.get_sheet_by_name(title, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for title in book.sheet_names
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{name} is not a readable spreadsheet. Save it again as xlsx or CSV, with no password."
        ) from error


def _cell_text(cell: object) -> str:
    # A spreadsheet holds the name 121 as the number 121.0.
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
