from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QToolTip

from tests.gui.user import LEFT, cells, pixel
from workbench.charts.validation import PLOTS
from workbench.study.methods.registry import LINEUP_MEASURED
from workbench.study.model.study import ValidationDetails


@pytest.fixture
def view(casework):
    return casework.view("Congruence")


def highest_point(view):
    points = view.page.congruence.pairing.points
    at = int(np.argmax(points.score))
    return points.names_at(at), pixel(view.plot.canvas, *points.values[:, at])


def test_hover_names_a_point_a_click_selects_it_and_two_highlight_its_speaker(casework, view):
    names, at = highest_point(view)
    casework.move_to(view.plot.canvas, at)
    assert " against ".join(names) in QToolTip.text()
    casework.click_plot(view.plot.canvas, at)
    (row,) = view.comparisons.selected()
    assert view.page.listed.names_at(row) == names
    _, at = highest_point(view)  # the tables have taken some of the plot's room
    casework.click_plot(view.plot.canvas, at, double=True)
    assert view.highlight.text() == names[1][:4]
    assert view.page.congruence.comparisons == 82


def test_a_dragged_box_selects_and_a_row_rings_its_point(casework, view):
    canvas, (x, y) = view.plot.canvas, view.page.congruence.pairing.points.values
    start, end = pixel(canvas, -2, -1), pixel(canvas, -1, 0.5)
    casework.drag(canvas, start, end)
    inside = np.sum((x > -2) & (x < -1) & (y > -1) & (y < 0.5))
    assert len(view.comparisons.sheet) == pytest.approx(inside, abs=6)
    casework.click_row(view.comparisons, 1)
    (rings,) = (layer for layer in view.plot.chart.layers if layer.name == "Selected")
    assert rings.x.tolist() == [view.page.listed.score[1]]
    assert len(view.comparisons.sheet) == pytest.approx(inside, abs=6)


def test_a_click_on_a_count_selects_its_quadrant(casework, view):
    canvas = view.plot.canvas
    (label,) = (corner for corner in canvas.corners if corner.where == "top_left")
    casework.click_plot(canvas, canvas.mapFromScene(label.sceneBoundingRect().center()))
    counts = view.page.congruence.quadrants.counts["top_left"]
    assert len(view.comparisons.sheet) == counts.same + counts.different > 0


def test_dividers_can_be_dragged_and_put_back(casework, view):
    canvas, (x, y) = view.plot.canvas, view.page.congruence.dividers
    casework.drag(canvas, pixel(canvas, x, -2), pixel(canvas, -1, -2))
    assert view.page.congruence.dividers == pytest.approx((-1, y), abs=0.05)
    assert view.dividers.currentText() == "set by hand…"
    casework.choose("Dividers", "at zero")
    assert view.page.congruence.dividers == (0, 0)


def test_an_lr_axis_shows_the_case_only_after_compute(casework, view):
    casework.choose("y axis", "alpha + beta, fusion")
    casework.menu(view.show_menu, "Trend line")
    assert [layer.name for layer in view.plot.chart.layers][2:] == ["Trend"]
    casework.press("F5")
    assert [layer.name for layer in view.plot.chart.layers][2:] == ["Trend", "This case"]


def test_plots_zoom_by_keys_and_export(casework, view, tmp_path):
    canvas = view.plot.canvas
    casework.qtbot.keyClick(canvas, Qt.Key.Key_Plus)
    casework.type("Highlight", "P08x")
    assert canvas.is_zoomed
    casework.menu(view.plot.export_menu, "Figure")
    casework.type("Label of the y axis", "My own label")
    casework.choose("Format", "SVG")
    assert not casework.find("Preview").pixmap().isNull()
    casework.click("Export…")
    casework.give_files(tmp_path / "plot.svg")
    drawn = (tmp_path / "plot.svg").read_text("utf-8")
    for line in (">My own label<", ">alpha: EER", ">Highlighted only. Spearman"):
        assert line in drawn
    casework.click("Show the whole plot")
    assert not canvas.is_zoomed
    casework.menu(view.plot.export_menu, "Copy")
    assert not QApplication.clipboard().pixmap().isNull()


def test_tables_sort_and_copy(casework, view):
    table, header = view.comparisons, view.comparisons.horizontalHeader()
    casework.click("Tables")
    for _ in range(2):
        casework.qtbot.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(3) + 12, 6)
        )
    casework.click_row(table, 0)
    casework.menu(table.menu, "Copy")
    assert (
        QApplication.clipboard()
        .text()
        .splitlines()[1]
        .startswith("\t".join(highest_point(view)[0]))
    )


def test_validation_opens_on_one_table_and_a_tippett_plot_with_the_case(casework):
    casework.press("F5")
    view = casework.view("Validation")
    assert [row[1] for row in cells(view.table)] == [
        "linear, cautious",
        "line-up, cautious",
    ] * 2 + ["fusion, cautious"]
    assert view.plot.chart.title == "Tippett plot"
    assert view.plot.chart.rules[-1].label.startswith("Case LR")
    casework.click_row(view.table, 4, Qt.KeyboardModifier.ControlModifier)
    assert len(view.plot.chart.layers) == 6
    titles = set()
    for name in PLOTS:
        casework.choose("Plot", name)
        titles.add(view.plot.chart.title)
    assert len(titles) == len(PLOTS)


def test_validation_variants_intervals_split_and_criteria(casework):
    casework.choose("Active case", "No case")
    view = casework.view("Validation")
    casework.click("Intervals")
    assert "–" in cells(view.table)[0][5]
    casework.click("Intervals")
    casework.click("Variants")
    casework.menu(view.options_menu, "Fuse beta")
    assert sum(row.group is None for row in view.rows) == 2 * 10
    casework.click("The lab's acceptance criteria")
    casework.choose("Metric", "EER")
    casework.type("Upper limit", "0.5")
    casework.click("OK")
    assert {row[6] for row in cells(view.table) if row[0] == "female"} == {"✗ not met: EER < 0.5%"}
    casework.choose("Split by", "sex")
    assert any("at least 4 speakers" in row[5] for row in cells(view.table) if row[0] == "male")


def test_the_speakers_selection_is_shared_and_a_speaker_can_be_excluded(casework):
    view = casework.view("Speakers")
    casework.click_row(view.table, 2)
    assert len(casework.view("Congruence").comparisons.sheet) == 82
    casework.view("Speakers")
    casework.click("Exclude…")
    casework.click("Exclude")
    assert "Give a reason" in casework.text()
    casework.type("Reason", "Whispering")
    casework.click("Exclude")
    assert "P05x" not in [row[0] for row in cells(view.table)]
    assert "20 foils" in casework.text()
    casework.click("Exclusions…")
    casework.click("Restore")
    assert len(cells(view.table)) == 21


def test_measured_ranks_are_offered_only_as_a_variant_or_where_they_are_in_use(casework, view):
    def listed():
        methods = casework.front.methods
        shown = (methods.item(at) for at in range(methods.count()) if not methods.isRowHidden(at))
        return [item.text() for item in shown if "measured" in item.text()]

    assert view.y_axis.findText("measured", Qt.MatchFlag.MatchContains) < 0
    session, measured = casework.session, LINEUP_MEASURED.output(("alpha",))
    session.look(y=measured)
    assert view.y_axis.currentText() == "alpha, measured ranks"
    session.edit(replace(session.study, validation=ValidationDetails(methods=(measured,))))
    casework.menu("Edit", "Validation details")
    assert listed() == ["alpha, measured ranks"]
    casework.click("Variants")
    assert listed() == ["alpha, measured ranks", "beta, measured ranks"]
