"""The mark that this program's own systems leave in the corner of their score files."""

from workbench.scores.tables.files import InputFile
from workbench.scores.tables.table import Table

_MARK = "classical system: "
CAVEAT = "classical, and weaker than current neural systems. It is worth what its validation shows."


def corner_cell(title: str) -> str:
    return f"{_MARK}{title}"


def is_marked(file: InputFile) -> bool:
    return _MARK.encode() in file.data[:200]


def caveat_in(table: Table) -> str:
    if table.header and table.header[0].startswith(_MARK):
        return (
            f"This program scored these, by {table.header[0].removeprefix(_MARK)}. That system "
            f"is {CAVEAT}"
        )
    return ""
