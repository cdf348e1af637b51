"""Cases of several recordings, from raw files to a reviewed report, by clicks."""

import json
import zipfile
from collections import Counter
from dataclasses import replace

import docx
import pypdf
import pytest
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTableWidget

from tests.gui.user import LEFT, cells
from tests.report.cases import described, finished
from workbench.core.shipped import shipped
from workbench.core.wording import lr_text
from workbench.study.model.choices import Exclusion
from workbench.study.storage import file

CALLS = ["tap_monday.wav", "tap_friday.wav"]
SUSPECTS = {"room_one.wav": "Ottoline Vasquez", "room_two.wav": "Philippa Drummond"}
BLOCKS = json.loads(shipped("resources/reference-cautious.json").read_bytes())[
    "several_recordings_neural"
]


def import_case(user, paths):
    user.add_scores(*paths)
    user.click("Import")
    user.click("OK")
    user.click("Import")
    assert user.front is user.window


@pytest.fixture
def grid_case(user, lab):
    user.session.start(lab.bare_document())
    import_case(user, lab.raw_case("first", CALLS, SUSPECTS))
    user.click("Compute line-up LRs")
    return user


def write_report(user, path, suspect="", part="The statement for"):
    user.click("Write the case report…")
    user.choose("Parts", part)
    if suspect:
        user.choose("Cover", suspect)
    user.click("Write…")
    user.give_files(path)
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def test_one_import_for_each_system_and_one_compute_fill_the_grid(grid_case):
    grid = grid_case.find("Results grid", QTableWidget)
    lrs = [[float(text.split()[0]) for text in row] for row in cells(grid)]
    assert [(ours > 1, theirs <= 1) for ours, theirs in lrs] == [(True, True)] * 2
    grid_case.qtbot.mouseClick(
        grid.viewport(), LEFT, pos=grid.visualItemRect(grid.item(1, 1)).center()
    )
    grid_case.wait()
    cell = grid_case.session.cell
    assert (cell.questioned.name, cell.suspect.name) == ("tap_monday.wav", "room_two.wav")
    assert f"LR {cells(grid)[1][1].removesuffix(' ⚠')}" in grid_case.text()


def test_a_report_on_one_suspect_tells_nothing_of_the_other(grid_case, tmp_path):
    text = " ".join(write_report(grid_case, tmp_path / "r.pdf", "Philippa", "The statement and"))
    assert "room_two.wav" in text
    assert "must not be multiplied" in text
    assert not [word for word in ("room_one", "Ottoline", "Vasquez") if word in text]
    assert grid_case.session.document.history[-1].kind == "report"


def test_a_second_case_holds_nothing_of_the_first(grid_case, lab, tmp_path):
    grid_case.menu("File", "New study with the same lab data")
    grid_case.click("Discard")
    import_case(grid_case, lab.raw_case("second", ["voicemail.wav"], {"custody.wav": "Someone"}))
    grid_case.press("F5")
    file.save(grid_case.session.document, tmp_path / "second.fvw")
    with zipfile.ZipFile(tmp_path / "second.fvw") as archive:
        held = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    assert b"custody.wav" in held
    assert not [
        word
        for word in ("tap_", "room_one", "room_two", "Ottoline", "Drummond")
        if word.encode() in held
    ]


def test_a_corrected_file_replaces_the_earlier_one_after_asking(grid_case, tmp_path):
    path = tmp_path / "first/alpha.csv"
    header, first, *rest = path.read_text("utf-8").splitlines()
    path.write_text("\n".join([header, first.rpartition(",")[0] + ",-2.5", *rest]), "utf-8")
    grid_case.add_scores(path)
    assert "other scores for 1 comparison" in grid_case.text()
    assert not grid_case.front.ok.isEnabled()
    grid_case.click("Replace the earlier file")
    grid_case.click("Import")
    (source,) = grid_case.session.case.sources_of("alpha")
    assert source.file.data == path.read_bytes()
    assert "…) by alpha.csv" in grid_case.session.document.history[-1].text
    assert "times as probable" not in grid_case.text()


def test_one_response_answers_a_finding_in_every_cell(grid_case, tmp_path):
    grid_case.session.edit(described(grid_case.session.document).study)
    grid_case.session.edit_case(unmatched=("sex",))
    grid_case.press("F5")
    grid_case.click("Responses…")
    assert "Foils matched, bias counted (4 results)" in grid_case.text()
    for field in grid_case.front.findChildren(QPlainTextEdit):
        field.setPlainText(f"My words under {field.accessibleName()}")
    grid_case.click("OK")
    text = " ".join(write_report(grid_case, tmp_path / "final.pdf"))
    assert ("DRAFT" in text, text.count("My words under Response 1")) == (False, 1)
    grid_case.click("Responses…")
    grid_case.click("Answer each result separately")
    grid_case.type("Response 1.2", "Not so here")
    for text in grid_case.front.findChildren(QLabel):
        assert not text.isVisible() or text.height() >= text.heightForWidth(text.width())
    grid_case.click("OK")
    texts = [one.text for one in grid_case.session.case.responses if one.check == "foils_matched"]
    assert Counter(texts) == {"My words under Response 1": 3, "Not so here": 1}
    grid_case.click("Responses…")
    assert "Foils matched, bias counted (3 results)" in grid_case.text()


def test_the_examiner_hears_why_there_is_no_lr_before_the_court_does(user, lab):
    user.session.start(lab.document(sources=(), typed_scores=(("alpha", 3.0),)))
    user.wait()
    user.menu("File", "Write the case report")
    assert "no LR can be given for 1 comparison" in user.text()
    assert "needs 90% of the scores" in user.text()


def test_the_lab_is_given_once(casework, users, lab, tmp_path):
    casework.menu("Edit", "Your lab")
    casework.type("Name of the lab", "Northern Speech Unit")
    casework.type("Your name", "First Examiner")
    casework.choose("Paper", "Letter")
    casework.type("Declaration", "I know my duty to the court.")
    casework.click("Save a copy…")
    casework.give_files(tmp_path / "ours.toml")
    wording = (tmp_path / "ours.toml").read_text("utf-8")
    for title in ('titel = "Our', 'title = "Our'):
        (tmp_path / "ours.toml").write_text(wording.replace('title = "', title + " "), "utf-8")
        casework.click("Load…")
        casework.give_files(tmp_path / "ours.toml")
        assert ("“page.title” is missing" in casework.text()) == title.startswith("titel")
    casework.click("OK")
    later = users()
    later.session.start(lab.document())
    later.press("F5")
    pages = write_report(later, tmp_path / "r.pdf")
    assert pages[0].count("Northern Speech Unit") == 1
    assert "Our Statement" in pages[0] and "my duty to the court" in pages[-1]
    assert pypdf.PdfReader(tmp_path / "r.pdf").pages[0].mediabox.width == 612
    assert later.session.document.history[-1].user == "First Examiner"


def test_a_reviewer_verifies_and_signs_off_but_cannot_edit(user, saved):
    user.menu("File", "Verify and review")
    user.give_files(saved)
    assert "Verified" in user.text()
    assert not user.window.menus.actions["compute"].isEnabled()
    before = user.session.study
    user.session.edit_case(basis="plain")
    user.click("OK")
    user.click("What was verified…")
    assert "1 LR recomputed" in user.text() and "no signature" in user.text()
    user.click("Close")
    user.click("Return…")
    user.type("Reviewer", "Second Examiner")
    user.type("Comments", "Say why.")
    user.click("Return and save")
    assert "Returned by Second Examiner" in user.text()
    assert file.open_study(saved).history[-1].events[0].comments == "Say why."
    user.click("Sign off…")
    assert "not authenticated" in user.text()
    user.click("Sign off and save")
    assert "someone else must review it" in user.text()
    user.type("Reviewer", "Second Examiner")
    user.click("Sign off and save")
    document = file.open_study(saved)
    assert document.study == before
    assert [entry.user for entry in document.sign_offs()] == ["Second Examiner"]


@pytest.mark.parametrize("problem", BLOCKS[1:2])
def test_blocks_by_clicks(user, problem):
    user.click("Open the example")
    user.press("Ctrl+Shift+N")
    user.click("Names or one score…")
    for side, names, adding in (
        ("Questioned", problem["questioned"], "Add a questioned recording"),
        ("Suspect", problem["suspect"], "Add a suspect's recording"),
    ):
        user.type(f"{side} recording", names[0])
        user.click(adding)
        user.type(f"{side} recording 2", names[1])
        user.click(f"Combine {side.lower()} 2")
    user.click("OK")
    user.press("F5")
    assert user.session.document.history[-1].computation.lr == pytest.approx(
        problem["lineup"]["lr"], rel=1e-4
    )
    assert "mean of 4 scores" in user.text()


def test_each_suspect_has_their_own_propositions(grid_case, tmp_path):
    grid_case.click("Details…")
    grid_case.type("Same-speaker proposition", "The caller is the lodger.")
    grid_case.choose("Suspect", "room_two.wav")
    grid_case.type("Conditions of the suspect's recording", "Hoarse that day.")
    grid_case.click("OK")
    text = " ".join(write_report(grid_case, tmp_path / "one.pdf", "Philippa"))
    assert ("lodger" in text, "Hoarse that day" in text) == (False, True)
    assert (
        "room_one.wav: The caller is the lodger."
        in write_report(grid_case, tmp_path / "all.pdf")[0]
    )


def test_the_reason_for_an_exclusion_stays_with_its_case(casework):
    exclusion = Exclusion("speaker", "P05x", "Sister of the suspect")
    casework.session.edit(replace(casework.session.study, exclusions=(exclusion,)))
    casework.menu("File", "New study with the same lab data")
    casework.click("Discard")
    (carried,) = casework.session.study.exclusions
    assert (carried.name, "Sister" in carried.reason) == ("P05x", False)


def test_a_wrong_fingerprint_stops_the_sign_off(user, saved):
    user.menu("File", "Verify and review")
    user.give_files(saved)
    user.click("What was verified…")
    user.type("Fingerprint", "0000-0000")
    user.click("Check it")
    user.click("Close")
    assert "Not verified" in user.text()
    assert not user.find("Sign off…").isEnabled()


def test_a_changed_report_says_that_an_earlier_one_was_issued(casework, tmp_path):
    casework.press("F5")
    casework.session.edit(finished(casework.session.document).study)
    first, *_ = write_report(casework, tmp_path / "first.pdf")
    casework.click("Write the case report…")
    casework.choose("Parts", "The statement for")
    casework.choose("Format", "Word")
    casework.click("Write…")
    casework.give_files(tmp_path / "first.docx")
    foot = docx.Document(tmp_path / "first.docx").sections[0].footer.paragraphs[0].text
    fingerprint = casework.session.document.history[-1].issued.fingerprint
    assert fingerprint in first and fingerprint in foot
    casework.choose("Reported method", "linear")
    casework.press("F5")
    text = " ".join(write_report(casework, tmp_path / "second.pdf"))
    assert "changed since version 1" in text
    assert "DRAFT" in text
    document = casework.session.document
    assert ("· version 2 ·" in text, document.history[-1].issued.version) == (True, "2")
    casework.click("Details…")
    assert casework.front.version.text() == "2"
    casework.click("OK")
    assert casework.session.document.state == document.state
    casework.click("Responses…")
    earlier = next(one.computation.lr for one in document.history if one.computation)
    assert f"written for the LR of trace.wav: {lr_text(earlier)}." in casework.text()
    casework.click("Cancel")
