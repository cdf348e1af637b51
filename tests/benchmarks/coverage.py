"""How often the 95% intervals cover the truth: python -m tests.benchmarks.coverage [LABS [SEED]]

Voices are points in 16 dimensions, and a score is the cosine between two noisy recordings. Some
speakers are noisier than others, so comparisons that share a speaker are not independent. A second
system hears the same recordings through further noise of its own.
"""

import sys
from collections import defaultdict

import numpy as np

from workbench.stats.bootstrap import percentile_interval
from workbench.stats.calibration import Refits, cross_validate, fit
from workbench.stats.foils import FoilScores
from workbench.stats.jackknife import Jackknife, metric_intervals
from workbench.stats.lineup import lr_by_rank
from workbench.stats.metrics import class_means, costs, measure
from workbench.stats.rank_model import RankModel
from workbench.stats.roc import Roc
from workbench.stats.sorted_classes import SortedClasses
from workbench.stats.speakers import Trials

DIMENSIONS, LINEUP_SIZE, RANKS = 16, 25, (1, 3, 10)
# A typical same-speaker case, one near an LR of 1, and a typical different-speaker case.
CASES = np.array([[0.62, 0.35, 0.0], [0.52, 0.3, 0.0]])
CASE_NAMES = ("high", "middle", "low")
METRICS = {
    "cllr": "Cllr",
    "eer": "EER",
    "misleading_same": "Misleading SS",
    "misleading_different": "Misleading DS",
}


def recordings(random, speakers):
    """Return two questioned recordings and one known one: (systems, 3, speakers, dimensions)."""
    voices = random.normal(size=(speakers, DIMENSIONS))
    noisiness = random.lognormal(-0.25, 0.25, (speakers, 1))
    shared, first, second = noisiness * random.normal(size=(3, 3, speakers, DIMENSIONS))
    points = voices + 0.8 * shared + np.array([0.6 * first, 0.9 * second])
    return points / np.linalg.norm(points, axis=3, keepdims=True)


def population(random, speakers):
    """Return what a lab of this many speakers is trying to estimate, from a million of them."""
    pieces = []
    for _ in range(10):
        questioned, _, known = recordings(random, 100_000).swapaxes(0, 1)
        pieces.append(
            [np.sum(questioned * side, axis=2) for side in (known, np.roll(known, 1, axis=1))]
        )
    same, different = np.concatenate(pieces, axis=2)
    scores, is_same = np.hstack((same, different)), np.repeat([True, False], same.shape[1])
    first, second = (
        measure(*np.split(fit(of_system, is_same, speakers).log10_lr(of_system), 2), are_lrs=True)
        for of_system in (scores[:1], scores[1:])
    )
    truth = {name: getattr(first, key) for key, name in METRICS.items()}
    truth["Difference in Cllr"] = second.cllr - first.cllr
    for kind, systems in (("Linear", 1), ("Fused", 2)):
        lrs = fit(scores[:systems], is_same, speakers).log10_lr(CASES[:systems])
        truth |= {f"{kind} log10 LR, {name}": lr for name, lr in zip(CASE_NAMES, lrs, strict=True)}
    lrs = lr_by_rank(Roc.from_scores(same[0], different[0]), LINEUP_SIZE)
    return truth | {f"Line-up LR({rank})": lrs[rank - 1] for rank in RANKS}


def lab_intervals(random, speakers):
    scores = np.array(
        [
            (of_system[:2].reshape(-1, DIMENSIONS) @ of_system[2].T).ravel()
            for of_system in recordings(random, speakers)
        ]
    )
    recording, known = np.divmod(np.arange(scores.shape[1]), speakers)
    same = recording % speakers == known
    trials = Trials(recording % speakers, known, same, np.ones(len(same)), speakers)
    first, second = (cross_validate(of_system[None], trials).log10_lr for of_system in scores)
    metrics, jackknife = measure(first[same], first[~same], are_lrs=True), Jackknife(trials)
    of_metrics = metric_intervals(first, trials, metrics)
    # The program does not print these two, because they cover too often.
    misled = jackknife.left_out_means(np.where(same, first < 0, first > 0))
    for key, left_out in zip(("misleading_same", "misleading_different"), misled, strict=True):
        of_metrics[key] = jackknife.rate_interval(getattr(metrics, key), left_out)
    intervals = {name: of_metrics[key] for key, name in METRICS.items()}
    differences = costs(second, same) - costs(first, same)
    difference = np.mean(class_means(differences, same, trials.weight))
    intervals["Difference in Cllr"] = jackknife.difference_interval(differences, difference)
    for kind, systems in (("Linear", 1), ("Fused", 2)):
        ends = Refits(scores[:systems], trials).intervals(CASES[:systems])
        intervals |= {
            f"{kind} log10 LR, {name}": interval
            for name, interval in zip(CASE_NAMES, ends, strict=True)
        }
    model = RankModel(
        SortedClasses(scores[0], trials), recording, FoilScores.of(recording, known, scores[0])
    )
    drawn = model.drawn_lrs("default", LINEUP_SIZE)
    return intervals | {
        f"Line-up LR({rank})": percentile_interval(drawn[:, rank - 1]) for rank in RANKS
    }


def main(labs=1000, seed=0):
    for speakers in (25, 60):
        random = np.random.default_rng([seed, speakers])
        truth, covered = population(random, speakers), defaultdict(list)
        for _ in range(labs):
            for name, interval in lab_intervals(random, speakers).items():
                if interval:
                    covered[name].append(interval[0] <= truth[name] <= interval[1])
        print(f"{speakers} speakers, {labs} simulated labs")
        for name, hits in covered.items():
            print(f"  {name} = {truth[name]:.3g}: {np.mean(hits):.1%} of {len(hits)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
