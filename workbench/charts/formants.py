"""Long-term distributions of formants and f0. They describe voices, and give no LR."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import scipy

from workbench.audio.phonetics.voice import F0_EDGES, FORMANT_EDGES, VoiceProfile
from workbench.charts.chart import Axis, Chart, Layer, Line, Points
from workbench.charts.palette import series_colour
from workbench.core.wording import counted
from workbench.stats.arrays import FloatArray

_SMOOTHING_BINS = 2.5
_TRACKS = ("f0", "F1", "F2", "F3")


def formants_chart(voices: Mapping[str, VoiceProfile], foils: Sequence[VoiceProfile]) -> Chart:
    return _chart("Long-term formants", "Frequency (Hz)", (1, 2, 3), 100, voices, foils)


def pitch_chart(voices: Mapping[str, VoiceProfile], foils: Sequence[VoiceProfile]) -> Chart:
    return _chart("Fundamental frequency", "f0 (Hz)", (0,), 10, voices, foils)


def _densities(
    profile: VoiceProfile, tracks: Sequence[int], per_hertz: int
) -> Iterator[tuple[str, FloatArray, FloatArray]]:
    for track in tracks:
        counts, edges = profile.counts[track], FORMANT_EDGES if track else F0_EDGES
        if counts.any():
            shares = scipy.ndimage.gaussian_filter1d(counts / counts.sum(), _SMOOTHING_BINS)
            first, last = np.flatnonzero(shares >= 0.01 * shares.max())[[0, -1]]
            width, shown = edges[1] - edges[0], slice(first, last + 1)
            yield _TRACKS[track], edges[:-1][shown] + width / 2, shares[shown] * per_hertz / width


def _chart(
    title: str,
    x_title: str,
    tracks: Sequence[int],
    per_hertz: int,
    voices: Mapping[str, VoiceProfile],
    foils: Sequence[VoiceProfile],
) -> Chart:
    layers: list[Layer] = [
        Line("", x, y, "faded") for foil in foils for _, x, y in _densities(foil, tracks, per_hertz)
    ]
    nothing = np.zeros(0)
    keys = [Line(counted(len(foils), "foil"), nothing, nothing, "faded")]
    for number, (name, profile) in enumerate(voices.items()):
        colour, dashed = series_colour(number), number > 0
        curves = list(_densities(profile, tracks, per_hertz))
        layers += [Line(f"{name}, {track}", x, y, colour, dashed) for track, x, y in curves]
        if len(curves) > 1 and number == 0:
            peaks = np.array([(x[y.argmax()], y.max()) for _, x, y in curves])
            labels = tuple(track for track, _, _ in curves)
            layers.append(Points("", peaks[:, 0], peaks[:, 1], colour, labels=labels))
        keys.append(Line(name, nothing, nothing, colour, dashed))
    y_axis = Axis(f"Per {per_hertz} Hz", "percent")
    return Chart(title, Axis(x_title), y_axis, tuple(layers), keys=tuple(keys))
