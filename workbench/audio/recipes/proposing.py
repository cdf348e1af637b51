"""Proposing the recipe that makes a lab's recordings like one of a case. No score is used."""

from collections.abc import Collection
from dataclasses import replace
from statistics import median
from typing import Literal

import numpy as np

from workbench.audio.decoding import SoundFile
from workbench.audio.measures import Measures, measure_recording
from workbench.audio.network.embedder import Embedder
from workbench.audio.recipes.background import embedded_excerpts
from workbench.audio.recipes.channels import channel_of
from workbench.audio.recipes.noise import noise_of
from workbench.audio.recipes.recipe import (
    CHANNELS,
    LANDLINE,
    MOBILE,
    NOISE_HERTZ,
    ROOMS,
    Channel,
    Recipe,
)
from workbench.audio.recognisers.recogniser import Background
from workbench.audio.recognisers.run import FEWEST_BACKGROUND_SPEAKERS
from workbench.audio.recording import Recording
from workbench.core.progress import Progress, part, silent

Respect = Literal["band", "noise", "length"]

_CLEARLY_CLEANER_DB, _CLEARLY_LONGER = 5, 1.5
# A copy that is cut shorter may have too little speech to be scored.
_SHORTEST_SECONDS = 2.0
_FALL_OF_A_FILTER_DB = 20


def channels_for(recording: Recording) -> tuple[Channel | None, ...]:
    """List the channels to choose from: the usual ones, and that of the recording's file."""
    return tuple(dict.fromkeys((*CHANNELS, _channel_of_file(recording))))


def _channel_of_file(recording: Recording) -> Channel | None:
    sound = recording.sound
    return channel_of(sound.original) if isinstance(sound, SoundFile) else None


def measured_recipe(
    recording: Recording, progress: Progress = silent, *, lab_is_narrow: bool = False
) -> Recipe:
    """Propose from the measured band and the file's codec. That tells nothing of the room."""
    measures = measure_recording(recording, part(progress, 0, 0.3))
    noise, channel = noise_of(recording, part(progress, 0.3, 1)), _channel_of_file(recording)
    if measures.is_narrow and lab_is_narrow:
        channel = channel if channel and channel.bit_rate else None
    elif measures.is_narrow and not (noise and _hides_the_band(noise.spectrum_db)):
        if channel and channel.bit_rate:
            channel = replace(channel, band=LANDLINE.band)
        else:
            channel = MOBILE if channel and channel.codec == "gsm" else LANDLINE
    return Recipe(None, noise, channel, max(measures.speech, _SHORTEST_SECONDS))


def _hides_the_band(spectrum_db: tuple[float, ...]) -> bool:
    """Loud noise hides the upper speech. If the noise itself goes on up there, no filter did."""
    hertz, levels = np.array(NOISE_HERTZ), np.array(spectrum_db)
    below, above = (levels[(hertz > low) & (hertz < low + 1000)].mean() for low in (2400, 4500))
    return bool(above > below - _FALL_OF_A_FILTER_DB)


def proposed_recipe(
    recording: Recording,
    embedder: Embedder | None,
    background: Background,
    progress: Progress = silent,
    *,
    lab_is_narrow: bool = False,
) -> Recipe:
    """Propose the room and channel under which the background lies nearest to the recording.

    Without a network or a background, the measures decide.
    """
    measured = measured_recipe(recording, part(progress, 0, 0.02), lab_is_narrow=lab_is_narrow)
    if embedder is None or len(background) < FEWEST_BACKGROUND_SPEAKERS:
        return measured
    target = embedder.embed(recording, part(progress, 0.02, 0.05))
    candidates = [
        Recipe(room, measured.noise, channel)
        for room in ROOMS
        for channel in channels_for(recording)
    ]
    step = part(progress, 0.05, 1, "Trying rooms and channels")
    if not (by_speaker := embedded_excerpts(embedder, background, candidates, step)):
        return measured
    distances = np.linalg.norm(np.mean(list(by_speaker.values()), axis=0) - target, axis=1)
    return replace(candidates[distances.argmin()], speech_seconds=measured.speech_seconds)


def better_than_lab(case: Measures, lab: Collection[Measures]) -> tuple[Respect, ...]:
    """Name the respects in which a case's recording is clearly better than most of the lab's.

    A recipe can only make sound worse, so no copy matches it in those.
    """
    is_better: dict[Respect, bool] = {
        "band": not case.is_narrow and 2 * sum(one.is_narrow for one in lab) > len(lab),
        "noise": case.snr > median(one.snr for one in lab) + _CLEARLY_CLEANER_DB,
        "length": case.speech > median(one.speech for one in lab) * _CLEARLY_LONGER,
    }
    return tuple(respect for respect, holds in is_better.items() if holds)
