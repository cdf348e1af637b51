"""A DataFrame's names are names, whatever their type."""

import numpy as np
import pandas as pd
import pytest

import workbench
from workbench.study.data.dataset import dataset_of

SCORES = np.random.default_rng(0).normal(size=(6, 6)) + 4 * np.eye(6)
SPEAKERS = [17, 18, 19, 20, 21, 22]


def read(scores, recordings, **options):
    data = workbench.load(scores, recordings=recordings, **options)
    return dataset_of(data._document.study).tables["scores"][0]


def by_pair(table):
    rows = table.rows
    pairs = zip(rows.questioned, rows.known, rows.score, strict=True)
    return {(rows.names[first], rows.names[second]): score for first, second, score in pairs}


def speakers_of(questioned, known):
    return pd.DataFrame({"recording": [*questioned, *known], "speaker": SPEAKERS * 2})


FORMS = {
    "integers": lambda frame: frame,
    "floats": lambda frame: frame.rename(index=float, columns=float),
    "bytes": lambda frame: frame.rename(index=b"%d".__mod__, columns=b"%d".__mod__),
    "text above": lambda frame: frame.rename(columns=str),
    "categories": lambda frame: frame.set_axis(pd.CategoricalIndex(frame.index)),
    "objects": lambda frame: frame.astype(object),
    "named axes": lambda frame: frame.rename_axis(index="call", columns="room"),
    "rows known": lambda frame: frame.T.rename_axis("known"),
    "pivot_table": lambda frame: pd.concat({"score": frame}, axis=1),
    "no index_col": lambda frame: frame.reset_index(names="Unnamed: 0"),
    "stacked": lambda frame: frame.stack().rename_axis(["questioned", "known"]),
    "listed": lambda frame: (
        frame.stack().rename_axis(["questioned", "known"]).reset_index(name="score").astype(float)
    ),
}


@pytest.mark.parametrize("scores", [SCORES, (SCORES * 9).round()], ids=["fractions", "whole"])
@pytest.mark.parametrize(("first_row", "first_column"), [(0, 100), (100, 0)])
@pytest.mark.parametrize("form", FORMS)
def test_a_matrix_of_numbered_recordings(form, first_row, first_column, scores):
    questioned, known = range(first_row, first_row + 6), range(first_column, first_column + 6)
    frame = FORMS[form](pd.DataFrame(scores, questioned, known))
    assert by_pair(read(frame, speakers_of(questioned, known))) == {
        (str(questioned[row]), str(known[column])): score
        for (row, column), score in np.ndenumerate(scores)
    }


@pytest.mark.parametrize(
    "form",
    [
        lambda table: table.set_index("recording").rename_axis(None),
        lambda table: table.set_index("recording").rename_axis(None).speaker.rename(None),
        lambda table: table.astype(float),
        lambda table: table.sample(frac=1, random_state=0).set_axis([0, 1], axis=1),
    ],
)
def test_numbered_recordings_and_speakers(form):
    frame = pd.DataFrame(SCORES, range(6), range(6, 12))
    table = read(frame, form(speakers_of(frame.index, frame.columns)))
    assert dict(zip(table.rows.names, table.speakers.names, strict=True)) == {
        str(name): str(SPEAKERS[name % 6]) for name in range(12)
    }


@pytest.mark.parametrize("names", [range(12), range(100, 112)])
def test_embeddings_of_numbered_recordings(names):
    vectors = np.random.default_rng(0).normal(size=(12, 16))
    table = read(pd.DataFrame(vectors, names), speakers_of(names[:6], names[6:]), embeddings=True)
    unit = table.vectors.unit[table.rows.names.index(str(names[3]))]
    assert unit == pytest.approx(vectors[3] / np.linalg.norm(vectors[3]))
