"""Every recogniser. The first is the one that the window proposes."""

from workbench.audio.recognisers.classical import DOT, FORMANTS
from workbench.audio.recognisers.neural import NEURAL

RECOGNISERS = {recogniser.key: recogniser for recogniser in (DOT, FORMANTS, NEURAL)}
