"""No work is lost, and nothing of one study passes to the next."""

import logging
import re
import shutil
import weakref
from pathlib import Path

import pytest
from PySide6.QtWidgets import QComboBox, QLabel, QTableView

from tests.gui.user import cells
from tests.studies import FIXTURES, edit_record
from workbench.gui import log
from workbench.gui.views import TITLES
from workbench.study.data.dataset import dataset_of
from workbench.study.storage import file
from workbench.study.storage.document import Document
from workbench.study.storage.verify import verify


def opened(users, path):
    user = users()
    user.press("Ctrl+O")
    user.give_files(path)
    return user


@pytest.mark.parametrize("answer", ["Save under another name…", "Replace it, and lose that work"])
def test_a_second_window_never_overwrites_the_first_unasked(users, saved, answer):
    first, second = opened(users, saved), opened(users, saved)
    first.choose("Reported method", "linear")
    first.press("Ctrl+S")
    second.choose("Reported system", "beta")
    second.press("Ctrl+S")
    assert "has changed since this window opened or saved it" in second.text()
    assert second.window.isWindowModified()
    assert file.open_study(saved).case.method == "linear"
    second.click(answer)
    if answer.startswith("Save"):
        second.give_files(saved.with_name("mine.fvw"))
        assert file.open_study(saved).case.method == "linear"
    assert file.open_study(second.session.path).case.system == "beta"
    assert not second.window.isWindowModified()


def test_a_protected_study_stays_unsaved(users, saved):
    saved.chmod(0o444)
    user = opened(users, saved)
    user.choose("Reported method", "linear")
    user.press("Ctrl+S")
    assert "write-protected" in user.text()
    user.click("Cancel")
    assert user.window.isWindowModified()
    assert file.open_study(saved).case.method == "lineup"


def test_a_recovered_study_keeps_its_name(users, saved, tmp_path, qtbot):
    crashed = opened(users, saved)
    crashed.choose("Reported method", "linear")
    qtbot.waitUntil(lambda: any((tmp_path / "recovery").glob("*/study.json")))
    crashed.wait()
    (folder,) = (tmp_path / "recovery").glob("*/")
    shutil.copytree(folder, folder.with_name("left"))
    user = users()
    user.window.recovery.offer()
    assert f"work on {saved.name}" in user.text()
    user.click("Recover")
    assert user.window.windowTitle().startswith(saved.name)
    user.press("Ctrl+S")
    assert file.open_study(saved).case.method == "linear"


def test_a_panic_ends_its_job_with_a_message_and_a_log_entry(user, tmp_path, monkeypatch):
    class PanicException(BaseException):
        pass

    def panic(_):
        raise PanicException("index out of bounds")

    monkeypatch.setattr(logging.getLogger("workbench"), "handlers", [])
    log.start_log()
    user.session.worker.submit("import", panic, text="Reading")
    user.wait()
    logging.getLogger("workbench").handlers[0].close()
    assert "a fault in the program" in user.text()
    assert "PanicException: index out of bounds" in log.log_path().read_text("utf-8")
    user.faults.clear()


def test_a_new_study_frees_the_last_one_and_shows_nothing_of_it(users, saved, qtbot):
    user = opened(users, saved)
    for title in TITLES:
        user.view(title)
    user.choose("Screen", "10. A blind mock case")
    user.choose("Draw from", "From this study")
    dataset = weakref.ref(dataset_of(user.session.study))
    user.press("Ctrl+N")
    qtbot.waitUntil(lambda: dataset() is None)
    for title in TITLES:
        user.window.show_view(title)
        user.wait()
    texts = [one.text() for one in user.window.findChildren(QLabel)]
    texts += [one.currentText() for one in user.window.findChildren(QComboBox)]
    texts += [str(cells(one)) for one in user.window.findChildren(QTableView)]
    assert not re.search("alpha|P0|trace|Case 1", " ".join(texts))


def test_viewing_the_validation_stores_nothing_and_its_report_does(casework, tmp_path):
    casework.view("Congruence")
    casework.choose("Active case", "No case")
    casework.view("Validation")
    session = casework.session
    assert session.document.results.current(session.study) == []
    casework.menu("File", "Write the validation report")
    casework.click("Write…")
    casework.give_files(tmp_path / "v.pdf")
    assert [one.case for one in session.document.results.current(session.study)] == [None]
    assert session.document.history[-1].text == "Store the validation table"


def test_an_outdated_validation_table_is_marked_until_it_is_stored_anew(users, tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-1-window.fvw", tmp_path))
    edit_record(path, lambda one: one["results"][1]["numbers"].update({"alpha/linear/cllr": 0.01}))
    user = opened(users, path)
    user.choose("Active case", "No case")
    user.view("Validation")
    assert "alpha/linear/cllr is stored as 0.01" in user.text()
    user.click("Store this table instead")
    assert "is stored as" not in user.text()
    user.press("Ctrl+S")
    assert verify(path).differences == ()


def test_a_result_that_does_not_recompute_is_marked_and_its_plot_follows_compute(users, saved):
    def alter(record):
        record["results"][0]["numbers"]["lr"] = 500
        record["view"]["y"] = {"method": "linear", "systems": ["beta"]}

    edit_record(saved, alter)
    user = opened(users, saved)
    view = user.view("Congruence")
    assert "LR 500, does not recompute" in user.text(user.panels.case)
    assert len(view.page.case_points) == 0
    user.press("F5")
    assert len(view.page.case_points) == 1


def test_a_dialog_of_the_last_study_never_edits_the_next(casework, qtbot):
    casework.window.studies.open(FIXTURES / "format-1.fvw")
    casework.session.requested.emit("case_details")
    casework.wait()
    assert casework.session.path is None
    casework.click("Cancel")
    qtbot.waitUntil(lambda: casework.session.path is not None)
    assert casework.session.case.details.reference == "Simulated № 1"


def test_a_save_during_save_as_leaves_the_original_alone(users, saved):
    user, before = opened(users, saved), saved.read_bytes()
    user.choose("Reported method", "linear")
    user.window.studies._write_to(None, saved.with_name("copy.fvw"))
    user.window.studies.save()
    user.wait()
    assert (saved.read_bytes(), user.session.path.name) == (before, "copy.fvw")


def test_an_import_does_not_outlive_its_study(casework, lab):
    casework.window.imports.add([lab.write()["alpha.csv"]])
    casework.session.start(Document())
    casework.wait()
    assert casework.front is casework.window
