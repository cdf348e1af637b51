"""Embedding a folder, beside sherpa-onnx: python -m tests.benchmarks.embedding [FILES]

Install sherpa-onnx first. WORKBENCH_PUBLIC_SPEECH names the speech, and WORKBENCH_PUBLIC_NETWORK
the folder of the network. Both programs get two threads, and load the network beforehand.
"""

import os
import sys
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import scipy.signal  # noqa: F401  so that loading it is not timed
import sherpa_onnx
import soundfile

from workbench.audio.folder import recordings_in
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import open_network
from workbench.audio.opening import ChosenFile
from workbench.audio.recognisers.run import Run
from workbench.audio.recording import Part
from workbench.core.progress import silent


def main(count):
    network = Path(os.environ["WORKBENCH_PUBLIC_NETWORK"], "campplus.onnx")
    paths = list(recordings_in([Path(os.environ["WORKBENCH_PUBLIC_SPEECH"], "lab")]).values())
    files = {path.name: ChosenFile(path, Part()) for path in paths[:count]}
    embedder = Embedder(open_network(network))
    settings = sherpa_onnx.SpeakerEmbeddingExtractorConfig(str(network), num_threads=2)
    extractor = sherpa_onnx.SpeakerEmbeddingExtractor(settings)

    def ours():
        assert len(Run().described(files, embedder.embed, silent)) == len(files)

    def theirs():
        for file in files.values():
            samples, rate = soundfile.read(file.path, dtype="float32")
            stream = extractor.create_stream()
            stream.accept_waveform(rate, samples)
            stream.input_finished()
            extractor.compute(stream)

    times = []
    for title, work in (("Workbench", ours), ("sherpa-onnx", theirs)):
        start, processor = time.perf_counter(), time.process_time()
        work()
        times.append(time.perf_counter() - start)
        print(f"{title}: {times[-1]:.1f} s, using {time.process_time() - processor:.1f} s of CPU")
    print(f"{len(files)} files take {times[0] / times[1]:.2f} of the time (goal: 0.67)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else None)
