"""Clutter around a score set gives the clean result or a question, never another number."""

from functools import partial

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from workbench.scores.doubts.questions import Question
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.score_table import load_scores
from workbench.scores.source import Meaning, Source
from workbench.scores.tables.files import InputFile

STATISTICS = [
    np.max,
    np.min,
    np.mean,
    np.median,
    np.sum,
    np.std,
    np.ptp,
    len,
    partial(np.percentile, q=90),
    lambda line_scores: np.sum(line_scores > 0),
]
TITLES = ["Max", "Höchstwert", "平均", "moyenne", "p90", "n > 0", "Total"]
CODES = [-9999, 9999, -999.0, -1e30, 1e6, -99]
SIZES = st.integers(12, 30)


def scores_for(seed, size):
    return (np.random.default_rng(seed).normal(size=(size, size)) + 2.5 * np.eye(size)).round(4)


def read(text, **answers):
    """Return the scores by class, having followed each question's first answer."""
    try:
        source = Source(InputFile.of("scores.csv", text.encode()), answers=tuple(answers.items()))
        rows = load_scores(ParsedFiles(), (source,), Meaning(speaker_field=1), None).rows
    except Question as question:
        assert question.topic not in answers
        return read(text, **answers, **{question.topic: next(iter(question.options))})
    return [sorted(rows.score[rows.label == label]) for label in (1, 0)], answers


def by_class(scores):
    same = np.eye(len(scores), dtype=bool)
    return [sorted(scores[in_class & ~np.isnan(scores)]) for in_class in (same, ~same)]


def lines_of(grid):
    return "\n".join(",".join(map(str, line)) for line in grid)


def matrix_of(scores):
    header = ["", *(f"S{at}_room" for at in range(len(scores)))]
    return [header, *([f"S{at}_call", *line] for at, line in enumerate(scores.tolist()))]


@given(
    st.integers(0, 10**6),
    SIZES,
    st.lists(
        st.tuples(st.sampled_from(TITLES), st.sampled_from(STATISTICS), st.booleans()),
        max_size=3,
        unique_by=lambda one: one[0],
    ),
    st.none() | st.sampled_from(CODES),
    st.booleans(),
)
def test_a_cluttered_matrix(seed, size, summaries, code, index):
    scores = scores_for(seed, size)
    grid = matrix_of(scores)
    for title, statistic, _ in filter(lambda one: one[2], summaries):
        grid = [
            [*line, round(statistic(scores[at - 1]), 3) if at else title]
            for at, line in enumerate(grid)
        ]
    for title, statistic, _ in filter(lambda one: not one[2], summaries):
        grid.append(
            [
                title,
                *(round(statistic(column_scores), 3) for column_scores in scores.T),
                *[""] * (len(grid[0]) - size - 1),
            ]
        )
    if code is not None:
        grid[2][5], scores[1, 4] = code, np.nan
    if index:
        grid = [[at - 1 if at else "", *line] for at, line in enumerate(grid)]
    assert read(lines_of(grid))[0] == by_class(scores)


@given(
    st.integers(0, 10**6),
    SIZES,
    st.sets(st.sampled_from(["quotes", "truth", "index", "code", "mean"])),
)
def test_a_cluttered_table(seed, size, clutter):
    scores, random = scores_for(seed, size), np.random.default_rng(seed)
    grid = [["questioned", "known", "asv"]]
    grid += [[f"S{q}_call", f"S{k}_room", scores[q, k]] for q in range(size) for k in range(size)]
    if "code" in clutter:
        grid[2][2], scores[0, 1] = -9999, np.nan
    elif "mean" in clutter:
        grid.append(["Mittel", "alle", round(scores.mean(), 4)])
    if "truth" in clutter:
        grid = [
            [*line, int(line[0][:-5] == line[1][:-5] != "") if at else "correct"]
            for at, line in enumerate(grid)
        ]
    if "quotes" in clutter:
        grid = [
            [*line, random.choice(['"', "ok", '"as above']) if at else "note"]
            for at, line in enumerate(grid)
        ]
    if "index" in clutter:
        grid = [[at or "trial", *line] for at, line in enumerate(grid)]
    assert read(lines_of(grid))[0] == by_class(scores)


@given(st.integers(0, 10**6), st.integers(5, 40), st.floats(0, 5), st.sampled_from([0.01, 1, 100]))
def test_clean_scores_get_no_question(seed, size, offsets, scale):
    scores = scale * (
        scores_for(seed, size) + offsets * np.random.default_rng(1).normal(size=(size, 1))
    )
    assert read(lines_of(matrix_of(scores))) == (by_class(scores), {})
