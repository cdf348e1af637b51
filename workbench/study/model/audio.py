"""What a study keeps of its recordings' sound: hashes and measures, never samples or paths."""

from collections.abc import Collection
from dataclasses import dataclass

from workbench.audio.measures import Measures
from workbench.audio.notices import Notice, Original
from workbench.audio.recording import Part
from workbench.study.model.copies import Examination

SPEECH, SNR, BANDWIDTH, CLIPPING, BAND = MEASURED = (
    "measured_speech_s",
    "measured_snr_db",
    "measured_bandwidth_hz",
    "measured_clipping_pct",
    "measured_band",
)


@dataclass(frozen=True)
class Linked:
    """`hashes` are the sound file's, and then those of the files beside it.

    `part` has only the choices that this file needed. A study of format 2 has no `original`.
    An exhibit has the `speech_hash` of what was measured, and no file of marks among its hashes.
    """

    name: str
    hashes: tuple[str, ...]
    measures: Measures
    part: Part = Part()
    original: Original | None = None
    notices: tuple[Notice, ...] = ()
    speech_hash: str = ""
    examination: Examination | None = None

    @property
    def sound(self) -> tuple[tuple[str, ...], Part]:
        """All that its scores depend on."""
        return self.hashes, self.part

    @property
    def values(self) -> dict[str, str]:
        """A case can be matched on the band, as it cannot on a number."""
        measures = self.measures
        values = measures.speech, measures.snr, measures.bandwidth, measures.clipping
        numbers = (f"{value:g}" for value in values)
        return dict(zip(MEASURED, (*numbers, band_of(measures)), strict=True))


def band_of(measures: Measures) -> str:
    return "narrow" if measures.is_narrow else "wide"


@dataclass(frozen=True)
class Audio:
    recordings: tuple[Linked, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.recordings)

    def find(self, name: str) -> Linked | None:
        return next((one for one in self.recordings if one.name == name), None)

    def changed_in(self, later: "Audio") -> list[str]:
        """Name the recordings that `later` has with other sound, or has lost."""
        sounds = {one.name: one.sound for one in later.recordings}
        return [one.name for one in self.recordings if sounds.get(one.name) != one.sound]

    def replacing(self, new: Linked) -> "Audio":
        return Audio(tuple(new if one.name == new.name else one for one in self.recordings))

    def keeping(self, names: Collection[str]) -> "Audio":
        return Audio(tuple(one for one in self.recordings if one.name in names))
