"""The course of a blind listening test. The study file has each answer."""

from dataclasses import dataclass
from typing import Literal

from workbench.core.name_marking import Names
from workbench.core.wording import counted
from workbench.study.history.events.event import Event
from workbench.study.model.listening_test import NO_FAIR_SAMPLE


@dataclass(frozen=True)
class ListeningTestDrawn(Event):
    test: int
    pairs: int
    seed: int
    hand_picked: bool
    event: Literal["listening_test_drawn"] = "listening_test_drawn"
    kind = "listening test"

    def text(self, names: Names) -> str:
        how = f"drawn with seed {self.seed}"
        if self.hand_picked:
            how = f"selected in the plot, which are {NO_FAIR_SAMPLE}"
        return f"Make listening test {self.test} of {counted(self.pairs, 'pair')} {how}"


@dataclass(frozen=True)
class ListenerBegan(Event):
    """One who goes on after a break has `answered` some pairs already."""

    test: int
    listener: int
    answered: int
    event: Literal["listener_began"] = "listener_began"
    kind = "listening test"

    def text(self, names: Names) -> str:
        if not self.answered:
            return f"Listener {self.listener} begins listening test {self.test}"
        return (
            f"Listener {self.listener} goes on with listening test {self.test}, after "
            f"{counted(self.answered, 'answer')}"
        )


@dataclass(frozen=True)
class ListenerFinished(Event):
    test: int
    listener: int
    answers_hash: str
    event: Literal["listener_finished"] = "listener_finished"
    kind = "listening test"

    def text(self, names: Names) -> str:
        return (
            f"Listener {self.listener} finishes listening test {self.test} "
            f"(hash of the answers {self.answers_hash[:8]})"
        )
