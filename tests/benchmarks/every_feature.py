"""Each feature for scores, through the commands, Python and the window, on labs of three sizes.

    python -m tests.benchmarks.every_feature FOLDER [commands] [python] [window] [SPEAKERS…]

Python and the window do their steps in order, in one process, so a step gains from those before it.
"""

import gc
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.measuring import duration
from tests.benchmarks.ordinary_lab import SYSTEMS, write_lab

SPEAKERS = 40, 250, 790  # The last has ten times the scores of the second.
LAB = "--recordings recordings.csv"
CASE = "--case strong_case.csv --case-recordings case.csv --questioned Q.wav --suspect K.wav"
COMMANDS = {
    "metrics": f"metrics strong.csv {LAB}",
    "metrics of embeddings": f"metrics strong.npz {LAB}",
    "congruence with its plot": f"congruence strong.csv weak.csv {LAB} --plot plot.png",
    "lineup": f"lineup strong.csv {LAB} {CASE}",
    "fusion": f"lineup strong.csv weak.csv {LAB} {CASE} --case weak_case.csv --method fusion",
    "validate": f"validate strong.csv weak.csv {LAB}",
    "validate by a column": f"validate strong.csv {LAB} --by snr_db",
    "compare": f"compare strong.csv weak.csv {LAB}",
}
OF_THE_WINDOWS_STUDY = {
    "report": "report study.fvw -o case.pdf",
    "report --validation": "report study.fvw --validation -o validation.docx",
    "verify": "verify study.fvw",
}


@contextmanager
def timed(step):
    def processor():
        return sum(os.times()[:4])

    start, used = time.perf_counter(), processor()
    yield
    print(json.dumps([step, time.perf_counter() - start, processor() - used]), flush=True)


def commands():
    of_a_study = OF_THE_WINDOWS_STUDY if Path("study.fvw").exists() else {}
    for step, words in (COMMANDS | of_a_study).items():
        with timed(step):
            subprocess.run(
                [sys.executable, "-m", "workbench", *words.split()], check=True, capture_output=True
            )


def python():
    import workbench

    with timed("load"):
        data = workbench.load(*(f"{name}.csv" for name in SYSTEMS), recordings="recordings.csv")
    with timed("metrics"):
        workbench.metrics(data)
    with timed("congruence with its figure"):
        workbench.congruence(data).figure().savefig("plot.png")
    with timed("likelihood_ratio"):
        files = [f"{name}_case.csv" for name in SYSTEMS]
        workbench.likelihood_ratio(data, "Q.wav", "K.wav", case=files, case_recordings="case.csv")
    with timed("validate"):
        workbench.validate(data)
    with timed("validation_plot"):
        workbench.validation_plot(data).savefig("plot.png")
    with timed("compare"):
        workbench.compare(data)


def window():
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication
    from pytestqt.qt_compat import qt_api
    from pytestqt.qtbot import QtBot

    from tests.gui import user as driving
    from workbench.charts.validation import PLOTS
    from workbench.gui.application import prepare

    qt_api.set_qt_api("pyside6")
    application = QApplication([])
    prepare(application)
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    driving.PATIENCE = 1_800_000
    user, here = driving.User(QtBot(None)), Path.cwd()
    for name in ("study.fvw", "case.pdf", "validation.pdf"):
        Path(name).unlink(missing_ok=True)

    with timed("Importing two systems"):
        user.drop(here / "recordings.csv", *(here / f"{name}.csv" for name in SYSTEMS))
        while user.front is not user.window:
            user.click(user.front.ok)
    with timed("Highlighting a speaker"):
        user.find("Highlight").setText("P0007")
        user.wait()
    with timed("Selecting a quadrant"):
        user.view("Congruence").select_menu.actions()[1].trigger()
        user.wait()
    with timed("The Speakers view"):
        user.view("Speakers")
    with timed("The Validation view"):
        user.view("Validation")
    with timed("Its intervals"):
        user.click("Intervals")
    user.click("Intervals")
    for plot in list(PLOTS)[1:]:
        with timed(f"Its plot {plot}"):
            user.choose("Plot", plot)
    user.choose("Plot", "Tippett")
    with timed("Splitting it"):
        user.choose("Split by", "accent")
    user.choose("Split by", "nothing")
    with timed("Its variants"):
        user.click("Variants")
    user.click("Variants")
    with timed("The validation report"):
        user.menu("File", "Write the validation report")
        user.click("Write…")
        user.give_files(here / "validation.pdf")
    user.view("Line-up")
    with timed("A new case"):
        user.menu("Case", "New case")
        user.click("Score files…")
        user.give_files(*(here / f"{name}_case.csv" for name in SYSTEMS))
        user.click("Import")
        user.type("Suspect speaker", "Suspect")
        user.click("OK")
        user.click("Import")
        user.menu("Case", "Add the case's recordings table")
        user.give_files(here / "case.csv")
        user.click(user.front.ok)
    with timed("Computing it"):
        user.menu("Case", "Compute")
    with timed("Its other calculations"):
        user.click("Other calculations…")
    user.click("Close")
    with timed("Its congruence plot"):
        user.view("Congruence")
    with timed("Its report"):
        user.menu("File", "Write the case report")
        user.click("Write…")
        user.give_files(here / "case.pdf")
    with timed("Saving"):
        user.menu("File", "Save")
        user.give_files(here / "study.fvw")
    with timed("Opening"):
        user.menu("File", "Open…")
        user.give_files(here / "study.fvw")
    assert not user.faults
    assert Path("case.pdf").exists()
    assert Path("validation.pdf").exists()
    user.window.close_without_asking()
    gc.collect()


ROUTES = {route.__name__: route for route in (window, commands, python)}


def steps_of(route, lab):
    """Run a route in a process of its own, with settings of its own."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    environment |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(lab))
    if route == "window":  # as the program does when it starts
        environment["OPENBLAS_NUM_THREADS"] = "1"
    output = subprocess.check_output(
        [sys.executable, "-c", f"import {__spec__.name} as features; features.{route}()"],
        cwd=lab,
        env=environment,
    )
    return {step: times for step, *times in map(json.loads, output.splitlines())}


def main(folder, *chosen):
    sizes = [int(word) for word in chosen if word.isdigit()] or SPEAKERS
    labs = [write_lab(Path(folder).resolve(), speakers) for speakers in sizes]
    print("| Route | Step, with its CPU time |", *(f"{size} speakers |" for size in sizes))
    print("| --- " * (2 + len(sizes)) + "|")
    for route in [word for word in chosen if word in ROUTES] or ROUTES:
        columns = [steps_of(route, lab) for lab in labs]
        for step in columns[0]:
            times = ("{} ({}) |".format(*map(duration, column[step])) for column in columns)
            print(f"| {route} | {step} |", *times, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
