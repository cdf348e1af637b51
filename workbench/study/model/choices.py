"""The choices that a study and its cases are made of: outputs, criteria and cohorts."""

from dataclasses import dataclass, replace
from typing import Literal

Side = Literal["questioned", "known"]
SIDES: tuple[Side, Side] = ("questioned", "known")
AS_GIVEN = "score"
Basis = Literal["cautious", "plain", "normalised"]
BASES: tuple[Basis, ...] = ("cautious", "plain", "normalised")
DEFAULT_BASIS: Basis = "cautious"
Metric = Literal["cllr", "cllr_min", "cllr_cal", "eer", "misleading_same", "misleading_different"]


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
class Limit:
    """An acceptance criterion. Without `output`, it holds for every row."""

    metric: Metric
    below: float
    output: Output | None = None

    def applies_to(self, output: Output) -> bool:
        """A method's criterion holds on whichever basis is reported."""
        return self.output is None or self.output.on(output.basis) == output
