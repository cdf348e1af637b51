import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from workbench.core.errors import Undefined
from workbench.stats.bootstrap import WeightedMetrics
from workbench.stats.bounds import elub_log10
from workbench.stats.calibration import cross_validated_log10_lrs, fit
from workbench.stats.metrics import measure
from workbench.stats.speakers import Trials


def full_matrix(speakers, seed=0, systems=1):
    questioned, known = np.divmod(np.arange(speakers**2), speakers)
    same = questioned == known
    scores = np.random.default_rng(seed).normal(2 * same, 1, (systems, len(same)))
    return scores, Trials(questioned, known, same, np.ones(len(same)), speakers)


def scikit_learn(scores, same, speakers):
    target = np.where(same, (speakers + 2) / (speakers + 3), 1 / (speakers + 3))
    weight = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())
    model = LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky")
    labels = np.repeat([1, 0], len(same))
    model.fit(np.tile(scores, 2).T, labels, np.append(weight * target, weight * (1 - target)))
    return lambda values: model.decision_function(values.T) / np.log(10)


def lr(same, different, score, **options):
    labels = np.arange(len(same) + len(different)) < len(same)
    model = fit(np.array([[*same, *different]], float), labels, **options)
    return 10 ** model.log10_lr(np.array([[score]]))[0]


@pytest.mark.parametrize(("speakers", "groups"), [(7, 7), (101, 10)])
def test_cross_validated_fusion_equals_a_scikit_learn_loop(speakers, groups):
    scores, trials = full_matrix(speakers, systems=2)
    found = cross_validated_log10_lrs(scores, trials)
    for row in (0, 1, 12, speakers**2 - 2):
        out = [trials.questioned_speaker[row] % groups, trials.known_speaker[row] % groups]
        kept = ~np.isin(trials.questioned_speaker % groups, out) & ~np.isin(
            trials.known_speaker % groups, out
        )
        model = scikit_learn(
            scores[:, kept], trials.same[kept], len(set(trials.known_speaker[kept]))
        )
        assert found[row] == pytest.approx(model(scores[:, [row]])[0], abs=1e-6)


@pytest.mark.parametrize("factor", [1, 100, 1e-6])
def test_the_score_scale_changes_nothing(factor):
    same, different = (
        np.array([0.4, 0.6, 0.7, 0.8]) * factor,
        np.array([0.1, 0.2, 0.3, 0.5]) * factor,
    )
    assert lr(same, different, 0.8 * factor) == pytest.approx(7.9988298)
    assert lr(same, different, 0.8 * factor, published=True) == pytest.approx(88.945777)


def test_separable_classes_give_a_finite_default_and_no_published_lr():
    assert 1 < lr([2, 3], [0, 1], 3) < 100
    with pytest.raises(Undefined, match="do not overlap"):
        lr([2, 3], [0, 1], 3, published=True)


def test_class_sizes_do_not_enter_the_lr():
    assert lr([0, 1], [0, 1] * 9, 1) == pytest.approx(1)


def test_constant_scores_give_one():
    assert lr([5, 5], [5, 5, 5], 5) == pytest.approx(1)


def test_infinite_scores_stay_out_of_the_fit():
    assert lr([1, 3, np.inf], [0, 2, -np.inf], 3, speakers=9) == pytest.approx(
        lr([1, 3], [0, 2], 3, speakers=9)
    )


def test_a_wild_outlier_does_not_stop_the_fit():
    assert lr([1, 3, 2.5, 1e4], [0, 2, 0.5], 3, published=True) > 1


def test_fusing_a_system_with_itself_counts_it_once():
    scores, trials = full_matrix(8)
    twice = np.vstack((scores, scores))
    expected = fit(scores, trials.same).log10_lr(scores)
    assert fit(twice, trials.same).log10_lr(twice) == pytest.approx(expected, abs=1e-6)


def test_cross_validation_needs_four_speakers():
    with pytest.raises(Undefined, match="at least 4 speakers"):
        cross_validated_log10_lrs(*full_matrix(3))


def test_elub_of_useless_lrs_is_one():
    assert elub_log10(np.array([-1.0, 1]), np.array([-1.0, 1])) == (0, 0)


def test_elub_stops_at_the_observed_lrs():
    assert elub_log10(np.full(500, 0.503), np.full(500, -0.701)) == (-0.7, 0.5)


def test_elub_of_published_cartridge_case_lrs(public):
    same, different = (np.loadtxt(public / "lir" / name) for name in ("LLR_KM.csv", "LLR_KNM.csv"))
    assert elub_log10(same, different) == pytest.approx((-0.84, 1.55), abs=0.011)


def test_a_bootstrap_draw_equals_repeating_the_comparisons():
    (scores,), trials = full_matrix(6)
    counts = np.array([2, 0, 1, 3, 0, 1])
    times = counts[trials.known_speaker] * np.where(
        trials.same, 1, counts[trials.questioned_speaker]
    )
    repeated, same = np.repeat(scores, times), np.repeat(trials.same, times)
    expected = vars(measure(repeated[same], repeated[~same], are_lrs=True)) | {
        "min_log10_lr": scores.min()
    }
    assert vars(WeightedMetrics(scores, trials).measure(counts)) == pytest.approx(expected)


def test_intervals_are_seeded_and_need_twenty_speakers():
    (scores,), trials = full_matrix(20)
    weighted = WeightedMetrics(scores - 1, trials)
    low, high = weighted.intervals()["cllr"]
    assert low < weighted.measure(trials.everyone()).cllr < high
    assert weighted.intervals()["cllr"] == (low, high)
    (scores,), trials = full_matrix(19)
    with pytest.raises(Undefined, match="20 speakers"):
        WeightedMetrics(scores, trials).intervals()


def test_an_interval_whose_ends_coincide_is_left_out():
    _, trials = full_matrix(20)
    assert "eer" not in WeightedMetrics(2.0 * trials.same - 1, trials).intervals()
