"""Writing users' text so that a spreadsheet takes it as text."""

import csv
import io
from collections.abc import Iterable

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def delimited_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """Text that a spreadsheet would run gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA) else value
