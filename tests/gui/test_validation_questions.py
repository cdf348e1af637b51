"""Comparing, splitting and reporting in the Validation view, by clicks."""

import math
from dataclasses import replace

import docx
import pypdf
import pytest
from PySide6.QtCore import Qt

from tests.gui.user import cells
from tests.studies import FIXTURES
from workbench.study.casework.new_case import blank_case
from workbench.study.methods.registry import method_name
from workbench.study.model.choices import Limit
from workbench.study.storage import file
from workbench.study.validation.comparing import difference


@pytest.fixture
def view(casework):
    casework.choose("Active case", "No case")
    return casework.view("Validation")


def test_two_selected_rows_are_compared(casework, view):
    casework.click_row(view.table, 0)
    casework.click_row(view.table, 2, Qt.KeyboardModifier.ControlModifier)
    cllr_difference = difference(view.rows[0].scope, view.rows[0].output, view.rows[2].output)
    assert cllr_difference.names == ("alpha, linear, cautious", "beta, linear, cautious")
    assert cllr_difference.text() in casework.text()
    assert "On the 900 comparisons that both have" in cllr_difference.text()


def test_a_numeric_column_splits_into_a_grid_and_a_forest_plot(casework, view):
    casework.choose("Split by", "age")
    casework.type("Cut at", "32")
    casework.qtbot.keyClick(view.cuts, Qt.Key.Key_Return)
    casework.wait()
    first, second = cells(view.grid)
    assert (first[0], second[0]) == ("under 32", "32 or more")
    assert first[1].endswith("(24 SS, 156 DS)")
    assert first[2] == "no result (0 SS, 216 DS)"
    assert view.plot.chart.y.names == ("32 or more", "under 32")


def test_table_1_is_a_variant_and_shares_its_names_and_numbers(casework, view):
    assert "lineup_measured" not in [row.output.method for row in view.rows]
    casework.click("Variants")
    casework.click("Table 1 of the line-up paper, on your data")
    sheet = casework.front.table.sheet
    rows = {method_name(row.output): row for row in view.rows if row.output.system == "alpha"}
    assert "measured ranks" in rows
    for name, cllr in zip(sheet.columns[1].values[:3], sheet.columns[2].values, strict=False):
        assert cllr == pytest.approx(rows[name.removeprefix("female: ")].value("cllr"))
    assert -math.log(21) < sheet.columns[5].values[2] < -math.log(5)


def test_the_report_judges_the_chosen_method_and_waits_for_a_conclusion(casework, view, tmp_path):
    def first_page(name):
        casework.menu("File", "Write the validation report")
        casework.click("Write…")
        casework.give_files(tmp_path / name)
        return " ".join(pypdf.PdfReader(tmp_path / name).pages[0].extract_text().split())

    casework.menu("Edit", "Validation details")
    casework.tick(casework.front.methods, 1)
    casework.type("Document number", "VAL-7")
    casework.type("Scope", "Telephone calls")
    casework.type("Author", "The Validator")
    casework.type("Approver", "The Quality Manager")
    casework.type("Conclusion", "Fit for use.")
    casework.click("OK")
    text = first_page("final.pdf")
    for words in (
        "VAL-7",
        "The Quality Manager",
        "Fit for use.",
        "Passed with reservations",
        "the program's preset",
        "alpha, line-up, cautious",
    ):
        assert words in text
    assert not any(word in text for word in ("DRAFT", "beta, li"))
    casework.session.edit(replace(casework.session.study, limits=(Limit("cllr", 0.01),)))
    text = first_page("stale.pdf")
    assert ("DRAFT" in text, "Fit for use." in text, "FAILED" in text) == (True, False, True)


def test_the_window_writes_word_too(casework, tmp_path):
    casework.menu("File", "Write the validation report")
    casework.choose("Format", "Word")
    casework.click("Write…")
    casework.give_files(tmp_path / "r.docx")
    assert docx.Document(tmp_path / "r.docx").core_properties.title == "Validation report"


def test_of_several_chosen_methods_one_must_be_named_for_new_cases(casework):
    casework.menu("Edit", "Validation details")
    for row in (0, 1):
        casework.tick(casework.front.methods, row)
    casework.click("OK")
    assert "Choose the one that new cases report" in casework.text()
    casework.choose("Method of new cases", "alpha, linear")
    casework.click("OK")
    assert blank_case(casework.session.study).method == "linear"


def test_an_older_study_leaves_the_flattering_pairs_out_in_one_step(user):
    user.session.start(file.open_study(FIXTURES / "format-2-scores.fvw"))
    user.wait()
    user.choose("Active case", "No case")
    assert "All pairs are kept" in user.text()
    user.click("Leave those pairs out")
    assert not user.session.study.validation.all_pairs
    assert "Left out, as no case would have them" in user.text()
