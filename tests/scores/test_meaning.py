"""Labels, speakers, scales, repeats and names, through the command line."""

import gzip
import io

import numpy as np
import openpyxl
import pytest

from workbench.scores.joining import NameIndex
from workbench.scores.tables import files

HEADER = "questioned,known,score,label\n"
GOOD = HEADER + "a_1,a_2,3,same\na_1,b_2,1,different\nb_1,b_2,4,same\nb_1,a_2,0,different\n"
UNLABELLED = "questioned,known,score\na_1,a_2,3\na_1,b_2,1\nb_1,b_2,4\nb_1,a_2,0\n"
MATRIX = ",a_2,b_2\na_1,3,1\nb_1,0,4\n"


def counts(printed):
    return printed["same_speaker"], printed["different_speaker"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", ["is empty", "Export it again"]),
        (HEADER, ["no rows of data", "Export it again"]),
        (np.random.default_rng(0).bytes(4000), ["not a text file", "Export it again"]),
        (b"RIFF\x24\x08\0\0WAVEfmt " + bytes(999), ["not a text file"]),
        (gzip.compress(GOOD.encode())[:-12], ["incomplete gzip", "again"]),
        (b"PK\x03\x04 cut short", ["not a readable spreadsheet", "Save it again"]),
        (GOOD + "c_1,a_", ["line 6", "2 cells", "Correct the line"]),
        (GOOD.replace("b_2,1,", "b_2,1,5,"), ["line 3", "5 cells"]),
        (
            GOOD.replace("\nb_1,b_2,4", "\n\n \nb_1,b_2,#DIV/0!"),
            ["line 6", "#DIV/0!", "not a number", "Correct it"],
        ),
        ("a_2 a_1 oops\na_2 b_1 0.5\nb_2 b_1 1.5\nb_2 a_1 0.5\n", ["line 1", "oops"]),
        ("a_2 a_1\na_2 b_1 0.5\nb_2 b_1 1.5\nb_2 a_1 0.5\n", ["line 1", "2 cells"]),
        (MATRIX.replace("4", "x"), ["line 3, under b_2"]),
        (MATRIX + "Total,3,5\n", ["Total", "summary=drop"]),
        (GOOD + "Total,,8,\n", ["line 6", "known name is missing"]),
        (GOOD.replace("different", "same"), ["only same-speaker", "Check the labels"]),
        (GOOD + "a_1,a_2,3,different\n", ["both labels", "line 2", "line 6", "Correct the labels"]),
        ("label score\n0 .1\n1 .2\n2 .3\n3 .4\n", ["4 labels", "line 2"]),
        ("label score\n0 .1\n1 .2\n-1 .3\n", ["3 labels"]),
        (GOOD.replace("same", "H0").replace("different", "H1"), ["H0", "H1", "--same-label"]),
        (GOOD + "a_1,a_2,3.5,same\n", ["different scores", "--average-repeats"]),
        (UNLABELLED, ["field 1 gives 2 speakers", "--speaker-field"]),
        ("1.5\n2.5\n", ["no labels", "--different"]),
        ("left,right,score\na,b,1.5\n", ["questioned", "--column"]),
        ("label;score\n1;1,5\n0;0.5\n", ["line 2", "comma", "point"]),
        ("label\tscore\n1\t1,234\n0\t12\n", ["line 2", "thousands separator"]),
        ("1 1.5\n1 0.5\n0 2.5\n0 3.5\n", ["distances", "--lower-is-same"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_damaged_or_ambiguous_file_gets_its_cause_and_remedy(command, write, content, expected):
    message = command.refusal("metrics", write("export.csv", content))
    assert [words for words in ["export.csv", *expected] if words not in message] == [], message


def test_a_missing_file_is_named(command, tmp_path):
    assert "absent.csv cannot be opened" in command.refusal("metrics", tmp_path / "absent.csv")


def test_sources_that_disagree_stop_the_import(command, write):
    table = write("table.csv", "recording,speaker\na_1,A\na_2,B\nb_1,B\nb_2,B\n")
    message = command.refusal("metrics", write("s.csv", GOOD), "--recordings", table)
    assert "2 comparisons" in message
    assert "line 2 (a_1 against a_2)" in message


def test_the_same_label_settles_hypothesis_names(command, write):
    path = write("s.csv", GOOD.replace("same", "H1").replace("different", "H2") + "c_1,a_2,2,H2\n")
    assert counts(command.json("metrics", path, "--same-label", "h1")) == (2, 3)
    assert "Say which" in command.refusal("metrics", path, "--same-label", "H0")


def test_a_systems_own_decision_is_no_label(command, write):
    path = write("s.csv", GOOD.replace("label", "dec"))
    assert "no labels" in command.refusal("metrics", path)


@pytest.mark.parametrize("option", [("--speaker-field", 1), ("--speaker-pattern", "^(.)_")])
def test_speakers_from_names(command, write, option):
    assert counts(command.json("metrics", write("s.csv", UNLABELLED), *option)) == (2, 2)


def test_columns_can_be_given_their_roles(command, write):
    path = write("s.csv", GOOD.replace(HEADER, "w,x,y,z\n"))
    options = ["--column=questioned=w", "--column=known=2", "--column=score=Y", "--column=label=z"]
    assert counts(command.json("metrics", path, *options)) == (2, 2)


def test_no_row_disappears_uncounted(command, write):
    extra = (
        "a_1,a_2,3,same\n\na_1,a_1,9,same\nc_1,a_2,,different\nc_1,b_2,NaN,different\nd_1,b_2,1,\n"
    )
    assert counts(command.json("metrics", write("s.csv", "My title\n" + GOOD + extra))) == (2, 2)
    for words in (
        "9 scores read",
        "1 unlabelled",
        "lines above the table (1)",
        "empty rows (1)",
        "identical repeats (1)",
        "against themselves (1)",
        "empty or NaN scores (2)",
        "line 10 (c_1 against a_2)",
    ):
        assert words in command.err


def test_repeats_can_be_averaged(command, write):
    path = write(
        "s.csv", "questioned,known,log10LR,label\na,b,0,same\na,b,2,same\na,c,-1,different\n"
    )
    assert command.json("metrics", path, "--average-repeats")["cllr"] == pytest.approx(np.log2(1.1))


def test_nameless_repeats_are_all_kept(command, write):
    assert counts(command.json("metrics", write("s.txt", "1 2.5\n1 2.5\n0 0.5\n0 0.5\n"))) == (2, 2)


def test_a_blank_speaker_is_unlabelled(command, write):
    table = write("table.csv", "recording,speaker\na_1,A\na_2,A\nb_1,\nb_2,B\n")
    assert counts(command.json("metrics", write("s.csv", UNLABELLED), "--recordings", table)) == (
        1,
        1,
    )


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("recording,speaker\nx,A\ny,B\n", "No name in s.csv"),
        ("recording,speaker\na_1,A\na_1,B\n", "line 3: a_1 is on line 2 too"),
        ("recording,speaker\na_1,Ann\na_2,ann\n", "letter case"),
        ("one,two,three\na_1,A,f\n", "recording's name"),
    ],
)
def test_a_faulty_recordings_table(command, write, table, expected):
    assert expected in command.refusal(
        "metrics", write("s.csv", GOOD), "--recordings", write("t.csv", table)
    )


def test_conditions_ignore_spelling_and_a_blank_fails(command, write):
    table = write("t.csv", "file;spk;Gender\na_1;A;Female\na_2;A; F\nb_1;B;\nb_2;B;female.\n")
    printed = command.json(
        "metrics", write("s.csv", GOOD), "--recordings", table, "--where", "gender=FEMALE"
    )
    assert counts(printed) == (1, 1)


def test_roles_turn_a_matrix_round(command, write):
    table = "recording,speaker,role,room\na_1,A,known,x\nb_1,B,known,y\n"
    table += "a_2,A,questioned,z\nb_2,B,questioned,z\n"
    options = "--recordings", write("t.csv", table), "--known-where", "room=x"
    assert counts(command.json("metrics", write("m.csv", MATRIX), *options)) == (1, 1)
    assert "sides are swapped" in command.err


@pytest.mark.parametrize("corner", ["", "id"])
def test_a_matrix_of_numbered_recordings(command, write, corner):
    path = write("m.csv", f"{corner},11,21\n12,3.5,1.5\n22,0.5,4.5\n13,2.5,0.5\n")
    assert counts(command.json("metrics", path, "--speaker-pattern", "^.")) == (3, 3)


@pytest.mark.parametrize("header", [",a_1,a_2,b_1", ",a_1.wav,a_2.wav,b_1.wav"])
def test_a_mirrored_matrix_counts_each_pair_once(command, write, header):
    path = write("m.csv", f"{header}\na_1,9,3,1\na_2,3,9,0\nb_1,1,0,9\n")
    assert counts(command.json("metrics", path, "--speaker-field", 1)) == (1, 2)


def test_a_triangular_matrix_keeps_its_empty_first_row(command, write):
    path = write("m.csv", ",a_1,a_2,b_1\na_1,,,\na_2,3.5,,\nb_1,1.5,0.5,\n")
    assert counts(command.json("metrics", path, "--speaker-field", 1)) == (1, 2)


def test_a_matrix_may_have_a_column_of_notes(command, write):
    path = write("m.csv", ",a_2,b_2,Notes\na_1,3,1,checked\nb_1,0,4,\n")
    assert counts(command.json("metrics", path, "--speaker-field", 1)) == (2, 2)
    assert "the columns Notes" in command.err


def test_good_utf8_is_never_taken_for_another_encoding(command, write):
    lines = [f"{n % 2};{'' if n % 2 else '−'}{n},5\n" for n in range(40)]
    assert command.json("metrics", write("s.csv", "".join(lines)))["eer"] == 0


def test_llr_does_not_tell_its_base(command, write):
    assert command.json("metrics", write("s.csv", GOOD.replace("score", "LLR")))["cllr"] is None
    assert "does not tell the base" in command.err


def test_a_negative_lr_is_refused(command, write):
    assert "cannot be negative" in command.refusal(
        "metrics", write("s.txt", "1 2.5\n0 -0.5\n"), "--scale", "lr"
    )


def test_a_workbook_with_several_sheets_asks_which(command, write):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["label", "score"])
    sheet = book.create_sheet("Run 2")
    for row in (["label", "score"], [True, 2], [False, 0.5]):
        sheet.append(row)
    book.save(stream)
    path = write("s.xlsx", stream.getvalue())
    assert "--sheet" in command.refusal("metrics", path)
    assert counts(command.json("metrics", path, "--sheet", "Run 2")) == (1, 1)


def test_limits_are_named(command, write, monkeypatch):
    monkeypatch.setattr(files, "MOST_COMPARISONS", 3)
    assert "over the limit of 3" in command.refusal("metrics", write("many.csv", GOOD))
    monkeypatch.setattr(files, "MOST_BYTES", 1000)
    assert "over the limit" in command.refusal(
        "metrics", write("big.gz", gzip.compress(bytes(5000)))
    )


@pytest.mark.parametrize(
    ("names", "table", "rows"),
    [
        (["C:\\audio\\a.WAV", "b"], ["b.flac", "a"], [1, 0]),
        (["a_30s.wav", "b_30s.wav"], ["a.wav", "b.wav"], [0, 1]),
        (["one/1.wav", "two/1.wav"], ["1.wav"], [-1, -1]),
        (["1.wav"], ["one/1.wav", "two/1.wav"], [-1]),
        (["one/1.wav"], ["two/1.wav"], [-1]),
        (["007"], ["7"], [-1]),
    ],
)
def test_names_join_only_where_that_is_unambiguous(names, table, rows):
    assert NameIndex(table).join(names).row.tolist() == rows
