"""Timing, and the files and rows that the benchmarks share."""

import math
import statistics
import time

import numpy as np
import pyarrow as pa
import pyarrow.csv


def seconds(function, repeats=5):
    """Return the median time, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
    return statistics.median(times), result


def duration(value):
    return f"{value:.2f} s" if value >= 1 else f"{1000 * value:.3g} ms"


def verdict(goal, met):
    return f"{goal}: {'met' if met else 'MISSED'}"


def speed_row(work, ours, peer_name, theirs, goal):
    ratio = theirs / ours
    return (
        work,
        duration(ours),
        f"{peer_name}: {duration(theirs)}",
        f"{ratio:.1f} × faster",
        verdict(f"{goal} ×", ratio >= goal),
    )


def score_file(folder, rows, seed=0):
    """Write a full matrix as a shuffled table, with five recordings a speaker on each side."""
    path = folder / f"system{seed}-{rows}.csv"
    if not path.exists():
        random, side = np.random.default_rng(seed), math.ceil(math.sqrt(rows))
        questioned, known = np.divmod(np.random.default_rng(9).permutation(rows), side)
        same = questioned // 5 == known // 5

        def names(kind, numbers):
            return pa.array([f"S{n // 5:04}_{kind}{n % 5}.wav" for n in range(side)]).take(numbers)

        columns = {
            "questioned": names("call", questioned),
            "known": names("room", known),
            "score": random.normal(6 * same - 3, 2).round(6),
            "label": same.astype(int),
        }
        pyarrow.csv.write_csv(
            pa.table(columns),
            path,
            pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none"),
        )
    return path
