import json
import re

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QSlider

from tests.gui.user import LEFT, pixel
from workbench.charts.teaching import PRESETS
from workbench.core.shipped import shipped
from workbench.gui.dialogs.manual import Manual
from workbench.gui.theme import theme

GAUSSIAN = json.loads(shipped("resources/reference.json").read_bytes())["gaussian_lr_by_rank"]


def page(user, title):
    user.press("Ctrl+5")
    user.tab(title)
    return user.panels.views.open("Learn").pages.open(title)


def slide(user, name, key, times=1):
    for _ in range(times):
        user.qtbot.keyClick(user.find(name, QSlider), key)


def test_figure_1_has_the_reference_lrs(user):
    explorer = page(user, "Line-up explorer")
    user.click("Figure 1 of the line-up paper")
    curves = {layer.name: layer.y for layer in explorer.lrs.chart.layers}
    for problem in GAUSSIAN[:4]:
        drawn = {
            rank: curves[f"EER {100 * problem['eer']:g}%"][int(rank) - 1] for rank in problem["lr"]
        }
        assert drawn == pytest.approx(problem["lr"], rel=1e-6)
    slide(user, "Mismatch", Qt.Key.Key_PageUp)
    assert "comes first 8.2% of the time" in user.text()
    assert user.text().count("Simulated data") == 2


def test_sliders_redraw_at_once(user):
    explorer = page(user, "Line-up explorer")
    slide(user, "Line-up size", Qt.Key.Key_End)
    assert explorer.lrs.chart.layers[0].y[0] == pytest.approx(GAUSSIAN[5]["lr"]["1"], rel=1e-6)
    slide(user, "EER", Qt.Key.Key_End)
    assert set(explorer.lrs.chart.layers[0].y) == {1}


def test_dragging_the_suspect_changes_the_rank(user):
    explorer = page(user, "Line-up explorer")
    canvas = explorer.scores.canvas
    assert "Rank 3 of 20" in user.text()
    user.drag(canvas, pixel(canvas, 3, 1.2), pixel(canvas, 3, 3))
    assert "Rank 1 of 20 · LR 18" in user.text()


def test_the_congruence_explorer_by_mouse_and_keys(user):
    explorer = page(user, "Congruence explorer")
    user.choose("Preset", "Two automatic")
    calibrated = explorer.simulated
    assert list(PRESETS.values())[2].notice in user.text()
    assert calibrated.cllr_fused < calibrated.cllr_best_alone <= calibrated.cllr_x
    bar = user.find("Calibration offset of y", QSlider)
    user.qtbot.mouseClick(bar, LEFT, pos=QPoint(bar.width() - 5, bar.height() // 2))
    assert explorer.simulated.cllr_y > calibrated.cllr_y
    assert explorer.simulated.cllr_fused == pytest.approx(calibrated.cllr_fused)
    slide(user, "Correlation", Qt.Key.Key_Left, 10)
    assert explorer.simulated.cllr_fused < calibrated.cllr_fused
    user.choose("Preset", "Both wrong")
    assert explorer.plot.chart.corners[0].lines[1][1] == "▲ 30 (100%)"


def test_a_blind_mock_case_keeps_a_tally_and_leaves_the_study_alone(casework):
    document = casework.session.document
    view = page(casework, "Blind mock case")
    casework.choose("Draw from", "this study")
    assert not re.search("The same speaker|Different speakers\\.|P\\d\\dx", casework.text())
    casework.click("3" if view.mock.same else "1/3")
    assert "Your LR costs 0.42" in view.truth.text()  # log2(4 / 3)
    assert view.truth.text().startswith("The same" if view.mock.same else "Different")
    casework.click("Next case")
    assert not view.truth.text()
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


def test_a_presets_explanation_goes_with_the_preset(user):
    page(user, "Congruence explorer")
    slide(user, "EER of system x", Qt.Key.Key_End)
    assert next(iter(PRESETS.values())).notice not in user.text()
