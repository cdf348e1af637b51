"""A voice's f0 and formants: their medians, and their long-term distributions."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.audio.measures import measure_recording
from workbench.audio.phonetics.analysis import Analysis
from workbench.audio.phonetics.formants import corrected_formants, formants_at
from workbench.audio.phonetics.pitch import pitch_of
from workbench.audio.recording import Recording
from workbench.audio.speech import with_activity
from workbench.core.progress import Progress, part, silent
from workbench.scores.doubts.spellings import Sex
from workbench.stats.arrays import BoolArray, FloatArray, IntArray

_HIGHEST_MALE_F0 = 165
_ANY_PITCH = 60, 500
_BINS = 225
F0_EDGES, FORMANT_EDGES = np.linspace(50, 500, _BINS + 1), np.linspace(0, 4500, _BINS + 1)


@dataclass(frozen=True, eq=False)
class VoiceProfile:
    """Of f0, F1, F2 and F3: the `medians` in Hz or NaN, and the `counts` between the edges."""

    medians: FloatArray
    counts: IntArray


def settled_analysis(recording: Recording, progress: Progress = silent) -> Analysis:
    """Fill in what a recording's analysis leaves open."""
    sex = recording.analysis.sex or _sex_by_pitch(recording, part(progress, 0, 0.7))
    return replace(
        recording.analysis, sex=sex, is_narrow=is_narrow(recording, part(progress, 0.7, 1))
    )


def is_narrow(recording: Recording, progress: Progress = silent) -> bool:
    """Corrected formants without their sound count as wide."""
    if recording.analysis.is_narrow is not None:
        return recording.analysis.is_narrow
    return bool(recording.frames) and measure_recording(recording, progress).is_narrow


def _sex_by_pitch(recording: Recording, progress: Progress) -> Sex:
    pitch = _voiced_pitch(recording, _ANY_PITCH, progress)[0] if recording.frames else ()
    return "female" if len(pitch) and np.median(pitch) > _HIGHEST_MALE_F0 else "male"


def profile_of(
    recording: Recording, analysis: Analysis, progress: Progress = silent
) -> VoiceProfile:
    """The `analysis` is a settled one. Corrected tracks come first."""
    pitch, voiced = _voiced_pitch(recording, analysis.pitch, part(progress, 0, 0.6))
    if recording.tracks:
        formants = corrected_formants(recording, recording.tracks, part(progress, 0.6, 1))
    else:
        formants = formants_at(recording, analysis.formants, voiced, part(progress, 0.6, 1))
        formants = formants[np.isfinite(formants).all(axis=1)]
    tracks = [(pitch, F0_EDGES), *((values, FORMANT_EDGES) for values in formants.T)]
    return VoiceProfile(
        np.array(
            [np.median(values.astype(float)) if len(values) else np.nan for values, _ in tracks]
        ),
        np.array([np.histogram(values, edges)[0] for values, edges in tracks]),
    )


def _voiced_pitch(
    recording: Recording, limits: tuple[float, float], progress: Progress
) -> tuple[FloatArray, BoolArray]:
    """Return the f0 of the periodic frames of speech, and which frames those are."""
    pitch, where = with_activity(recording, lambda chunk: pitch_of(chunk, *limits), progress)
    voiced = where.speech & np.isfinite(pitch)
    return pitch[voiced], voiced
