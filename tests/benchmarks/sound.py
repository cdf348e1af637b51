"""Scoring speech. WORKBENCH_PUBLIC_AUDIO names a folder of it, with its recordings.csv."""

import os
import shutil
from pathlib import Path

import numpy as np
import soundfile

from tests.benchmarks.measuring import duration, verdict
from tests.benchmarks.processes import run
from tests.benchmarks.window import inside
from workbench.audio.folder import recordings_in


def _score(speech, system, output, *more):
    options = "--recordings", speech / "recordings.csv", "--system", system, "-o", output, *more
    return run("-m", "workbench", "score", speech, *options, "--json", repeats=1)


def scoring(folder):
    if not os.environ.get("WORKBENCH_PUBLIC_AUDIO"):
        return
    speech = Path(os.environ["WORKBENCH_PUBLIC_AUDIO"])
    paths = sorted(recordings_in([speech]).values())
    seconds = sum(soundfile.info(path).duration for path in paths)
    longer = shutil.copytree(
        speech, folder / "longer", ignore=shutil.ignore_patterns(paths[0].name)
    )
    samples, rate = soundfile.read(paths[0])
    hour = longer / f"{paths[0].stem}.flac"
    soundfile.write(hour, np.resize(samples, 3600 * rate), rate)
    for system in ("dot", "formants"):
        time, memory, _ = _score(speech, system, folder / "scores.csv")
        yield (
            f"`workbench score --system {system}`, {seconds / 60:.0f} minutes of speech",
            duration(time),
            "",
            f"{seconds / time:.0f} × real time",
            verdict("50 ×", seconds >= 50 * time),
        )
        _, more_memory, _ = _score(longer, system, folder / "scores.csv")
        yield (
            "The same with one recording of an hour, peak memory",
            f"{more_memory:.0f} MB",
            f"without it: {memory:.0f} MB",
            "",
            "",
        )
    stall, total = inside(folder, "listening", longer, folder / "scores.csv", paths[0].name)
    yield (
        "Longest stall while opening an hour's recording",
        duration(stall),
        "",
        f"work takes {duration(total)}",
        verdict("under 100 ms", stall < 0.1),
    )


def neural_eer(folder):
    """WORKBENCH_PUBLIC_NETWORK names the folder of the network."""
    if not all(map(os.environ.get, ("WORKBENCH_PUBLIC_AUDIO", "WORKBENCH_PUBLIC_NETWORK"))):
        return
    speech, scores = Path(os.environ["WORKBENCH_PUBLIC_AUDIO"]), folder / "neural.csv"
    network = Path(os.environ["WORKBENCH_PUBLIC_NETWORK"], "campplus.onnx")
    time, _, _ = _score(speech, "neural", scores, "--network", network)
    options = "--recordings", speech / "recordings.csv", "--json"
    _, _, metrics = run("-m", "workbench", "metrics", scores, *options, repeats=1)
    assert (metrics["same_speaker"], metrics["different_speaker"]) == (80, 1520)
    yield (
        "`workbench score --system neural`, calls against interviews of the same sex",
        duration(time),
        "",
        f"EER {metrics['eer']:.1%}",
        verdict("at most 5%", metrics["eer"] <= 0.05),
    )
