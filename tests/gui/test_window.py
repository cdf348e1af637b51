"""The frame around the views: the next step, the panels and their keys."""

from dataclasses import replace
from unittest.mock import Mock

from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QAbstractButton

from workbench.core.progress import silent
from workbench.gui.application import OpensFiles
from workbench.pages import next_step as steps
from workbench.study.model.case import CaseRecording
from workbench.study.model.choices import Output
from workbench.study.model.study import ValidationDetails
from workbench.study.storage.document import Document


def next_step(user):
    return user.panels.next_step.button.text().removeprefix("Next: ")


def test_the_next_step_leads_through_a_case(casework):
    assert next_step(casework) == "Compute"
    casework.press("F4")
    assert next_step(casework) == "Fill in the details…"
    casework.press("F4")
    casework.type("Examiner", "The examiner")
    casework.click("OK")
    assert "relevant population" in casework.panels.next_step.why.text()
    casework.press("F4")
    casework.type("Relevant population", "Adult women")
    casework.type("Why the validation data are representative", "Alike")
    casework.click("OK")
    casework.press("F4")
    for system in ("alpha", "beta"):
        casework.type(f"Version of {system}", "1")
    casework.click("OK")
    casework.press("F4")
    assert casework.front.focusWidget().accessibleName().startswith(("Response", "Conclusion"))


def test_a_conclusion_alone_does_not_finish_the_validation(lab):
    details = ValidationDetails(methods=(Output("linear", ("alpha",)),), conclusion="Not fit.")
    study = replace(lab.study(), cases=(), validation=details)
    assert steps.next_step(Document(study), True, silent).command == "validation_details"


def buttons_with(user, word):
    buttons = user.window.findChildren(QAbstractButton)
    return [one.text() for one in buttons if one.isVisible() and word in one.text()]


def test_there_is_one_button_to_compute_and_one_to_start_a_case(casework):
    for title in ("Congruence", "Line-up", "Exhibits"):
        casework.view(title)
        assert len(buttons_with(casework, "Compute")) == 1, title
    casework.click("Next step")
    assert buttons_with(casework, "Compute") == []
    assert buttons_with(casework, "New case") == ["New case…"]
    casework.choose("Active case", "No case")
    assert buttons_with(casework, "New case") == ["Next: New case…"]


def test_a_new_case_from_score_files_leaves_the_active_one_alone(casework, lab):
    before = casework.session.case
    casework.click("New case…")
    casework.click("Score files…")
    casework.give_files(lab.write()["case/alpha.csv"])
    casework.click("Import")
    casework.click("OK")
    assert casework.session.study.cases == (before, casework.session.case)


def test_the_foils_buttons_are_in_sight_on_a_small_screen(casework):
    casework.window.resize(1366, 690)
    casework.wait()
    pick = casework.find("Pick…")
    assert pick.visibleRegion().boundingRect().height() == pick.height()


def test_each_panel_has_a_key_and_without_a_case_its_panels_take_no_room(casework):
    for key, panel in ((1, "scores"), (3, "cohort"), (4, "views"), (6, "case")):
        casework.press(f"Alt+{key}")
        assert getattr(casework.panels, panel).isAncestorOf(casework.window.focusWidget())
    casework.choose("Active case", "No case")
    assert not casework.panels.case.isVisible()
    assert not casework.panels.cohort.isVisible()


def test_the_details_of_two_suspects_fit_their_size(casework):
    casework.session.edit_case(more_suspects=(CaseRecording("P05x_interview.wav"),))
    casework.press("Ctrl+D")
    assert casework.front.height() < 640


def test_a_file_opened_in_the_finder_is_opened(user, saved):
    event = Mock(QFileOpenEvent, file=lambda: str(saved))
    assert OpensFiles(user.window).eventFilter(user.window, event)
    user.wait()
    assert user.session.path == saved


def test_the_status_bar_drops_what_is_no_longer_true(casework):
    status = casework.window.status
    casework.session.edit_case(basis="normalised")
    casework.wait()
    casework.session.said.emit("The basis is normalised.")
    casework.menu("Edit", "Undo")
    assert status.currentMessage() == f"Undo: {casework.session.undo_stack.redoText()}"
    casework.view("Line-up")
    assert status.currentMessage() == ""


def test_the_data_table_keeps_its_names_when_nothing_can_be_validated(casework):
    session = casework.session
    session.edit_case(suspect=replace(session.case.suspect, values=(("sex", "unheard of"),)))
    casework.wait()
    table = casework.panels.scores.table
    assert table.sheet.reasons == {0: "undefined", 1: "undefined"}
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance("alpha") + 13


def test_a_long_entry_of_the_history_is_wrapped(casework):
    casework.press("F5")
    casework.menu("Edit", "History")
    table = casework.front.table
    assert table.horizontalScrollBar().maximum() == 0
    assert table.rowHeight(len(table.sheet) - 1) >= 2 * table.fontMetrics().height()
