"""The least and the most that the reported method could have given a case."""

from workbench.study.casework.case_result import CaseResult
from workbench.study.methods.bases import cautious_lr
from workbench.study.methods.method import Outcome


def lr_limits(result: CaseResult) -> tuple[float, float] | None:
    """Return None for a method that states no limits."""
    reported = result.reported
    if result.setup.reported.basis != "cautious" or reported.plain is None:
        return _limits(reported)
    plain, normalised, linear = (
        _limits(part) if part else None
        for part in (reported.plain, reported.normalised, reported.linear)
    )
    if plain is None:
        return None
    lowest, highest = (
        cautious_lr(
            plain[end], normalised[end] if normalised else None, linear[end] if linear else None
        )
        for end in (0, 1)
    )
    return lowest, highest


def _limits(outcome: Outcome) -> tuple[float, float] | None:
    if outcome.lineup:
        lrs = outcome.lineup.lr_by_rank
        return float(lrs.min()), float(lrs.max())
    return outcome.bounds
