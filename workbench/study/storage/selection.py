"""The one selection that every plot and table shares: a rule that yields a mask."""

from dataclasses import dataclass

import numpy as np

from workbench.scores.comparisons import Comparisons
from workbench.stats.arrays import BoolArray
from workbench.stats.congruence import Point

# Above the first value, and up to and including the second. None is no limit.
Stretch = tuple[float | None, float | None]


@dataclass(frozen=True)
class Selection:
    """Speakers' comparisons, or a box on the congruence plot; narrowed to `pairs`, if any."""

    speakers: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()
    box: tuple[Stretch, Stretch] | None = None

    @classmethod
    def of_quadrant(cls, quadrant: str, dividers: Point) -> "Selection":
        x, y = dividers
        left_of, below = np.nextafter(dividers, -np.inf).tolist()
        across: Stretch = (x, None) if quadrant.endswith("right") else (None, left_of)
        return cls(box=(across, (y, None) if quadrant.startswith("top") else (None, below)))

    def mask(self, points: Comparisons) -> BoolArray:
        catalogue = points.catalogue
        if self.pairs:
            numbers = np.array(
                [[catalogue.numbers.get(name, -1) for name in pair] for pair in self.pairs]
            )
            return np.isin(points.pairs, catalogue.pairs(*numbers[numbers.min(axis=1) >= 0].T))
        selected = np.full(len(points), self.box is not None)
        for values, (low, high) in zip(points.values, self.box or (), strict=False):
            selected &= (True if low is None else values > low) & (
                True if high is None else values <= high
            )
        if self.speakers:
            marked = catalogue.of_speakers(self.speakers)
            selected |= marked[points.questioned] | marked[points.known]
        return selected

    def speakers_in(self, points: Comparisons) -> set[str]:
        """Return the speakers that were selected, or else those in the selected comparisons."""
        if self.speakers and not self.pairs:
            return set(self.speakers)
        speakers = points.take(self.mask(points)).trials.speakers
        return {points.catalogue.speaker.values[number] for number in speakers}
