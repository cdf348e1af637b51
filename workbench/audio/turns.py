"""Who speaks when: suggested turns, and the test for a second voice."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.audio.fingerprint import fingerprint
from workbench.audio.frames import FRAMES_A_SECOND
from workbench.audio.levels import speech_frames
from workbench.audio.network.embedder import Embedder, embedded_spans
from workbench.audio.network.network import Network
from workbench.audio.recording import NoSpeech, Recording, Stretches, merged
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import FloatArray, IntArray

TWO_VOICES_UNDER = 0.5
_WINDOW_FRAMES, _STEP_FRAMES = 150, 50
_MARGIN_SECONDS = 0.1
_LONGEST_PAUSE_IN_A_TURN = 30
# Less speech than this is unlike any other, whoever speaks.
_FEWEST_SECONDS_TO_TEST = 3


@dataclass(frozen=True)
class TwoVoices:
    """The two likeliest `voices` in a recording, and the cosine of their embeddings.

    It can show a second voice, and never that there is only one.
    """

    voices: tuple[Stretches, ...]
    cosine: float

    @property
    def are_shown(self) -> bool:
        return self.cosine < TWO_VOICES_UNDER


def suggested_turns(
    network: Network, recording: Recording, voices: int = 2, progress: Progress = silent
) -> tuple[Stretches, ...]:
    """Share the marked speech among so many voices, in the order in which they first speak."""
    from sklearn.cluster import KMeans

    speech = speech_frames(recording, part(progress, 0, 0.05))
    kept = speech.widened(_MARGIN_SECONDS)
    frames = np.flatnonzero(kept)
    starts = np.arange(0, len(frames) - _WINDOW_FRAMES + 1, _STEP_FRAMES)
    if len(starts) < 2 * voices:
        raise NoSpeech(
            f"{recording.name} has too little speech to tell {voices} voices apart.",
            advice="Mark the turns by ear.",
        )

    def embedded() -> FloatArray:
        step = part(progress, 0.05, 1)
        return embedded_spans(network, recording, kept, starts, starts + _WINDOW_FRAMES, step)

    windows = network.memory.recall((suggested_turns, fingerprint(recording)), embedded, progress)
    centred = windows - windows.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-12)
    clusters = KMeans(voices, n_init=10, random_state=0).fit_predict(centred)
    nearest = (np.arange(len(frames)) - (_WINDOW_FRAMES - _STEP_FRAMES) // 2) // _STEP_FRAMES
    voice_of = clusters[nearest.clip(0, len(starts) - 1)]
    # A turn goes on over a short pause, but never over what the marks leave out.
    unmarked_so_far = np.cumsum(~speech.marked)[frames]
    breaks = (
        (np.diff(frames) > _LONGEST_PAUSE_IN_A_TURN)
        | (np.diff(voice_of) != 0)
        | (np.diff(unmarked_so_far) > 0)
    )
    return _by_voice(frames, voice_of, np.flatnonzero(breaks) + 1)


def _by_voice(frames: IntArray, voice_of: IntArray, breaks: IntArray) -> tuple[Stretches, ...]:
    turns: dict[int, list[tuple[float, float]]] = {}
    for turn, voice in zip(np.split(frames, breaks), voice_of[np.append(0, breaks)], strict=True):
        times = int(turn[0]) / FRAMES_A_SECOND, int(turn[-1] + 1) / FRAMES_A_SECOND
        turns.setdefault(int(voice), []).append(times)
    return tuple(map(merged, turns.values()))


def two_voices(
    network: Network, recording: Recording, progress: Progress = silent
) -> TwoVoices | None:
    """Return None if the marked speech is too short to be tested."""
    try:
        voices = suggested_turns(network, recording, 2, part(progress, 0, 0.7))
        lengths = [sum(end - start for start, end in turns) for turns in voices]
        if len(voices) < 2 or min(lengths) < _FEWEST_SECONDS_TO_TEST:
            return None
        first, second = (
            Embedder(network).embed(replace(recording, marked=turns), part(progress, at, at + 0.15))
            for turns, at in zip(voices, (0.7, 0.85), strict=True)
        )
    except NoSpeech:
        return None
    return TwoVoices(voices, round(float(first @ second), 3))
