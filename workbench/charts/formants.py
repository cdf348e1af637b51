"""Long-term formant distributions: the explanation of the formant system's score."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import scipy

from workbench.charts.chart import Axis, Chart, Layer, Line, Points
from workbench.charts.palette import series_colour
from workbench.core.wording import counted
from workbench.stats.arrays import FloatArray

_EDGES = np.arange(0, 3801, 20)
_SMOOTHING_BINS = 2.5


def _densities(formants: FloatArray) -> Iterator[tuple[FloatArray, FloatArray]]:
    for values in formants.T:
        shares = scipy.ndimage.gaussian_filter1d(
            np.histogram(values, _EDGES)[0] / len(values), _SMOOTHING_BINS
        )
        first, last = np.flatnonzero(shares >= 0.01 * shares.max())[[0, -1]]
        yield (_EDGES[:-1] + 10.0)[first : last + 1], 5 * shares[first : last + 1]


def formants_chart(pair: Mapping[str, FloatArray], foils: Sequence[FloatArray]) -> Chart:
    """Each array holds F1 to F3 of a recording's voiced frames: (frames, 3)."""
    layers: list[Layer] = [
        Line("", *curve, "faded") for frames in foils for curve in _densities(frames)
    ]
    nothing = np.zeros(0)
    keys = [Line(counted(len(foils), "foil"), nothing, nothing, "faded")]
    for number, (name, frames) in enumerate(pair.items()):
        colour, dashed = series_colour(number), number > 0
        layers += [
            Line(f"{name}, F{at}", *curve, colour, dashed)
            for at, curve in enumerate(_densities(frames), start=1)
        ]
        peaks = np.array([(x[y.argmax()], y.max()) for x, y in _densities(frames)])
        layers.append(Points("", peaks[:, 0], peaks[:, 1], colour, labels=("F1", "F2", "F3")))
        keys.append(Line(name, nothing, nothing, colour, dashed))
    note = (
        "The pair supports one speaker most where its curves agree with each other and depart "
        "from the foils'."
    )
    y = Axis("Share of voiced frames per 100 Hz", "percent")
    return Chart(
        "Long-term formants", Axis("Frequency (Hz)"), y, tuple(layers), note=note, keys=tuple(keys)
    )
