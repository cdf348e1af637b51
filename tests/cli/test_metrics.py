import math

import pytest

INF = math.inf


def labelled(same, different):
    return "".join(
        [f"target {score}\n" for score in same] + [f"nontarget {score}\n" for score in different]
    )


@pytest.mark.parametrize(
    ("same", "different", "scale", "expected"),
    [
        ([1, 3, 4], [0, 2], "raw", {"eer": 0.2, "cllr_min": 0.404563}),
        ([0, 1], [0, 1], "raw", {"eer": 0.5}),
        ([1, 2], [0, 1], "raw", {"eer": 0.25}),
        ([2, 3], [0, 1], "raw", {"eer": 0}),
        ([INF, 0], [-INF, 0], "ln", {"cllr": 0.5, "eer": 0.25}),
        ([INF, 1], [0, 1], "lr", {"cllr": 0.5, "eer": 0.25}),
        ([-800, 1], [-1, -1], "ln", {"cllr": 288.878}),
        ([10], [0.1], "lr", {"cllr": 0.137504}),
        ([1], [-1], "log10", {"cllr": 0.137504}),
        ([math.log(10)], [math.log(0.1)], "ln", {"cllr": 0.137504}),
    ],
)
@pytest.mark.parametrize("step", [1, -1], ids=["in order", "reversed"])
def test_small_inputs_on_which_other_tools_go_wrong(
    command, write, same, different, scale, expected, step
):
    lines = labelled(same, different).splitlines(keepends=True)[::step]
    printed = command.json("metrics", write("s.txt", "".join(lines)), "--scale", scale)
    assert {key: printed[key] for key in expected} == pytest.approx(expected, rel=5e-6)
    assert (printed["same_speaker"], printed["different_speaker"]) == (len(same), len(different))


def test_the_table_says_why_cllr_is_undefined(command, write):
    assert command.run("metrics", write("s.txt", labelled([1, 3, 4], [0, 2]))) == 0
    assert "20.000%" in command.out
    assert "undefined: raw scores are not LRs" in command.out
