"""The program's own scores enter a study as they are."""

import pytest

from workbench.scores.computed import ComputedScores
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.score_table import load_scores
from workbench.scores.source import Meaning


@pytest.mark.parametrize(
    "write", [ComputedScores.pairs, lambda rows: ComputedScores.matrix(rows, "")]
)
def test_scores_that_look_like_clutter_are_all_kept(write):
    names = ["mean", "total", 'a,"b"', *map(str, range(9))]
    rows = {
        f"q{row}": {name: row / 7 + at / 50 for at, name in enumerate(names)} for row in range(12)
    }
    rows["q3"]["4"] = rows["q5"]["6"] = -9999
    table = load_scores(
        ParsedFiles(), (write(rows).source("a.csv"),), Meaning(), None, for_case=True
    )
    expected = sorted(score for row in rows.values() for score in row.values())
    assert sorted(table.rows.score) == pytest.approx(expected, abs=1e-6)
    assert set(table.rows.names) == {*names, *rows}
    assert table.rows.doubts == ()
