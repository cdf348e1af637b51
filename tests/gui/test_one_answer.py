"""What the example's cases show. Its numbers are among the self-check's reference values."""

import pytest
from PySide6.QtGui import QFontMetrics

from tests.gui.user import cells
from workbench.gui.widgets.eliding import elided_apart


def labels(plot):
    return [text for layer in plot.chart.layers for text in layer.labels if text]


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect().height() == widget.height()


def test_the_example_gives_one_answer_on_each_screen(user):
    user.click("Open the example")
    view, card = user.view("Congruence"), user.panels.case.result
    assert "Spearman: same speaker 0.16 · different speakers 0.17 · all 0.20" in user.text()
    assert view.metrics.text().startswith("neural: EER 9.1%, Cllr 0.371 · formants: EER 21.0%")
    assert "fusion of the two: EER" in view.metrics.text()
    assert sorted(row[0] for row in cells(view.tables.tables[2])) == [f"Case {n}" for n in "1234"]
    assert labels(view.plot) == ["Case 1"]
    corners = {corner.where: corner.lines[0][1] for corner in view.plot.chart.corners}
    assert corners["bottom_right"] == "Only neural says same"
    user.type("Highlight", "S0567")
    assert "Spearman: same speaker none (under 10 points) · different speakers 0.30" in user.text()
    assert "56 foils · LR ≤ 57" in user.text()

    view = user.view("Line-up")
    assert "has not been computed" in user.text()
    user.click("Compute line-up LR")
    assert card.lr.text() == "LR 11"
    assert card.beside.text().endswith("the line-up as published gives 33.")
    assert view.heading.text() == "Rank 2 of 57 in the normalised line-up of neural"
    assert sorted(labels(view.plot))[0] == "1: S9608"
    assert [layer.marker for layer in view.plot.chart.layers] == ["star", "circle", "circle"]

    user.window.menus.run("history")
    assert "LR 11. Rank 1 of 57 in the plain line-up;" in cells(user.front.table)[-1][-1]
    user.click("Close")

    user.click("Other calculations…")
    assert cells(user.front.lrs.table)[0] == ["neural", "1 of 57", "33", "14"]
    user.click("Variants")
    assert len(cells(user.front.lrs.table)[0]) == 6
    user.tab("Line-ups")
    assert "expected by chance" in user.text()
    user.choose("System shown", "formants")
    assert "Rank 3 of 57, LR 4.6." in user.text()
    user.click("Close")

    user.window.resize(1366, 690)
    user.choose("Active case", "Case 3")
    user.press("F5")
    assert view.heading.text() == "Rank 1 of 57 in the plain line-up of neural"
    assert "weaker than this rank would give" in view.bearing.text()
    assert card.beside.text().startswith("The suspect's score supports less than the rank")

    user.choose("Active case", "Case 4")
    user.press("F5")
    assert "does not come from this rank" in view.bearing.text()
    assert card.failed.text().startswith("⚠ 1 check failed:\n✗ Line-up and linear LRs agree")
    assert is_in_sight(card.failed)


def test_a_linear_lr_is_not_put_down_to_the_line_up(casework):
    casework.choose("Reported method", "linear")
    casework.press("F5")
    view = casework.view("Line-up")
    assert "plain line-up" in view.heading.text()
    assert view.bearing.text().endswith("does not come from this rank: its method is linear.")


@pytest.mark.parametrize(
    "names",
    [
        ["resnetse34_clean", "resnetse34_augmented"],
        ["resnetse34_a_voxceleb_clean", "resnetse34_b_voxceleb_clean", "ecapa_voxceleb_clean"],
        ["resnetse34_voxceleb", "resnetse34_voxceleb_2", "resnetse50_voxceleb"],
        [f"resnetse{size}_{data}_v2" for size in (34, 50) for data in ("clean", "augmented")],
    ],
)
def test_long_names_stay_apart(application, names):
    metrics = QFontMetrics(application.font())
    width = metrics.horizontalAdvance("resnets…")
    shown = {elided_apart(name, names, metrics, width) for name in names}
    assert len(shown) == len(names)
    assert max(map(metrics.horizontalAdvance, shown)) <= width
