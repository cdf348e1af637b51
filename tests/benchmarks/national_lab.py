"""A lab of 2,000 speakers, beside pandas and llreval reading its matrix and giving one EER."""

import numpy as np
import pandas as pd

from tests.benchmarks.measuring import duration, verdict
from tests.benchmarks.processes import run

PEER = """
import json, sys, numpy, pandas
from llreval.quick_eval import tarnon_2_eer
table = pandas.read_csv(sys.argv[1], index_col=0)
same = numpy.equal.outer(*(names.str[:5].to_numpy(str) for names in table.axes))
scores = table.to_numpy()
print(json.dumps({"eer": tarnon_2_eer(scores[same], scores[~same])}))
"""
GOALS = {"lineup": 3, "validate": 8}
LINEAR_GOAL = 1.5


def write_system(folder, name, speakers, seed):
    """Each speaker has two calls and an interview. Return the lab's file and the case's."""
    random = np.random.default_rng(seed)
    calls = [f"S{n // 2:04}_call{n % 2}.wav" for n in range(2 * speakers)]
    interviews = [f"S{n:04}_room.wav" for n in range(speakers)]
    same = np.arange(2 * speakers)[:, None] // 2 == np.arange(speakers)
    scores = random.normal(3.5 * same) + random.normal(0, 0.3, (2 * speakers, 1))
    pd.DataFrame(scores.round(5), calls, interviews).to_csv(folder / f"{name}.csv")
    pairs = [("Q.wav", name) for name in interviews] + [(name, "K.wav") for name in calls]
    case = pd.DataFrame([("Q.wav", "K.wav"), *pairs], columns=["questioned", "known"])
    case["score"] = np.append(3.1, random.normal(size=len(pairs)).round(5))
    case.to_csv(folder / f"{name}_case.csv", index=False)
    return folder / f"{name}.csv", folder / f"{name}_case.csv"


def write_lab(folder, speakers):
    """Return the command for each kind of work."""
    folder = folder / f"lab{speakers}"
    folder.mkdir(exist_ok=True)
    scores, case_scores = write_system(folder, "first", speakers, seed=0)
    more_scores, more_case_scores = write_system(folder, "second", speakers, seed=1)
    lab = [scores, "--speaker-field", "1", "--json"]
    pair = ["--questioned", "Q.wav", "--suspect", "K.wav", "--suspect-speaker", "X"]
    case = ["lineup", *lab, "--case", case_scores, *pair]
    return {
        "lineup": case,
        "validate": ["validate", *lab],
        "linear": [*case, "--method", "linear"],
        "fusion": [*case, more_scores, "--case", more_case_scores, "--method", "fusion"],
    }


def national_lab(folder):
    large, small = write_lab(folder, 2000), write_lab(folder, 632)
    theirs, _, _ = run("-c", PEER, large["validate"][1], repeats=3)
    seconds = {}
    for command, goal in GOALS.items():
        (long, memory, _), (short, _, _) = (
            run("-m", "workbench", *lab[command], repeats=3) for lab in (large, small)
        )
        seconds[command] = long
        yield (
            f"`workbench {command}`, 4,000 × 2,000 recordings",
            duration(long),
            f"pandas and llreval: {duration(theirs)}",
            f"{long / theirs:.1f} × the time",
            verdict(f"{goal} ×", long <= goal * theirs),
        )
        yield "The same, peak memory", f"{memory:.0f} MB", "", "", verdict("2 GB", memory <= 2000)
        yield (
            "The same, against a tenth of the comparisons",
            duration(long),
            f"a tenth: {duration(short)}",
            f"{long / short:.1f} × the time",
            verdict("11 ×", long <= 11 * short),
        )
    for method in ("linear", "fusion"):
        long, memory, result = run("-m", "workbench", *large[method], repeats=3)
        assert result["interval"]
        yield (
            f"`workbench lineup --method {method}`, 4,000 × 2,000 recordings",
            f"{duration(long)}, {memory:.0f} MB",
            f"the line-up: {duration(seconds['lineup'])}",
            f"{long / seconds['lineup']:.1f} × the time",
            verdict(f"{LINEAR_GOAL} ×", long <= LINEAR_GOAL * seconds["lineup"]),
        )
