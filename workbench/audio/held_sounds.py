"""Keeping decoded sounds and their copies for work that goes through a lab several times."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Held = TypeVar("Held")

MOST_SAMPLES = 1 << 27  # half a gigabyte


class HeldSounds:
    """The first sounds stay. If the latest did, a pass over a large lab would find none of them."""

    def __init__(self) -> None:
        self._sounds: dict[Hashable, Any] = {}
        self._room, self._lock = MOST_SAMPLES, threading.Lock()

    def recall(
        self, key: Hashable, make: Callable[[], Held], samples: Callable[[Held], int]
    ) -> Held:
        if key in self._sounds:
            return self._sounds[key]
        sound = make()
        with self._lock:
            if (size := samples(sound)) <= self._room:
                self._sounds[key], self._room = sound, self._room - size
        return sound
