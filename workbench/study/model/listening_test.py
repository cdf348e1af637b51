"""A blind listening test and its answers. These fields are part of the study file's format."""

from dataclasses import dataclass, replace

from workbench.audio.recording import Stretches

CONFIDENCES = range(1, 6)
NO_FAIR_SAMPLE = "no fair sample"


@dataclass(frozen=True)
class Excerpt:
    """What is heard of the file with this hash. `channel` counts from 0."""

    recording: str
    sha256: str
    channel: int
    stretches: Stretches
    gain: float


@dataclass(frozen=True)
class HeardPair:
    """`same` is the truth as the study had it at the draw."""

    questioned: Excerpt
    known: Excerpt
    same: bool

    @property
    def excerpts(self) -> tuple[Excerpt, Excerpt]:
        return self.questioned, self.known


@dataclass(frozen=True)
class Answer:
    """`pair` is its place in the test's pairs, from 0."""

    pair: int
    says_same: bool
    confidence: int

    @property
    def score(self) -> int:
        return self.confidence if self.says_same else -self.confidence


@dataclass(frozen=True)
class Listener:
    """The `answers` are in the order given. Only a listener who asked for it has a `name`."""

    number: int
    name: str = ""
    answers: tuple[Answer, ...] = ()

    @property
    def label(self) -> str:
        """The number leads, so no two are alike, and no spreadsheet sees a formula or a date."""
        return f"Listener {self.number}" + (f" ({self.name})" if self.name else "")

    def answering(self, answer: Answer) -> "Listener":
        return replace(self, answers=(*self.answers, answer))


@dataclass(frozen=True)
class ListeningTest:
    """Each excerpt lasts `seconds`. Pairs that the user chose in the plot are `hand_picked`."""

    number: int
    seed: int
    seconds: int
    pairs: tuple[HeardPair, ...]
    hand_picked: bool = False
    listeners: tuple[Listener, ...] = ()

    def has_finished(self, listener: Listener) -> bool:
        return len(listener.answers) == len(self.pairs)

    @property
    def finished(self) -> list[Listener]:
        return list(filter(self.has_finished, self.listeners))

    @property
    def unfinished(self) -> list[Listener]:
        return [one for one in self.listeners if not self.has_finished(one)]

    def new_listener(self, name: str = "") -> Listener:
        return Listener(len(self.listeners) + 1, " ".join(name.split()))

    def with_listener(self, listener: Listener) -> "ListeningTest":
        by_number = {one.number: one for one in self.listeners} | {listener.number: listener}
        return replace(self, listeners=tuple(by_number.values()))

    @property
    def is_well_formed(self) -> bool:
        def answers_fit(listener: Listener) -> bool:
            answered = {answer.pair for answer in listener.answers}
            return (
                len(answered) == len(listener.answers)
                and answered <= set(range(len(self.pairs)))
                and all(answer.confidence in CONFIDENCES for answer in listener.answers)
            )

        numbers = [listener.number for listener in self.listeners]
        return (
            bool(self.pairs)
            and numbers == list(range(1, len(numbers) + 1))
            and all(map(answers_fit, self.listeners))
        )
