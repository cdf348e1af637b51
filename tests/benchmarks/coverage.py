"""How often the 95% intervals cover the truth: python -m tests.benchmarks.coverage

Voices are points in 16 dimensions, and a score is the cosine between two noisy recordings. Some
speakers are noisier than others, so comparisons that share a speaker are not independent.
"""

import sys

import numpy as np

from workbench.stats.bootstrap import WeightedMetrics, intervals
from workbench.stats.calibration import cross_validated_log10_lrs, fit
from workbench.stats.foils import FoilScores
from workbench.stats.lineup import lr_by_rank
from workbench.stats.metrics import measure
from workbench.stats.rank_model import RankModel
from workbench.stats.roc import Roc
from workbench.stats.speakers import Trials

DIMENSIONS, LINEUP_SIZE, RANKS = 16, 25, (1, 3, 10)


def recordings(random, speakers):
    """Return two questioned recordings and one known recording of each speaker."""
    voices = random.normal(size=(speakers, DIMENSIONS))
    noise = random.lognormal(-0.25, 0.25, (speakers, 1)) * random.normal(
        size=(3, speakers, DIMENSIONS)
    )
    points = voices + noise
    return points / np.linalg.norm(points, axis=2, keepdims=True)


def population(random, speakers):
    """Return what a lab of this many speakers is trying to estimate, from a million of them."""
    questioned, _, known = recordings(random, 1_000_000)
    same, different = (
        np.sum(questioned * own, axis=1) for own in (known, np.roll(known, 1, axis=0))
    )
    scores = np.append(same, different)[None]
    log10_lr = fit(scores, np.arange(scores.size) < len(same), speakers).log10_lr(scores)
    metrics = measure(*np.split(log10_lr, 2), are_lrs=True)
    lrs = lr_by_rank(Roc.from_scores(same, different), LINEUP_SIZE)
    return {"Cllr": metrics.cllr, "Cllr min": metrics.cllr_min, "EER": metrics.eer} | {
        f"LR({rank})": lrs[rank - 1] for rank in RANKS
    }


def lab_intervals(random, speakers):
    points = recordings(random, speakers)
    scores = (points[:2].reshape(-1, DIMENSIONS) @ points[2].T).ravel()
    recording, known = np.divmod(np.arange(len(scores)), speakers)
    trials = Trials(
        recording % speakers, known, recording % speakers == known, np.ones(len(scores)), speakers
    )
    of_metrics = WeightedMetrics(
        cross_validated_log10_lrs(scores[None], trials), trials
    ).intervals()
    model = RankModel(scores, recording, trials, FoilScores.of(recording, known, scores))
    of_lrs = intervals(
        lambda counts: model.lr_by_rank("default", LINEUP_SIZE, counts)[np.array(RANKS) - 1], trials
    )
    return [*map(of_metrics.get, ("cllr", "cllr_min", "eer")), *of_lrs]


def main(labs):
    for speakers in (25, 60):
        random = np.random.default_rng(speakers)
        truth = population(random, speakers)
        found = [lab_intervals(random, speakers) for _ in range(labs)]
        print(f"{speakers} speakers, {labs} simulated labs")
        for (name, value), own in zip(truth.items(), zip(*found, strict=True), strict=True):
            covered = [low <= value <= high for low, high in filter(None, own)]
            print(
                f"  {name} = {value:.3g}: covered by {np.mean(covered):.0%} of {len(covered)} "
                "intervals"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
