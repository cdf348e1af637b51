from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from workbench.core.errors import Undefined
from workbench.core.progress import silent
from workbench.stats.arrays import run_starts
from workbench.stats.bootstrap import speaker_draws
from workbench.stats.bounds import elub_log10
from workbench.stats.calibration import cross_validate, fit
from workbench.stats.jackknife import Jackknife, metric_intervals
from workbench.stats.metrics import cllr, costs, measure, weighted_measure
from workbench.stats.regression import Regression
from workbench.stats.roc import Roc
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Trials, folds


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
    log10_lr = cross_validate(scores, trials).log10_lr
    for row in (0, 1, 12, speakers**2 - 2):
        out = [trials.questioned_speaker[row] % groups, trials.known_speaker[row] % groups]
        kept = ~np.isin(trials.questioned_speaker % groups, out) & ~np.isin(
            trials.known_speaker % groups, out
        )
        model = scikit_learn(
            scores[:, kept], trials.same[kept], len(set(trials.known_speaker[kept]))
        )
        assert log10_lr[row] == pytest.approx(model(scores[:, [row]])[0], abs=1e-6)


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
        cross_validate(*full_matrix(3))


def test_elub_of_useless_lrs_is_one():
    assert elub_log10(np.array([-1.0, 1]), np.array([-1.0, 1])) == (0, 0)


def test_elub_stops_at_the_observed_lrs():
    assert elub_log10(np.full(500, 0.503), np.full(500, -0.701)) == (-0.7, 0.5)


def test_elub_of_published_cartridge_case_lrs(public):
    same, different = (np.loadtxt(public / "lir" / name) for name in ("LLR_KM.csv", "LLR_KNM.csv"))
    assert elub_log10(same, different) == pytest.approx((-0.84, 1.55), abs=0.011)


def test_weights_count_like_repeats():
    (scores,), trials = full_matrix(8)
    counts = np.array([[2, 0, 1, 3, 1, 1, 0, 2], [1, 1, 1, 1, 20, 1, 1, 1]])
    for draw, runs in zip(counts, SortedClasses(scores, trials).runs(counts), strict=True):
        times = trials.weighted(draw)
        repeated, same = (
            np.repeat(scores, times.astype(int)),
            np.repeat(trials.same, times.astype(int)),
        )
        expected = vars(measure(repeated[same], repeated[~same], are_lrs=True))
        used = times > 0
        assert vars(
            weighted_measure(scores[used], trials.same[used], times[used])
        ) == pytest.approx(expected)
        assert Roc.from_runs(*runs).cllr_min() == pytest.approx(expected["cllr_min"])


def test_fits_made_together_equal_those_made_singly():
    scores, trials = full_matrix(20)
    counts, problem = speaker_draws(trials)[:30], Regression(scores, trials.same, False)
    together = problem.solve_draws(trials, counts, problem.solve(trials.weight, 20), silent)
    for draw, solution in zip(counts, together, strict=True):
        assert solution == pytest.approx(problem.solve(trials.weighted(draw), 20), abs=1e-7)


def test_the_jackknife_equals_leaving_each_speaker_out():
    (scores,), trials = full_matrix(20)
    left_out = []
    for speaker in range(20):
        kept = (trials.questioned_speaker != speaker) & (trials.known_speaker != speaker)
        left_out.append(cllr(scores[kept & trials.same], scores[kept & ~trials.same]))
    assert Jackknife(trials).left_out_means(costs(scores, trials.same)).mean(
        axis=0
    ) == pytest.approx(left_out)


def test_intervals_need_twenty_speakers():
    with pytest.raises(Undefined, match="20 speakers"):
        Jackknife(full_matrix(19)[1])


def test_no_errors_do_not_mean_certainty():
    _, trials = full_matrix(20)
    scores = 2.0 * trials.same - 1
    intervals = metric_intervals(
        scores, trials, measure(scores[trials.same], scores[~trials.same], are_lrs=True)
    )
    low, high = intervals["eer"]
    assert (low, high > 0.03, "cllr_min" in intervals) == (pytest.approx(0), True, False)


@pytest.mark.parametrize(
    ("systems", "separation", "speakers", "recordings"),
    [
        (1, 3, 330, 330),
        (2, 2, 330, 330),
        (1, 9, 330, 330),
        (2, 3, 33, 330),
        (1, 2, 6, 48),
        (1, 6, 45, 45),
    ],
)
def test_the_series_gives_each_folds_own_fit(systems, separation, speakers, recordings):
    random = np.random.default_rng(systems)
    questioned, known = np.array(np.divmod(np.arange(recordings**2), recordings)) % speakers
    trials = Trials(questioned, known, questioned == known, np.ones(len(known)), speakers)
    scores = random.normal(separation * trials.same, size=(systems, len(known)))
    log10_lr = cross_validate(scores, trials).log10_lr
    for fold in folds(trials)[::27]:
        model = fit(scores, trials.same, fold.speakers_kept, weight=trials.weighted(fold.counts))
        assert log10_lr[fold.tested] == pytest.approx(
            model.log10_lr(scores[:, fold.tested]), abs=1e-7
        )


@pytest.mark.parametrize("mirrored", [False, True])
def test_long_and_short_runs_give_each_draws_roc(mirrored):
    (scores,), trials = full_matrix(40)
    if mirrored:
        trials = replace(trials, weight=np.where(trials.known_speaker % 3, 1, 0.5))
    counts = speaker_draws(trials)[:5]
    for draw, runs in zip(counts, SortedClasses(scores, trials).runs(counts), strict=True):
        order, times = np.argsort(scores), trials.weighted(draw)
        run = np.cumsum(run_starts(trials.same[order])) - 1
        expected = np.bincount(run, times[order])
        assert np.array_equal(runs.sum(axis=0)[runs.any(axis=0)], expected[expected > 0])
