"""A case: its recordings, its own files, its choices and the examiner's words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from workbench.core.name_marking import AS_THEY_ARE, Names
from workbench.scores.source import RecordingsSource, Source
from workbench.study.model.audio import Audio
from workbench.study.model.choices import DEFAULT_BASIS, Basis, Cohort, Conditions
from workbench.study.model.copies import Copies, Examination
from workbench.study.model.exhibit import Exhibit
from workbench.study.model.findings import AnyResponse

RULES = 3
# Each measured exhibit's name, with the hashes of all that was scored of it.
ComparedSpeech = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class CaseRecording:
    """`speaker` and `values` (column, value) are what the user typed. They outrank the files.

    With the recordings `joined` to it, which the examiner declares to be of the same speaker, it
    forms a block that has one LR.
    """

    name: str
    speaker: str = ""
    values: tuple[tuple[str, str], ...] = ()
    joined: tuple["CaseRecording", ...] = ()

    @property
    def members(self) -> tuple["CaseRecording", ...]:
        return (replace(self, joined=()), *self.joined)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *(member.name for member in self.joined))

    @property
    def label(self) -> str:
        return " + ".join(self.names)

    def worded(self, names: Names) -> str:
        return " + ".join(map(names.name, self.names))


def block_of(members: Sequence[CaseRecording]) -> CaseRecording:
    return replace(members[0], joined=tuple(members[1:]))


def _each_first(blocks: tuple[CaseRecording, ...]) -> list[tuple[CaseRecording, ...]]:
    return [(block, *blocks[:at], *blocks[at + 1 :]) for at, block in enumerate(blocks)]


@dataclass(frozen=True)
class SuspectNotes:
    """What is written of one suspect's `recording` or block, in a case that has several."""

    recording: str
    same_proposition: str | None = None
    different_proposition: str | None = None
    suspect_conditions: str = ""


@dataclass(frozen=True)
class Details:
    """A proposition of None is the default one.

    `written_for` names the recordings that the notes describe, once the case has others.
    """

    reference: str = ""
    examiner: str = ""
    same_proposition: str | None = None
    different_proposition: str | None = None
    population: str = ""
    questioned_conditions: str = ""
    suspect_conditions: str = ""
    representativeness: str = ""
    written_for: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    reviewer: str = ""
    version: str = "1"
    of_suspects: tuple[SuspectNotes, ...] = ()
    instruction: str = ""


@dataclass(frozen=True)
class Case:
    """Each questioned recording or block against each suspect's is one cell of the case's grid.

    A cell is the same Case with that pair as its `questioned` and `suspect`, and the rest among
    the `more`. Whatever computes an LR is given a cell.

    `sources` and `typed_scores` pair a system's name with a file, or with a score as written.
    `recordings` is the case's own table. `unmatched` are the matched columns that the user chose
    not to match on. With `accepts_linked`, speakers may be known only by their comparisons.
    `exhibits` are its sound files, and `audio` has the measures that its scores go with. The
    program's own systems score it with `copies` of the lab's recordings, unless `without_copies`.
    A `ceiling` takes the place of the usual one for formants.

    A stored LR must stay what it was. So until it is computed again, a case follows the `rules` of
    the format that it came in, and one from format 1 `keeps_copies` of recordings in its sets.
    """

    name: str
    questioned: CaseRecording
    suspect: CaseRecording
    sources: tuple[tuple[str, Source], ...] = ()
    typed_scores: tuple[tuple[str, float], ...] = ()
    conditions: Conditions = field(default_factory=Conditions)
    unmatched: tuple[str, ...] = ()
    cohort: Cohort = field(default_factory=Cohort)
    system: str = ""
    method: str = "lineup"
    details: Details = Details()
    basis: Basis = DEFAULT_BASIS
    keeps_copies: bool = False
    more_questioned: tuple[CaseRecording, ...] = ()
    more_suspects: tuple[CaseRecording, ...] = ()
    recordings: RecordingsSource | None = None
    responses: tuple[AnyResponse, ...] = ()
    accepts_linked: bool = False
    audio: Audio = Audio()
    all_pairs: bool = False
    rules: int = RULES
    exhibits: tuple[Exhibit, ...] = ()
    without_copies: bool = False
    copies: Copies = Copies()
    ceiling: int = 0

    @property
    def has_scores(self) -> bool:
        """Scores that the validation files hold for it do not count."""
        return bool(self.sources or self.typed_scores or self.copies)

    def examination(self, name: str) -> Examination | None:
        linked = self.audio.find(name)
        return linked.examination if linked else None

    @property
    def keeps_all_pairs(self) -> bool:
        return self.all_pairs or self.rules < 3

    def under_todays_rules(self) -> "Case":
        return replace(self, rules=RULES, keeps_copies=False)

    @cached_property
    def responses_by_pair(self) -> dict[tuple[str, str], list[AnyResponse]]:
        by_pair: dict[tuple[str, str], list[AnyResponse]] = {}
        for response in self.responses:
            by_pair.setdefault((response.questioned, response.suspect), []).append(response)
        return by_pair

    def sources_of(self, system: str) -> tuple[Source, ...]:
        return tuple(source for name, source in self.sources if name == system)

    @property
    def all_questioned(self) -> tuple[CaseRecording, ...]:
        return (self.questioned, *self.more_questioned)

    @property
    def all_suspects(self) -> tuple[CaseRecording, ...]:
        return (self.suspect, *self.more_suspects)

    @property
    def is_grid(self) -> bool:
        return bool(self.more_questioned or self.more_suspects)

    @property
    def title(self) -> str:
        """Name a cell: by its case alone if it is the only one."""
        if not self.is_grid:
            return self.name
        return f"{self.name}, {self.pair_text()}"

    def pair_text(self, names: Names = AS_THEY_ARE) -> str:
        return f"{self.questioned.worded(names)} against {self.suspect.worded(names)}"

    def every_recording(self) -> list[CaseRecording]:
        return [one for block in self.all_questioned + self.all_suspects for one in block.members]

    def recording(self, name: str) -> CaseRecording | None:
        return next((one for one in self.every_recording() if one.name == name), None)

    def exhibit(self, name: str) -> Exhibit | None:
        return next((one for one in self.exhibits if one.name == name), None)

    def compared_speech(self, *, of_the_cell: bool = False) -> ComparedSpeech:
        names = self.questioned.names + self.suspect.names
        return tuple(
            sorted(
                (one.name, " ".join((one.speech_hash, *one.hashes[1:])))
                for one in self.audio.recordings
                if one.speech_hash and (one.name in names or not of_the_cell)
            )
        )

    def with_recordings(
        self, questioned: Sequence[CaseRecording], suspects: Sequence[CaseRecording]
    ) -> "Case":
        return replace(
            self,
            questioned=questioned[0],
            more_questioned=tuple(questioned[1:]),
            suspect=suspects[0],
            more_suspects=tuple(suspects[1:]),
        )

    def cell(self, questioned: str, suspect: str) -> "Case":
        """Return the cell of the blocks with these recordings, or else of the first blocks."""
        return self.with_recordings(
            sorted(self.all_questioned, key=lambda block: questioned not in block.names),
            sorted(self.all_suspects, key=lambda block: suspect not in block.names),
        )

    def cells(self) -> list["Case"]:
        """List the grid suspect by suspect."""
        return [
            self.with_recordings(questioned, suspects)
            for suspects, questioned in product(
                _each_first(self.all_suspects), _each_first(self.all_questioned)
            )
        ]

    def pairs(self) -> list["Case"]:
        """List a cell's single comparisons: each recording of one block with each of the other."""
        return [
            replace(self, questioned=questioned, suspect=suspect)
            for questioned in self.questioned.members
            for suspect in self.suspect.members
        ]
