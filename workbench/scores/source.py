"""The choices that say how to read an input file."""

from dataclasses import dataclass, replace
from typing import Literal

from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Layout

LINKED = 0
EMBEDDINGS = "embeddings"

# The user's answers to questions, by topic.
Answers = tuple[tuple[str, str], ...]
# For each topic, what was settled: the names, values or columns that it applies to.
DoubtAnswers = tuple[tuple[str, tuple[str, ...]], ...]

Scale = Literal["raw", "lr", "ln", "log10"]
SCALE_NAMES: dict[Scale, str] = {"raw": "raw score", "lr": "LR", "ln": "ln LR", "log10": "log10 LR"}
# The back ends that a system of embeddings can ask for. Empty is the cosine.
BackendChoice = Literal["", "adapted"]


@dataclass(frozen=True)
class MatrixColumns:
    """The column of the rows' names, and any that hold notes instead of scores."""

    names: int
    notes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Resolved:
    """What the import worked out about the file with this hash. None is still to be guessed."""

    sha256: str
    layout: Layout | None = None
    key_roles: tuple[str, ...] | None = None
    matrix: MatrixColumns | None = None
    swapped: bool | None = None
    outcomes: DoubtAnswers = ()


@dataclass(frozen=True)
class Source:
    """A score file, the user's import choices, and what the import resolved.

    `roles` has one entry a column; empty means "as proposed". `part` picks one system from a file
    that holds several. With `different`, `file` holds the same-speaker scores. Where the labels
    had to tell who speaks, `inferred_field` is the field of the names that did, or LINKED.
    """

    file: InputFile
    key: InputFile | None = None
    different: InputFile | None = None
    sheet: str = ""
    roles: tuple[str, ...] = ()
    part: str = ""
    swap_sides: bool | None = None
    same_label: str = ""
    average_repeats: bool = False
    resolved: tuple[Resolved, ...] = ()
    inferred_field: int | None = None
    encoding: str = ""
    answers: Answers = ()

    @property
    def files(self) -> tuple[InputFile, ...]:
        return tuple(file for file in (self.file, self.key, self.different) if file)

    @property
    def holds_embeddings(self) -> bool:
        return self.roles == (EMBEDDINGS,)

    @property
    def is_settled(self) -> bool:
        """A settled source is read with no guess and no question."""
        return all(self.resolved_for(file).swapped is not None for file in self.files)

    def resolved_for(self, file: InputFile) -> Resolved:
        stored = (one for one in self.resolved if one.sha256 == file.sha256)
        return next(stored, Resolved(file.sha256))

    def reopened(self) -> "Source":
        """Keep the layouts, and drop the guesses that rest on the speakers or on the sides."""
        resolved = tuple(replace(one, swapped=None) for one in self.resolved)
        return replace(self, resolved=resolved, inferred_field=None)


@dataclass(frozen=True)
class RecordingsSource:
    """A recordings table. Columns count from 0; None means as proposed, and -1 none."""

    file: InputFile
    sheet: str = ""
    recording_column: int | None = None
    speaker_column: int | None = None
    layout: Layout | None = None
    encoding: str = ""
    answers: Answers = ()
    outcomes: DoubtAnswers = ()


@dataclass(frozen=True)
class Meaning:
    """What a system's scores and names mean. It holds for all the system's files."""

    scale: Scale = "raw"
    lower_is_same: bool | None = None
    speaker_field: int | None = None
    speaker_pattern: str = ""
    backend: BackendChoice = ""

    @property
    def gives_lrs(self) -> bool:
        return self.scale != "raw"

    @property
    def unit(self) -> str:
        """Name the values as the workbench holds and plots them."""
        unit = "log10 LR" if self.gives_lrs else "raw score"
        return f"{unit}, sign reversed" if self.lower_is_same else unit

    @property
    def as_chosen(self) -> str:
        return f"{self.unit}, choosing the adapted back end" if self.backend else self.unit
