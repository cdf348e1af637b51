"""An exhibit of an hour in the window: opening, scrolling, zooming and 500 marks by keyboard."""

import itertools
import json
import sys
import time
from pathlib import Path

import numpy as np
import soundfile

from tests.benchmarks.measuring import duration, verdict
from tests.benchmarks.window import python
from tests.voices import RATE, talk

MARKS = 500


def an_hour(folder):
    path = folder / "interview.flac"
    turn = np.append(talk(1)[: 3 * RATE // 10].tolist() * 6, talk(1)[-RATE // 5 :].tolist() * 3)
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for _ in range(3600 * RATE // len(turn)):
            file.write(turn)
    measured = json.loads(python(folder, "-m", "tests.benchmarks.exhibits", path))
    for work, (stall, total) in measured.items():
        yield (
            f"Longest stall with an hour's exhibit: {work}",
            duration(stall),
            "",
            f"work takes {duration(total)}",
            verdict("under 100 ms", stall < 0.1),
        )


def _inside_the_window(path):
    import miniaudio
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from tests.benchmarks.inside_window import main_window, spin
    from tests.lab import Lab
    from workbench.audio.playing import Player

    window, times, key = main_window(), {}, Qt.Key
    session = window.session
    session.start(Lab().bare_document())
    window.show_view("Exhibits")
    view = window.workspace.views.open("Exhibits")
    view.marking.player = Player([miniaudio.Backend.NULL])
    spin(lambda: not session.worker.jobs)

    def measure(work, actions):
        start, worst = time.perf_counter(), 0
        for action in actions:
            QTimer.singleShot(0, action)
            idle = itertools.count()
            worst = max(worst, spin(lambda idle=idle: not session.worker.jobs and next(idle) > 3))
        times[work] = worst, time.perf_counter() - start

    def pressing(*keys):
        return [lambda one=one: QTest.keyClick(view.marking.timeline, one) for one in keys]

    measure("opening", [lambda: window.take_files([path])])
    measure("scrolling", pressing(*[key.Key_PageDown] * 20, key.Key_End, key.Key_Home))
    measure("zooming", pressing(*[key.Key_Minus] * 8, *[key.Key_Plus] * 8))
    measure(f"{MARKS} marks", pressing(key.Key_S, *[key.Key_1, key.Key_2] * (MARKS // 2)))
    assert len(view.current.exhibit.marks) == MARKS
    measure("marking with all of it in view", pressing(key.Key_0, *[key.Key_1] * 10))
    window.close_without_asking()
    return times


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    from workbench.gui.application import prepare

    application = QApplication([])
    prepare(application)
    print(json.dumps(_inside_the_window(Path(sys.argv[1]))))
