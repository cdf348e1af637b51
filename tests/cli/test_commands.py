import json
import os
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest

from tests.lab import computed, table_text
from workbench.core.shipped import shipped
from workbench.study.model.choices import Cohort
from workbench.study.storage import file

EXAMPLE = shipped("resources/example")
REFERENCE = json.loads(shipped("resources/reference.json").read_bytes())[
    "example_female_microphone"
]
RECORDINGS = ("--recordings", EXAMPLE / "recordings.csv")
SUBSET = (*RECORDINGS, "--where", "sex=female", "--known-where", "channel=microphone")
NEURAL, FORMANTS = EXAMPLE / "validation/neural.csv", EXAMPLE / "validation/formants.csv"


def example_case(number, recording="interview"):
    names = "--questioned", f"Q{number}_call.wav", "--suspect", f"K{number}_{recording}.wav"
    return "lineup", NEURAL, *RECORDINGS, "--case", EXAMPLE / f"case-{number}/neural.csv", *names


def lab_case(paths):
    names = "--questioned", "trace.wav", "--suspect", "suspect.wav"
    return (
        "lineup",
        paths["alpha.csv"],
        "--recordings",
        paths["recordings.csv"],
        "--case",
        paths["case/alpha.csv"],
        *names,
    )


@pytest.mark.parametrize(("highlight", "key"), [("", ""), ("s0567", "_S0567")])
def test_congruence(command, highlight, key):
    printed = command.json("congruence", NEURAL, FORMANTS, *SUBSET, "--highlight", highlight)
    expected = REFERENCE[f"congruence_neural_formants{key}"]
    assert (printed["comparisons"], printed["quadrants"]) == (
        expected["comparisons"],
        expected["quadrants"],
    )
    assert printed["dividers"] == pytest.approx(expected["dividers"])
    assert printed["spearman"] == pytest.approx(expected["spearman"])


def test_congruence_places_a_point_and_writes_a_plot(command, tmp_path):
    assert (
        command.run(
            "congruence",
            NEURAL,
            FORMANTS,
            *SUBSET,
            "--point",
            "0.6,-0.13",
            "--plot",
            tmp_path / "p.png",
        )
        == 0
    )
    assert "Bottom right, incongruent" in command.out
    assert "79 (71%)" in command.out
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("method", "key"),
    [("default", "lr"), ("published", "lr_published"), ("measured", "lr_measured")],
)
def test_lineup(command, method, key):
    printed, expected = (
        command.json(*example_case(4), "--method", method, "--basis", "plain"),
        REFERENCE["cases"]["case-4 neural"],
    )
    assert (
        printed["size"],
        printed["rank"],
        len(printed["foils"]),
        len(printed["lr_by_rank"]),
    ) == (57, 3, 56, 57)
    assert printed["lr"] == pytest.approx(expected[key])
    assert (
        printed["linear_lr"]
        == printed["linear_lr_unbounded"]
        == pytest.approx(expected["linear_lr_unbounded"])
    )
    assert printed["elub"] == pytest.approx(expected["elub"])
    assert expected["fairness"].items() <= printed["fairness"].items()
    assert printed["fairness"]["bias_found"] is False


def test_matching_takes_a_false_lr_of_69_to_1(command):
    assert round(command.json(*example_case(4, "phone"))["lr_plain"], 1) == 1.3
    unmatched = command.json(*example_case(4, "phone"), "--no-match", "--all-pairs")
    assert (round(unmatched["lr_plain"]), unmatched["lr"]) == (69, 1)
    assert "Warning: The suspect's channel is “telephone”" in command.err


def test_lineup_as_a_table(command, lab):
    assert command.run(*lab_case(lab.write())) == 0
    assert "Rank 1 of 22" in command.out
    assert "times as probable if the speakers are the same as if they are different" in command.out


def test_a_mistyped_name_is_the_cause(command, lab):
    assert "no score for trace.wav against nobody.wav" in command.refusal(
        *lab_case(lab.write())[:-1], "nobody.wav"
    )


def test_without_foil_scores_the_comparisons_to_run_are_listed(command, lab, tmp_path):
    lab.case_scores["alpha"] = {("trace.wav", "suspect.wav"): 3.0}
    message = command.refusal(*lab_case(lab.write()), "--to-run", tmp_path / "run.csv")
    assert message.endswith("the plain linear LR: use --method linear --basis plain.")
    offered = command.json(*lab_case(lab.write()), "--method", "linear", "--basis", "plain")
    assert offered["lr"] == offered["linear_lr"] > 1
    assert "any of the 21 foils" in command.refusal(*lab_case(lab.write()), "--basis", "plain")
    lines = (tmp_path / "run.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[1] == "alpha,trace.wav,P03x_interview.wav,line-up"
    assert len(lines) == 1 + 21 + 42


def test_validate_gives_every_method_for_every_group(command, lab):
    paths = lab.write()
    rows = command.json(
        "validate",
        paths["alpha.csv"],
        paths["beta.csv"],
        "--recordings",
        paths["recordings.csv"],
        "--by",
        "sex",
    )["rows"]
    assert len(rows) == 2 * (2 * 10 + 3)
    assert all(row["cllr"] < 1 and row["intervals"] for row in rows if row["group"] == "female")
    assert all(row["cllr"] is None and row["reason"] for row in rows if row["group"] == "male")
    assert rows[12]["system"] == "alpha+beta"


def test_validate_on_a_separate_set(command, lab, write):
    def among(speakers):
        return table_text(
            {
                pair: score
                for pair, score in lab.scores["alpha"].items()
                if {name[:4] for name in pair} <= set(speakers)
            }
        )

    test, train = (
        write("test.csv", among(lab.speakers[:12])),
        write("train.csv", among(lab.speakers[10:])),
    )
    assert command.run("validate", test, "--calibration", train, "--speaker-field", 1) == 0
    assert "2 shared speakers left out" in command.out
    assert "have no foil" in command.out


def test_commands_take_a_study(command, lab, tmp_path):
    path = tmp_path / "s.fvw"
    file.save(computed(lab.document(cohort=Cohort(draw=9))), path)
    assert command.json("metrics", path, "--system", "beta")["same_speaker"] == 48
    assert command.json("congruence", path)["points"][0]["point"] == [3, 3]
    printed = command.json("lineup", path)
    assert (printed["size"], printed["fused_lr"] > 1) == (10, True)
    assert len(command.json("validate", path, "--system", "alpha")["rows"]) == 3 * 10
    assert "--system" in command.refusal("metrics", path)
    assert "Give it alone" in command.refusal("metrics", path, "--scale", "ln")


def test_example_report_and_verify(command, tmp_path):
    assert command.run("example", tmp_path / "new") == 0
    study = tmp_path / "new/example.fvw"
    assert (tmp_path / "new/case-3/mfcc.csv").read_bytes() == (
        EXAMPLE / "case-3/mfcc.csv"
    ).read_bytes()
    assert "exists already" in command.refusal("example", tmp_path / "new")
    assert command.run("report", study, "-o", tmp_path / "case.pdf") == 0
    pages = [page.extract_text() for page in pypdf.PdfReader(tmp_path / "case.pdf").pages]
    assert "Mock case 1" in pages[0]
    assert all("for demonstration and training only" in page for page in pages)
    assert command.json("verify", study)["results"] == 8


def test_an_uncomputed_case_has_no_report(command, lab, tmp_path):
    file.save(lab.document(), tmp_path / "s.fvw")
    assert "has not been computed" in command.refusal(
        "report", tmp_path / "s.fvw", "-o", tmp_path / "r.pdf"
    )
    assert not (tmp_path / "r.pdf").exists()


def run_python(*arguments, **environment):
    kept = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and "QT_" not in name
    }
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=kept | environment,
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
    )


def test_commands_do_not_import_qt():
    done = run_python("-X", "importtime", "-m", "workbench", "metrics", NEURAL, *RECORDINGS)
    assert done.returncode == 0
    assert "PySide6" not in done.stderr


def test_output_survives_a_console_that_is_not_utf8():
    done = run_python(
        "-m", "workbench", "congruence", NEURAL, FORMANTS, *SUBSET, PYTHONIOENCODING="ascii"
    )
    assert (done.returncode, "Spearman" in done.stdout) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize(
    ("environment", "words"),
    [({}, "graphical desktop"), ({"QT_QPA_PLATFORM": "absent"}, "apt install")],
)
def test_a_window_that_cannot_open_says_what_to_do(environment, words):
    done = run_python("-m", "workbench", "--example", **environment)
    assert (done.returncode, words in done.stderr) == (2, True)


@pytest.mark.parametrize("method", ["default", "linear", "fusion"])
def test_several_systems_give_the_reference_lr_on_each_basis(command, method):
    folder, systems = shipped("resources/example"), ("mfcc", "neural", "formants")
    arguments = [
        *("lineup", *(folder / f"validation/{name}.csv" for name in systems)),
        *(f"--case={folder}/case-2/{name}.csv" for name in systems),
        *("--recordings", folder / "recordings.csv", "--method", method),
        *("--questioned", "Q2_call.wav", "--suspect", "K2_interview.wav"),
    ]
    reference = json.loads(shipped("resources/reference-cautious.json").read_bytes())
    expected = reference["fusion" if method == "fusion" else "mfcc"]["cases"]["K2_interview.wav"]
    expected = expected.get({"default": "lineup"}.get(method, method), expected)
    printed = command.json(*arguments)
    assert {key: printed[key] for key in expected} == pytest.approx(expected, rel=1e-4)
    assert (printed["basis"], bool(printed["held"])) == ("cautious", method != "linear")
    arguments[4], arguments[5] = arguments[5], arguments[4]
    assert "Keep one order" in command.refusal(*arguments)
