"""Approximate 95% intervals for a case's LR, from a seeded bootstrap over speakers."""

import numpy as np

from workbench.core.errors import Undefined
from workbench.stats.arrays import FloatArray, IntArray
from workbench.stats.speakers import Trials

DRAWS = 1000
SEED = 0
FEWEST_SPEAKERS = 20

Interval = tuple[float, float]


def require_enough_speakers(trials: Trials) -> None:
    if (count := len(trials.speakers)) < FEWEST_SPEAKERS:
        raise Undefined(f"An interval needs {FEWEST_SPEAKERS} speakers, and has only {count}.")


def speaker_draws(trials: Trials) -> IntArray:
    """Draw n of the n speakers with replacement, and count each: (DRAWS, speaker_numbers)."""
    require_enough_speakers(trials)
    speakers = trials.speakers
    # Unlike Generator, RandomState promises the same stream in every NumPy release.
    random = np.random.RandomState(SEED)
    drawn = speakers[random.randint(len(speakers), size=(DRAWS, len(speakers)), dtype=np.int64)]
    return np.array([np.bincount(draw, minlength=trials.speaker_numbers) for draw in drawn])


def usable(values: FloatArray) -> FloatArray:
    """Drop the draws (DRAWS,) that gave NaN, as one does that misses a whole class."""
    if np.sum(~np.isnan(values)) < DRAWS / 2:
        raise Undefined("Too few bootstrap draws hold both kinds of comparison.")
    return values[~np.isnan(values)]


def percentile_interval(values: FloatArray) -> Interval | None:
    """Return the 2.5th and 97.5th percentile of the draws' values (DRAWS,).

    An interval whose ends coincide is None: it would claim a certainty that the data lack.
    """
    low, high = np.percentile(usable(values), [2.5, 97.5], method="inverted_cdf")
    return None if np.isclose(low, high, rtol=1e-9, atol=0) else (float(low), float(high))
