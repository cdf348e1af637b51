import csv
import io
import re
from itertools import combinations

import numpy as np
import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.charts.chart import Axis, Chart, Points
from workbench.charts.density import MOST_MARKERS, visible
from workbench.charts.labelling import place_labels
from workbench.charts.placing import place, ticks
from workbench.charts.printing import Style, export, render
from workbench.charts.sheet import Column, Sheet
from workbench.charts.teaching import PRESETS, congruence_lesson
from workbench.charts.validation import PLOTS, tippett_chart
from workbench.charts.validation_tables import folded, validation_sheet
from workbench.core.errors import UserError
from workbench.core.wording import lr_sentence, lr_text, percent
from workbench.stats.curves import bayes_errors, pav_steps
from workbench.stats.roc import Roc
from workbench.study.data.scope import study_scope
from workbench.study.validation.validation_table import validation_table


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
    names = [*chart.y.names, *(layer.name for layer in chart.layers)]
    assert {"alpha", "beta"} <= {name.split(",")[0].split(":")[0] for name in names}
    assert chart.x.title.encode() in render(chart, "svg")


def test_the_tippett_plot_crosses_lr_1_at_the_misleading_rates(rows):
    chart = tippett_chart(rows[:1], case_lr=100)
    same, different = (
        np.interp(at, line.x, line.y) for at, line in zip((-1e-9, 1e-9), chart.layers, strict=True)
    )
    assert (same, different) == pytest.approx(
        (rows[0].value("misleading_same"), rows[0].value("misleading_different"))
    )
    assert chart.rules[-1].value == 2


@pytest.mark.parametrize("name", PRESETS)
def test_presets_have_the_eers_that_they_claim(name):
    systems = PRESETS[name].systems
    chart, simulated = congruence_lesson(systems)
    eers = [
        Roc.from_scores(log10_lr[simulated.same], log10_lr[~simulated.same]).interpolated_eer()
        for log10_lr in simulated.log10_lr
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


def test_a_pdf_keeps_its_size_and_its_text_in_real_fonts(rows, tmp_path):
    export(
        tippett_chart(rows[:2]), tmp_path / "plot.pdf", Style((8 / 2.54, 7 / 2.54), 7, grey=True)
    )
    (page,) = pypdf.PdfReader(tmp_path / "plot.pdf").pages
    assert float(page.mediabox.width) == pytest.approx(8 / 2.54 * 72, abs=0.5)
    assert "log10 LR" in page.extract_text()
    assert b"Type3" not in (tmp_path / "plot.pdf").read_bytes()


def test_greyscale_has_no_colour(rows):
    svg = render(tippett_chart(rows), "svg", Style(grey=True)).decode()
    colours = set(re.findall(r"(?:fill|stroke): #(..)(..)(..)", svg))
    assert colours
    assert all(red == green == blue for red, green, blue in colours)


def test_a_missing_font_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    assert "王" in export(scatter([0], [0.0], "王"), tmp_path / "plot.png")
    assert not export(scatter([0], [0.0], "Жуков"), tmp_path / "plot.png")


def test_exported_interval_ends_are_numbers(rows):
    first = next(csv.DictReader(validation_sheet(folded(rows), ()).delimited().splitlines()))
    ends = float(first["Cllr, lower 95%"]), float(first["Cllr, upper 95%"])
    assert ends == rows[0].intervals["cllr"]


def test_pav_steps_equal_scikit_learns_isotonic_regression():
    from sklearn.isotonic import IsotonicRegression

    random = np.random.default_rng(0)
    same = np.arange(400) < 200
    scores = random.normal(1.0 * same)
    given, observed = pav_steps(scores, same, np.ones(400))
    posterior = IsotonicRegression().fit(scores, same).predict(given)
    assert 1 / (1 + 10.0**-observed) == pytest.approx(posterior)


def test_the_bayes_error_at_even_odds_is_the_mean_of_both_error_rates():
    scores, same = np.array([1, 1, -1, 2, -2, -2, -2, 1.5]), np.arange(8) < 4
    actual, best = bayes_errors(scores, same, np.ones(8))
    assert (actual[30], best[30]) == pytest.approx((0.25, 0.125))


@given(st.integers(0, 1000))
def test_labels_never_overlap_or_leave_the_plot(seed):
    x, y = np.random.default_rng(seed).normal(0, 0.1, (2, 8))
    stars = Points("", x, y, "case", "star", 20, labels=tuple(f"Case {at}" for at in range(8)))
    placed = place(Chart("", Axis("", limits=(-1, 1)), Axis("", limits=(-1, 1)), (stars,)))
    boxes = [
        one.box
        for one in place_labels(placed, ((-1, 1), (-1, 1)), (500, 400), lambda _: (90, 14), 1)
    ]
    assert len(boxes) == 8
    assert all(
        0 <= left < right <= 500 and 0 <= bottom < top <= 400 for left, bottom, right, top in boxes
    )
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
