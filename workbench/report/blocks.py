"""The document model that both writers take. All text is literal: none of it is markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from workbench.charts.chart import Chart
from workbench.charts.sheet import Sheet
from workbench.study.model.study import Letterhead

TEXT_WIDTH_INCHES = 6.5
Tone = Literal["plain", "warning", "failure"]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Subheading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    """The `lead` is bold, and runs into the text."""

    text: str
    small: bool = False
    indented: bool = False
    lead: str = ""


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True)
class Facts:
    """Labels with their values."""

    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Headline:
    """What a reader must not miss."""

    label: str
    value: str
    lines: tuple[str, ...]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Table:
    """`widths` are relative. Columns from `numeric_from` on are aligned to the right.

    In a `strong` column, each cell's first line is bold. A table that `has_caveats` stays on the
    page of the paragraph after it.
    """

    titles: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    widths: tuple[float, ...]
    numeric_from: int = 99
    small: bool = False
    strong: tuple[int, ...] = ()
    has_caveats: bool = False

    @classmethod
    def of(cls, sheet: Sheet, widths: Sequence[float], numeric_from: int) -> "Table":
        rows = tuple(
            tuple(column.shown_with_aside(row) for column in sheet.columns)
            for row in range(len(sheet))
        )
        return cls(
            tuple(column.title for column in sheet.columns), rows, tuple(widths), numeric_from, True
        )


@dataclass(frozen=True)
class Figure:
    chart: Chart
    caption: str
    height_inches: float = 3.1


@dataclass(frozen=True)
class SignatureLines:
    """A line to sign on for each (caption, name)."""

    people: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Contents:
    """Every Heading, with its page."""


@dataclass(frozen=True)
class Front:
    """What opens a document, or a further part of one on a new page.

    `running_title`, `notice` and `page_number` stand on each of its pages.
    """

    title: str
    subtitle: str
    running_title: str
    notice: str = ""
    language: str = "en"
    page_number: str = "Page {page} of {pages}"


Block = (
    Heading
    | Subheading
    | Paragraph
    | Bullets
    | Facts
    | Headline
    | Table
    | Figure
    | SignatureLines
    | Contents
    | Front
)


@dataclass(frozen=True)
class Report:
    """One that `is_compact` has smaller type and margins."""

    front: Front
    blocks: list[Block]
    letterhead: Letterhead = field(default_factory=Letterhead)
    is_draft: bool = False
    is_compact: bool = False
