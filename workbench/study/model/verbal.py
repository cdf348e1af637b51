"""The optional verbal scale: a lab's own words for bands of LRs."""

import json
from itertools import pairwise

from workbench.core.errors import UserError
from workbench.core.shipped import shipped
from workbench.study.model.study import VerbalScale


def sample_scale() -> VerbalScale:
    content = json.loads(shipped("resources/verbal-scale.json").read_bytes())
    return checked_scale(content["name"], [(start, words) for start, words in content["bands"]])


def checked_scale(name: str, bands: list[tuple[float, str]]) -> VerbalScale:
    starts = sorted(start for start, _ in bands)
    if not name or not all(words for _, words in bands):
        raise UserError("Give the scale a name, and every band its words.")
    if starts[:1] != [1] or len(set(starts)) < len(starts):
        raise UserError("The first band must start at an LR of 1, and no two at the same LR.")
    return VerbalScale(name, tuple(sorted(bands)))


def words_on(scale: VerbalScale, lr: float) -> str:
    """The words give the strength of the support, whichever proposition has it."""
    strength = max(lr, 1 / lr)
    return next(words for start, words in reversed(scale.bands) if strength >= start)


def scale_rows(scale: VerbalScale) -> tuple[tuple[str, str], ...]:
    rows = [
        (f"{low:,.10g} to under {high:,.10g}", words)
        for (low, words), (high, _) in pairwise(scale.bands)
    ]
    start, words = scale.bands[-1]
    return (*rows, (f"{start:,.10g} or more", words))
