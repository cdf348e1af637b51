"""The zoo plot: each speaker's mean same-speaker score against the mean different-speaker one."""

from collections.abc import Collection

import numpy as np

from workbench.charts.chart import Axis, Chart, Corner, Points, Rule
from workbench.charts.tables import speakers_sheet
from workbench.study.validation.speaker_profiles import ANIMALS, Profiles

_MOST_LABELS = 6


def zoo_chart(profiles: Profiles, unit: str, selected: Collection[str] = ()) -> Chart:
    x, y = profiles.mean_same, profiles.mean_different
    across, up = profiles.quartiles().tolist()
    animals = profiles.animals()
    in_corner = np.array([bool(animal) for animal in animals])
    ordinary, unusual = np.flatnonzero(profiles.in_zoo & ~in_corner), np.flatnonzero(in_corner)
    layers = [
        Points("Speakers", x[ordinary], y[ordinary], "muted", size=8, ids=ordinary),
        Points("In a corner", x[unusual], y[unusual], "series1", "triangle", 11, ids=unusual),
    ]
    if chosen := [at for at in np.flatnonzero(profiles.in_zoo) if profiles.names[at] in selected]:
        labels = tuple(profiles.names[at] for at in chosen) if len(chosen) <= _MOST_LABELS else ()
        layers.append(Points("Selected", x[chosen], y[chosen], "ink", "ring", 15, labels=labels))
    corners = tuple(
        Corner(
            f"{'top' if different > 0 else 'bottom'}_{'right' if same > 0 else 'left'}",
            (("ink", f"{animal.capitalize()}s: {animals.count(animal)}"),),
        )
        for (same, different), animal in ANIMALS.items()
    )
    return Chart(
        f"Zoo plot of {profiles.system}",
        Axis(f"Same-speaker mean ({unit})"),
        Axis(f"Different-speaker mean ({unit})"),
        tuple(layers),
        (*(Rule("x", at) for at in across), *(Rule("y", at) for at in up)),
        corners,
        "Lines mark the quartiles. Doves are the easiest speakers, and worms the hardest.",
        numbers=speakers_sheet(profiles, None),
    )
