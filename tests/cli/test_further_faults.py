"""Other files of the kinds in test_faulty_inputs.py: each gives the clean result or a question."""

import numpy as np
import pandas as pd
import pytest

import workbench
from tests.studies import FIXTURES
from tests.vectors import embeddings
from workbench.core.errors import UserError
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.score_table import load_scores
from workbench.scores.source import Meaning, Source
from workbench.scores.tables.files import InputFile

LAB = FIXTURES / "faults" / "lab"
CASE = ["--questioned", "Q.wav", "--suspect", "K.wav", "--suspect-speaker", "X", "--basis", "plain"]


@pytest.fixture
def matrix():
    return pd.read_csv(LAB / "scores.csv", index_col=0)


def listed_pairs(matrix):
    return matrix.stack().rename_axis(["questioned", "known"]).rename("score").reset_index()


@pytest.mark.parametrize(
    "codes", [[-9991, -9992, -9993, -9994, -9995], [-20] * 3, [-20] * 24, [-10] * 24, [-1] * 24]
)
def test_error_codes_of_other_shapes(command, write, matrix, codes):
    matrix.iloc[3, : len(codes)] = np.nan
    clean = command.json("metrics", write("a.csv", matrix.to_csv()), "--speaker-field", "1")
    matrix.iloc[3, : len(codes)] = codes
    line = ("metrics", write("a.csv", matrix.to_csv()), "--speaker-field", "1")
    assert "--answer extreme=missing" in command.refusal(*line)
    assert command.json(*line, "--answer", "extreme=missing") == clean


def test_zeros_are_asked_about_even_where_they_fill_most_cells(command, write, matrix):
    unfilled = np.random.default_rng(0).random(matrix.shape) < 0.6
    path = write("a.csv", matrix.mask(unfilled, 0).to_csv())
    assert "--answer extreme=missing" in command.refusal("metrics", path, "--speaker-field", "1")


@pytest.mark.parametrize("seed", range(30))
def test_the_long_tail_of_undeclared_lrs_is_no_code(seed):
    random = np.random.default_rng(seed)
    same = np.arange(300) < 12
    lrs = np.exp(random.normal(4 * same - 2, 1.6))
    assert (
        workbench.metrics(
            workbench.load(pd.DataFrame({"y_true": same, "y_score": lrs}))
        ).same_speaker.item()
        == 12
    )


def test_an_answer_about_the_lab_does_not_settle_the_case(command, write):
    case = (LAB / "case.csv").read_text("utf-8").replace("-1.7248", "9999")
    line = ["lineup", LAB / "error_code.csv", "--recordings", LAB / "recordings.csv", *CASE]
    line += ["--case", write("case.csv", case), "--answer", "extreme=real"]
    assert "--answer case-extreme=missing" in command.refusal(*line)
    assert command.json(*line, "--answer", "case-extreme=missing")["size"] == 24


@pytest.mark.parametrize(
    ("old", "new"), [("microphone", "micro"), (",male", ",mlae"), ("microphone", '""""')]
)
def test_more_spellings_are_asked_about(command, write, old, new):
    table = write("table.csv", (LAB / "recordings.csv").read_text("utf-8").replace(old, new, 5))
    assert "mean the same" in command.refusal("metrics", LAB / "scores.csv", "--recordings", table)


def test_decisions_under_a_truthful_header(command, write, matrix):
    table = listed_pairs(matrix)
    table["same_speaker"] = (table.score > 1).astype(int)
    path = write("a.csv", table.to_csv(index=False))
    assert "the system's own decisions" in command.refusal("metrics", path)
    assert command.json("metrics", path, "--speaker-field", "1")["same_speaker"] == 24


def test_a_summary_headed_target(command, write, matrix):
    matrix["Target"] = np.diag(matrix)
    line = ("metrics", write("a.csv", matrix.rename_axis("call").to_csv()), "--speaker-field", "1")
    assert "--answer summary=drop" in command.refusal(*line)
    assert command.json(*line, "--answer", "summary=drop")["different_speaker"] == 552


@pytest.mark.parametrize("header", ["VP,Antwort,Sicherheit", "rater,response,how_sure"])
def test_listeners_under_other_headers(header):
    rows = ["a,b,1,1,same,3", "a,b,1,2,different,1", "a,c,0,1,different,2", "a,c,0,2,same,1"]
    text = "\n".join([f"questioned,known,label,{header}", *rows])
    source = Source(InputFile.of("panel.csv", text.encode()))
    assert sorted(load_scores(ParsedFiles(), (source,), Meaning(), None).rows.score) == [-0.5, 1]


@pytest.mark.parametrize("clutter", ["mean_f0", "failed", "Mittel"])
def test_clutter_among_embeddings_is_named(command, write, clutter):
    table = pd.DataFrame(embeddings()).T.add_prefix("dim")
    if clutter == "mean_f0":
        table[clutter] = 120.5
    else:
        table.loc[clutter] = -9999.5 if clutter == "failed" else table.mean()
    assert clutter in command.refusal("metrics", write("a.csv", table.to_csv()), "--embeddings")


@pytest.mark.parametrize("header", [True, False])
def test_a_table_of_embeddings_names_its_option(command, write, header):
    table = pd.DataFrame(embeddings()).T.rename(index=lambda name: f"Ä{name}")
    path = write("a.csv", table.to_csv(header=header).encode("cp850"))
    line = ("metrics", path, "--speaker-field", "1", "--encoding", "cp850")
    assert "--embeddings" in command.refusal(*line)
    assert command.json(*line, "--embeddings")["same_speaker"] == 24


def test_what_a_notebook_holds(matrix):
    pairs = listed_pairs(matrix)
    same = pairs.questioned.str[:5] == pairs.known.str[:5]
    key = pd.DataFrame(
        {0: pairs.known, 1: pairs.questioned, 2: np.where(same, "target", "nontarget")}
    )
    assert workbench.metrics(workbench.load(pairs, key=key)).same_speaker.item() == 24
    data = workbench.load(matrix, recordings=LAB / "recordings.csv")
    few = data.where({"speaker": np.array(["S0001", "S0002", "S0003"])})
    assert workbench.metrics(few).different_speaker.item() == 6
    with pytest.raises(UserError, match="not a ndarray"):
        workbench.load(matrix.to_numpy())


@pytest.mark.parametrize("layout", ["matrix", "pairs", "classes", "case"])
def test_scores_that_are_all_equal_are_refused(command, write, matrix, layout):
    equal = matrix * 0 + 0.5
    path = write("a.csv", listed_pairs(equal).to_csv() if layout == "pairs" else equal.to_csv())
    line = ["metrics", path, "--speaker-field", "1"]
    if layout == "classes":
        line = ["metrics", write("a.csv", "0\n" * 3), "--different", write("b.csv", "0\n" * 9)]
    elif layout == "case":
        case = write("a.csv", pd.read_csv(LAB / "case.csv").assign(score=0.5).to_csv(index=False))
        line = ["lineup", LAB / "scores.csv", "--speaker-field", "1", "--case", case, *CASE]
    assert "are equal, so" in command.refusal(*line)


def test_formulas_that_were_never_calculated_are_refused(command):
    assert "stored as 0" in command.refusal("metrics", LAB.parent / "formulas_as_zero.xlsx")


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda lrs: lrs.to_csv(quoting=2),
        lambda lrs: lrs.to_csv(sep=";", decimal=","),
        lambda lrs: lrs.to_csv(sep=" ", index_label=False),
        lambda lrs: lrs.set_axis([0], axis=1).sample(frac=1, random_state=0).to_csv(),
        lambda lrs: lrs.sample(frac=1, random_state=0).to_csv(header=False),
        lambda lrs: lrs.rename(index="pair{}".format).to_csv(),
        lambda lrs: lrs.set_axis(["target"], axis=1).to_csv(index_label="X"),
        lambda lrs: lrs.assign(duration=30).set_axis(["ecapa", "duration"], axis=1).to_csv(),
    ],
)
def test_a_vector_for_each_class_as_r_and_pandas_write_it(command, write, saved_as):
    same, different = (
        write(name, saved_as(pd.read_csv(LAB.parent / "r-vectors" / name, index_col=0)))
        for name in ("same.csv", "different.csv")
    )
    metrics = command.json("metrics", same, "--different", different, "--scale", "lr")
    assert (metrics["same_speaker"], metrics["different_speaker"]) == (20, 60)
    assert metrics["cllr"] == pytest.approx(0.5435, abs=1e-4)
