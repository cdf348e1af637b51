"""Whole processes: their time and their peak memory. Needs Linux or macOS."""

import json
import statistics
import subprocess
import sys

from tests.benchmarks.measuring import duration, score_file, speed_row, verdict

PEER = """
import json, sys, pandas
from llreval.quick_eval import tarnon_2_eer_cllr_mincllr
table = pandas.read_csv(sys.argv[1], dtype={"questioned": str, "known": str}, keep_default_na=False)
scores, same = table.score.to_numpy(), table.label.to_numpy() == 1
print(json.dumps({"cllr_min": tarnon_2_eer_cllr_mincllr(scores[same], scores[~same])[2]}))
"""
# A child's peak memory starts at its parent's, so a small process stands in between.
METER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run([sys.executable, *sys.argv[1:]], capture_output=True, check=True)
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit
print(json.dumps([time.perf_counter() - start, peak / 1e6, json.loads(done.stdout)]))
"""


def run(*arguments, repeats=5):
    """Return the median seconds and megabytes, and the process's JSON."""
    runs = [
        json.loads(subprocess.check_output([sys.executable, "-c", METER, *arguments]))
        for _ in range(repeats)
    ]
    seconds, megabytes, outputs = zip(*runs, strict=True)
    return statistics.median(seconds), statistics.median(megabytes), outputs[0]


def workbench(path):
    return run("-m", "workbench", "metrics", path, "--scale", "ln", "--json")


def metrics_command(folder):
    path = score_file(folder, 5_000_000)
    (ours, our_memory, metrics), (theirs, their_memory, expected) = (
        workbench(path),
        run("-c", PEER, path),
    )
    assert abs(metrics["cllr_min"] - expected["cllr_min"]) < 1e-5
    yield speed_row(
        "`workbench metrics` on a 5-million-row CSV", ours, "pandas and llreval", theirs, 2.5
    )
    yield (
        "The same, peak memory",
        f"{our_memory:.0f} MB",
        f"{their_memory:.0f} MB",
        f"{our_memory / their_memory:.2f} ×",
        verdict("less", our_memory < their_memory),
    )


def scaling(folder):
    (short, small, _), (long, large, _) = (
        workbench(score_file(folder, rows)) for rows in (1_000_000, 10_000_000)
    )
    yield (
        "`workbench metrics` on 10 million rows",
        duration(long),
        f"1 million: {duration(short)}",
        f"{long / short:.1f} × the time",
        verdict("13 ×", long <= 13 * short),
    )
    yield (
        "The same, peak memory",
        f"{large:.0f} MB",
        f"{small:.0f} MB",
        f"{large / small:.1f} × the memory",
        verdict("11 ×", large <= 11 * small),
    )
