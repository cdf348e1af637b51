"""Every recogniser. The first is the one that the window proposes."""

from workbench.audio.recognisers.dot import DOT
from workbench.audio.recognisers.long_term_formants import FORMANTS
from workbench.audio.recognisers.neural import NEURAL
from workbench.audio.recognisers.recogniser import Recogniser
from workbench.core.errors import UserError
from workbench.core.wording import quoted

RECOGNISERS = {recogniser.key: recogniser for recogniser in (DOT, FORMANTS, NEURAL)}


def recogniser_named(key: str, *, has_network: bool) -> Recogniser:
    if key not in RECOGNISERS:
        raise UserError(f"There is no system {quoted(key)}. Choose {' or '.join(RECOGNISERS)}.")
    if RECOGNISERS[key].needs_network and not has_network:
        raise UserError(f"The system {key} needs the file of a speaker network.", "network")
    return RECOGNISERS[key]
