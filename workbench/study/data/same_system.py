"""Noticing that one system was entered twice."""

from workbench.core.errors import Undefined
from workbench.core.memory import remembered
from workbench.scores.comparisons import pair_up
from workbench.stats.congruence import spearman
from workbench.study.data.scope import Scope
from workbench.study.data.sets import sets_of

_FEWEST_PAIRS = 20
_SAME_ORDER = 0.9999


@remembered
def are_one_system(scope: Scope, one: str, other: str) -> bool:
    """Tell whether two systems put the validation comparisons in the same order."""
    try:
        both = pair_up([sets_of(scope, one).tested, sets_of(scope, other).tested])
    except Undefined:
        return False
    x, y = both.values[:, :: len(both) // 20_000 + 1]
    return len(both) >= _FEWEST_PAIRS and (spearman(x, y) or 0) > _SAME_ORDER
