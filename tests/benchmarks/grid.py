"""A case of many recordings beside one of a single pair, on a lab of 224 speakers.

Each measurement runs in a process of its own: python -m tests.benchmarks.grid WORK FOLDER SIDE
"""

import json
import resource
import statistics
import sys
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

from tests.benchmarks.measuring import duration, verdict
from tests.benchmarks.window import python
from tests.grid_case import grid_document
from tests.lab import Lab, edited
from workbench.core.progress import silent
from workbench.pages.congruence import congruence_page
from workbench.pages.next_step import next_step
from workbench.pages.result import result_page
from workbench.report.case.report import case_report
from workbench.report.output_formats import write_report
from workbench.study.casework.case_result import compute_grid
from workbench.study.casework.responses import with_responses
from workbench.study.storage import file
from workbench.study.storage.checked_cells import check_cells, responses_asked
from workbench.study.storage.verify import verify

SPEAKERS = 224


def cpu_seconds(function):
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def computing(path, side):
    """This writes the study that the other measurements read."""
    document = grid_document(Lab(speakers=SPEAKERS, men=0), side, side)
    seconds, document = cpu_seconds(
        lambda: document.with_grid(compute_grid(document.study, document.case))
    )
    file.save(document, path)
    return seconds


def opening(path, side):
    """Read the study, and make ready what the window then shows."""

    def work():
        document = file.open_study(path)
        study, cell, results = document.study, document.cell, document.results
        next_step(document, True, silent)
        result_page(study, cell, results, document.past(cell), silent)
        congruence_page(study, document.view, results, silent)

    return cpu_seconds(work)[0]


def verifying(path, side):
    seconds, verification = cpu_seconds(lambda: verify(path))
    assert len(verification.confirmed) == side**2
    return seconds


def reporting(path, side):
    document = file.open_study(path)
    seconds, _ = cpu_seconds(
        lambda: write_report(case_report(document, document.case), path.with_suffix(".pdf"))
    )
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def in_the_window(path, side):
    document = file.open_study(path)  # before PySide6, whose import hook can break pydantic's

    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks.inside_window import main_window, spin
    from workbench.gui.application import prepare
    from workbench.gui.panels.grid import ResultsGrid

    application = QApplication([])
    prepare(application)
    window = main_window()
    session, case = window.session, document.case
    asked = responses_asked(check_cells(document, case.cells()))
    answered = with_responses(case, [replace(one, text="Noted.") for one in asked])
    details = replace(case.details, population="Women")
    session.start(edited(document, responses=answered.responses, details=details))
    table = window.findChild(ResultsGrid).table

    def until_shown(action, *arguments):
        idle = count()
        action(*arguments)
        spin(lambda: not session.worker.jobs and next(idle) > 2)

    def click(at):
        place = table.visualItemRect(table.item(at, at % 2)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert session.cell.questioned == case.all_questioned[at]

    def name(at):
        session.edit_case(details=replace(details, examiner=f"Examiner {at}"))

    def respond(at):
        response = replace(asked[0], text=f"Response {at}")
        session.edit_case(responses=with_responses(session.case, [response]).responses)

    def median(action):
        return statistics.median(
            cpu_seconds(lambda at=at: until_shown(action, at))[0] for at in range(1, 4)
        )

    until_shown(application.processEvents)
    times = {
        "A click on a cell": median(click),
        "Changing the examiner's name": median(name),
        "Changing a response": median(respond),
    }
    window.close_without_asking()
    return times


def measured(work, folder, side):
    return json.loads(python(folder, "-m", "tests.benchmarks.grid", work.__name__, folder, side))


def grid(folder):
    for work in (computing, opening, verifying):
        one, hundred = (measured(work, folder, side) for side in (1, 10))
        yield (
            f"{work.__name__.capitalize()} a case of 10 × 10 recordings, CPU time",
            duration(hundred),
            f"one cell: {duration(one)}",
            f"{hundred / one:.1f} × the time",
            verdict("5 ×", hundred <= 5 * one),
        )
    for work, seconds in measured(in_the_window, folder, 10).items():
        yield f"{work}, CPU time", duration(seconds), "", "", verdict("0.2 s", seconds < 0.2)
    measured(computing, folder, 20)
    seconds, megabytes = measured(reporting, folder, 20)
    yield (
        "The PDF report of 20 × 20 recordings, peak memory",
        f"{megabytes:.0f} MB",
        "",
        f"work takes {duration(seconds)}",
        verdict("1.5 GB", megabytes < 1500),
    )


if __name__ == "__main__":
    work, folder, side = sys.argv[1:]
    works = {one.__name__: one for one in (computing, opening, verifying, reporting, in_the_window)}
    print(json.dumps(works[work](Path(folder, f"grid{side}.fvw"), int(side))))
