"""A Study: the input files and every choice that the user made, as one frozen value.

These fields are the study file's format. Renaming or removing one needs a migration.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

from workbench.core.memory import Memory
from workbench.scores.guesses import Guesses
from workbench.scores.reader import Reader
from workbench.scores.source import Meaning, RecordingsSource, Source
from workbench.scores.tables.files import InputFile

Side = Literal["questioned", "known"]
SIDES: tuple[Side, Side] = ("questioned", "known")
AS_GIVEN = "score"
Basis = Literal["cautious", "plain", "normalised"]
BASES: tuple[Basis, ...] = ("cautious", "plain", "normalised")
DEFAULT_BASIS: Basis = "cautious"
Metric = Literal["cllr", "cllr_min", "cllr_cal", "eer", "misleading_same", "misleading_different"]


@dataclass(frozen=True)
class System:
    name: str
    sources: tuple[Source, ...]
    meaning: Meaning = field(default_factory=Meaning)
    calibration: tuple[Source, ...] = ()


@dataclass(frozen=True)
class Output:
    """A value that comparisons can have: a system's score, or an LR made from it.

    `method` is a key of the registry of methods. Only one that fuses has several systems.
    """

    method: str
    systems: tuple[str, ...]
    basis: Basis = "plain"

    @property
    def key(self) -> str:
        """The method and the basis as one word, for JSON."""
        return self.method if self.basis == "plain" else f"{self.method}_{self.basis}"

    def on(self, basis: Basis) -> "Output":
        return replace(self, basis=basis)

    @property
    def system(self) -> str:
        return "+".join(self.systems)

    @property
    def is_score(self) -> bool:
        return self.method == AS_GIVEN


def as_given(system: str) -> Output:
    return Output(AS_GIVEN, (system,))


@dataclass(frozen=True)
class Criterion:
    """A set of values, or else a range that includes its ends."""

    column: str
    values: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Conditions:
    questioned: tuple[Criterion, ...] = ()
    known: tuple[Criterion, ...] = ()

    def on(self, side: Side) -> tuple[Criterion, ...]:
        return self.questioned if side == "questioned" else self.known

    def with_side(self, side: Side, criteria: tuple[Criterion, ...]) -> "Conditions":
        return replace(self, **{side: criteria})


@dataclass(frozen=True)
class Exclusion:
    kind: Literal["recording", "speaker"]
    name: str
    reason: str


@dataclass(frozen=True)
class Cohort:
    """What narrows the foils, and nothing else. `picks` replace a speaker's first recording."""

    criteria: tuple[Criterion, ...] = ()
    picks: tuple[str, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()
    draw: int | None = None
    seed: int = 1


@dataclass(frozen=True)
class CaseRecording:
    """`speaker` and `values` (column, value) are what the user typed. They outrank the files."""

    name: str
    speaker: str = ""
    values: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Details:
    """`written_for` names the two recordings that the notes describe, once the case has others."""

    reference: str = ""
    examiner: str = ""
    same_proposition: str = "The speaker in the questioned recording is the suspect."
    different_proposition: str = (
        "The speaker in the questioned recording is someone else from the relevant population."
    )
    population: str = ""
    questioned_conditions: str = ""
    suspect_conditions: str = ""
    representativeness: str = ""
    written_for: tuple[str, str] | None = None


@dataclass(frozen=True)
class Case:
    """`sources` and `typed_scores` pair a system's name with a file, or with a score as written.

    `unmatched` are the matched columns that the user chose not to match on. A case from format 1
    `keeps_copies` of recordings in its sets, because its LR must stay what it was.
    """

    name: str
    questioned: CaseRecording
    suspect: CaseRecording
    sources: tuple[tuple[str, Source], ...] = ()
    typed_scores: tuple[tuple[str, float], ...] = ()
    conditions: Conditions = Conditions()
    unmatched: tuple[str, ...] = ()
    cohort: Cohort = Cohort()
    system: str = ""
    method: str = "lineup"
    details: Details = Details()
    basis: Basis = DEFAULT_BASIS
    keeps_copies: bool = False

    def sources_of(self, system: str) -> tuple[Source, ...]:
        return tuple(source for name, source in self.sources if name == system)


@dataclass(frozen=True)
class TypedPoint:
    """A system's score as the system writes it, or a log10 LR for any other output."""

    label: str
    values: tuple[tuple[Output, float], ...]


@dataclass(frozen=True)
class Limit:
    """An acceptance criterion. Without `output`, it holds for every row."""

    metric: Metric
    below: float
    output: Output | None = None

    def applies_to(self, output: Output) -> bool:
        """A method's criterion holds on whichever basis is reported."""
        return self.output is None or self.output.on(output.basis) == output


@dataclass(frozen=True)
class VerbalScale:
    """Each band is the LR at which it starts, and its words."""

    name: str
    bands: tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Matched:
    """The columns that the import proposed for matching, and those of them that give the sex."""

    columns: tuple[str, ...]
    sex: tuple[str, ...]


class Parsed:
    """What has been read from one study's files. Edits and undo steps share it."""

    def __init__(self, guesses: Guesses | None = None) -> None:
        self.reader = Reader(guesses)
        self.datasets = Memory(3, while_used=True)


@dataclass(frozen=True)
class Inputs:
    """The part of a study that is read from files, cases apart."""

    systems: tuple[System, ...]
    recordings: RecordingsSource | None

    def system(self, name: str) -> System:
        return next(system for system in self.systems if system.name == name)


@dataclass(frozen=True)
class Study:
    """`also_matched` adds to the `matched` columns. `unfused` are systems that stay out of fusion.

    `parsed` is no part of the value, and is never saved.
    """

    systems: tuple[System, ...] = ()
    recordings: RecordingsSource | None = None
    also_matched: tuple[str, ...] = ()
    conditions: Conditions = Conditions()
    exclusions: tuple[Exclusion, ...] = ()
    unfused: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    points: tuple[TypedPoint, ...] = ()
    limits: tuple[Limit, ...] = (Limit("cllr", 1),)
    verbal_scale: VerbalScale | None = None
    matched: Matched | None = None
    parsed: Parsed = field(default_factory=Parsed, compare=False, repr=False)

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.systems, self.recordings)

    @property
    def system_names(self) -> tuple[str, ...]:
        return tuple(system.name for system in self.systems)

    @property
    def fused(self) -> tuple[str, ...]:
        """The systems to fuse, or none if there are under two."""
        names = tuple(name for name in self.system_names if name not in self.unfused)
        return names if len(names) > 1 else ()

    def system(self, name: str) -> System:
        return self.inputs.system(name)

    def case(self, name: str | None) -> Case | None:
        return next((case for case in self.cases if case.name == name), None)

    def sources(self) -> list[Source]:
        sources = [
            source for system in self.systems for source in system.sources + system.calibration
        ]
        return sources + [source for case in self.cases for _, source in case.sources]

    def files(self) -> list[InputFile]:
        files = [file for source in self.sources() for file in source.files]
        if self.recordings:
            files.append(self.recordings.file)
        return list(dict.fromkeys(files))
