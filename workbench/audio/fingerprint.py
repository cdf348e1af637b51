"""Telling whether two recordings are the same sound, whatever their names."""

import hashlib
from typing import Protocol, runtime_checkable

import numpy as np

from workbench.audio.recording import Recording

_BLOCK = 1 << 18


@runtime_checkable
class Derived(Protocol):
    """A sound that follows from another, and so is known without its samples."""

    def derivation(self) -> str: ...


def fingerprint(recording: Recording) -> str:
    """Hash the sound of the recording's channel, its marks and any recipe."""
    sound = recording.sound

    def of_sound() -> str:
        if isinstance(sound, Derived):
            return sound.derivation()
        digest = hashlib.sha256(str(sound.rate).encode())
        for block in recording.blocks(_BLOCK):
            digest.update(block.astype(np.float32).tobytes())
        return digest.hexdigest()

    identity = sound.memory.recall((fingerprint, recording.channel), of_sound)
    marks = None if recording.marked is None else np.ravel(recording.marked).astype(float).tolist()
    return hashlib.sha256(f"{identity} {marks}".encode()).hexdigest()
