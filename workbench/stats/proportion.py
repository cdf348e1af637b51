"""The interval of a share of right answers."""

import scipy

from workbench.stats.bootstrap import Interval


def exact_interval(successes: int, trials: int) -> Interval:
    """Return Clopper and Pearson's 95% interval, for independent trials.

    Its ends are the chances under which so many successes or more, and so many or fewer, have a
    probability of 2.5%. It keeps its width when every answer is right.
    """
    failures = trials - successes
    low = scipy.special.betaincinv(successes, failures + 1, 0.025) if successes else 0
    high = scipy.special.betaincinv(successes + 1, failures, 0.975) if failures else 1
    return float(low), float(high)
