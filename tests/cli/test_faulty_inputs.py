"""Files that were once misread in silence, or were dead ends. Every answer must work."""

import gzip
import re
import shlex

import numpy as np
import pytest

from tests.studies import FIXTURES
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.score_table import load_scores
from workbench.scores.source import Meaning, Source
from workbench.scores.tables.files import InputFile
from workbench.study.storage.format1.guesses import FORMAT_1_GUESSES

FAULTS = FIXTURES / "faults"
BASE = (15, 60, 0.091667)
LAB = (24, 552, 0.041667)
CASE = "--case lab/case.csv --questioned Q.wav --suspect K.wav --suspect-speaker X --basis plain"


@pytest.fixture(autouse=True)
def in_their_folder(monkeypatch):
    monkeypatch.chdir(FAULTS)


def following_advice(command, line, advice):
    """Run a command, which must be refused with the `advice`, and then run it with that."""
    arguments = shlex.split(line)
    for option in advice:
        assert option.split()[0] in (message := command.refusal(*arguments))
        assert option in message or not option.startswith("--answer")
        arguments += shlex.split(option)
    return command.json(*arguments)


@pytest.mark.parametrize(
    ("line", "advice", "expected"),
    [
        ("base_scores.txt --key base_key.txt", [], BASE),
        ("ditto_marks.tsv", [], BASE),
        ("decisions.txt --key base_key.txt", [], BASE),
        ("decisions.txt", ["--answer labels=decisions", "--key base_key.txt"], BASE),
        ("base_scores.txt --key key_four_columns.txt", [], BASE),
        ("base_scores.txt --key key_with_extensions.txt", [], BASE),
        ("base_scores.txt --key key_true_pairs.txt", ["--unlisted-different"], BASE),
        ("third_label.txt", ["--answer third-label=drop"], BASE),
        ("alize.res --key base_key.txt", [], BASE),
        ("bob_placeholder.txt", [], BASE),
        ("bob_header.csv", [], BASE),
        ("name_score_label.txt", [], BASE),
        ("header_line_break.xlsx", [], BASE),
        ("cp850.csv", ["--encoding cp850"], BASE),
        ("lab/index_column.csv --speaker-field 1", [], LAB),
        ("numpy_header.txt", [], LAB),
        ("lab/summary_column.csv --speaker-field 1", ["--answer summary=drop"], LAB),
        ("speaker_matrix.csv", [], (8, 56, 0.182692)),
        ("speaker_table.csv", [], (8, 56, 0.182692)),
        ("listeners_signed.csv", [], (2, 2, 0)),
        ("listeners_reaction_time.csv", [], (2, 2, 0)),
        ("listeners_keys.csv", ["--same-label s"], (2, 2, 0)),
        ("listeners_no_confidence.csv", [], (2, 2, 0)),
    ],
)
def test_the_right_metrics(command, line, advice, expected):
    printed = following_advice(command, f"metrics {line}", advice)
    assert (printed["same_speaker"], printed["different_speaker"], printed["eer"]) == pytest.approx(
        expected, abs=1e-6
    )


def test_speakers_as_names_keep_their_cllr(command):
    assert command.json("metrics", "speaker_matrix.csv", "--scale", "ln")["cllr"] == pytest.approx(
        0.690782, abs=1e-6
    )


def test_listeners_equal_answers_all_count():
    table = load_scores(
        ParsedFiles(), (Source(InputFile.read(FAULTS / "listeners_signed.csv")),), Meaning(), None
    )
    assert sorted(table.rows.score) == [-1.25, -0.75, 0.75, 1.25]


@pytest.mark.parametrize(
    ("line", "advice", "key", "expected"),
    [
        (
            "lab/summary_column.csv --speaker-field 1 --questioned S0001_call1.wav --suspect "
            "S0001_room1.wav --basis plain",
            ["--answer summary=drop"],
            "lr",
            20.8,
        ),
        (
            f"lab/error_code.csv --recordings lab/recordings.csv {CASE}",
            ["--answer extreme=missing"],
            "linear_lr",
            29.8,
        ),
        (f"lab/scores.csv --recordings lab/recordings_merged_cells.xlsx {CASE}", [], "size", 25),
        (f"lab/scores.csv --recordings lab/recordings_spellings.csv {CASE}", [], "size", 25),
    ],
)
def test_the_right_case(command, line, advice, key, expected):
    assert following_advice(command, f"lineup {line}", advice)[key] == pytest.approx(
        expected, abs=0.05
    )


def test_blanks_that_drop_foils_are_counted(command, write):
    table = write(
        "table.csv",
        re.sub(
            r"(S000[1-4],known),male", r"\1,", (FAULTS / "lab/recordings.csv").read_text("utf-8")
        ),
    )
    printed = command.json("lineup", "lab/scores.csv", "--recordings", table, *CASE.split())
    assert printed["size"] == 21
    assert "4 known recordings without a value for sex" in printed["warnings"][0]


def test_spellings_of_a_condition_are_asked_about(command, write):
    table = write(
        "table.csv",
        (FAULTS / "lab/recordings.csv").read_text("utf-8").replace("microphone", "mic", 5),
    )
    line = f"lineup lab/scores.csv --recordings {table.as_posix()} {CASE}"
    assert following_advice(command, line, ["--answer spellings=merge"])["size"] == 25
    assert following_advice(command, line, ["--answer spellings=keep"])["size"] == 20


def test_a_truth_column_is_no_system(command):
    rows = command.json("validate", "truth_column.csv", "--speaker-field", "1", "--basis", "plain")[
        "rows"
    ]
    (fusion,) = (row for row in rows if row["method"] == "fusion")
    assert (fusion["system"], fusion["eer"]) == (
        "asv_score+cm_score",
        pytest.approx(0.227, abs=5e-4),
    )


def test_guessed_sides_are_told_and_can_be_swapped(command):
    line = ("validate", "questioned_first.csv", "--speaker-field", "1", "--basis", "plain")
    command.json(*line)
    assert "known is column 1; questioned is column 2; score is column 3" in command.err
    assert "--swap-sides" in command.err
    rows = command.json(*line, "--swap-sides")["rows"]
    assert next(row["cllr"] for row in rows if row["method"] == "lineup") == pytest.approx(
        0.396, abs=5e-4
    )


def test_an_encoding_is_named_and_can_be_chosen(command):
    command.json("metrics", "cp1251.csv", "--speaker-field", "1")
    assert "Windows-1252" in command.err
    command.json("metrics", "cp1251.csv", "--speaker-field", "1", "--encoding", "windows-1251")
    assert "Иванов0_call1.wav" in command.err


def test_a_verbal_scale_is_put_in_order(command, write):
    answers = {"a_1,a_2": "surely", "b_1,b_2": "maybe", "a_1,b_2": "hardly", "b_1,a_2": "never"}
    path = write(
        "panel.csv",
        "\n".join(
            [
                "listener,questioned,known,response",
                *(f"L1,{pair},{word}" for pair, word in answers.items()),
            ]
        ),
    )
    assert '--answer "order=' in command.refusal("metrics", path, "--speaker-field", "1")
    assert (
        command.json(
            "metrics", path, "--speaker-field", "1", "--answer", "order=never<hardly<maybe<surely"
        )["eer"]
        == 0
    )


@pytest.mark.parametrize("answer", ["missing", "real"])
def test_the_largest_float_is_asked_about_and_plots(command, tmp_path, answer):
    line = (
        "congruence lab/largest_float.csv lab/scores.csv --speaker-field 1 --plot "
        f"{(tmp_path / 'p.png').as_posix()}"
    )
    assert following_advice(command, line, [f"--answer extreme={answer}"])["comparisons"] == 576 - (
        answer == "missing"
    )


def test_linked_speakers_are_a_question_once_a_case_rests_on_them(command, lab, write):
    names = {name: f"r{at}x" for at, name in enumerate(lab.questioned + lab.known)}
    rows = [
        f"{names[q]},{names[k]},{score},{q[:4] == k[:4]:d}"
        for (q, k), score in lab.scores["alpha"].items()
    ]
    path = write("linked.csv", "\n".join(["questioned,known,score,label", *rows]))
    assert command.json("metrics", path)["same_speaker"] == 48
    printed = following_advice(
        command,
        f"lineup {path.as_posix()} --questioned r0x --suspect r48x",
        ["--answer linked=accept"],
    )
    assert (printed["checks"][0]["title"], printed["checks"][0]["status"]) == (
        "Files read as meant",
        "attention",
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("formulas_without_values.xlsx", None, "formulas without their values"),
        ("stray_cell.xlsx", None, "line 1048576"),
        ("scores.RData", gzip.compress(b"RDX3\nX\n\0\0\0\3", mtime=0), "write.csv"),
        ("scores.rds", gzip.compress(b"X\n\0\0\0\3", mtime=0), "write.csv"),
        ("scores.h5", b"\x89HDF\r\n\x1a\n\0\0", "HDF5"),
    ],
)
def test_a_refusal_says_what_the_file_is(command, write, name, content, words):
    assert words in command.refusal("metrics", write(name, content) if content else name)


@pytest.mark.parametrize(
    "name", ["lab/summary_column.csv", "lab/error_code.csv", "ditto_marks.tsv"]
)
def test_a_file_that_format_1_misread_keeps_its_numbers_and_its_doubt(name):
    source = Source(InputFile.read(FAULTS / name))
    old = load_scores(
        ParsedFiles(FORMAT_1_GUESSES),
        (source,),
        Meaning(speaker_field=1 if "lab" in name else None),
        None,
    )
    again = load_scores(
        ParsedFiles(), old.sources, Meaning(speaker_field=1 if "lab" in name else None), None
    )
    assert np.array_equal(old.rows.score, again.rows.score)
    assert len(again.rows.doubts) == 1
