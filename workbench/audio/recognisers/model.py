"""A trained recogniser, and the file with which a later case is scored in the same way."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from typing import Any

import numpy as np

from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import Network, NetworkFile
from workbench.audio.recognisers.neural import network_of, neural
from workbench.audio.recognisers.recogniser import Parameters, Recogniser
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.audio.recording import Part
from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.scores.tables.files import InputFile


@dataclass(frozen=True, eq=False)
class Model:
    """`heard` are hashes of the background's recordings and speakers' names.

    `parts` says how the lab's files were read, by name. A model of any revision can be read, so
    that its study opens. A neural one scores with its `embedder`, whose embeddings it keeps.
    """

    key: str
    revision: int
    parameters: Parameters
    heard: frozenset[str]
    parts: Mapping[str, Part] = field(default_factory=dict)
    embedder: Embedder | None = None

    @property
    def network(self) -> NetworkFile | None:
        return network_of(self.parameters)

    def with_network(self, network: Network) -> "Model":
        """Take a network that was opened as this model's, and give it the lab's embeddings."""
        assert self.network and self.network.sha256 == network.file.sha256
        assert self.network.family == network.file.family
        embedder = Embedder(network)
        embedder.restore(self.parameters)
        return replace(self, embedder=embedder)

    @property
    def is_outdated(self) -> bool:
        return self.key in RECOGNISERS and RECOGNISERS[self.key].revision != self.revision

    @property
    def recogniser(self) -> Recogniser:
        """Raise InputError unless this release scores as the one that trained the model did."""
        if self.key not in RECOGNISERS:
            raise InputError(
                f"This release has no recogniser {quoted(self.key)}.",
                advice="Use the release that trained the model.",
            )
        if self.is_outdated:
            raise InputError(
                f"The model of {self.key} is from a release that scored in another way, so new "
                "scores would not match the lab's.",
                advice="Score the lab's recordings again, without a model, and use the new scores "
                "and the new model.",
            )
        return neural(self.embedder) if self.embedder else RECOGNISERS[self.key]

    def file(self, name: str) -> InputFile:
        output = io.BytesIO()
        arrays: dict[str, Any] = {
            "system": self.key,
            "revision": self.revision,
            "heard": sorted(self.heard),
            "parts": json.dumps({name: astuple(part) for name, part in self.parts.items()}),
            **self.parameters,
            **(self.embedder.arrays() if self.embedder else {}),
        }
        np.savez(output, **arrays)
        return InputFile.of(name, output.getvalue())

    @classmethod
    def of(cls, file: InputFile) -> "Model":
        try:
            arrays = dict(np.load(io.BytesIO(file.data), allow_pickle=False))
            key, revision = str(arrays.pop("system")), int(arrays.pop("revision"))
            heard = frozenset(arrays.pop("heard").tolist())
            stored = json.loads(str(arrays.pop("parts", "{}")))
            parts = {name: Part(*values) for name, values in stored.items()}
        except (ValueError, TypeError, LookupError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{file.name} is not a model file of this program. Choose the one that was "
                "written with the scores."
            ) from error
        return cls(key, revision, arrays, heard, parts)


def speaker_hash(speaker: str) -> str:
    return hashlib.sha256(speaker.casefold().encode()).hexdigest()
