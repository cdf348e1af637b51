"""What is known of sound files, for `workbench measure` and for `import workbench`."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from workbench.api.import_choices import warn
from workbench.audio.decoding import open_sound
from workbench.audio.folder import strays_beside
from workbench.audio.measures import measure_recording
from workbench.audio.notices import Notice, notice_text
from workbench.audio.opening import recording_of
from workbench.audio.phonetics.analysis import SETTINGS, Analysis
from workbench.audio.phonetics.voice import profile_of, settled_analysis
from workbench.audio.recording import NoSpeech, Part, Recording, Unusable
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, silent, steps
from workbench.core.wording import quoted
from workbench.scores.doubts.spellings import Sex

_OF_SPEECH = (
    "speech_s",
    "snr_db",
    "bandwidth_hz",
    "clipping_pct",
    "f0_hz",
    "formants_hz",
    "setting",
)
_MOST_STRAYS_NAMED = 10


@dataclass(frozen=True)
class Measurements:
    """`recordings` has the values of each file that could be read, and `unusable` the others."""

    recordings: list[dict[str, Any]]
    unusable: list[dict[str, str]]


def measure(
    *files: str | os.PathLike,
    channel: int | None = None,
    tier: str = "",
    label: str = "",
    sex: Sex | None = None,
) -> Measurements:
    """Measure sound files. Raise UserError if none can be used."""
    return measure_files(list(map(Path, files)), Part(channel, tier, label), sex)


def measure_files(
    paths: Sequence[Path], chosen: Part, sex: Sex | None, progress: Progress = silent
) -> Measurements:
    if sex is not None and sex not in SETTINGS:
        raise UserError(f"The sex is {' or '.join(SETTINGS)}, not {quoted(sex)}.")
    if not paths:
        raise UserError("Give a sound file to measure.")
    recordings, failures, strays = [], [], strays_beside(paths)
    for path, step in steps(paths, progress):
        beside = [stray for stray in strays if stray.parent == path.parent]
        try:
            recordings.append(_values(path, chosen, sex, beside[:_MOST_STRAYS_NAMED], step))
        except Unusable as reason:
            failures.append((path.name, reason))
    reasons = [reason for _, reason in failures]
    warn(*map(str, reasons if recordings else reasons[:-1]))
    if not recordings:
        raise reasons[-1]
    unusable = [{"name": name, "reason": str(reason)} for name, reason in failures]
    return Measurements(recordings, unusable)


def _values(
    path: Path, chosen: Part, sex: Sex | None, strays: Sequence[Path], progress: Progress
) -> dict[str, Any]:
    sound = open_sound(path, part(progress, 0, 0.1, f"Measuring {path.name}"))
    recording, original = recording_of(sound, chosen), sound.original
    unused = (Notice("unused_file", file=stray.name) for stray in strays)
    notices = list(dict.fromkeys(map(notice_text, (*recording.notices, *unused))))
    try:
        of_speech = _speech_values(recording, sex, part(progress, 0.1, 1))
    except NoSpeech as reason:
        of_speech = (None,) * len(_OF_SPEECH)
        notices.append(reason.cause)
    else:
        if recording.tracks:
            notices.append(f"Its formants are the corrected ones of {recording.tracks.name}.")
    return {
        "name": path.name,
        "seconds": original.seconds,
        "codec": original.codec,
        "rate": original.rate,
        "channels": original.channels,
        **dict(zip(_OF_SPEECH, of_speech, strict=True)),
        "notices": notices,
    }


def _speech_values(recording: Recording, sex: Sex | None, progress: Progress) -> tuple[Any, ...]:
    measures = measure_recording(recording, part(progress, 0, 0.2))
    recording = replace(recording, analysis=Analysis(sex, measures.is_narrow))
    analysis = settled_analysis(recording, part(progress, 0.2, 0.5))
    f0, *formants = profile_of(recording, analysis, part(progress, 0.5, 1)).medians.tolist()
    return (
        measures.speech,
        measures.snr,
        measures.bandwidth,
        measures.clipping,
        None if math.isnan(f0) else round(f0, 1),
        None if math.isnan(formants[0]) else [float(round(one)) for one in formants],
        analysis.sex,
    )
