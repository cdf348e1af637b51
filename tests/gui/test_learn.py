import json
import re

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSlider
from scipy.stats import norm

from tests.gui.user import pixel
from workbench.charts.placing import place
from workbench.charts.teaching import PRESETS
from workbench.core.shipped import shipped
from workbench.gui.dialogs.manual import Manual
from workbench.gui.plots.plot import Plot
from workbench.gui.theme import theme
from workbench.pages.course.lesson import Scale
from workbench.pages.course.lessons import LESSONS, TOPICS

GAUSSIAN = json.loads(shipped("resources/reference.json").read_bytes())["gaussian_lr_by_rank"]


def screen(user, title):
    user.press("Ctrl+5")
    at = [topic.title for topic in TOPICS].index(title)
    user.choose("Screen", f"{at + 1}. {title}")
    return user.panels.views.open("Learn").pages.open(title)


def slide(user, name, key, times=1):
    for _ in range(times):
        user.qtbot.keyClick(user.find(name, QSlider), key)


def test_the_course_is_given_by_one_key_with_one_large_plot_on_each_screen(user):
    user.press("F11")
    for at, topic in enumerate(TOPICS):
        assert topic.idea in user.text()
        (plot,) = (one for one in user.window.findChildren(Plot) if one.isVisible())
        assert plot.canvas.height() >= user.window.height() / 2
        assert plot.stamp.text() == ("Simulated data" if at < len(LESSONS) else "Mock case")
        user.press("PgDown")
    assert "Minutes 37–45 of 45" in user.text()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic.title)
def test_a_lesson_has_a_plot_and_numbers_at_the_ends_of_its_controls(lesson):
    ends = [
        one.span if isinstance(one, Scale) else (0, len(one.options) - 1) for one in lesson.controls
    ]
    for values in zip(*ends, strict=True):
        chart, reading = lesson.show(values)
        assert np.isfinite(place(chart).y_span).all()
        assert not re.search(r"\b(nan|inf)\b", reading)


def test_the_lessons_numbers_follow_the_gaussian_model():
    show = {lesson.topic.title: lesson.show for lesson in LESSONS}
    halfway = norm.isf(0.1)
    lr = norm.pdf(3, 2 * halfway) / norm.pdf(3)
    assert show["What an LR is"]([3])[1].startswith(f"LR {lr:.0f}.")
    assert show["Every system errs"]([halfway, 0.1])[1].count("10.0%") == 2
    assert "cautious LR 1.0." in show["Mismatch"]([3])[1]


def test_figure_1_has_the_reference_lrs(user):
    plot = screen(user, "From a rank to an LR").plot
    user.choose("Curves", "As in Figure 1")
    curves = {layer.name: layer.y for layer in plot.chart.layers}
    for problem in GAUSSIAN[:4]:
        drawn = {
            rank: curves[f"EER {100 * problem['eer']:g}%"][int(rank) - 1] for rank in problem["lr"]
        }
        assert drawn == pytest.approx(problem["lr"], rel=1e-6)
    slide(user, "Line-up size", Qt.Key.Key_End)
    assert plot.chart.layers[0].y[0] == pytest.approx(GAUSSIAN[5]["lr"]["1"], rel=1e-6)
    slide(user, "Error rate (EER)", Qt.Key.Key_End)
    assert set(plot.chart.layers[0].y) == {1}


def test_the_lessons_by_mouse_and_keys(user):
    canvas = screen(user, "Foils and the line-up").plot.canvas
    assert "Rank 3 of 20" in user.text()
    user.drag(canvas, pixel(canvas, 10, 1.2), pixel(canvas, 10, 3))
    assert "Rank 1 of 20. An innocent suspect ranks this high or higher 5%" in user.text()

    plot = screen(user, "Congruence").plot
    user.choose("Example", "Both wrong")
    assert PRESETS["Both wrong, yet congruent"].notice in user.text()
    assert plot.chart.corners[0].lines[1][1] == "▲ 30 (100%)"

    user.click("Next")
    before = float(re.search(r"fused ([\d.]+)", user.text())[1])
    slide(user, "Correlation", Qt.Key.Key_Right, 12)
    assert float(re.search(r"fused ([\d.]+)", user.text())[1]) > before


def test_a_blind_mock_case_keeps_a_tally_and_leaves_the_study_alone(casework):
    document = casework.session.document
    view = screen(casework, "A blind mock case")
    casework.choose("Draw from", "From this study")
    casework.choose("Plot", "Congruence")
    assert view.plot.chart.corners
    assert not re.search(r"\ncosts|P\d\dx", casework.text())
    same = view.page.mock.same
    casework.click("3" if same else "1/3")
    assert view.given.text() == f"LR {'3' if same else '1/3'}\ncosts 0.42"  # log2(4 / 3)
    assert view.truth.text().startswith("The same" if same else "Different")
    casework.click("Another case")
    assert view.truth.text().strip() == "?"
    casework.click("1")
    assert "Cllr over 2 cases: you 0.71" in casework.text()
    assert casework.session.document is document


def test_one_key_enters_and_leaves_presentation_mode(casework, monkeypatch):
    # The type grows only as far as the screen allows, and the tests' screen is small.
    monkeypatch.setattr("workbench.gui.window._SMALLEST_WINDOW", QSize(400, 300))
    size = casework.panels.views.font().pointSizeF()
    casework.press("F11")
    assert casework.window.isFullScreen()
    assert casework.panels.case.isVisible()
    assert not casework.panels.cohort.isVisible()
    assert casework.view("Congruence").plot.note.font().pointSizeF() > 1.5 * size
    casework.press("F11")
    assert (casework.window.isFullScreen(), casework.panels.cohort.isVisible(), theme().scale) == (
        False,
        True,
        1,
    )


def test_the_dark_theme_reaches_the_plots(casework):
    casework.window.menus.actions["dark_theme"].trigger()
    assert casework.view("Congruence").plot.canvas.backgroundBrush().color().lightness() < 50


def test_the_manual_has_every_page_and_no_broken_link(user):
    user.press("F1")
    manual = user.window.findChild(Manual)
    pages = list(shipped("docs").glob("*.md"))
    assert manual.contents.count() == len(pages)
    user.qtbot.keyClick(manual.contents, Qt.Key.Key_Down)
    assert manual.text.toPlainText().startswith("Tutorial")
    for path in pages:
        for link in re.findall(r"\]\(([^)#]+)", path.read_text(encoding="utf-8")):
            assert link.startswith("https://") or (path.parent / link).exists(), link
    assert not manual.text.openLinks() and not manual.text.openExternalLinks()
    manual.close()
