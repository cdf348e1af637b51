"""Praat's text files, whose long and short forms hold the same values in the same order."""

import re
from collections.abc import Iterator
from pathlib import Path

from workbench.audio.recording import Unusable
from workbench.core.errors import UserError
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.unpacking import UNICODE, decoded

# As in Praat, a value is a quoted text or a free-standing number. Other words only explain.
_WORD = re.compile(r'"((?:[^"]|"")*)"|!.*|([^\s="]+|")')
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_CLASS = re.compile(r'"ooTextFile[^"]*"[^"]*"(\w+)')
# Decoders of one compressed file differ by a few frames in its length.
_SLACK_AT_THE_START, _SLACK_AT_THE_END = 0.1, 0.5


def text_of(path: Path) -> str:
    try:
        data = decoded(path.name, InputFile.read(path).data, (*UNICODE, "cp1252"))[0]
    except UserError as error:
        raise Unusable(
            f"{path.name} cannot be read as text.",
            advice="Save it again as a text file, in UTF-8. Praat's binary files are not read.",
        ) from error
    return data.decode("utf-8-sig")


def object_class(text: str) -> str:
    """Return the kind of object in a Praat text file, such as TextGrid, or else nothing."""
    named = _CLASS.search(text[:200])
    return named[1] if named else ""


class Values:
    """A file's values after its class, one at a time. Raises ValueError where they do not fit."""

    def __init__(self, text: str) -> None:
        self._values = _values(text)
        self.text(), self.text()

    def number(self) -> float:
        if not isinstance(value := next(self._values, None), float):
            raise ValueError("a number is missing")
        return value

    def count(self) -> int:
        if not (number := self.number()).is_integer() or number < 0:
            raise ValueError("a count is missing")
        return int(number)

    def text(self) -> str:
        if not isinstance(value := next(self._values, None), str):
            raise ValueError("a text is missing")
        return value

    def require_end(self) -> None:
        if next(self._values, None) is not None:
            raise ValueError("there are more values than were counted")


def _values(text: str) -> Iterator[str | float]:
    for match in _WORD.finditer(text):
        quotation, word = match.groups()
        if quotation is not None:
            yield quotation.replace('""', '"')
        elif word == '"':
            raise ValueError("a text is not closed")
        elif word == "--undefined--":
            yield float("nan")
        elif word and _NUMBER.fullmatch(word):
            yield float(word)


def require_same_times(
    file: Path, span: tuple[float, float], name: str, seconds: float, *, is_whole: bool
) -> None:
    """Refuse times that are another recording's. A file that `is_whole` states its time axis."""
    start, end = span
    fits = start >= -_SLACK_AT_THE_START and end <= seconds + _SLACK_AT_THE_END
    fills = start <= _SLACK_AT_THE_START and end >= seconds - _SLACK_AT_THE_END
    if not fits or (is_whole and not fills):
        raise Unusable(
            f"{file.name} runs from {start:.1f} to {end:.1f} s, and {name} from 0 to "
            f"{seconds:.1f} s, so its times may be those of another file or of an excerpt.",
            advice="Make it from this very file, as a whole.",
        )
