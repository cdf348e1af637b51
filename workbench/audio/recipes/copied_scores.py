"""One system's scores of a case and of the lab's copies, and the file that keeps them."""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import numpy as np

from workbench.audio.measures import Measures
from workbench.audio.recognisers.model import Model
from workbench.core.errors import InputError
from workbench.scores.tables.files import InputFile
from workbench.stats.arrays import FloatArray


class Heard(NamedTuple):
    """A case's recording, or a copy of a lab's. A case's recipes go by their numbers."""

    name: str
    recipe: int
    is_copy: bool


@dataclass(frozen=True, eq=False)
class CopiedScores:
    """Each questioned recording's row has a score for each of the `known`, which are `enrolled`.

    The `measures` are those of the copies. For the `lab_hash`, see `CaseAndLab`.
    """

    model: Model
    lab_hash: str
    known: tuple[Heard, ...]
    enrolled: FloatArray
    rows: dict[Heard, FloatArray]
    measures: Mapping[Heard, Measures]

    def without_case_rows(self) -> "CopiedScores":
        return replace(self, rows={one: row for one, row in self.rows.items() if one.is_copy})

    def file(self, name: str) -> InputFile:
        """It is a model's file with further arrays."""
        measures = [(heard, astuple(values)) for heard, values in self.measures.items()]
        arrays = {
            "copies": np.array(
                json.dumps([self.lab_hash, list(self.rows), self.known, measures]).encode()
            ),
            "copies_enrolled": self.enrolled,
            "copies_scores": np.array(list(self.rows.values())),
        }
        return replace(self.model, parameters={**self.model.parameters, **arrays}).file(name)

    @classmethod
    def of(cls, file: InputFile) -> "CopiedScores":
        model = Model.of(file)
        parameters = dict(model.parameters)
        try:
            lab_hash, questioned, known, measures = json.loads(parameters.pop("copies").item())
            enrolled, scores = parameters.pop("copies_enrolled"), parameters.pop("copies_scores")
            return cls(
                replace(model, parameters=parameters),
                lab_hash,
                tuple(Heard(*one) for one in known),
                enrolled,
                {Heard(*one): row for one, row in zip(questioned, scores, strict=True)},
                {Heard(*one): Measures(*values) for one, values in measures},
            )
        except (ValueError, TypeError, LookupError) as error:
            raise InputError(f"{file.name} is damaged. Score the case again.") from error
