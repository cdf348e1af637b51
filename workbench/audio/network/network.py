"""A speaker network: the facts that identify it, and the opened file that runs it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from workbench.audio.network.front_end import BANDS, FAMILY_NAMES, Family
from workbench.audio.network.onnx_file import ADVICE, session_of
from workbench.core.errors import InputError
from workbench.core.memory import Memory
from workbench.scores.doubts.questions import Question
from workbench.scores.tables.files import InputFile
from workbench.stats.arrays import FloatArray

FAMILY_TOPIC = "family"
_TRIAL_FRAMES = 100


@dataclass(frozen=True)
class NetworkFile:
    """What a study or a model keeps of a network."""

    name: str
    sha256: str
    family: Family

    def text(self) -> str:
        return f"{self.name} ({FAMILY_NAMES[self.family]}, SHA-256 {self.sha256})"


@dataclass(frozen=True, eq=False)
class Network:
    """It has all the `embeddings` that it has made, so keep it for as long as its study."""

    file: NetworkFile
    _session: Any = field(repr=False)
    memory: Memory = field(default_factory=Memory, repr=False)
    embeddings: dict[str, FloatArray] = field(default_factory=dict, repr=False)

    def unit_vector(self, bands: FloatArray) -> FloatArray:
        """Embed one piece of speech, (frames, 80). Any thread may call this."""
        centred = (bands - bands.mean(axis=0)).astype(np.float32)
        try:
            (output,) = self._session.run(None, {self._session.get_inputs()[0].name: centred[None]})
        except Exception as error:  # onnxruntime's errors have no narrower base
            raise self._faulty() from error
        vector = np.asarray(output, dtype=float)
        is_one_vector = vector.ndim == 2 and len(vector) == 1 and vector.size > 1
        if not (is_one_vector and np.isfinite(vector).all() and vector.any()):
            raise self._faulty()
        return vector[0] / np.linalg.norm(vector)

    def _faulty(self) -> InputError:
        return InputError(
            f"{self.file.name} gives no embedding: it is damaged, or of another kind.",
            "network",
            ADVICE,
        )


def open_network(path: Path, family: str = "", expected: NetworkFile | None = None) -> Network:
    """Raise a Question if neither the file nor `family` says which family it is of.

    With `expected`, it must be that very network, under any name.
    """
    if not path.is_file():
        raise InputError(f"There is no speaker network at {path}.", "network", "Choose it again.")
    file = InputFile.read(path)
    if expected and file.sha256 != expected.sha256:
        raise InputError(
            f"{file.name} is not the speaker network that scored the lab, or it has changed "
            f"since. That was {expected.text()}.",
            "network",
            "Choose that file, or score the lab again with this one.",
        )
    session = session_of(file)
    _require_signature(file.name, session)
    chosen = expected.family if expected else _family(file.name, session, family)
    network = Network(NetworkFile(file.name, file.sha256, chosen), session)
    first, second = map(
        network.unit_vector, np.random.default_rng(0).normal(size=(2, _TRIAL_FRAMES, BANDS))
    )
    if np.array_equal(first, second):
        raise InputError(f"{file.name} gives all sounds one embedding.", "network", ADVICE)
    return network


def _require_signature(name: str, session: Any) -> None:
    takes, gives = (
        [port.shape for port in ports] for ports in (session.get_inputs(), session.get_outputs())
    )
    match takes, gives:
        case [[_, frames, bands]], [[_, _]] if bands == BANDS and not isinstance(frames, int):
            return

    def text(shapes: list[list[object]]) -> str:
        sizes = (", ".join(str(size or "any") for size in shape) for shape in shapes)
        return " and ".join(f"({size})" for size in sizes) or "nothing"

    raise InputError(
        f"{name} is another kind of neural network. It takes {text(takes)} and gives "
        f"{text(gives)}, where a speaker network takes (batch, frames, {BANDS}) and gives "
        "(batch, dimensions).",
        "network",
        ADVICE,
    )


def _family(name: str, session: Any, answer: str) -> Family:
    stated = session.get_modelmeta().custom_metadata_map.get("framework", "").strip().lower()
    if not stated and session.get_inputs()[0].name == "feats":
        stated = "wespeaker"
    for family in FAMILY_NAMES:
        if family == (stated or answer):
            return family
    if stated:
        raise InputError(
            f"{name} is a speaker network of {stated}, which prepares sound in another way.",
            "network",
            ADVICE,
        )
    raise Question(
        f"{name} does not say which toolkit made it, and each prepares sound in its own way. "
        "Where is it from?",
        FAMILY_TOPIC,
        {family: f"From {title}" for family, title in FAMILY_NAMES.items()},
    )
