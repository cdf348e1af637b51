"""The statistics, each beside a peer that must give the same result."""

import numpy as np
from llreval.quick_eval import tarnon_2_eer_cllr_mincllr
from scipy import special
from sklearn.linear_model import LogisticRegression

from tests.benchmarks.measuring import seconds, speed_row
from workbench.stats.calibration import cross_validate
from workbench.stats.lineup import lr_by_rank
from workbench.stats.metrics import LN_10, measure
from workbench.stats.roc import Roc
from workbench.study.data.scope import study_scope
from workbench.study.data.sets import sets_of
from workbench.study.example.study import example_study


def metrics_in_memory(_):
    random = np.random.default_rng(0)
    for share in (0.01, 0.5):
        same, different = (
            random.normal(4, 3, int(1e7 * share)),
            random.normal(-4, 3, int(1e7 * (1 - share))),
        )
        in_log10 = same / LN_10, different / LN_10
        ours, metrics = seconds(lambda classes=in_log10: measure(*classes, are_lrs=True))
        theirs, expected = seconds(
            lambda classes=(same, different): tarnon_2_eer_cllr_mincllr(*classes), 3
        )
        np.testing.assert_allclose(
            (metrics.eer, metrics.cllr, metrics.cllr_min), expected, rtol=1e-5
        )
        yield speed_row(
            f"EER, Cllr and Cllr min of 10 million scores, {share:.0%} same-speaker",
            ours,
            "llreval",
            theirs,
            15,
        )


def calibration(_):
    comparisons = sets_of(study_scope(example_study()), "neural").tested
    scores, trials = comparisons.score, comparisons.trials
    sides = np.sort([trials.questioned_speaker, trials.known_speaker], axis=0)

    def loop():
        log10_lr = np.empty(len(scores))
        for pair in np.unique(sides, axis=1).T:
            kept, tested = ~np.isin(sides, pair).any(axis=0), (sides == pair[:, None]).all(axis=0)
            same, margin = trials.same[kept], 1 / (len(trials.speakers) - len(set(pair)) + 3)
            target = np.where(same, 1 - margin, margin)
            weight = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())
            model = LogisticRegression(C=np.inf, tol=1e-8).fit(
                np.tile(scores[kept], 2)[:, None],
                np.repeat([1, 0], kept.sum()),
                np.append(weight * target, weight * (1 - target)),
            )
            log10_lr[tested] = model.decision_function(scores[tested, None]) / LN_10
        return log10_lr

    ours, log10_lr = seconds(lambda: cross_validate(comparisons.values, trials).log10_lr)
    theirs, expected = seconds(loop, 1)
    np.testing.assert_allclose(log10_lr, expected, atol=1e-4)
    yield speed_row(
        "Leave-speakers-out calibration of the example's subset",
        ours,
        "scikit-learn loop",
        theirs,
        10,
    )


def lineup(_):
    random, size = np.random.default_rng(0), 1140
    same, different = random.normal(3.5, 1, 7169), random.normal(0, 1, 408_950)

    def every_term():
        above = 1 - np.searchsorted(np.sort(different), same)[:, None] / len(different)
        higher = np.arange(size)
        ways = special.gammaln(size) - special.gammaln(higher + 1) - special.gammaln(size - higher)
        return size * np.exp(
            ways + special.xlogy(higher, above) + special.xlog1py(size - 1 - higher, -above)
        ).mean(axis=0)

    ours, lrs = seconds(lambda: lr_by_rank(Roc.from_scores(same, different), size, "unbounded"))
    theirs, expected = seconds(every_term)
    np.testing.assert_allclose(lrs, expected, rtol=1e-8, atol=1e-290)
    yield speed_row(
        "LR for every rank: 7,169 SS, 408,950 DS, N = 1,140", ours, "every binomial term", theirs, 5
    )
