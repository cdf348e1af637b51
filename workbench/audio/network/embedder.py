"""From recordings to embeddings, each made once."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

import numpy as np

from workbench.audio.fingerprint import fingerprint
from workbench.audio.frames import FRAMES_A_SECOND, chunks
from workbench.audio.levels import STANDARD_LEVEL, speech_frames
from workbench.audio.network.front_end import BANDS, RATE, WINDOW_SECONDS, log_mel_bands
from workbench.audio.network.network import Network
from workbench.audio.recording import Recording
from workbench.core.cores import on_two_cores
from workbench.core.progress import Progress, part, silent
from workbench.stats.arrays import BoolArray, FloatArray, IntArray

# Raise this with any change that can alter an embedding, also of a copy.
REVISION = 1
_MARGIN_SECONDS = 0.1
_LONGEST_PIECE_FRAMES = 20 * FRAMES_A_SECOND
_PIECES_AT_ONCE = 8


class Embedder:
    """One piece of work with a network. It notes what it `used`, for a model to keep.

    The network's memory may also hold other cases' voices, which no model must take along.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.used: dict[str, FloatArray] = {}

    def embed(self, recording: Recording, progress: Progress = silent) -> FloatArray:
        """Return a vector of length 1, or raise Unusable. Any thread may call this."""
        file = self.network.file
        facts = f"{REVISION} {file.sha256} {file.family} {fingerprint(recording)}"
        key = hashlib.sha256(facts.encode()).hexdigest()
        if key not in self.network.embeddings:
            # Through the memory, so that a second thread waits for the first.
            compute = partial(_embedding, self.network, recording, progress)
            self.network.embeddings[key] = self.network.memory.recall(key, compute, progress)
        self.used[key] = self.network.embeddings[key]
        return self.used[key].astype(float)

    def arrays(self) -> dict[str, np.ndarray]:
        """Return what was used, in a form that a file can keep."""
        keys = sorted(self.used)
        return {
            "embedding_keys": np.array(keys, dtype="S"),
            "embeddings": np.array([self.used[key] for key in keys]),
        }

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        """Take up what `arrays` gave earlier. Those of another network are never asked for."""
        keys = arrays["embedding_keys"].astype(str).tolist()
        self.network.embeddings.update(zip(keys, arrays["embeddings"], strict=True))


def _embedding(network: Network, recording: Recording, progress: Progress) -> FloatArray:
    kept = speech_frames(recording, part(progress, 0, 0.1)).widened(_MARGIN_SECONDS)
    count = -(-kept.sum() // _LONGEST_PIECE_FRAMES)
    edges = np.linspace(0, kept.sum(), count + 1).astype(int)
    vectors = embedded_spans(
        network, recording, kept, edges[:-1], edges[1:], part(progress, 0.1, 1)
    )
    total = vectors.sum(axis=0)
    return (total / np.linalg.norm(total)).astype(np.float32)


def embedded_spans(
    network: Network,
    recording: Recording,
    kept: BoolArray,
    starts: IntArray,
    ends: IntArray,
    progress: Progress,
) -> FloatArray:
    """Return a unit vector for each span. Spans are in order, and count only the `kept` frames."""
    gain = STANDARD_LEVEL / speech_frames(recording).level

    def spans() -> Iterator[FloatArray]:
        parts, bands, first = chunks(recording, progress), np.zeros((0, BANDS), np.float32), 0
        for start, end in zip(starts, ends, strict=True):
            while first + len(bands) < end:
                chunk = next(parts)
                if (wanted := kept[chunk.first : chunk.first + chunk.count]).any():
                    frames = gain * chunk.at_rate(RATE).frames(WINDOW_SECONDS, wanted)
                    bands = np.concatenate((bands, log_mel_bands(frames, network.file.family)))
            bands, first = bands[start - first :], start
            yield bands[: end - start]

    waiting, vectors = spans(), []
    while batch := list(islice(waiting, _PIECES_AT_ONCE)):
        vectors += on_two_cores(network.unit_vector, batch)
    return np.array(vectors)
