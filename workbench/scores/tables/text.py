"""Columns of text as integer codes. Arrow does the heavy work, outside Python's lock."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.stats.arrays import IntArray

BLANK = -1
_SLICE = 10_000


@dataclass(frozen=True, eq=False)
class Coded:
    """`values` are the distinct texts, sorted. `codes` index them, with BLANK for an empty cell."""

    values: list[str]
    codes: IntArray

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Coded":
        values = sorted(dict.fromkeys(text for text in texts if text))
        code = {value: number for number, value in enumerate(values)}
        return cls(values, np.array([code.get(text, BLANK) for text in texts], dtype=np.int32))

    @classmethod
    def of_cells(cls, *columns: pa.ChunkedArray) -> "Coded":
        """Code the columns end to end, ignoring stray spaces and how accents are stored."""
        chunks = [
            pc.dictionary_encode(chunk)
            for column in columns
            for chunk in column.chunks
            if len(chunk)
        ]
        if not chunks:
            return cls.of([])
        # Each chunk has a dictionary of its own. Coding those together joins the chunks.
        entries = pc.dictionary_encode(pa.chunked_array([chunk.dictionary for chunk in chunks]))
        spellings = entries.chunk(0).dictionary
        order = pc.sort_indices(spellings)
        spellings = spellings.take(order)
        cleaned = cls.of(
            [
                clean(text)
                for start in range(0, len(spellings), _SLICE)
                for text in spellings[start : start + _SLICE].to_pylist()
            ]
        )
        recode = np.empty_like(cleaned.codes)
        recode[as_array(order)] = cleaned.codes
        pieces = [
            recode.take(as_array(entry.indices)).take(as_array(chunk.indices))
            for entry, chunk in zip(entries.chunks, chunks, strict=True)
        ]
        return cls(cleaned.values, np.concatenate(pieces))

    def __getitem__(self, row: int) -> str:
        return "" if self.codes[row] == BLANK else self.values[self.codes[row]]

    def texts(self) -> list[str]:
        values = [*self.values, ""]
        return [values[code] for code in self.codes.tolist()]

    def lookup(self, per_value: Sequence[object], blank: object) -> np.ndarray:
        """Give each row the entry of `per_value` that belongs to its text."""
        return np.array([*per_value, blank])[self.codes]


def as_array(numbers: pa.Array) -> np.ndarray:
    # Arrow's own to_numpy would import pandas where that is installed.
    return np.from_dlpack(numbers)


def as_text(*columns: pa.ChunkedArray) -> pa.ChunkedArray:
    """Put columns end to end as plain strings."""
    chunks = [
        chunk.cast(pa.string()) for column in columns for chunk in column.chunks if len(chunk)
    ]
    return pa.chunked_array(chunks, pa.string())


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def fold(value: str) -> str:
    """Reduce the value of a condition to what matters: `Female`, `female ` and `F` are one."""
    word = unicodedata.normalize("NFKC", value).strip().casefold().rstrip(".")
    return {"female": "f", "male": "m"}.get(word) or re.sub(r"(?<=\d)[.,]0+$", "", word)
