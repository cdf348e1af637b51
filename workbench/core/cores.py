"""Sharing array work between two cores. NumPy lets go of Python's lock while it computes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from workbench.core.progress import Progress, silent, steps

Item = TypeVar("Item")
Value = TypeVar("Value")


def on_two_cores(
    function: Callable[[Item], Value], items: Sequence[Item], progress: Progress = silent
) -> list[Value]:
    """Return the results in order, so that their sum never depends on timing."""
    if len(items) < 3:
        return [function(item) for item, _ in steps(items, progress)]
    pool = ThreadPoolExecutor(2)
    try:
        futures = [pool.submit(function, item) for item in items]
        return [future.result() for future, _ in steps(futures, progress)]
    finally:
        pool.shutdown(cancel_futures=True)


def long_work_on_two_cores(
    function: Callable[[Item, Progress], Value], items: Sequence[Item], progress: Progress
) -> list[Value]:
    """Each call gets a progress that only lets it be cancelled. Finished items move the bar."""
    share_done = 0.0

    def advance(share: float, text: str) -> None:
        nonlocal share_done
        share_done = share
        progress(share, text)

    def still_wanted(_share: float, _text: str) -> None:
        progress(share_done, "")

    return on_two_cores(lambda item: function(item, still_wanted), items, advance)


def pieces(length: int, size: int) -> list[slice]:
    size = max(size, 1)
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
