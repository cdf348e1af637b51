"""A system's embeddings as rows that have names and no pairs."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from workbench.core.errors import InputError
from workbench.core.wording import listed
from workbench.scores.doubts.questions import Doubt, Option, Question, Questions
from workbench.scores.embeddings.backends import (
    ADAPTED,
    COSINE,
    FEWEST_SPEAKERS,
    Backend,
    adaptable_speakers,
    adaptation_text,
)
from workbench.scores.embeddings.means import speakers_means
from workbench.scores.embeddings.packing import unpacked
from workbench.scores.recordings import Recordings
from workbench.scores.rows import Rows
from workbench.scores.source import DoubtAnswers, Source
from workbench.scores.tables.text import Coded
from workbench.stats.arrays import BoolArray, FloatArray, IntArray


@dataclass(frozen=True, eq=False)
class Vectors:
    """`unit` has a row of length 1 for each name. `sides` mark the questioned and the known.

    A lab's `backend` scores all its system's embeddings.
    """

    model: str
    unit: FloatArray
    sides: tuple[BoolArray, BoolArray]
    backend: Backend = COSINE

    @property
    def is_background(self) -> BoolArray:
        return ~(self.sides[0] | self.sides[1])


def embedding_rows(sources: tuple[Source, ...], model: str | None) -> tuple[Rows, str, FloatArray]:
    """Return the rows, the model and the unit vectors. Further files need the lab's `model`."""
    origin = " and ".join(source.file.name for source in sources)
    if not all(source.holds_embeddings for source in sources):
        raise InputError(
            f"{origin}: embeddings and score files cannot be one system. Add them as two systems."
        )
    if any(source.key or source.different for source in sources):
        raise InputError(
            f"{origin}: embeddings take their labels from their speakers, not from a key. Add a "
            "recordings table."
        )
    parts = [unpacked(source.file) for source in sources]
    models = [name for name in parts[0].by_model if all(name in other.by_model for other in parts)]
    model = _chosen_model(origin, models, model, dict(sources[0].answers).get("model"))
    if len({part.by_model[model].shape[1] for part in parts}) > 1:
        raise InputError(
            f"{origin} have embeddings of different lengths. Make them all with one model."
        )
    names = Coded.of([name for part in parts for name in part.names])
    if len(names.values) < len(names.codes):
        raise InputError(f"{origin} have a recording in common. Remove the earlier file first.")
    vectors = np.concatenate([part.by_model[model] for part in parts], dtype=float)[
        np.argsort(names.codes)
    ]
    vectors /= np.abs(vectors).max(axis=1, keepdims=True)
    conditions: dict[str, dict[str, str]] = {}
    for part in parts:
        for column, values in part.values.items():
            conditions[column] = conditions.get(column, {}) | values
    nothing = np.zeros(0, np.int32)
    rows = Rows(
        origin,
        names.values,
        nothing,
        nothing,
        np.zeros(0),
        np.zeros(0, np.int8),
        nothing,
        len(vectors),
        conditions=conditions,
    )
    rows = rows.noting(
        f"A score is the cosine of two embeddings of {vectors.shape[1]} numbers. This program "
        "computes it, so it is not the score of the software that made them.",
        *([f"All are from the model {model}."] if model else []),
    )
    if unused := [what for part in parts for what in part.unused]:
        rows = rows.listing(f"Not used, as no recording's embedding: {listed(unused, 10)}.")
    return rows, model, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _chosen_model(origin: str, models: list[str], wanted: str | None, answer: str | None) -> str:
    if not models or (wanted is not None and wanted not in models):
        raise InputError(
            f"{origin} and the system's other embeddings are from different models. Make them "
            "all with one model."
        )
    if wanted is not None:
        return wanted
    if len(models) == 1 or answer in models:
        return answer if answer in models else models[0]
    raise Question(
        f"{origin}: every recording has embeddings from {len(models)} models. Which is the system?",
        "model",
        {model: f"Model {model[:8]}…" for model in models},
    )


def without_means(
    rows: Rows, unit: FloatArray, speakers: list[str], sources: tuple[Source, ...], *, is_new: bool
) -> tuple[Rows, FloatArray, DoubtAnswers]:
    """Leave out speakers' means. A study that was stored with them keeps them, and gets a doubt."""

    def doubt() -> Doubt | None:
        means = tuple(speakers_means(rows.names, unit, speakers))
        finding = "some embeddings are means of others, and are compared with those."
        return Doubt(finding, "", {"drop": Option("", means)}) if means else None

    stored = () if is_new else sources[0].resolved_for(sources[0].file).outcomes
    questions = Questions(rows.origin, (), stored, is_new=is_new)
    means = set(questions.settle("means", doubt))
    is_kept = np.array([name not in means for name in rows.names])
    if left_out := list(compress(rows.names, ~is_kept)):
        rows = replace(rows, names=list(compress(rows.names, is_kept)))
        rows = rows.counting("means of other embeddings", len(left_out))
        rows = rows.listing(f"Taken for speakers' means: {listed(left_out, 10)}.")
    return replace(rows, doubts=tuple(questions.unsettled)), unit[is_kept], questions.outcomes


def adapted(vectors: Vectors, speakers: list[str]) -> tuple[Vectors, str]:
    """Give a lab the adapted back end if its background is large enough, and say which it has."""
    codes = Coded.of([speaker.casefold() for speaker in speakers]).codes
    count = adaptable_speakers(vectors.unit[vectors.is_background], codes[vectors.is_background])
    backend = ADAPTED if count >= FEWEST_SPEAKERS else COSINE
    return replace(vectors, backend=backend), adaptation_text(count)


def sides_by_role(
    table_row: IntArray, recordings: Recordings | None
) -> tuple[BoolArray, BoolArray]:
    """A recording without a role is on both sides, and a background speaker's on neither."""
    side, used = np.zeros(len(table_row)), np.ones(len(table_row), dtype=bool)
    if recordings:
        side = np.where(table_row >= 0, recordings.side[table_row], 0)
        used = (table_row < 0) | ~recordings.background[table_row]
    return used & (side >= 0), used & (side <= 0)


def class_sizes(speakers: list[str], sides: tuple[BoolArray, BoolArray]) -> tuple[int, int]:
    """Count the same-speaker and the different-speaker pairs, each once."""
    codes = Coded.of(speakers).codes
    marks = [side & (codes >= 0) for side in (*sides, sides[0] & sides[1])]
    questioned, known, both = (np.bincount(codes[side], minlength=len(codes)) for side in marks)

    def pairs(rows: Any, columns: Any, shared: Any) -> int:
        return int(np.sum(rows * columns - shared * (shared + 1) // 2))

    same = pairs(questioned, known, both)
    return same, pairs(questioned.sum(), known.sum(), both.sum()) - same
