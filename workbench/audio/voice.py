"""A voice's median f0 and formants, with the settings that phoneticians use in Praat."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from workbench.audio.formants import FormantSetting, corrected_formants, formants_of
from workbench.audio.pitch import pitch_of
from workbench.audio.recording import Recording
from workbench.audio.speech import with_activity
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import BoolArray, FloatArray

Sex = Literal["male", "female"]
_HIGHEST_MALE_F0 = 165
_ANY_PITCH = 60, 500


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
class Voice:
    """Medians in Hz, or None without a voiced frame. `setting` names the settings used."""

    setting: Sex
    f0: float | None
    formants: tuple[float, ...] | None


def voice_of(
    recording: Recording, sex: Sex | None, *, is_narrow: bool, progress: Progress = silent
) -> Voice:
    """Without a `sex`, the median f0 chooses the setting. Corrected tracks come first."""
    if sex is None:
        f0 = _median_f0(_voiced_pitch(recording, _ANY_PITCH, part(progress, 0, 0.3))[0])
        sex = "female" if f0 and f0 > _HIGHEST_MALE_F0 else "male"
    setting, step = SETTINGS[sex], part(progress, 0.6, 1)
    pitch, voiced = _voiced_pitch(recording, setting.pitch, part(progress, 0.3, 0.6))
    if recording.tracks:
        formants = corrected_formants(recording, recording.tracks, step)
    else:
        measure = partial(formants_of, setting=setting.narrow if is_narrow else setting.wide)
        formants = with_activity(recording, measure, step)[0][voiced]
        formants = formants[np.isfinite(formants).all(axis=1)]
    medians = np.median(formants.astype(float), axis=0).round().tolist() if len(formants) else None
    return Voice(sex, _median_f0(pitch), medians and tuple(medians))


def _voiced_pitch(
    recording: Recording, limits: tuple[float, float], progress: Progress
) -> tuple[FloatArray, BoolArray]:
    """Return the f0 of the periodic frames of speech, and which frames those are."""
    pitch, where = with_activity(recording, lambda chunk: pitch_of(chunk, *limits), progress)
    voiced = where.speech & np.isfinite(pitch)
    return pitch[voiced], voiced


def _median_f0(pitch: FloatArray) -> float | None:
    return round(float(np.median(pitch)), 1) if len(pitch) else None
