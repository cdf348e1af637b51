import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats
from sklearn.isotonic import IsotonicRegression

from workbench.core.errors import Undefined
from workbench.stats import gaussian
from workbench.stats.bootstrap import speaker_draws
from workbench.stats.foils import FoilScores, check_bias, place
from workbench.stats.lineup import lr_at, lr_by_rank, rank_among, two_outcomes
from workbench.stats.measured import measured_lr_by_rank
from workbench.stats.rank_model import RankModel
from workbench.stats.roc import Roc
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Trials

scores = st.lists(st.integers(-20, 20).map(float), min_size=1, max_size=40).map(np.array)
sizes = st.integers(2, 120)


def term_by_term(same, different, size):
    ranks, total = np.arange(1, size + 1), 0
    for score in same:
        low, high = np.mean(different > score), np.mean(different >= score)
        if low == high:
            total += stats.binom.pmf(ranks - 1, size - 1, low)
        else:
            ends = special.betainc(ranks, size - ranks + 1, [[low], [high]])
            total += (ends[1] - ends[0]) / (size * (high - low))
    return size * total / len(same)


@given(scores, scores, sizes)
def test_lrs_equal_the_formula_evaluated_term_by_term(same, different, size):
    lrs = lr_by_rank(Roc.from_scores(same, different), size, "unbounded")
    assert lrs == pytest.approx(term_by_term(same, different, size), rel=1e-8, abs=1e-9)


def test_far_ranks_keep_their_digits():
    random = np.random.default_rng(1)
    same, different = random.normal(3, 1, 50), random.normal(0, 1, 5000)
    lrs = lr_by_rank(Roc.from_scores(same, different), 300, "unbounded")
    assert lrs[-1] < 1e-100
    assert lrs == pytest.approx(term_by_term(same, different, 300), rel=1e-9, abs=0)


@given(scores, scores, sizes)
def test_unbounded_lrs_average_one(same, different, size):
    assert lr_by_rank(Roc.from_scores(same, different), size, "unbounded").mean() == pytest.approx(
        1
    )


@given(scores, scores, sizes)
def test_default_never_rises_with_rank_or_exceeds_the_size(same, different, size):
    lrs = lr_by_rank(Roc.from_scores(same, different), size)
    assert np.all(np.diff(lrs) <= 0)
    assert 1 / size <= lrs[-1] <= 1 <= lrs[0] <= min(size, len(different) + 1)


@given(scores, sizes, st.sampled_from(["default", "published", "unbounded"]))
def test_a_useless_system_gives_one(values, size, variant):
    assert np.all(lr_by_rank(Roc.from_scores(values, np.tile(values, 3)), size, variant) == 1)


@given(scores, scores, sizes)
def test_order_and_increasing_transforms_change_nothing(same, different, size):
    plain = lr_by_rank(Roc.from_scores(same, different), size)
    warped = lr_by_rank(Roc.from_scores(np.exp(same[::-1]), np.exp(np.roll(different, 1))), size)
    assert np.array_equal(plain, warped)


def test_the_published_floor_never_exceeds_one():
    lrs = lr_by_rank(Roc.from_scores([1, 2, 3], [0, 1.5, 4, 5]), 20, "published")
    assert (round(lrs.min(), 2), round(lrs.max(), 1)) == (0.40, 2.5)


def test_a_tied_suspect_gets_the_mean_of_the_shared_ranks():
    assert rank_among(2, np.array([3, 2, 2, 1])) == (2, 2)
    assert lr_at(np.array([9.0, 4, 3, 2, 1]), 2, 2) == 3


def test_two_outcome_lrs():
    outcomes = two_outcomes(Roc.from_scores([1, 3], [0, 2]), 3)
    assert (
        outcomes.identification_error,
        outcomes.lr_first,
        outcomes.lr_not_first,
    ) == pytest.approx((0.375, 1.875, 0.5625))


@pytest.mark.parametrize("size", [4, 7, 8, 12])
def test_measured_ranks_equal_scipy(size):
    higher, tied, rivals = np.array([0, 0, 1, 2]), np.array([0, 0, 0, 1]), np.array([6, 6, 7, 6])
    total = np.full(size, 1 / size)
    for first, ties, among in zip(higher, tied, rivals, strict=True):
        for k in range(first, first + ties + 1):
            if among >= size - 1:
                shares = stats.hypergeom.pmf(np.arange(size), among, k, size - 1)
            else:
                shares = stats.betabinom.pmf(
                    np.arange(size) - k, size - 1 - among, k + 1, among - k + 1
                )
            total += shares / (ties + 1)
    expected = IsotonicRegression(increasing=False).fit_transform(np.arange(size), size * total / 5)
    assert measured_lr_by_rank(higher, tied, rivals, np.ones(4), size) == pytest.approx(expected)


def test_measured_ranks_need_enough_rivals():
    with pytest.raises(Undefined, match="at least 10 foils"):
        measured_lr_by_rank(np.array([0]), np.array([0]), np.array([9]), np.ones(1), 21)


@given(st.integers(0, 1000))
def test_two_foils_leave_every_validation_line_up(seed):
    random = np.random.default_rng(seed)
    has_foil = np.flatnonzero(random.random(8) < 0.7)
    foil_score = dict(zip(has_foil, random.integers(0, 4, 8).astype(float), strict=False))
    foils = FoilScores.of(0 * has_foil, has_foil, np.array(list(foil_score.values())))
    questioned, known = random.integers(0, 8, (2, 30))
    ranked = random.integers(0, 4, 30).astype(float)
    trials = Trials(questioned, known, questioned == known, np.ones(30), 8)
    placed = place(ranked, 0 * known, foils, trials)
    for row in range(30):
        by_turn = [questioned[row], known[row], *((known[row] + step) % 8 for step in range(8))]
        gone = [speaker for speaker in dict.fromkeys(by_turn) if speaker in foil_score][:2]
        left = np.array([score for speaker, score in foil_score.items() if speaker not in gone])
        assert (placed.rank[row], placed.ties[row], placed.size[row]) == (
            *rank_among(ranked[row], left),
            len(left) + 1,
        )


def test_bias_check_counts_firsts_without_the_recordings_own_speaker():
    lineup, speaker = np.repeat(np.arange(40), 10), np.tile(np.arange(10), 40)
    owner = np.arange(40) % 10
    foils = FoilScores.of(lineup, speaker, np.where(speaker == owner[lineup], 9.0, 0.0))
    suspect = np.repeat([1.0, 0.0, -1.0], [13, 10, 17])
    bias = check_bias(suspect, np.arange(40), owner, foils)
    assert (bias.first, bias.lineups, bias.expected) == pytest.approx((14, 40, 4))
    assert bias.p_value == pytest.approx(stats.binomtest(14, 40, 0.1, "greater").pvalue)
    assert bias.bias_found


def test_a_gaussian_system_with_an_eer_of_a_half_gives_one():
    assert np.all(gaussian.gaussian_lr_by_rank(0.5, 100) == 1)


def test_one_deviation_of_mismatch_puts_an_innocent_suspect_first():
    assert round(gaussian.rank_probabilities(1, 100)[0], 3) == 0.082


@given(st.integers(0, 1000), sizes, st.sampled_from(["default", "published", "unbounded"]))
def test_choices_of_speakers_together_get_the_lrs_of_each_alone(seed, size, variant):
    runs = np.random.default_rng(seed).integers(0, 3, (2, 4, 9)).astype(float)
    runs[0, :, -1] = runs[1, :, 0] = 1
    alone = [lr_by_rank(Roc.from_runs(*runs[:, choice]), size, variant) for choice in range(4)]
    assert lr_by_rank(Roc(*runs), size, variant) == pytest.approx(np.array(alone), rel=1e-9)


@given(st.integers(0, 1000))
def test_choices_of_speakers_together_get_the_measured_ranks_of_each_alone(seed):
    random = np.random.default_rng(seed)
    higher, tied = random.integers(0, 3, (2, 4, 9))
    rivals, weight = random.integers(4, 12, (4, 9)), random.integers(0, 3, (4, 9)) / 2
    weight[:, 0] = 1
    alone = [measured_lr_by_rank(*one, 8) for one in zip(higher, tied, rivals, weight, strict=True)]
    assert measured_lr_by_rank(higher, tied, rivals, weight, 8) == pytest.approx(np.array(alone))


def test_a_draw_without_a_same_speaker_comparison_costs_no_other_draw_its_lrs():
    questioned, known = np.divmod(np.arange(20 * 20), 20)
    used = (questioned != known) | (known < 2)
    questioned, known = questioned[used], known[used]
    trials = Trials(questioned, known, questioned == known, np.ones(len(known)), 20)
    scores = np.random.default_rng(0).normal(2 * trials.same)
    foils = FoilScores.of(questioned, known, scores)
    drawn = RankModel(SortedClasses(scores, trials), questioned, foils).drawn_lrs("default", 10)
    lacks_both = ~speaker_draws(trials)[:, :2].any(axis=1)
    assert lacks_both.any()
    assert np.array_equal(np.isnan(drawn).any(axis=1), lacks_both)
