"""Where a recording has speech and pauses, and how strong each is."""

from dataclasses import dataclass

import numpy as np
import scipy

from workbench.audio.frames import FRAMES_A_SECOND, Chunk
from workbench.audio.recording import Recording
from workbench.audio.speech import with_activity
from workbench.core.progress import Progress, silent
from workbench.stats.arrays import BoolArray, FloatArray

# The root mean square, 26 dB under full scale, at which codecs and networks get speech.
STANDARD_LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class SpeechFrames:
    """One value for each frame. `level` is the root mean square of the speech."""

    speech: BoolArray
    voiced: BoolArray
    marked: BoolArray
    level: float

    def widened(self, seconds: float) -> BoolArray:
        """Mark the speech with a margin. That stays within the marks, where no one else speaks."""
        frames = round(seconds * FRAMES_A_SECOND)
        return scipy.ndimage.maximum_filter1d(self.speech, 2 * frames + 1) & self.marked


def speech_frames(recording: Recording, progress: Progress = silent) -> SpeechFrames:
    """Raise NoSpeech if there is too little."""

    def power(chunk: Chunk) -> FloatArray:
        return chunk.frames(1 / FRAMES_A_SECOND).var(axis=1)

    def measured() -> SpeechFrames:
        powers, where = with_activity(recording, power, progress)
        marked = recording.is_marked((np.arange(len(powers)) + 0.5) / FRAMES_A_SECOND)
        return SpeechFrames(
            where.speech, where.voiced, marked, float(np.sqrt(powers[where.speech].mean()))
        )

    key = speech_frames, recording.channel, recording.marked
    return recording.sound.memory.recall(key, measured, progress)
