"""One entry of the history."""

from dataclasses import dataclass
from typing import Literal

from workbench.core.name_marking import AS_THEY_ARE, Names
from workbench.study.history.events.event import Kind
from workbench.study.history.events.every import AnyEvent
from workbench.study.history.events.of_the_work import Computed, ReportIssued
from workbench.study.model.case import Case


@dataclass(frozen=True)
class Subject:
    """A suspect's recording, with the speaker where that is known.

    An exhibit that `has_no_role` yet may become one.
    """

    recording: str
    speaker: str = ""
    has_no_role: bool = False


NOBODY = Subject("")


def subjects_of(case: Case) -> tuple[Subject, ...]:
    members = [one for block in case.all_suspects for one in block.members]
    with_a_role = {one.name for one in case.every_recording()}
    undecided = [one.name for one in case.exhibits if one.name not in with_a_role]
    return (
        *(Subject(one.name, one.speaker) for one in members),
        *(Subject(name, has_no_role=True) for name in undecided),
    )


@dataclass(frozen=True, kw_only=True)
class Change:
    """What happened in one step. One that is `about` some suspects is in their reports alone."""

    events: tuple[AnyEvent, ...]
    about: tuple[Subject, ...] = ()
    replayed: Literal["undo", "redo"] | None = None

    @property
    def text(self) -> str:
        return self.worded(AS_THEY_ARE)

    def worded(self, names: Names) -> str:
        lead = f"{self.replayed.capitalize()}: " if self.replayed else ""
        return lead + ". ".join(event.text(names) for event in self.events)


@dataclass(frozen=True, kw_only=True)
class Entry(Change):
    """`state` is the hash of the study as the entry left it. `link` chains it to the one before."""

    time: str
    user: str
    state: str
    link: str = ""

    @property
    def kind(self) -> Kind:
        return self.events[0].kind

    @property
    def is_cosmetic(self) -> bool:
        return all(event.is_cosmetic for event in self.events)

    @property
    def computation(self) -> Computed | None:
        return next((event for event in self.events if isinstance(event, Computed)), None)

    @property
    def issued(self) -> ReportIssued | None:
        return next((event for event in self.events if isinstance(event, ReportIssued)), None)
