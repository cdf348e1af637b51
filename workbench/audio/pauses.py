"""A channel's stretches between pauses, and the net speech of any marks on it, without delay."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND
from workbench.audio.recording import Recording, Stretches, merged
from workbench.audio.speech import activity, cues_of
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import FloatArray

# All in frames.
_SHORTEST_PAUSE, _MARGIN = 20, 5
_SHORTEST_STRETCH, _LONGEST_STRETCH = 15, 400
_DIP = 15


def net_speech(recording: Recording, progress: Progress = silent) -> float:
    """Return the seconds that measuring the recording would give. Raise NoSpeech as that does."""
    return activity(recording, cues_of(recording, progress)).seconds


def between_pauses(recording: Recording, progress: Progress = silent) -> Stretches:
    """Return the channel's speech, marked or not, in stretches that are short enough to judge."""
    all_cues = cues_of(recording, progress)
    speech = activity(replace(recording, marked=None), all_cues).speech
    runs = np.flatnonzero(np.diff(speech, prepend=False, append=False)).reshape(-1, 2).tolist()
    joined = merged((start, end + _SHORTEST_PAUSE) for start, end in runs)
    levels = scipy.ndimage.uniform_filter1d(all_cues[:, 0], _DIP)
    stretches: list[tuple[int, int]] = []
    for start, end in ((int(start), int(end) - _SHORTEST_PAUSE) for start, end in joined):
        if end - start >= _SHORTEST_STRETCH:
            stretches += _cut(max(start - _MARGIN, 0), min(end + _MARGIN, len(speech)), levels)
    return tuple((start / FRAMES_A_SECOND, end / FRAMES_A_SECOND) for start, end in stretches)


def _cut(start: int, end: int, levels: FloatArray) -> Iterator[tuple[int, int]]:
    """Cut a long stretch where it is quietest. A frame's gap keeps the parts apart."""
    while end - start > _LONGEST_STRETCH:
        low = start + FRAMES_A_SECOND
        high = min(start + _LONGEST_STRETCH, end - FRAMES_A_SECOND)
        dip = low + int(levels[low:high].argmin())
        yield start, dip
        start = dip + 1
    yield start, end
