"""A Study: the input files and every choice that the user made, as one frozen value.

These fields are the study file's format. Renaming or removing one needs a migration.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

from workbench.core.memory import Memory
from workbench.scores.guesses import Guesses
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.source import Meaning, RecordingsSource, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.vocabulary import JUDGEMENT, LISTENER
from workbench.study.model.audio import Audio
from workbench.study.model.case import Case
from workbench.study.model.choices import Conditions, Exclusion, Limit, Output

PRESET_LIMIT = Limit("cllr", 1)


@dataclass(frozen=True)
class System:
    """A system that this program scored has the `model` that scores a later case.

    No stored system has `originals`. They are its own sources, while scores of copies stand in.
    """

    name: str
    sources: tuple[Source, ...]
    meaning: Meaning = field(default_factory=Meaning)
    calibration: tuple[Source, ...] = ()
    model: InputFile | None = None
    originals: tuple[Source, ...] = ()

    @property
    def is_of_listeners(self) -> bool:
        return any({LISTENER, JUDGEMENT} & set(source.roles) for source in self.sources)


@dataclass(frozen=True)
class TypedPoint:
    """A system's score as the system writes it, or a log10 LR for any other output."""

    label: str
    values: tuple[tuple[Output, float], ...]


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


@dataclass(frozen=True)
class SystemNote:
    """What a report says of a system. It changes no number."""

    system: str
    version: str = ""
    settings: str = ""


@dataclass(frozen=True)
class Letterhead:
    """Each of the `wordings` replaces the program's file for its language."""

    lab: str = ""
    logo: InputFile | None = None
    paper: Literal["A4", "Letter"] = "A4"
    declaration: str = ""
    wordings: tuple[InputFile, ...] = ()


@dataclass(frozen=True)
class JudgedMethod:
    """A chosen method's Cllr to three decimals, and whether it met each criterion."""

    output: Output
    cllr: float | None
    criteria: tuple[tuple[Limit, Literal["met", "not met", "not judged"]], ...]


@dataclass(frozen=True)
class ValidationDetails:
    """The lab's words in its validation report, and the `methods` that it chose to judge.

    The `conclusion` holds only for the results that it was written for, `concluded_on`, which
    format 2 stored as a text.

    Validation
    foils are not matched on the `unmatched` columns, and with `all_pairs` no pair is left out. A
    case has such choices of its own. Of several methods, new cases get the `default_method`.
    """

    number: str = ""
    author: str = ""
    approver: str = ""
    scope: str = ""
    population: str = ""
    data: str = ""
    methods: tuple[Output, ...] = ()
    conclusion: str = ""
    concluded_on: tuple[JudgedMethod, ...] | str = ()
    unmatched: tuple[str, ...] = ()
    all_pairs: bool = False
    default_method: Output | None = None


class Parsed:
    """What has been read from one study's files. Edits and undo steps share it."""

    def __init__(self, guesses: Guesses | None = None) -> None:
        self.files = ParsedFiles(guesses)
        self.datasets = Memory(3, while_used=True)


@dataclass(frozen=True)
class Inputs:
    """The part of a study that is read from files, cases apart."""

    systems: tuple[System, ...]
    recordings: RecordingsSource | None
    audio: Audio = Audio()

    def system(self, name: str) -> System:
        return next(system for system in self.systems if system.name == name)

    @property
    def on_copies(self) -> list[str]:
        return [system.name for system in self.systems if system.originals]

    def without_copies(self) -> "Inputs":
        systems = (
            replace(one, sources=one.originals or one.sources, originals=()) for one in self.systems
        )
        return replace(self, systems=tuple(systems))


@dataclass(frozen=True)
class Study:
    """`also_matched` adds to the `matched` columns. `unfused` are systems that stay out of fusion.

    `parsed` is no part of the value, and is never saved.
    """

    systems: tuple[System, ...] = ()
    recordings: RecordingsSource | None = None
    also_matched: tuple[str, ...] = ()
    conditions: Conditions = field(default_factory=Conditions)
    exclusions: tuple[Exclusion, ...] = ()
    unfused: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    points: tuple[TypedPoint, ...] = ()
    limits: tuple[Limit, ...] = (PRESET_LIMIT,)
    verbal_scale: VerbalScale | None = None
    matched: Matched | None = None
    system_notes: tuple[SystemNote, ...] = ()
    letterhead: Letterhead = Letterhead()
    validation: ValidationDetails = ValidationDetails()
    audio: Audio = Audio()
    parsed: Parsed = field(default_factory=Parsed, compare=False, repr=False)

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.systems, self.recordings, self.audio)

    @property
    def audios(self) -> list[Audio]:
        """The lab's linked sound and each case's, where there is any."""
        return [audio for audio in (self.audio, *(case.audio for case in self.cases)) if audio]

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

    def other_cases(self, case: Case) -> list[Case]:
        return [other for other in self.cases if other.name != case.name]

    def note_on(self, system: str) -> SystemNote:
        return next((one for one in self.system_notes if one.system == system), SystemNote(system))

    def sources(self) -> list[Source]:
        sources = [
            source for system in self.systems for source in system.sources + system.calibration
        ]
        return sources + [source for case in self.cases for _, source in case.sources]

    def files(self) -> list[InputFile]:
        files = [file for source in self.sources() for file in source.files]
        tables = (self.recordings, *(case.recordings for case in self.cases))
        files += [table.file for table in tables if table]
        files += [system.model for system in self.systems if system.model]
        files += [file for case in self.cases for _, file in case.copies.scores]
        files += [case.copies.profiles for case in self.cases if case.copies.profiles]
        if self.letterhead.logo:
            files.append(self.letterhead.logo)
        files += self.letterhead.wordings
        return list(dict.fromkeys(files))
