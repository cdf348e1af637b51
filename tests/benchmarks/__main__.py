"""Measure the workbench beside its peers: python -m tests.benchmarks [NAME…]"""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

# As in the program. It also speeds up the scikit-learn loop many times over.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from tests.benchmarks import arithmetic, exhibits, grid, national_lab, processes, sound, window

BENCHMARKS = {
    "metrics": arithmetic.metrics_in_memory,
    "command": processes.metrics_command,
    "calibration": arithmetic.calibration,
    "lineup": arithmetic.lineup,
    "redraw": window.redraw,
    "stalls": window.stalls,
    "sliders": window.sliders,
    "start": window.start,
    "scaling": processes.scaling,
    "lab": national_lab.national_lab,
    "grid": grid.grid,
    "sound": sound.scoring,
    "neural": sound.neural_eer,
    "exhibits": exhibits.an_hour,
}

compileall.compile_dir("workbench", quiet=1)  # as pip does for an installed copy
print(f"{platform.platform()}, Python {platform.python_version()}\n")
print("| Work | Workbench | Peer | Result | Goal |\n| --- | --- | --- | --- | --- |")
with tempfile.TemporaryDirectory() as folder:
    for name in sys.argv[1:] or BENCHMARKS:
        for row in BENCHMARKS[name](Path(folder)):
            print(f"| {' | '.join(row)} |", flush=True)
