"""The window. Each measurement runs in a process of its own, on the display if there is one."""

import json
import os
import statistics
import subprocess
import sys
import time

from tests.benchmarks.measuring import duration, score_file, speed_row, verdict

FIRST_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

watcher, show = Watcher(), QWidget.show
QWidget.show = lambda self: (self.isWindow() and self.installEventFilter(watcher), show(self))
"""
BARE = (
    "import pyqtgraph; app = QApplication([]); plot = pyqtgraph.PlotWidget(); plot.show(); "
    "plot.viewport().installEventFilter(watcher); app.exec()"
)
OURS = "from workbench.cli.main import main; main([])"


def python(folder, *arguments):
    settings = {"XDG_CONFIG_HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        settings["QT_QPA_PLATFORM"] = "offscreen"
    return subprocess.check_output(
        [sys.executable, *map(str, arguments)], env=os.environ | settings
    )


def inside(folder, *arguments):
    return json.loads(python(folder, "-m", "tests.benchmarks.inside_window", *arguments))


def start(folder):
    times = {BARE: [], OURS: []}
    for code in [BARE, OURS] * 9:
        started = time.perf_counter()
        python(folder, "-c", FIRST_PAINT + code)
        times[code].append(time.perf_counter() - started)
    bare, ours = map(statistics.median, times.values())
    yield (
        "Start to first window",
        duration(ours),
        f"bare PySide6 and pyqtgraph: {duration(bare)}",
        f"{ours / bare:.2f} × the time",
        verdict("1.5 ×", ours <= 1.5 * bare),
    )


def redraw(folder):
    times = inside(folder, "redraw")
    for move in ("pan", "zoom"):
        yield speed_row(
            f"Congruence redraw at 1 million points, {move}",
            times[move],
            "plain markers",
            times[f"plain {move}"],
            10,
        )
    yield (
        "The same at 10 million points, pan or zoom",
        duration(times["ten million"]),
        "",
        f"{duration(times['ten million, settled'])} to sharpen",
        verdict("under 100 ms", times["ten million"] < 0.1),
    )


def stalls(folder):
    paths = [score_file(folder, 1_000_000, seed) for seed in (0, 1)]
    for work, (stall, total) in inside(folder, "stalls", folder, *paths).items():
        yield (
            f"Longest stall while {work}, 1 million comparisons",
            duration(stall),
            "",
            f"work takes {duration(total)}",
            verdict("under 100 ms", stall < 0.1),
        )
    yield (
        "That computing and reporting itself",
        duration(total),
        "",
        "",
        verdict("15 s", total <= 15),
    )


def sliders(folder):
    for name, step in inside(folder, "sliders").items():
        yield (
            f"A step of the slowest slider, {name}",
            duration(step),
            "",
            "",
            verdict("under 50 ms", step < 0.05),
        )
