import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import mahalanobis

from tests.lab import SYSTEMS, Lab
from workbench.stats.congruence import (
    Agreement,
    count_quadrants,
    position,
    share_further_out,
    spearman,
    trend_line,
)
from workbench.study.data.scope import study_scope
from workbench.study.methods.registry import validated
from workbench.study.model.choices import Output
from workbench.study.validation.congruence import congruence, pair

X, Y = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 200).round(1).T


def test_spearman_with_ties_equals_scipy():
    assert spearman(X, Y) == pytest.approx(stats.spearmanr(X, Y).statistic)


def test_spearman_is_undefined_not_zero():
    assert spearman(X[:1], Y[:1]) is None
    assert spearman(np.ones(5), Y[:5]) is None


def test_trend_line_skips_infinite_points():
    assert trend_line(np.append(X, np.inf), np.append(Y, 0)) == pytest.approx(np.polyfit(X, Y, 1))


def test_a_point_on_a_divider_is_in_no_quadrant():
    quadrants = count_quadrants(
        np.array([0, 0, 1.0]), np.array([0, 1, 1.0]), np.ones(3, bool), (0, 0)
    )
    assert quadrants.same == Agreement(right=1, wrong=0, incongruent=0, on_divider=2)


def test_typicality_uses_mahalanobis_distance():
    inverse, mean = np.linalg.inv(np.cov(X, Y)), (X.mean(), Y.mean())
    distances = np.array([mahalanobis(point, mean, inverse) for point in zip(X, Y, strict=True)])
    expected = np.mean(distances > mahalanobis((0.55, -0.25), mean, inverse))
    assert share_further_out((0.55, -0.25), X, Y) == expected


def test_a_far_point_is_in_no_cloud():
    placed = position((9, -9), X, Y, X > 0, (0, 0))
    assert (placed.quadrant, placed.congruent, placed.inside_a_cloud) == (
        "bottom_right",
        False,
        False,
    )


def test_lr_axes_are_unbounded_and_an_lr_of_1_is_no_disagreement():
    scope = study_scope(Lab(separation=1.5).study())
    axes = [Output("linear", (system,)) for system in SYSTEMS]
    assert pair(scope, *axes).points.score.min() < validated(scope, axes[0]).values.score.min()
    cautious = congruence(pair(scope, *(axis.on("cautious") for axis in axes)))
    on_divider = cautious.quadrants.on_divider
    assert (
        on_divider.same + on_divider.different
        == (cautious.pairing.points.values == 0).any(0).sum()
        > 0
    )
    assert cautious.comparisons == len(cautious.pairing.points)
