"""Searching and reading the manual, by keys and clicks."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT
from workbench.core.shipped import shipped
from workbench.gui.dialogs.manual import Manual
from workbench.pages.manual import anchor_of, markdown_of, page_titles, search, sections_of

Key = Qt.Key


@pytest.fixture
def manual(user):
    user.press("F1")
    manual = user.window.findChild(Manual)
    manual.activateWindow()
    user.qtbot.waitUntil(manual.isActiveWindow)
    return manual


def type_keys(qtbot, *keys):
    for one in keys:
        send = qtbot.keyClicks if isinstance(one, str) else qtbot.keyClick
        send(QApplication.focusWidget(), one)


def top_line(manual):
    return manual.text.cursorForPosition(QPoint(30, 25)).block().text()


def test_typing_finds_a_term_and_enter_goes_to_the_next_section(qtbot, manual):
    type_keys(qtbot, "CALIBRATION")
    assert manual.results.currentItem().text() == "Glossary: Calibration"
    assert top_line(manual) == "Calibration"
    marked = {one.cursor.selectedText().lower() for one in manual.text.extraSelections()}
    assert marked == {"calibration"}
    type_keys(qtbot, Key.Key_Return)
    assert top_line(manual) == "Calibration set"
    type_keys(qtbot, Key.Key_Up)
    assert top_line(manual) == "Calibration"

    type_keys(qtbot, Key.Key_Escape)
    assert manual.contents.isVisible() and not manual.results.isVisible()
    assert (manual.contents.currentItem().text(), manual.text.extraSelections()) == ("Glossary", [])
    type_keys(qtbot, Key.Key_Escape)
    assert not manual.isVisible()


def test_a_word_far_down_a_section_comes_into_sight(qtbot, manual):
    manual.text.setFocus()
    qtbot.keySequence(manual, QKeySequence(QKeySequence.StandardKey.Find))
    type_keys(qtbot, "artefact mislead")
    assert manual.text.page == "casework.md"
    assert "artefact" in manual.text.textCursor().block().text()
    assert manual.text.viewport().rect().contains(manual.text.cursorRect())


@pytest.mark.parametrize("query", ["xylophone", "(*[", "\\\\"])
def test_a_search_without_a_result_says_so_and_keeps_the_page(qtbot, manual, query):
    type_keys(qtbot, query, Key.Key_Return)
    assert (manual.count.text(), manual.text.page) == ("Nothing was found.", "index.md")


@pytest.mark.parametrize(
    "term", ["congruence", "basis", "questioned", "known", "foil", "lineup", "Cllr", "EER", "LR"]
)
def test_the_glossary_answers_first(term):
    assert search(term)[0].page == "glossary.md"


def test_a_link_goes_to_its_heading(qtbot, manual):
    manual.text.open("glossary.md", "check")
    link = manual.text.document().find("what each check means")
    link.setPosition(link.selectionStart() + 2)
    qtbot.mouseClick(manual.text.viewport(), LEFT, pos=manual.text.cursorRect(link).center())
    assert (manual.contents.currentItem().text(), top_line(manual)) == ("Casework", "Checks")


def test_every_link_to_a_heading_has_one():
    anchors = {
        page: [anchor_of(one.heading) for one in sections_of(page)] for page in page_titles()
    }
    for page, own in anchors.items():
        assert len(set(own)) == len(own), page
        for target, anchor in re.findall(r"\]\((\w+\.md)?#(.+?)\)", markdown_of(page)):
            assert anchor in anchors[target or page], (page, anchor)


def test_pictures_are_drawn_and_fit_the_page(qtbot, manual):
    page, widths = manual.text, []
    page.open("sound.md")
    for width in (1100, 700):
        manual.resize(width, 600)
        qtbot.wait(1)
        style = page.document().find("\ufffc").charFormat().toImageFormat()
        drawn = page.document().resource(page.document().ResourceType.ImageResource, style.name())
        original = QImage(str(shipped(f"docs/{style.name()}")))
        assert drawn.width() == style.width() < page.viewport().width()
        assert style.height() / style.width() == pytest.approx(
            original.height() / original.width(), abs=0.01
        )
        qtbot.waitUntil(lambda: page.horizontalScrollBar().maximum() == 0)  # Qt lays out lazily
        widths.append(style.width())
    assert widths[0] - widths[1] == 400


def test_the_script_renews_every_picture_and_each_is_small():
    script = (Path(__file__).parents[1] / "screenshots.py").read_text(encoding="utf-8")
    pictures = list(shipped("docs/images").iterdir())
    assert {one.stem for one in pictures} == set(re.findall(r'shoot\(.+, "(\w+)"\)', script))
    assert max(one.stat().st_size for one in pictures) < 150_000
