import csv
import io

import numpy as np
import pytest

from workbench.charts.chart import Axis, Chart, Points
from workbench.charts.density import MOST_MARKERS, visible
from workbench.charts.placing import place, ticks
from workbench.charts.printing import export, render
from workbench.charts.sheet import Column, Sheet
from workbench.charts.teaching import PRESETS, congruence_lesson
from workbench.charts.validation import PLOTS, tippett_chart
from workbench.core.errors import UserError
from workbench.core.wording import lr_sentence, lr_text, percent
from workbench.stats.roc import Roc
from workbench.study.data.scope import study_scope
from workbench.study.validation.table import validation_table


def scatter(x, y, title="x"):
    return Chart(
        "Points", Axis(title), Axis("y"), (Points("All", np.array(x), np.array(y), "same"),)
    )


@pytest.fixture
def rows(lab):
    study = lab.study()
    return validation_table(study, study_scope(study))


def test_text_that_a_spreadsheet_would_run_stays_text():
    sheet = Sheet(
        (
            Column("=name", ["=1+1", "@x", "<b>x</b>", "007"]),
            Column("score", np.array([-1.5, 2, np.nan, 0])),
        )
    )
    assert list(csv.reader(io.StringIO(sheet.csv().decode("utf-8-sig")))) == [
        ["'=name", "score"],
        ["'=1+1", "-1.5"],
        ["'@x", "2.0"],
        ["<b>x</b>", ""],
        ["007", "0.0"],
    ]


def test_infinite_scores_are_drawn_at_the_edge():
    placed = place(scatter([0, 1, np.inf, -np.inf], [0, 1, 0, 1.0]))
    lowest, *_, highest = placed.layers[0].x
    assert placed.x_span[0] < lowest < 0 < 1 < highest < placed.x_span[1]


def test_a_dense_cloud_becomes_an_image_but_its_strays_stay_markers():
    x, y = np.random.default_rng(0).uniform(0, 1, (2, 4 * MOST_MARKERS))
    (layer,) = place(scatter([*x, 3], [*y, 3])).layers
    shown = visible(layer, (0, 4), (0, 4), 100, 100)
    assert layer.x[shown.markers].tolist() == [3]
    assert shown.opacity[:25, :25].all()
    assert not shown.opacity[25:].any()
    zoomed = visible(layer, (0, 1), (0, 0.1), 100, 100)
    assert (zoomed.opacity, len(zoomed.markers)) == (None, np.sum(y < 0.1))


def test_lr_ticks_read_as_fractions():
    assert [label for _, label in ticks(Axis("LR", "log"), (-2.1, 2.1), 5)] == [
        "1/100",
        "1/10",
        "1",
        "10",
        "100",
    ]


@pytest.mark.parametrize(
    ("kind", "start"),
    [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"), ("csv", b"\xef\xbb\xbfSeries")],
)
def test_export_takes_a_dollar_sign_literally(tmp_path, kind, start):
    export(scatter([0, 1], [0, 1.0], r"$\nonsense$"), tmp_path / f"plot.{kind}")
    assert (tmp_path / f"plot.{kind}").read_bytes().startswith(start)


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(UserError, match="must end in"):
        export(scatter([0], [0.0]), tmp_path / "plot.bmp")


@pytest.mark.parametrize("name", PLOTS)
def test_every_validation_plot_overlays_systems_and_prints(rows, name):
    chart = PLOTS[name](rows)
    assert {"alpha", "beta"} <= {layer.name.split(",")[0].split(":")[0] for layer in chart.layers}
    assert chart.x.title.encode() in render(chart, "svg")


def test_the_tippett_plot_crosses_lr_1_at_the_misleading_rates(rows):
    chart = tippett_chart(rows[:1], case_lr=100)
    same, different = (np.interp(0, line.x, line.y) for line in chart.layers)
    assert (same, different) == pytest.approx(
        (rows[0].value("misleading_same"), rows[0].value("misleading_different"))
    )
    assert chart.rules[-1].value == 2


@pytest.mark.parametrize("name", PRESETS)
def test_presets_have_the_eers_that_they_claim(name):
    systems = PRESETS[name].systems
    chart, found = congruence_lesson(systems)
    eers = [
        Roc.from_scores(own[found.same], own[~found.same]).interpolated_eer()
        for own in found.log10_lr
    ]
    assert eers == pytest.approx([systems.eer_x, systems.eer_y], abs=0.05)
    assert chart.stamp == "Simulated data"


@pytest.mark.parametrize(
    ("lr", "text"),
    [
        (32.66, "33"),
        (0.0306, "0.031 (1/33)"),
        (1, "1.0"),
        (0.999, "1.0"),
        (9.96, "10"),
        (1234, "1,200"),
    ],
)
def test_lrs_have_two_significant_figures(lr, text):
    assert lr_text(lr) == text


def test_an_lr_under_one_speaks_for_different_speakers():
    assert "8.0 times as probable if the speakers are different as if" in lr_sentence(0.125)


def test_a_few_is_never_rounded_to_none():
    assert [percent(share, 0) for share in (0, 0.001, 0.999, 1, None)] == [
        "0%",
        "<1%",
        ">99%",
        "100%",
        "undefined",
    ]
