"""A recipe: the numbers that turn a lab's recording into one like a case's.

These fields are stored in studies. No sound of a case is among them.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from math import inf, log10
from typing import Literal

Codec = Literal["pcm", "alaw", "mulaw", "gsm", "opus", "mp3", "aac"]
_CODEC_NAMES: dict[Codec, str] = {
    "pcm": "uncompressed",
    "alaw": "A-law",
    "mulaw": "μ-law",
    "gsm": "GSM",
    "opus": "Opus",
    "mp3": "MP3",
    "aac": "AAC",
}
NARROW_RATE, WIDE_RATE = 8000, 16_000
# The frequencies of a noise's spectrum: 0 to 8 kHz, and closer where hearing is finer.
NOISE_HERTZ = tuple(700 * ((1 + 8000 / 700) ** (at / 63) - 1) for at in range(64))
SHARED_WITHIN_DB, SHARED_WITHIN_FACTOR = 5, 1.5


@dataclass(frozen=True)
class Room:
    """Its reverberation time, and the ratio of direct to reverberant sound."""

    seconds: float
    direct_db: float


@dataclass(frozen=True)
class Noise:
    """The SNR is that in the telephone band. The spectrum has a level at each of NOISE_HERTZ."""

    snr_db: float
    spectrum_db: tuple[float, ...]


@dataclass(frozen=True)
class Channel:
    """A `bit_rate` of 0 is a codec's only one. `band` has the edges of a filter before it."""

    codec: Codec
    rate: int
    bit_rate: int = 0
    band: tuple[int, int] | None = None


@dataclass(frozen=True)
class Recipe:
    """The steps are applied in this order. None leaves one out."""

    room: Room | None = None
    noise: Noise | None = None
    channel: Channel | None = None
    speech_seconds: float | None = None

    @property
    def sha256(self) -> str:
        """A whole number counts the same whether it was typed or read back from a study."""
        numbers = json.loads(json.dumps(astuple(self)), parse_int=float)
        return hashlib.sha256(repr(numbers).encode()).hexdigest()


SMALL_ROOM, LARGE_ROOM = Room(0.3, 0.0), Room(0.7, -5.0)
LANDLINE = Channel("alaw", NARROW_RATE, band=(280, 3500))
MOBILE = replace(LANDLINE, codec="gsm")
ROOMS = (None, SMALL_ROOM, LARGE_ROOM)
CHANNELS = (
    None,
    LANDLINE,
    MOBILE,
    Channel("opus", WIDE_RATE, 12_000),
    Channel("mp3", WIDE_RATE, 32_000),
)
PINK_NOISE = Noise(15.0, tuple(round(-10 * log10(max(hertz, 50)), 1) for hertz in NOISE_HERTZ))
STANDARD_RECIPES = tuple(
    Recipe(room, PINK_NOISE, channel) for room in ROOMS for channel in CHANNELS
)


def shared(recipes: Mapping[str, Recipe]) -> dict[str, Recipe]:
    """Give recordings whose recipes are all near each other the hardest noise and length."""
    groups: list[list[str]] = []
    for name in sorted(recipes, key=lambda name: (_snr(recipes[name]), name)):
        for group in groups:
            if all(_are_near(recipes[name], recipes[other]) for other in group):
                group.append(name)
                break
        else:
            groups.append([name])
    hardest: dict[str, Recipe] = {}
    for group in groups:
        shortest = min((recipes[name] for name in group), key=_length)
        hardest |= dict.fromkeys(group, replace(shortest, noise=recipes[group[0]].noise))
    return {name: hardest[name] for name in recipes}


def _snr(recipe: Recipe) -> float:
    return recipe.noise.snr_db if recipe.noise else inf


def _length(recipe: Recipe) -> float:
    return recipe.speech_seconds or inf


def _are_near(one: Recipe, other: Recipe) -> bool:
    noisier, cleaner = sorted(map(_snr, (one, other)))
    shorter, longer = sorted(map(_length, (one, other)))
    return (
        (one.room, one.channel) == (other.room, other.channel)
        and cleaner <= noisier + SHARED_WITHIN_DB
        and longer <= shorter * SHARED_WITHIN_FACTOR
    )


def room_text(room: Room | None) -> str:
    if room is None:
        return "no added reverberation"
    size = "large" if room.seconds > SMALL_ROOM.seconds else "small"
    ratio = f"{room.direct_db:g}".replace("-", "−")
    return f"a {size} room (reverberation {room.seconds:g} s, direct-to-reverberant {ratio} dB)"


def channel_text(channel: Channel | None) -> str:
    if channel is None:
        return "no added channel"
    codec = _CODEC_NAMES[channel.codec]
    codec += f" at {channel.bit_rate / 1000:g} kbit/s" if channel.bit_rate else ""
    if channel.band:
        kind = {LANDLINE: "a landline", MOBILE: "a mobile call"}.get(channel, "a narrow band")
        return f"{kind} ({channel.band[0]:,} to {channel.band[1]:,} Hz, {codec})"
    return f"{codec}, sampled at {channel.rate / 1000:g} kHz"


def recipe_text(recipe: Recipe) -> str:
    """Return a phrase, to follow "copied with"."""

    def phrases() -> Iterator[str]:
        yield room_text(recipe.room)
        if noise := recipe.noise:
            kind = "pink" if noise.spectrum_db == PINK_NOISE.spectrum_db else "steady"
            yield f"{kind} noise at an SNR of {noise.snr_db:g} dB".replace("-", "−")
        else:
            yield "no added noise"
        yield channel_text(recipe.channel)
        if recipe.speech_seconds:
            yield f"at most {recipe.speech_seconds:g} s of speech"

    return "; ".join(phrases())
