"""Applying a recipe. A copy is made as it is read, a minute at a time, and written nowhere."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import scipy

from workbench.audio.fingerprint import fingerprint
from workbench.audio.frames import FRAMES_A_SECOND, chunks
from workbench.audio.held_sounds import HeldSounds
from workbench.audio.levels import STANDARD_LEVEL, speech_frames
from workbench.audio.recipes.channels import transmitted
from workbench.audio.recipes.noise import band_powers, made_noise
from workbench.audio.recipes.recipe import NARROW_RATE, WIDE_RATE, Recipe, Room
from workbench.audio.recording import Recording, Samples
from workbench.core.memory import Memory, remembered
from workbench.stats.arrays import FloatArray

_SEGMENT_SECONDS, _RUN_IN_SECONDS = 60, 1
_SEGMENTS_HELD = 2
_EXCERPT_SECONDS, _EXCERPT_MARGIN_SECONDS = 10, 0.2
# A recipe may hide much of the speech, but seldom more than this leaves.
_MOST_SPEECH_NEEDED = 4


def copy_of(recording: Recording, recipe: Recipe, held: HeldSounds | None = None) -> Recording:
    """Return the recording as the recipe makes it, with its name, its marks and its times."""
    if recipe == Recipe():
        return recording
    made = _Copy(recording, recipe)
    sound = held.recall(made.derivation(), lambda: made, _Copy.most_samples_held) if held else made
    return replace(recording, sound=sound, channel=0, tracks=None)


def original_of(recording: Recording) -> Recording:
    return recording.sound.source if isinstance(recording.sound, _Copy) else recording


def excerpt_of(recording: Recording) -> Recording:
    """Return the first 10 s of the speech with its short pauses, as a recording in memory."""
    kept = speech_frames(recording).widened(_EXCERPT_MARGIN_SECONDS)
    kept &= np.cumsum(kept) <= _EXCERPT_SECONDS * FRAMES_A_SECOND
    rate, pieces = _working_rate(recording), []
    for chunk in chunks(recording):
        if not kept[chunk.first :].any():
            break
        wanted = kept[chunk.first : chunk.first + chunk.count]
        pieces.append(chunk.at_rate(rate).frames(1 / FRAMES_A_SECOND, wanted).ravel())
    return Recording(recording.name, Samples(np.concatenate(pieces)[:, None], rate))


def _working_rate(recording: Recording) -> int:
    return NARROW_RATE if recording.rate <= NARROW_RATE else WIDE_RATE


def _end_of_speech(recording: Recording, seconds: float, rate: int) -> int:
    """Count the samples at `rate` that hold so much net speech, or all if there is no more."""
    frames = np.flatnonzero(speech_frames(recording).speech)
    if (wanted := round(seconds * FRAMES_A_SECOND)) >= len(frames):
        return recording.frames * rate // recording.rate
    return int(frames[wanted]) * rate // FRAMES_A_SECOND


@dataclass(frozen=True, eq=False)
class _Copy:
    """With `uncut`, it ends after that many samples, whatever the recipe's length."""

    source: Recording
    recipe: Recipe
    uncut: int | None = None
    segments: Memory = field(default_factory=partial(Memory, _SEGMENTS_HELD))
    memory: Memory = field(default_factory=Memory)

    @property
    def rate(self) -> int:
        return self.recipe.channel.rate if self.recipe.channel else _working_rate(self.source)

    @property
    @remembered
    def frames(self) -> int:
        """Net speech is counted in the copy, as the case's was counted in its own noise."""
        if not (seconds := self.recipe.speech_seconds):
            return self.source.frames * self.rate // self.source.rate
        if self.uncut is not None:
            return self.uncut
        enough = _end_of_speech(self.source, _MOST_SPEECH_NEEDED * seconds, self.rate)
        longer = replace(self, uncut=enough, memory=Memory())
        return _end_of_speech(replace(self.source, sound=longer, channel=0), seconds, self.rate)

    def most_samples_held(self) -> int:
        seconds = min(self.source.seconds, _SEGMENTS_HELD * _SEGMENT_SECONDS)
        return round(seconds * self.rate)

    def derivation(self) -> str:
        return f"{fingerprint(self.source)} {self.source.name} {self.recipe.sha256}"

    def read(self, channel: int, start: int, stop: int) -> Iterator[FloatArray]:
        size = _SEGMENT_SECONDS * self.rate
        for number in range(start // size, -(-stop // size)):
            segment = self.segments.recall(number, partial(self._segment, number))
            yield segment[max(start - number * size, 0) : stop - number * size]

    def _random(self, *step: object) -> np.random.Generator:
        """The length tells apart files of one name in different folders."""
        facts = f"{self.source.name} {self.source.frames} {step}"
        return np.random.default_rng(list(hashlib.sha256(facts.encode()).digest()))

    def _segment(self, number: int) -> FloatArray:
        source, recipe, rate = self.source, self.recipe, _working_rate(self.source)
        run_in = _RUN_IN_SECONDS if number else 0
        start = number * _SEGMENT_SECONDS - run_in
        end = (number + 1) * _SEGMENT_SECONDS + _RUN_IN_SECONDS
        blocks = source.blocks(10 * source.rate, start * source.rate, end * source.rate)
        samples = scipy.signal.resample_poly(np.concatenate(list(blocks)), rate, source.rate)
        if room := recipe.room:
            response = _response(room, rate, self._random(room.seconds))
            samples = scipy.signal.oaconvolve(samples, response)[: len(samples)]
        if noise := recipe.noise:
            powers = band_powers(source)
            lacking = max(powers.speech / 10 ** (noise.snr_db / 10) - powers.noise, 0)
            random = self._random("noise", number, float(noise.snr_db))
            samples = samples + np.sqrt(lacking) * made_noise(noise, len(samples), rate, random)
        samples = samples * (STANDARD_LEVEL / speech_frames(source).level)
        if channel := recipe.channel:
            samples = transmitted(scipy.signal.resample_poly(samples, self.rate, rate), channel)
        return samples[run_in * self.rate :][: _SEGMENT_SECONDS * self.rate].astype(np.float32)


def _response(room: Room, rate: int, random: np.random.Generator) -> FloatArray:
    """Return the direct sound and then decaying noise, with an energy of 1."""
    times = np.arange(1, round(room.seconds * rate)) / rate
    tail = random.standard_normal(len(times)) * 10 ** (-3 * times / room.seconds)
    response = np.append(10 ** (room.direct_db / 20), tail / np.linalg.norm(tail))
    return response / np.linalg.norm(response)
