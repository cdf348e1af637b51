"""Telling a run of marking as one line. The study file still has each step."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import groupby

from workbench.core.name_marking import Names
from workbench.study.history.entry import Entry
from workbench.study.history.events.of_exhibits import Marked
from workbench.study.history.queries import AnyEntry


@dataclass(frozen=True)
class Run:
    """One entry, or the `last` of so many `steps` that only marked one exhibit."""

    last: AnyEntry
    steps: int

    def worded(self, names: Names) -> str:
        text = self.last.worded(names)
        return f"{text}. That is the last of {self.steps:,} steps" if self.steps > 1 else text


def runs_in(history: Iterable[AnyEntry]) -> list[Run]:
    groups = (list(entries) for _, entries in groupby(history, _marking))
    return [Run(entries[-1], len(entries)) for entries in groups]


def _marking(entry: AnyEntry) -> Hashable:
    if isinstance(entry, Entry) and len(entry.events) == 1:
        event = entry.events[0]
        if isinstance(event, Marked):
            return entry.user, event.case, event.exhibit
    return object()
