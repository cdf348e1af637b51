import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import mahalanobis

from workbench.stats.congruence import (
    Agreement,
    count_quadrants,
    position,
    share_further_out,
    spearman,
    trend_line,
)

X, Y = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 200).round(1).T


def test_spearman_with_ties_equals_scipy():
    assert spearman(X, Y) == pytest.approx(stats.spearmanr(X, Y).statistic)


def test_spearman_is_undefined_not_zero():
    assert spearman(X[:1], Y[:1]) is None
    assert spearman(np.ones(5), Y[:5]) is None


def test_trend_line_skips_infinite_points():
    assert trend_line(np.append(X, np.inf), np.append(Y, 0)) == pytest.approx(np.polyfit(X, Y, 1))


def test_a_score_on_the_divider_does_not_support_the_same_speaker():
    found = count_quadrants(np.array([0, 0, 1.0]), np.array([0, 1, 1.0]), np.ones(3, bool), (0, 0))
    assert found.same == Agreement(right=1, wrong=1, incongruent=1)


def test_typicality_uses_mahalanobis_distance():
    inverse, mean = np.linalg.inv(np.cov(X, Y)), (X.mean(), Y.mean())
    distances = np.array([mahalanobis(point, mean, inverse) for point in zip(X, Y, strict=True)])
    expected = np.mean(distances > mahalanobis((0.55, -0.25), mean, inverse))
    assert share_further_out((0.55, -0.25), X, Y) == expected


def test_a_far_point_is_in_no_cloud():
    found = position((9, -9), X, Y, X > 0, (0, 0))
    assert (found.quadrant, found.congruent, found.inside_a_cloud) == ("bottom_right", False, False)
