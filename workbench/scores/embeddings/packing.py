"""Embeddings as the one plain file that a study stores, whatever form they came in."""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.wording import listed
from workbench.scores.embeddings.embedding import FEWEST_TO_JUDGE, Embedding, is_mean_of_all
from workbench.scores.embeddings.formats import embeddings_in_files
from workbench.scores.source import EMBEDDINGS, Source
from workbench.scores.tables.files import InputFile
from workbench.scores.tables.layout import Layout, Shape
from workbench.scores.tables.table import Table
from workbench.scores.tables.text import clean
from workbench.scores.vocabulary import TOTALS, header_word
from workbench.stats.arrays import BoolArray, FloatArray

MOST_EMBEDDINGS = 100_000
_ROWS_SHOWN = 200
_FAR_LARGER = 100


@dataclass(frozen=True, eq=False)
class Unpacked:
    """`names` are sorted. Each model that all of them have gives a matrix, with a row each."""

    names: list[str]
    by_model: dict[str, FloatArray]
    values: dict[str, dict[str, str]]
    unused: list[str]


def embeddings_source(paths: Sequence[Path], encoding: str = "") -> Source:
    """Several files are the parts of one system, which is then named after their folder."""
    name = paths[0].resolve().name if paths[0].is_dir() else paths[0].stem
    if len(paths) > 1:
        name = paths[0].resolve().parent.name
    stems = [path.stem for path in paths]
    names = stems if len(set(stems)) == len(stems) else list(map(str, paths))
    return packed(name, embeddings_in_files(dict(zip(names, paths, strict=True)), encoding))


def packed(origin: str, embeddings: list[Embedding]) -> Source:
    embeddings = _each_once(sorted(embeddings, key=lambda one: clean(one.name)))
    names = [clean(one.name) for one in embeddings]
    if not 0 < len(names) <= MOST_EMBEDDINGS:
        raise InputError(
            f"{origin} has {len(names):,} embeddings, and a system takes 1 to {MOST_EMBEDDINGS:,}."
        )
    if twice := [name for name, count in Counter(names).items() if count > 1 or not name]:
        raise InputError(
            f"{origin} has no name, or one name twice, for some embeddings: {listed(twice, 3)}. "
            "Keep one of each."
        )
    models = sorted(set.intersection(*(set(one.by_model) for one in embeddings)))
    if not models:
        raise InputError(
            f"{origin} mixes embeddings from different models, and no model made them all. Their "
            "cosines would mean nothing. Make them all with one model."
        )
    columns = sorted({column for one in embeddings for column in one.values})
    arrays: dict[str, Any] = {
        f"vectors{at}": _matrix(origin, embeddings, model) for at, model in enumerate(models)
    }
    values = np.array(
        [[one.values.get(column, "") for one in embeddings] for column in columns], dtype=str
    )
    beside = dict.fromkeys(one.unused for one in embeddings)
    if unused := list(dict.fromkeys(chain.from_iterable(beside))):
        arrays["unused"] = np.array(unused)
    output = io.BytesIO()
    np.savez(
        output,
        names=np.array(names),
        models=np.array(models),
        columns=np.array(columns, dtype=str),
        values=values,
        **arrays,
    )
    return Source(InputFile.of(f"{origin}.npz", output.getvalue()), roles=(EMBEDDINGS,))


def _each_once(embeddings: list[Embedding]) -> list[Embedding]:
    """Kaldi writes a recording again as the mean of a speaker who has its name."""

    def is_repeat(earlier: Embedding, one: Embedding) -> bool:
        return (earlier.name, earlier.by_model.keys()) == (one.name, one.by_model.keys()) and all(
            np.array_equal(vector, earlier.by_model[model])
            for model, vector in one.by_model.items()
        )

    return embeddings[:1] + [
        one for earlier, one in pairwise(embeddings) if not is_repeat(earlier, one)
    ]


def _matrix(origin: str, embeddings: list[Embedding], model: str) -> FloatArray:
    by_length = {len(one.by_model[model]): one.name for one in embeddings}
    if len(by_length) > 1:
        examples = listed([f"{name} has {length}" for length, name in by_length.items()], 3)
        raise InputError(
            f"{origin} mixes embeddings of different lengths: {examples}. Make them all with one "
            "model."
        )
    matrix = np.array([one.by_model[model] for one in embeddings])
    unusable = ~np.isfinite(matrix).all(axis=1) | ~matrix.any(axis=1)
    if unusable.any():
        names = listed([one.name for one in compress(embeddings, unusable)], 3)
        raise InputError(
            f"{origin}: the embedding of {names} is all zero, or has a value that is no number, "
            "so it has no cosine. Remove it, or make it again."
        )
    if (strays := _strays(matrix, [one.name for one in embeddings])).any():
        names = listed([one.name for one in compress(embeddings, strays)], 3)
        raise InputError(
            f"{origin}: the embedding of {names} looks like an error code or a summary of the "
            "others, not like a recording's. Remove it."
        )
    return matrix


def _strays(matrix: FloatArray, names: list[str]) -> BoolArray:
    sizes = np.abs(matrix).max(axis=1)
    strays = (sizes > _FAR_LARGER * np.median(sizes)) | [
        header_word(name) in TOTALS for name in names
    ]
    if matrix.shape[1] >= FEWEST_TO_JUDGE:
        strays |= np.ptp(matrix, axis=1) == 0
    return strays | is_mean_of_all(matrix)


def unpacked(file: InputFile) -> Unpacked:
    try:
        arrays = np.load(io.BytesIO(file.data), allow_pickle=False)
        names = arrays["names"].tolist()
        by_model = {
            model: arrays[f"vectors{at}"] for at, model in enumerate(arrays["models"].tolist())
        }
        values = {
            column: dict(zip(names, cells, strict=True))
            for column, cells in zip(
                arrays["columns"].tolist(), arrays["values"].tolist(), strict=True
            )
        }
        unused = arrays["unused"].tolist() if "unused" in arrays else []
    except (ValueError, LookupError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{file.name} is damaged. Add the embeddings again.") from error
    return Unpacked(names, by_model, values, unused)


def overview(file: InputFile) -> Table:
    """Show embeddings as a table, for the import dialog."""
    embeddings = unpacked(file)
    names, vectors = (
        embeddings.names[:_ROWS_SHOWN],
        next(iter(embeddings.by_model.values()))[:_ROWS_SHOWN],
    )
    cells = {
        "recording": names,
        "embedding": [
            f"{vector[0]:.4g}, {vector[1]:.4g} … ({len(vector)} numbers)" for vector in vectors
        ],
    }
    cells |= {
        column: [by_name[name] for name in names] for column, by_name in embeddings.values.items()
    }
    columns = [pa.chunked_array([texts], pa.string()) for texts in cells.values()]
    layout = Layout("", "", ",", Shape(len(cells), 1, 0, header=True))
    return Table(file.name, layout, tuple(cells), columns, np.arange(1, len(names) + 1), 0)
