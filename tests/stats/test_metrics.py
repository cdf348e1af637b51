import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llreval.quick_eval import tarnon_2_eer_cllr_mincllr
from sklearn.metrics import roc_auc_score

from workbench.stats.curves import PRIOR_LOG10_ODDS, cross_entropy, tippett
from workbench.stats.metrics import cllr, measure
from workbench.stats.roc import Roc, eer_threshold

tied_scores = st.lists(st.integers(-6, 6).map(float), min_size=1, max_size=30).map(np.array)


@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_metrics_equal_llreval(decimals):
    random = np.random.default_rng(decimals)
    same, different = (
        random.normal(2, 2, 300).round(decimals),
        random.normal(-2, 2, 2000).round(decimals),
    )
    metrics = measure(same / np.log(10), different / np.log(10), are_lrs=True)
    expected = tarnon_2_eer_cllr_mincllr(same, different)
    assert (metrics.eer, metrics.cllr, metrics.cllr_min) == pytest.approx(expected, abs=1e-6)


@given(tied_scores, tied_scores)
def test_auc_equals_scikit_learn(same, different):
    labels = [1] * len(same) + [0] * len(different)
    expected = roc_auc_score(labels, np.append(same, different))
    assert Roc.from_scores(same, different).auc() == pytest.approx(expected)


@given(tied_scores, tied_scores)
def test_calibration_never_beats_pav_and_the_hull_never_loses(same, different):
    metrics = measure(same, different, are_lrs=True)
    assert metrics.cllr_min <= min(metrics.cllr, 1) + 1e-12
    assert metrics.eer <= min(metrics.eer_interpolated, 0.5) + 1e-12


@given(tied_scores, tied_scores)
def test_eer_threshold_is_the_best_midpoint(same, different):
    levels = np.unique(np.append(same, different))
    midpoints = (levels[1:] + levels[:-1]) / 2 if len(levels) > 1 else levels

    def badness(threshold):
        miss, false_alarm = np.mean(same <= threshold), np.mean(different > threshold)
        return round(abs(miss - false_alarm), 12), round(miss + false_alarm, 12), threshold

    assert eer_threshold(same, different) == min(midpoints, key=badness)


def test_eer_threshold_of_separable_scores_lies_between_them():
    assert eer_threshold(np.array([2.0, 3]), np.array([0.0, 1])) == 1.5


def test_eer_threshold_is_finite_beside_infinite_scores():
    assert np.isfinite(eer_threshold(np.array([np.inf]), np.array([-np.inf, 0])))


def test_tippett_steps_are_exact_and_stop_at_the_data():
    values, weights = np.array([1.0, 0, 1, 2]), np.ones(4)
    x, rising = tippett(values, weights, same=True)
    assert x.tolist() == [0, 0, 1, 1, 2, 2]
    assert rising.tolist() == [0, 0.25, 0.25, 0.75, 0.75, 1]
    assert tippett(values, weights, same=False)[1].tolist() == [1, 0.75, 0.75, 0.25, 0.25, 0]


def test_cross_entropy_at_even_odds_is_cllr():
    values, same = np.array([1, -0.2, 0.3, -1, -2]), np.arange(5) < 2
    even = np.argmin(np.abs(PRIOR_LOG10_ODDS))
    assert cross_entropy(values, same, np.ones(5))[even] == pytest.approx(
        cllr(values[same], values[~same])
    )
