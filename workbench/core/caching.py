"""Memory for pure functions that several threads may ask for at once."""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from workbench.core.progress import silent

Function = TypeVar("Function", bound=Callable[..., Any])

_caches: list[OrderedDict[Hashable, "_Entry"]] = []
_lock = threading.Lock()


class _Entry:
    def __init__(self) -> None:
        self.computing = threading.Lock()
        self.value: list[Any] = []


def cached(size: int) -> Callable[[Function], Function]:
    """Remember the last `size` results by their arguments, ignoring the keyword `progress`.

    Unlike with `functools.lru_cache`, a second thread waits for the first one's result, and can be
    cancelled while it waits.
    """

    def decorate(function: Function) -> Function:
        entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        _caches.append(entries)

        @functools.wraps(function)
        def remembering(*args: Any, **kwargs: Any) -> Any:
            key = (args, tuple(item for item in kwargs.items() if item[0] != "progress"))
            with _lock:
                entry = entries.setdefault(key, _Entry())
                entries.move_to_end(key)
                if len(entries) > size:
                    entries.popitem(last=False)
            while not entry.computing.acquire(timeout=0.05):
                kwargs.get("progress", silent)(0, "")
            try:
                if not entry.value:
                    entry.value.append(function(*args, **kwargs))
                return entry.value[0]
            finally:
                entry.computing.release()

        return cast(Function, remembering)

    return decorate


def forget_everything() -> None:
    """Empty every cache, so that the next result is computed from the files' bytes."""
    with _lock:
        for entries in _caches:
            entries.clear()
