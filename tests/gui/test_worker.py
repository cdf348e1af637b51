"""Work runs off the window's thread, can be cancelled, and is never shown stale."""

import builtins
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from workbench.gui import session
from workbench.pages import congruence
from workbench.study.model.choices import Cohort
from workbench.study.storage import file, recovery
from workbench.study.storage.results import Results


class Gate:
    """Holds a function at its start until it is opened. Waiting can be cancelled."""

    def __init__(self, monkeypatch, module, name, *, cancellable=True):
        self.opened, self.entered, self.threads = threading.Event(), threading.Event(), []
        function = getattr(module, name)

        def held(*arguments, **options):
            self.threads.append(threading.current_thread())
            self.entered.set()
            deadline = time.monotonic() + 20
            while not self.opened.wait(0.005) and time.monotonic() < deadline:
                if cancellable:
                    options.get("progress", arguments[-1])(0.5, "Waiting")
            return function(*arguments, **options)

        monkeypatch.setattr(module, name, held)


@pytest.fixture
def computing(casework, monkeypatch):
    gate = Gate(monkeypatch, session, "compute_grid")
    casework.click("Compute line-up LR", wait=False)
    status = casework.window.status
    casework.qtbot.waitUntil(lambda: status.cancel.isVisible() and status.text.text() == "Waiting…")
    return gate


def test_compute_runs_off_the_windows_thread_and_shows_progress(casework, computing):
    assert computing.threads[0] is not threading.main_thread()
    assert casework.window.status.bar.value() == 500
    computing.opened.set()
    casework.wait()
    assert "times as probable" in casework.text()


def test_a_long_job_does_not_hold_up_highlighting(casework, computing):
    view = casework.panels.views.open("Congruence")
    casework.qtbot.keyClicks(view.highlight, "P08x")
    casework.qtbot.waitUntil(lambda: view.page.congruence.comparisons == 82)
    assert casework.session.document.results == Results()


def test_cancel_stops_the_job_and_logs_nothing(casework, computing):
    history = casework.session.document.history
    casework.click("Cancel")
    assert casework.window.status.currentMessage() == "Cancelled."
    casework.window.close()  # joins the thread, so a job that went on would end in a result
    casework.qtbot.wait(20)
    assert casework.session.document.history is history


def test_an_edit_during_compute_shows_no_result(casework, computing):
    casework.session.edit_case(cohort=Cohort(draw=5))
    computing.opened.set()
    casework.wait()
    assert "times as probable" not in casework.text()


def test_an_lr_leaves_the_screen_the_moment_the_study_changes(casework):
    casework.press("F5")
    line_up = casework.view("Line-up")
    assert "Rank 1 of 22" in casework.text(line_up)
    casework.session.edit_case(cohort=Cohort(draw=5))
    assert "Rank 1" not in casework.text()


def test_a_replaced_request_is_never_drawn(casework, monkeypatch):
    view, drawn = casework.view("Congruence"), []
    gate = Gate(monkeypatch, congruence, "viewed_congruence", cancellable=False)
    monkeypatch.setattr(view.plot, "draw", lambda _: drawn.append(view.page.congruence.comparisons))
    casework.session.look(highlight="P0")
    assert gate.entered.wait(5)
    casework.session.look(highlight="P08x")
    casework.qtbot.waitUntil(lambda: "Updating…" in casework.text(view))
    gate.opened.set()
    casework.wait()
    assert drawn == [82]
    assert "Updating…" not in casework.text(view)


def test_a_fault_is_a_plain_message_and_the_study_survives(casework, monkeypatch):
    before = casework.session.document
    monkeypatch.setattr(session, "compute_grid", lambda *_, **__: 1 / 0)
    casework.click("Compute line-up LR")
    assert "Your study is unchanged" in casework.text()
    assert isinstance(casework.faults.pop(), ZeroDivisionError)
    assert casework.session.document is before


def test_closing_asks_about_unsaved_work(casework, tmp_path):
    casework.choose("Reported system", "beta")
    casework.window.close()
    casework.click("Cancel")
    assert casework.window.isVisible()
    casework.window.close()
    casework.click("Save")
    casework.give_files(tmp_path / "kept.fvw")
    assert not casework.window.isVisible()
    assert file.open_study(tmp_path / "kept.fvw").case.system == "beta"


def test_a_failed_save_keeps_the_window_and_the_work(casework, tmp_path):
    casework.session.home = file.Home(tmp_path / "gone" / "s.fvw")
    casework.choose("Reported system", "beta")
    casework.window.close()
    casework.click("Save")
    assert "could not be written" in casework.text()
    assert casework.window.isVisible()
    assert casework.session.modified


def test_an_edit_made_during_a_save_is_still_unsaved(casework, tmp_path, monkeypatch):
    gate = Gate(monkeypatch, file.Home, "save")
    casework.session.home = file.Home(tmp_path / "s.fvw")
    casework.window.studies.save()
    casework.session.edit(replace(casework.session.study, cases=()))
    gate.opened.set()
    casework.wait()
    assert casework.session.modified
    assert len(file.open_study(tmp_path / "s.fvw").study.cases) == 1


SCRIPT = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
from workbench.gui import places
from workbench.gui.start import start
from workbench.gui import application
from workbench.pages import congruence
from workbench.study.model.choices import Cohort

folder = Path(sys.argv[1])
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder / "settings"))
places.data_folder = lambda: folder

class Scripted(application.Window):
    def begin(self, *arguments, **options):
        super().begin(*arguments, **options)
        self.timer = QTimer(self, interval=20, timeout=lambda: self.session.case and step(self))
        self.timer.start()

def step(window):
    session = window.session
    jobs = [job for job in session.worker.jobs.values() if job.kind == "compute"]
{}

application.Window = Scripted
sys.exit(start([], example=True))
"""


def run_program(folder, *step):
    script = SCRIPT.format("\n".join(f"    {line}" for line in step))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.run(
        [sys.executable, "-c", script, folder],
        env=environment,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_closing_during_a_job_exits_cleanly(tmp_path):
    done = run_program(
        tmp_path,
        "if not jobs: session.compute()",
        "elif jobs[0].share > 0.05: print('mid-job'); window.timer.stop(); window.close()",
    )
    assert (done.returncode, done.stdout) == (0, "mid-job\n")
    assert "Traceback" not in done.stderr


def test_unsaved_work_is_offered_after_a_crash(users, tmp_path):
    done = run_program(
        tmp_path,
        "session.edit_case(cohort=Cohort(draw=17))",
        "if any(folder.glob('recovery/*/study.json')): os._exit(9)",
    )
    assert done.returncode == 9
    user = users()
    user.window.begin([], example=False)
    user.click("Recover")
    assert "17 foils" in user.text()
    assert user.session.modified
    second = users()
    second.window.begin([], example=False)
    assert second.front is second.window  # the first window's work is not up for recovery
    user.window.close()
    user.click("Discard")
    assert not any(map(recovery.holds_work, (tmp_path / "recovery").iterdir()))


def test_workers_import_without_pysides_hook():
    assert builtins.__import__.__name__ == "__import__"
