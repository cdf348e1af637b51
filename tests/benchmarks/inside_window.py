"""The window's benchmarks, from inside its process. Prints the seconds as JSON."""

import itertools
import json
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QSlider

from workbench.api import loading
from workbench.api.import_choices import FilterOptions, ImportOptions
from workbench.charts.chart import Axis, Chart
from workbench.charts.congruence import clouds
from workbench.charts.placing import place
from workbench.core.progress import silent
from workbench.gui.application import prepare
from workbench.gui.audio.folders import remember_folder
from workbench.gui.plots.canvas import Canvas
from workbench.gui.window import Window
from workbench.report.case.report import case_report
from workbench.report.output_formats import write_report
from workbench.report.validation.report import validation_report
from workbench.study.importing.freeze_guesses import settled
from workbench.study.importing.linking import link_folder
from workbench.study.model.case import Case, CaseRecording
from workbench.study.storage.document import Document
from workbench.study.storage.selection import Selection


def spin(until):
    """Run the event loop until `until` holds. Return the longest gap between timer ticks."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), until() and loop.quit()))
    timer.start()
    loop.exec()
    return max(np.diff(ticks))


def pause(seconds):
    end = time.perf_counter() + seconds
    spin(lambda: time.perf_counter() > end)


def frame_time(widget, change, frames=12):
    """Return the median time from a change to its finished repaint."""
    times = []
    for frame in range(frames):
        start = time.perf_counter()
        change(frame)
        for _ in range(3):
            QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def shown(widget):
    widget.resize(900, 600)
    widget.show()
    pause(0.5)
    return widget


def moves(box):
    return {
        "pan": lambda frame: box.translateBy(x=0.05 * (-1) ** frame),
        "zoom": lambda frame: box.scaleBy([0.9 ** (-1) ** frame] * 2),
    }


def redraw():
    def canvas(count):
        same = np.arange(count) % 100 == 0
        x, y = np.random.default_rng(0).normal(3 * same, 1, (2, count))
        made = Canvas(selectable=True)
        made.draw(place(Chart("", Axis("x"), Axis("y"), tuple(clouds(x, y, same)))))
        return shown(made), x, y, same

    ours, x, y, same = canvas(1_000_000)
    # A frame counts only once its image is up to date.
    times = {
        name: frame_time(ours, lambda frame, move=move: (move(frame), ours.fit()))
        for name, move in moves(ours.box).items()
    }
    ours.close()
    plain = pg.PlotWidget()
    for rows, symbol, colour in ((~same, "o", "r"), (same, "t1", "b")):
        plain.addItem(
            pg.ScatterPlotItem(x[rows], y[rows], symbol=symbol, size=6, pen=None, brush=colour)
        )
    shown(plain)
    times |= {
        f"plain {name}": frame_time(plain, move, 6)
        for name, move in moves(plain.getViewBox()).items()
    }
    plain.close()
    ours = canvas(10_000_000)[0]
    times["ten million"] = max(frame_time(ours, move) for move in moves(ours.box).values())
    times["ten million, settled"] = frame_time(ours, lambda _: ours.fit(), 3)
    return times


def main_window():
    window = Window()
    window.resize(1366, 768)
    window.show()
    window.session.failed.connect(lambda error: sys.exit(repr(error)))
    window.begin([], example=False)
    pause(2)
    return window


def sliders():
    window, times = main_window(), {}
    window.show_view("Learn")
    for title in ("From a rank to an LR", "Two systems can beat one"):
        page = window.workspace.views.open("Learn").pages.open(title)
        for bar in page.findChildren(QSlider):
            if bar.accessibleName() == "Line-up size":
                bar.setValue(990)
        pause(0.3)
        times[title.lower()] = max(
            frame_time(
                page,
                lambda frame, bar=bar: bar.setValue(bar.value() + (-1) ** frame * bar.singleStep()),
            )
            for bar in page.findChildren(QSlider)
        )
    window.close_without_asking()
    return times


def stalls(folder, *paths):
    window, times = main_window(), {}
    session = window.session

    def measure(name, *actions):
        start, worst = time.perf_counter(), 0
        for action in actions:
            QTimer.singleShot(0, action)
            idle = itertools.count()
            worst = max(worst, spin(lambda idle=idle: not session.worker.jobs and next(idle) > 20))
        times[name] = worst, time.perf_counter() - start

    def accept():
        QApplication.activeModalWidget().ok.click()

    def report(build, name):
        path = Path(folder, name)
        return lambda: session.write(
            path, lambda progress: write_report(build(session.document), path, progress)
        )

    case = Case(
        "Case",
        CaseRecording("S0001_call0.wav"),
        CaseRecording("S0001_room0.wav"),
        system=Path(paths[0]).stem,
    )
    measure("loading", lambda: window.take_files(list(map(Path, paths))), accept, accept)
    assert len(session.study.systems) == 2
    measure(
        "highlighting",
        *(lambda text=text: session.look(highlight=text) for text in ("S0007", "S00", "")),
    )
    measure("validating", lambda: window.show_view("Validation"))
    measure(
        "computing and reporting",
        lambda: window.show_view("Line-up"),
        lambda: session.edit(replace(session.study, cases=(case,)), case.name),
        session.compute,
        report(lambda document: case_report(document, case), "case.pdf"),
        report(lambda document: case_report(document, case), "case.docx"),
        report(validation_report, "validation.pdf"),
    )
    assert Path(folder, "validation.pdf").exists()
    window.close_without_asking()
    return times


def listening(folder, scores, name):
    window, folder = main_window(), Path(folder)
    session = window.session
    document = loading.load(
        [Path(scores)], ImportOptions(recordings=folder / "recordings.csv"), FilterOptions()
    )
    study, _ = link_folder(settled(document.study), folder, {}, silent)
    remember_folder(study, study, folder)
    session.start(Document(study))
    spin(lambda: not session.worker.jobs)
    pause(1)
    start, strip = time.perf_counter(), window.workspace.listening.strips[0]
    QTimer.singleShot(0, lambda: session.look(selection=Selection(pairs=((name, name),))))
    stall = spin(lambda: strip.heard)
    assert strip.heard.recording.seconds == 3600
    window.close_without_asking()
    return stall, time.perf_counter() - start


if __name__ == "__main__":
    application = QApplication([])
    prepare(application)
    measurements = {
        function.__name__: function for function in (redraw, sliders, stalls, listening)
    }
    print(json.dumps(measurements[sys.argv[1]](*sys.argv[2:])))
