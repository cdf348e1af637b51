"""Results that are worked out once, and kept by whoever owns the Memory.

There is no global cache: a Memory belongs to a study, or to something that a study owns, and
goes with it.
"""

import functools
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import numpy as np

from workbench.core.errors import Undefined, attempt
from workbench.core.progress import Progress, silent

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])


class _Entry:
    def __init__(self) -> None:
        self.computing = threading.Lock()
        self.is_filled = False
        self.value: Any = None


class Memory:
    """Values by key. With `most`, only that many of the latest are held.

    With `while_used`, an older value is still found for as long as anything else holds it.
    Any thread may ask. A second one waits for the first one's result, and can be cancelled.
    """

    def __init__(self, most: int | None = None, *, while_used: bool = False) -> None:
        self._most, self._while_used = most, while_used
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._in_use: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def recall(
        self, key: Hashable, compute: Callable[[], Value], progress: Progress = silent
    ) -> Value:
        with self._lock:
            in_use = self._in_use.get(key)
            entry = self._entries.setdefault(key, _Entry())
            self._entries.move_to_end(key)
            if self._most is not None and len(self._entries) > self._most:
                self._entries.popitem(last=False)
        while not entry.computing.acquire(timeout=0.05):
            progress(0, "")
        try:
            if not entry.is_filled:
                entry.value = compute() if in_use is None else in_use
                entry.is_filled = True
                if self._while_used:
                    with self._lock:
                        self._in_use[key] = entry.value
            return entry.value
        finally:
            entry.computing.release()

    def also_under(self, key: Hashable, value: object) -> None:
        """Find a value under a second key, for as long as it is in use."""
        with self._lock:
            self._in_use.setdefault(key, value)


def remembered(function: Function) -> Function:
    """Keep a pure function's results in the `memory` of its first argument.

    The other arguments are the key, apart from the keyword `progress`. An array counts by its
    contents. That the data support no result is remembered too.
    """

    @functools.wraps(function)
    def remembering(owner: Any, *args: Any, **kwargs: Any) -> Any:
        named = tuple((name, _key(value)) for name, value in kwargs.items() if name != "progress")
        result = owner.memory.recall(
            (function, tuple(map(_key, args)), named),
            lambda: attempt(function, owner, *args, **kwargs),
            kwargs.get("progress", silent),
        )
        if isinstance(result, Undefined):
            raise result.introduced()
        return result

    return cast(Function, remembering)


def _key(argument: Any) -> Hashable:
    if isinstance(argument, np.ndarray):
        return argument.dtype, argument.shape, argument.tobytes()
    return argument
