"""A sound file of a case: who speaks when in it, and whose voice is compared."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property

from workbench.audio.marks import Mark
from workbench.audio.notices import Notice, Original
from workbench.audio.recording import Stretches, merged, outside

# In a case's recordings table, these say how a file is read. They are no conditions.
READING_COLUMNS = ("voice", "marks", "tier", "track")


@dataclass(frozen=True)
class Voice:
    """The `stretches` are in order, and do not touch. They may overlap another voice's."""

    name: str
    stretches: Stretches = ()


@dataclass(frozen=True)
class Exhibit:
    """Its role, speaker and conditions are those of the case's recording of this `name`.

    The examiner either names the voice that is `compared`, or declares that it `has_one_voice`
    throughout. If its `distinct_channels` are several, they also choose the `channel`, from 1.
    Marks are times, and so hold for every channel.
    """

    name: str
    sha256: str
    original: Original
    distinct_channels: int
    notices: tuple[Notice, ...] = ()
    voices: tuple[Voice, ...] = ()
    compared: str = ""
    has_one_voice: bool = False
    channel: int | None = None
    reference: str = ""
    description: str = ""
    notes: str = ""

    @property
    def seconds(self) -> float:
        return self.original.seconds

    @cached_property
    def marks(self) -> list[Mark]:
        return sorted(
            Mark(*times, voice.name) for voice in self.voices for times in voice.stretches
        )

    @property
    def marked_voices(self) -> list[Voice]:
        return [voice for voice in self.voices if voice.stretches]

    def alone(self, name: str) -> Stretches:
        """Return where this voice is marked and no other is."""
        others = (times for one in self.voices if one.name != name for times in one.stretches)
        return outside(self.stretches_of(name), merged(others))

    @cached_property
    def times_used(self) -> Stretches | None:
        """None stands for the whole length."""
        return None if self.has_one_voice else self.alone(self.compared)

    @property
    def lacks_channel(self) -> bool:
        return self.distinct_channels > 1 and self.channel is None

    @property
    def contradicts_its_marks(self) -> bool:
        """Marks say that not all of it counts, unless they may concern another channel."""
        return self.has_one_voice and self.distinct_channels == 1 and bool(self.marked_voices)

    @property
    def is_declared(self) -> bool:
        return not (self.lacks_channel or self.contradicts_its_marks) and self.times_used != ()

    @cached_property
    def speech_hash(self) -> str:
        """Stands for the very samples that are compared. It is empty until they are declared."""
        return _hash(self.sha256, self.channel, self.times_used) if self.is_declared else ""

    @cached_property
    def marks_hash(self) -> str:
        return _hash([(voice.name, voice.stretches) for voice in self.voices])

    def with_voice(self, name: str, stretches: Stretches) -> "Exhibit":
        """Set a voice's marks, or add the voice. Times are kept to a millisecond."""
        within = ((max(start, 0), min(end, self.seconds)) for start, end in stretches)
        voice = Voice(name, merged((float(round(a, 3)), float(round(b, 3))) for a, b in within))
        by_name = {one.name: one for one in self.voices} | {name: voice}
        return replace(self, voices=tuple(by_name.values()))

    def stretches_of(self, name: str) -> Stretches:
        return next((voice.stretches for voice in self.voices if voice.name == name), ())

    def with_mark(self, mark: Mark) -> "Exhibit":
        return self.with_voice(mark.label, (*self.stretches_of(mark.label), (mark.start, mark.end)))

    def without_mark(self, mark: Mark) -> "Exhibit":
        """A mark without a label clears its stretch of every voice."""
        exhibit, hole = self, ((mark.start, mark.end),)
        for voice in self.voices:
            if mark.label in ("", voice.name):
                exhibit = exhibit.with_voice(voice.name, outside(voice.stretches, hole))
        return exhibit

    def with_voice_renamed(self, old: str, new: str) -> "Exhibit":
        voices = tuple(replace(one, name=new) if one.name == old else one for one in self.voices)
        return replace(self, voices=voices, compared=new if self.compared == old else self.compared)


def _hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
