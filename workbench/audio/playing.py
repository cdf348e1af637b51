"""Playing a recording's marked speech."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from workbench.audio.measures import Measures
from workbench.audio.recording import Recording, Unusable
from workbench.core.errors import UserError
from workbench.stats.arrays import FloatArray

_SPEECH_LEVEL_DB, _HEADROOM_DB = -23, 0.5
_BLOCK = 4096


def equal_gains(measures: Sequence[Measures]) -> list[float]:
    """Return the factors that bring each recording's speech to one level, at which none clips."""
    level = min([_SPEECH_LEVEL_DB, *(one.level - one.peak - _HEADROOM_DB for one in measures)])
    return [10 ** ((level - one.level) / 20) for one in measures]


class Player:
    """`position` is in seconds. The sound device asks for samples on a thread of its own.

    `backends` are miniaudio's. By default, it takes the first that works.
    """

    def __init__(self, backends: list[Any] | None = None) -> None:
        self._backends = backends
        self._device: Any = None
        self.position, self.is_playing = 0.0, False

    def play(self, recording: Recording, start: float, gain: float) -> None:
        import miniaudio

        self.stop()
        real = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
        try:
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32,
                1,
                recording.rate,
                buffersize_msec=60,
                backends=self._backends or real,
            )
            self.position, self.is_playing = start, True
            stream = self.stream(recording, start, gain)
            next(stream)
            self._device.start(stream)
        except miniaudio.MiniaudioError as error:
            self.stop()
            raise UserError(
                "No sound device could be opened.", advice="Connect one, or use the pictures."
            ) from error

    def stop(self) -> None:
        if self._device:
            self._device.close()
        self._device, self.is_playing = None, False

    def stream(
        self, recording: Recording, start: float, gain: float
    ) -> Generator[bytes, int, None]:
        """Yield as many samples as are asked for, and then silence."""
        waiting, blocks = np.zeros(0, np.float32), _marked_blocks(recording, start)
        wanted = yield b""
        while True:
            while len(waiting) < wanted and (piece := next(blocks, None)):
                self.position = piece[0] - len(waiting) / recording.rate
                waiting = np.append(waiting, piece[1])
            self.is_playing = len(waiting) > 0
            samples, waiting = waiting[:wanted], waiting[wanted:]
            self.position += len(samples) / recording.rate
            samples = np.pad(np.clip(samples * gain, -1, 1), (0, wanted - len(samples)))
            wanted = yield samples.astype(np.float32).tobytes()


def _marked_blocks(recording: Recording, start: float) -> Iterator[tuple[float, FloatArray]]:
    """Yield each block's time with its samples."""
    for begins, ends in recording.marked or ((0, recording.seconds),):
        at, stop = round(max(begins, start) * recording.rate), round(ends * recording.rate)
        with suppress(Unusable):  # the file may have gone since it was drawn
            for block in recording.blocks(_BLOCK, at, stop):
                yield at / recording.rate, block
                at += len(block)
