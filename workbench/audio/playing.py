"""Playing a recording's marked speech."""

import math
import time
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
# A wireless headset can take two seconds to wake.
_SECONDS_UNTIL_GONE = 3.0


def gains_to_one_level(levels: Sequence[tuple[float, float]]) -> list[float]:
    """Take each sound's level and peak in dB, and give factors with which none clips."""
    target = min([_SPEECH_LEVEL_DB, *(level - peak - _HEADROOM_DB for level, peak in levels)])
    return [10 ** ((target - level) / 20) for level, _ in levels]


def equal_gains(measures: Sequence[Measures]) -> list[float]:
    return gains_to_one_level([(one.level, one.peak) for one in measures])


class Player:
    """`position` is in seconds. The sound device asks for samples on a thread of its own.

    `backends` are miniaudio's. By default, it takes the first that works.
    """

    def __init__(self, backends: list[Any] | None = None) -> None:
        self._backends = backends
        self._device: Any = None
        self._stream: Generator[bytes, int, None] | None = None
        self._turn, self._fed_at = 0, math.inf
        self.position, self.is_playing = 0.0, False

    def play(self, recording: Recording, start: float, gain: float) -> None:
        """A device that is open stays so: closing one takes longer than a key press may."""
        if self._device and (self._device.sample_rate != recording.rate or self._is_gone()):
            self.stop()
        stream = self.stream(recording, start, gain)
        next(stream)
        self._stream, self.position, self.is_playing = stream, start, True
        if self._device is None:
            self._open_device(recording.rate)

    def require_device(self) -> None:
        """Call this while playing. If the device has gone, it stops and raises a UserError."""
        if self.is_playing and self._is_gone():
            self.stop()
            raise UserError(
                "The sound device has gone, so playing stopped.", advice="Connect it again."
            )

    def _is_gone(self) -> bool:
        """Not every system reports a lost device. It just asks for no more samples."""
        return time.monotonic() - self._fed_at > _SECONDS_UNTIL_GONE

    def _open_device(self, rate: int) -> None:
        import miniaudio

        real = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
        try:
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32,
                1,
                rate,
                buffersize_msec=60,
                backends=self._backends or real,
            )
            relay = self._relay()
            next(relay)
            self._device.start(relay)
            self._fed_at = time.monotonic()
        except miniaudio.MiniaudioError as error:
            self.stop()
            raise UserError(
                "No sound device could be opened.", advice="Connect one, or use the pictures."
            ) from error

    def _relay(self) -> Generator[bytes, int, None]:
        wanted = yield b""
        while stream := self._stream:
            self._fed_at = math.inf  # slow decoding is no fault of the device's
            samples = stream.send(wanted)
            self._fed_at = time.monotonic()
            wanted = yield samples

    def stop(self) -> None:
        if self._device:
            self._device.close()
        self._device, self._stream, self.is_playing = None, None, False
        self._fed_at = math.inf

    def stream(
        self, recording: Recording, start: float, gain: float
    ) -> Generator[bytes, int, None]:
        """Yield as many samples as are asked for, and then silence."""
        self._turn = turn = self._turn + 1
        waiting, blocks = np.zeros(0, np.float32), _marked_blocks(recording, start)
        position, wanted = start, (yield b"")
        while True:
            while len(waiting) < wanted and (piece := next(blocks, None)):
                position = piece[0] - len(waiting) / recording.rate
                waiting = np.append(waiting, piece[1])
            samples, waiting = waiting[:wanted], waiting[wanted:]
            position += len(samples) / recording.rate
            if turn == self._turn:  # a later stream may have begun meanwhile
                self.position, self.is_playing = position, len(samples) > 0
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
