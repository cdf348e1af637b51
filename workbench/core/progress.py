"""The callback through which long work reports progress and learns that it is cancelled."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Takes the share done and what is being done ("" keeps the last text). May raise Cancelled.
Progress = Callable[[float, str], None]


class Cancelled(Exception):
    """Raised by a Progress callback to stop the work that called it."""


def silent(share: float, text: str) -> None:
    """Ignore progress."""


def part(progress: Progress, start: float, end: float, text: str = "") -> Progress:
    """Return a callback for a step that fills the stretch from `start` to `end`."""
    progress(start, text)
    return lambda share, detail: progress(start + share * (end - start), text or detail)


def steps(items: Sequence[Item], progress: Progress) -> Iterator[tuple[Item, Progress]]:
    """Yield each item with a callback for its equal part of the work."""
    for done, item in enumerate(items):
        yield item, part(progress, done / len(items), (done + 1) / len(items))
