"""The settings for formants and f0 that phoneticians use in Praat, and the choice among them."""

from dataclasses import dataclass, replace

from workbench.scores.doubts.spellings import Sex

CEILINGS = range(3000, 6001, 250)


@dataclass(frozen=True)
class FormantSetting:
    """How many formants to look for, in halves, under a `ceiling` in Hz."""

    count: float
    ceiling: int


@dataclass(frozen=True)
class VoiceSetting:
    pitch: tuple[float, float]
    wide: FormantSetting
    narrow: FormantSetting


SETTINGS: dict[Sex, VoiceSetting] = {
    "male": VoiceSetting((60, 300), FormantSetting(5, 5000), FormantSetting(4, 4000)),
    "female": VoiceSetting((100, 500), FormantSetting(5, 5500), FormantSetting(3.5, 4000)),
}


@dataclass(frozen=True)
class Analysis:
    """What is None is found from the sound. A `ceiling` of 0 is the usual one."""

    sex: Sex | None = None
    is_narrow: bool | None = None
    ceiling: int = 0

    @property
    def pitch(self) -> tuple[float, float]:
        assert self.sex
        return SETTINGS[self.sex].pitch

    @property
    def formants(self) -> FormantSetting:
        """A narrow band has nothing above its usual ceiling, which can therefore only come down."""
        assert self.sex and self.is_narrow is not None
        usual = SETTINGS[self.sex].narrow if self.is_narrow else SETTINGS[self.sex].wide
        ceiling = self.ceiling or usual.ceiling
        return replace(usual, ceiling=min(ceiling, usual.ceiling) if self.is_narrow else ceiling)

    def against(self, questioned: "Analysis") -> "Analysis":
        """A comparison takes the known recording's, but the narrow band if either side has it."""
        return replace(self, is_narrow=bool(self.is_narrow or questioned.is_narrow))

    def text(self) -> str:
        low, high = self.pitch
        return (
            f"{self.formants.count:g} formants under {self.formants.ceiling:,} Hz, and f0 from "
            f"{low:g} to {high:g} Hz"
        )


USUAL_ANALYSES = tuple(Analysis(sex, is_narrow) for sex in SETTINGS for is_narrow in (False, True))
