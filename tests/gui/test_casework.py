import csv
from dataclasses import replace

import numpy as np
import pypdf
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit

from tests.gui.user import cells
from tests.lab import result_of
from workbench.core.wording import lr_text
from workbench.study.casework.case_result import compute_case
from workbench.study.model.case import CaseRecording, Details
from workbench.study.model.choices import SIDES, Cohort, Criterion, Exclusion
from workbench.study.model.notes import current_details


def test_the_whole_job_by_clicks(users, lab, tmp_path):
    paths, user = lab.write(), users()
    user.click("Add scores…")
    user.give_files(paths["alpha.csv"], paths["beta.csv"], paths["recordings.csv"])
    for _ in range(3):
        user.click("Import")
    assert [row[0::2] for row in cells(user.panels.scores.table)] == [
        ["alpha", "48"],
        ["beta", "48"],
    ]

    user.add_scores(paths["case/alpha.csv"], paths["case/beta.csv"])
    user.click("Import")
    assert user.find("Suspect recording").currentText() == "suspect.wav"
    user.click("OK")
    user.click("Import")
    assert "21 foils · LR ≤ 22" in user.text()

    user.click("Filter…")
    user.choose("Column", "age")
    user.type("From", "26")
    user.click("Add")
    user.tick(user.panels.cohort.foils, 0)
    user.type("Reason", "A colleague")
    user.click("Exclude")
    user.click("Draw…")
    user.front.size_field.selectAll()
    user.qtbot.keyClicks(user.front.size_field, "12")
    user.click("OK")
    assert "12 foils · LR ≤ 13" in user.text()

    view = user.view("Congruence")
    user.type("Highlight", "p08x")
    assert view.page.congruence.comparisons == 2 * 21 + 2 * 20
    user.menu(view.points_menu, "Add a point")
    user.type("alpha", "2,5")
    user.type("beta", "-1")
    user.click("Add")
    assert [row[:3] for row in cells(view.tables.tables[2])] == [
        ["Case 1", "3", "3"],
        ["Point 1", "2.5", "−1"],
    ]

    assert "times as probable" not in user.text()
    user.click("Compute line-up LR")
    cohort = Cohort(
        (Criterion("age", low=26),),
        exclusions=(Exclusion("speaker", "P06x", "A colleague"),),
        draw=12,
    )
    shown = f"LR {lr_text(compute_case(lab.setup(cohort=cohort)).lr)}"
    assert user.panels.case.result.lr.text() == shown
    assert "Rank 1 of 13 in the" in user.text(user.view("Line-up"))

    user.press("Ctrl+S")
    user.give_files(tmp_path / "case.fvw")
    assert not user.window.isWindowModified()
    for path in paths.values():
        path.unlink()
    reviewer = users()
    reviewer.click("case.fvw")
    assert reviewer.session.document == user.session.document
    assert shown in reviewer.text()
    assert reviewer.find("Highlight").text() == "p08x"


def test_undo_and_redo_restore_the_result_and_add_to_the_history(casework):
    casework.press("F5")
    study = casework.session.study
    casework.choose("Reported method", "linear")
    assert "times as probable" not in casework.text()
    casework.press("Ctrl+Z")
    assert (casework.session.study, "times as probable" in casework.text()) == (study, True)
    casework.menu("Edit", "Redo")
    casework.menu("Edit", "History")
    history = [row[2] for row in cells(casework.front.table)]
    assert history[1].startswith(
        "Compute Case 1, trace.wav against suspect.wav: alpha, line-up, cautious, LR"
    )
    assert history[2:] == [
        f"{prefix}Report Case 1 with alpha, linear, cautious" for prefix in ("", "Undo: ", "Redo: ")
    ]


def test_a_single_typed_score_gives_a_linear_lr_and_the_pairs_to_run(user, lab, tmp_path):
    user.session.start(replace(lab.document(), study=replace(lab.study(), cases=())))
    user.wait()
    user.press("Ctrl+Shift+N")
    user.click("Names or one score…")
    user.type("Questioned recording", "=1+1")
    user.type("Suspect recording", "<b>x</b>")
    user.type("Score of alpha", "2.5")
    user.click("OK")
    assert "Name the suspect's speaker" in user.text()
    user.type("Suspect speaker", "X")
    user.click("OK")
    assert "The validation recordings differ in" in user.text()
    user.click("Edit the case…")
    for name, value in {
        "Suspect sex": "female",
        "Suspect channel": "room",
        "Questioned channel": "phone",
    }.items():
        user.type(name, value)
    user.click("OK")
    assert user.panels.case.suspect.text() == "<b>x</b>"
    assert all(
        one.textFormat() == Qt.TextFormat.PlainText
        for one in user.window.findChildren(QLabel)
        if "<b>x" in one.text()
    )

    user.click("Compute line-up LR")
    user.click("Export comparisons to run…")
    user.give_files(tmp_path / "run.csv")
    with (tmp_path / "run.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.reader(stream))
    assert rows[1] == ["alpha", "'=1+1", "P03x_interview.wav", "line-up"]
    user.click("Report the plain linear LR")
    user.click("Compute linear LR")
    assert "This score is about" in user.text()


def test_what_was_typed_does_not_pass_to_another_recording(user, lab):
    user.session.start(
        lab.document(
            sources=(), typed_scores=(("alpha", 3.0),), suspect=CaseRecording("suspect.wav", "X")
        )
    )
    user.wait()
    user.click("Edit…")
    user.type("Suspect recording", "P05x_interview.wav")
    user.click("OK")
    assert (user.session.case.suspect, user.session.case.typed_scores) == (
        CaseRecording("P05x_interview.wav"),
        (),
    )


def test_dropping_a_match_asks_first(casework):
    casework.click("Do not match on sex")
    casework.click("Keep matching")
    assert "21 foils" in casework.text()
    casework.click("Do not match on sex")
    casework.click("Stop matching")
    assert "unlike that of 3 foils" in casework.text()
    assert "The case is not matched on sex" in casework.text()


def test_a_dialog_takes_typing_at_once_and_enter_accepts_it(casework):
    casework.tick(casework.panels.cohort.foils, 0)
    casework.qtbot.keyClicks(casework.front.focusWidget(), "A twin")
    casework.qtbot.keyClick(casework.front.focusWidget(), Qt.Key.Key_Return)
    assert casework.session.case.cohort.exclusions == (Exclusion("speaker", "P03x", "A twin"),)


def test_a_case_that_is_not_on_the_plot_says_why(user, lab):
    user.session.start(lab.document(sources=lab.case().sources[:1]))
    user.wait()
    assert "Case 1 is not on the plot. beta has no score" in user.text()


def test_a_cancelled_exclusion_leaves_the_foil_ticked(casework):
    casework.tick(casework.panels.cohort.foils, 0)
    casework.click("Cancel")
    assert casework.panels.cohort.foils.item(0).checkState() == Qt.CheckState.Checked


def test_study_conditions(casework):
    casework.choose("Active case", "No case")
    casework.click("Add filter…")
    casework.tick(casework.front.values, 1)
    casework.click("Add")
    assert "3 validation speakers" in casework.text()
    for _ in SIDES:
        casework.click("Remove sex = male")
    assert "Questioned side: 48 recordings" in casework.text()


def test_details_and_a_verbal_scale_reach_the_report(casework, tmp_path):
    casework.press("F5")
    casework.click("Details…")
    casework.type("Reference", "12/2031")
    casework.click("OK")
    casework.menu("Edit", "Verbal scale")
    casework.click("Put the LR into words in case reports")
    casework.type("Name of the scale", "Our scale")
    casework.click("OK")
    casework.click("Write the case report…")
    casework.click("Write…")
    casework.give_files(tmp_path / "report.pdf")
    text = pypdf.PdfReader(tmp_path / "report.pdf").pages[0].extract_text()
    assert "12/2031" in text
    assert "Our scale" in " ".join(text.split())


def test_a_new_case_from_this_study_drops_cases_and_history(casework):
    systems = casework.session.study.systems
    casework.menu("File", "New study with the same lab data")
    document = casework.session.document
    assert (document.study.systems, document.study.cases, len(document.history)) == (systems, (), 1)
    assert casework.session.path is None


def test_a_dropped_file_that_is_damaged_changes_nothing(casework, write):
    before = casework.session.document
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(write("broken.fvw", "not a zip")))])
    casework.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    casework.wait()
    assert "broken.fvw is damaged" in casework.text()
    assert casework.session.document is before


def test_commands_are_enabled_when_they_can_work(user, lab):
    def enabled():
        return [
            user.window.menus.actions[name].isEnabled()
            for name in ("save", "new_case", "compute", "undo")
        ]

    assert enabled() == [False, True, False, False]
    user.session.start(lab.document())
    assert enabled() == [True, True, True, False]
    user.menu("Case", "Remove the case")
    assert enabled() == [True, True, False, True]


def test_every_control_has_a_name(casework):
    for title in ("Congruence", "Line-up", "Validation", "Speakers", "Learn"):
        casework.view(title)
    for kind in (QComboBox, QLineEdit, QAbstractButton):
        for widget in casework.panels.findChildren(kind):
            if (
                widget.isVisibleTo(widget.parentWidget())
                and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
            ):
                name = widget.accessibleName() or widget.parentWidget().accessibleName()
                assert name or widget.text(), widget


def test_notes_about_another_recording_come_back_only_when_asked_for(casework):
    casework.session.edit_case(details=Details(suspect_conditions="A quiet room"))
    casework.press("Ctrl+E")
    casework.type("Suspect recording", "P07x_interview.wav")
    casework.click("OK")
    casework.press("Ctrl+D")
    assert casework.find("Conditions of the suspect's recording").toPlainText() == ""
    casework.click("OK")
    assert "have neither used them again" in casework.text()
    casework.click("Go back")
    casework.click("Use it again")
    casework.click("OK")
    assert current_details(casework.session.case).suspect_conditions == "A quiet room"


def test_possible_names_are_shown_before_the_report_is_written(casework, tmp_path):
    casework.session.edit_case(details=Details(population="Like p07x and P08X"))
    casework.press("F5")
    casework.press("Ctrl+R")
    places = casework.find("Possible names")
    assert places.item(0).text() == "Relevant population: Like [p07x → Speaker 1] and P08X"
    casework.tick(places, 1)
    casework.click("Write…")
    casework.give_files(tmp_path / "r.pdf")
    assert "Like Speaker 1 and P08X" in pypdf.PdfReader(tmp_path / "r.pdf").pages[0].extract_text()


def test_an_lr_axis_takes_the_basis_that_is_chosen(casework):
    casework.press("F5")
    view = casework.view("Congruence")
    casework.choose("y axis", "alpha, line-up")
    assert view.plot.chart.y.title == "alpha, line-up (log10 LR, unbounded)"
    casework.choose("Basis of the axes", "normalised")
    normalised = result_of(casework.session.document).reported.normalised.lr
    assert view.plot.chart.layers[-1].y == pytest.approx([np.log10(normalised)])


def test_with_one_system_compute_shows_the_line_up(user, lab):
    document = lab.document()
    case = replace(document.case, sources=document.case.sources[:1])
    study = replace(document.study, systems=document.study.systems[:1], cases=(case,))
    user.session.start(replace(document, study=study))
    user.view("Congruence")
    user.press("F5")
    assert "line-up of alpha" in user.text()
