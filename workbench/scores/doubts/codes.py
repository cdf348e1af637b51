"""Numbers that stand for "no score", such as −9999."""

import re

import numpy as np

from workbench.core.wording import counted, listed, score_text
from workbench.scores.doubts.questions import Doubt, Option
from workbench.scores.rows import Rows
from workbench.scores.source import Meaning
from workbench.stats.arrays import FloatArray

_FEWEST_SCORES = 20
_MOST_CODES_AN_END = 3
# How far beyond the other scores a value must lie, as a multiple of their range.
_ANY_VALUE, _ONE_WHOLE_NUMBER, _ROUND_NUMBER, _NINES = 5, 2, 0.6, 0.25
_HEAVY_TAIL = 1000
_SAMPLE = 50_000
_FEWEST_REPEATS = 5
_SKEWED = 10


def error_codes(rows: Rows, meaning: Meaning) -> Doubt | None:
    scores = rows.score if np.isfinite(rows.score).all() else rows.score[np.isfinite(rows.score)]
    if len(scores) < _FEWEST_SCORES:
        return None
    codes = sorted({*_far_from_the_rest(scores, meaning), *_whole_numbers(scores, meaning)})
    if not codes:
        return None
    marked = np.flatnonzero(np.isin(rows.score, codes))
    values = listed([score_text(code) for code in codes])
    return Doubt(
        f"the value {values}, in {counted(len(marked), 'cell')}, may be an error code.",
        f"the value {values} is unlike the other scores. It is in "
        f"{counted(len(marked), 'cell')}, first on {rows.describe(marked[:1])}. Does it mean "
        "that there is no score, or is it a real one?",
        {
            "missing": Option("It means no score", tuple(map(repr, codes))),
            "real": Option("It is a real score"),
        },
    )


def _far_from_the_rest(scores: FloatArray, meaning: Meaning) -> list[float]:
    sample = np.unique(scores[:: len(scores) // _SAMPLE + 1])
    if len(sample) <= 2 * _MOST_CODES_AN_END + 2:
        return _beside_few_values(scores)
    inner = sample[_MOST_CODES_AN_END:-_MOST_CODES_AN_END]
    lows, highs = np.unique(scores[scores <= inner[0]]), np.unique(scores[scores >= inner[-1]])
    # LRs run over many powers of ten, whether or not they are declared as LRs.
    are_lrs = inner[0] >= 0 and (
        meaning.scale == "lr" or inner[-1] > _HEAVY_TAIL * np.median(inner)
    )
    fractional = np.mean(inner % 1 != 0) > 0.5
    if not are_lrs and _may_be_lrs(inner):
        ends = (*lows.tolist(), *highs[-1:].tolist())
        return [value for value in ends if value < 0 or _is_too_high_for_an_lr(value, highs)]
    if are_lrs:
        return [
            value for value in (*lows.tolist(), *highs[-1:].tolist()) if value < 0 or value > 1e307
        ]
    low, high = (
        lows[min(_MOST_CODES_AN_END, len(lows) - 1)],
        highs[-min(_MOST_CODES_AN_END + 1, len(highs))],
    )
    codes = []
    for ends, other_end in (
        (lows[: _MOST_CODES_AN_END + 1].tolist(), high),
        (highs[::-1][: _MOST_CODES_AN_END + 1].tolist(), low),
    ):
        for at in reversed(range(len(ends) - 1)):
            if abs(ends[at] - ends[at + 1]) / _reach(ends[at], fractional) > abs(
                ends[at + 1] - float(other_end)
            ):
                codes += ends[: at + 1]
                break
    return codes


def _beside_few_values(scores: FloatArray) -> list[float]:
    """On a rating scale, only the usual codes stand out."""
    values = np.unique(scores).tolist()
    codes = [value for value in values if _reach(value, False) == _NINES or abs(value) > 1e30]
    rest = [abs(value) for value in values if value not in codes]
    return [code for code in codes if rest and abs(code) > 5 * max(rest)]


def _reach(value: float, fractional: bool) -> float:
    if re.fullmatch(r"-?9{2,}(\.9+)?", f"{value:.10g}"):
        return _NINES
    return _ROUND_NUMBER if fractional and (value == -1 or value % 100 == 0) else _ANY_VALUE


def _may_be_lrs(scores: FloatArray) -> bool:
    low, middle, high = np.percentile(scores, (0, 50, 100))
    return bool(low >= 0 and high - middle > _SKEWED * (middle - low))


def _is_too_high_for_an_lr(value: float, highs: FloatArray) -> bool:
    """A long tail is usual there, so a code must look like one, or be far off in its logarithm."""
    following = float(highs[highs < value].max(initial=0))
    looks_like_a_code = _reach(value, True) < _ANY_VALUE
    return value > following * (_ANY_VALUE if looks_like_a_code else _HEAVY_TAIL) > 0


def _whole_numbers(scores: FloatArray, meaning: Meaning) -> list[float]:
    """Amid fractions, find whole numbers that lie far outside them or repeat as they never do."""
    is_whole = scores == np.rint(scores)
    if meaning.gives_lrs or not is_whole.any():
        return []
    fractions, stride = scores[~is_whole], len(scores) // _SAMPLE + 1
    sample, repeats = np.unique(fractions[::stride], return_counts=True)
    if len(sample) < _FEWEST_SCORES or _may_be_lrs(sample):
        return []
    values, counts = np.unique(scores[is_whole], return_counts=True)
    # One filler may take most of the cells. If the other whole numbers do too, they are scores.
    if counts.sum() - counts.max() >= len(fractions):
        return []
    low, high = fractions.min(), fractions.max()
    reach = np.where(counts > 1, _ROUND_NUMBER, _ONE_WHOLE_NUMBER)
    # One high value may well be the case's own score.
    is_far = np.maximum(low - values, (values - high) * (counts > 1)) > reach * (high - low)
    # At either end, a repeated value may be a limit that the system holds its scores to.
    is_filler = (low < values) & (values < high)
    is_filler &= counts >= max(_FEWEST_REPEATS, 4 * stride * repeats.max() + 1)
    return values[is_far | is_filler].tolist()
