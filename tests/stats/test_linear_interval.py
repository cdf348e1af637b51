"""On a large set the bootstrap's fits come from a series. Small labs are its hardest test."""

import numpy as np
import pytest

from workbench.core.progress import silent
from workbench.stats import bootstrap, regression
from workbench.stats.calibration import Refits
from workbench.stats.derivatives import exact_derivatives
from workbench.stats.speakers import Trials
from workbench.stats.taylor_series import Series


def simulated_lab(speakers=60, separation=3.5, systems=1, same_kept=1.0, different_kept=1.0):
    """Each speaker has two calls, and speakers differ in how hard they are."""
    random = np.random.default_rng(speakers)
    call, known = np.divmod(np.arange(2 * speakers**2), speakers)
    kept = random.random(len(call)) < np.where(call // 2 == known, same_kept, different_kept)
    call, known = call[kept], known[kept]
    same = call // 2 == known
    shared = same * random.normal(separation, 0.5, speakers)[known]
    shared += random.normal(0, 0.3, 2 * speakers)[call] + random.normal(0, 0.3, speakers)[known]
    scores = random.normal(shared, 0.8, (systems, len(same)))
    return scores, Trials(call // 2, known, same, np.ones(len(same)), speakers)


def mirrored():
    scores, trials = simulated_lab()
    once = trials.questioned_speaker % 3 > 0
    sides = trials.questioned_speaker, trials.known_speaker
    questioned, known = (np.append(one, other[~once]) for one, other in (sides, sides[::-1]))
    weight = np.append(np.where(once, 1, 0.5), np.full(np.sum(~once), 0.5))
    both_ways = Trials(questioned, known, questioned == known, weight, trials.speaker_numbers + 5)
    return np.hstack((scores, scores[:, ~once] + 0.1)), both_ways


def with_wild_scores():
    scores, trials = simulated_lab(systems=2)
    scores[0, 0], scores[1, 5], scores[0, 7] = -30, 400, np.inf
    return scores, trials


def fused_with_itself():
    scores, trials = simulated_lab()
    return np.vstack((scores, 2 * scores + 1)), trials


LABS = {
    "weak": lambda: simulated_lab(separation=1),
    "strong": lambda: simulated_lab(separation=5),
    "separated": lambda: simulated_lab(separation=10),
    "fused": lambda: simulated_lab(systems=2),
    "three fused": lambda: simulated_lab(separation=2, systems=3),
    "few same-speaker pairs": lambda: simulated_lab(same_kept=0.03),
    "sparse": lambda: simulated_lab(speakers=200, different_kept=0.05),
    "mirrored and weighted": mirrored,
    "wild scores": with_wild_scores,
    "fused with itself": fused_with_itself,
}


@pytest.fixture
def few_draws(monkeypatch):
    monkeypatch.setattr(bootstrap, "DRAWS", 200)


@pytest.mark.parametrize("name", LABS)
def test_the_interval_from_the_series_has_the_width_of_that_from_refits(
    name, monkeypatch, few_draws
):
    scores, trials = LABS[name]()
    cases = np.array([np.percentile(row, [1, 50, 98, 99.5], method="lower") for row in scores])
    refitted = np.array(Refits(scores, trials).intervals(cases))
    monkeypatch.setattr(regression, "_MOST_REFITTED", 0)
    by_series = np.array(Refits(scores, trials).intervals(cases))
    assert not np.array_equal(by_series, refitted)
    assert by_series.mean(axis=1) == pytest.approx(refitted.mean(axis=1), abs=1e-12)
    # The allowance for an LR under 1 is the same in both, and would hide an error in the sd.
    allowance = 2.1 * np.maximum(-refitted.mean(axis=1), 0) / len(trials.speakers)
    widths = [np.diff(ends).ravel() / 2 - allowance for ends in (by_series, refitted)]
    assert widths[0] == pytest.approx(widths[1], rel=0.005)


def test_a_large_lab_refits_hardly_any_draw(monkeypatch, few_draws):
    refitted = [0]

    def counting(design, trials, counts, *others):
        refitted.append(len(counts))
        return exact_derivatives(design, trials, counts, *others)

    monkeypatch.setattr(regression, "exact_derivatives", counting)
    Refits(*simulated_lab(speakers=170)).intervals(np.array([[3.0]]))
    assert max(refitted) <= 10


@pytest.mark.parametrize("same", [True, False])
def test_sums_over_pairs_of_speakers_give_each_draws_derivatives(same):
    scores, trials = mirrored()
    counts, members = bootstrap.speaker_draws(trials)[:20], trials.same == same
    design, trials = np.vstack((np.ones(members.sum()), scores[:, members])), trials.take(members)
    centre, target = np.array([-2.0, 1.2]), np.full(20, 0.1)
    solutions = np.random.default_rng(0).normal(centre, 0.01, (20, 2))
    series = Series(design, trials, counts, centre, 8, silent)
    exact = exact_derivatives(design, trials, counts, solutions, target, silent)
    for derivative, expected in zip(series.derivatives(solutions, target, 8), exact, strict=True):
        assert derivative == pytest.approx(expected, abs=1e-9)
