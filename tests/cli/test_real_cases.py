"""Blocks, grids and review on the command line."""

import json
import re

import pypdf
import pytest

from tests.lab import computed, edited, result_of
from tests.studies import edit_record
from workbench.core.shipped import shipped
from workbench.study.storage import file

BLOCKS = json.loads(shipped("resources/reference-cautious.json").read_bytes())[
    "several_recordings_neural"
]
EXAMPLE = shipped("resources/example")
GERMAN_STATEMENT = ("--part", "statement", "--language", "de")


@pytest.mark.parametrize("problem", BLOCKS)
def test_blocks_give_the_reference_values(command, problem):
    names = [
        word
        for side in ("questioned", "suspect")
        for name in problem[side]
        for word in (f"--{side}", name)
    ]
    printed = command.json(
        "lineup",
        EXAMPLE / "validation/neural.csv",
        "--recordings",
        EXAMPLE / "recordings.csv",
        *names,
    )
    assert {key: printed[key] for key in problem["lineup"]} == pytest.approx(
        problem["lineup"], rel=1e-4
    )


def test_recordings_of_two_speakers_are_not_combined(command):
    message = command.refusal(
        "lineup",
        EXAMPLE / "validation/neural.csv",
        "--recordings",
        EXAMPLE / "recordings.csv",
        "--questioned",
        "S0567_call1.wav",
        "--suspect",
        "S0567_interview.wav",
        "--suspect",
        "S0120_interview.wav",
    )
    assert "2 different names" in message


def test_verify_names_the_file_and_each_lr(command, saved):
    printed = command.json("verify", saved)
    (confirmed,) = printed["confirmed"]
    assert (printed["file"], confirmed["suspect"]) == (saved.name, "suspect.wav")
    assert confirmed["lr"] == result_of(file.open_study(saved)).lr


def drop_the_compute(record):
    del record["history"][-1]


def change_an_lr(record):
    record["history"][-1]["events"][0]["lr"] = 9999


def remove_the_results(record):
    record["results"] = []


def rename_the_user(record):
    record["history"][0]["user"] = "Somebody else"


@pytest.mark.parametrize(
    "change", [drop_the_compute, change_an_lr, remove_the_results, rename_the_user]
)
def test_an_altered_study_fails_also_after_it_is_saved_again(command, saved, change):
    edit_record(saved, change)
    assert command.run("verify", saved) == 1
    file.save(file.open_study(saved), saved)
    assert command.run("verify", saved) == 1


def test_a_reports_fingerprint_fits_its_study_only(command, saved, lab, tmp_path):
    before = saved.read_bytes()
    assert command.run("report", saved, *GERMAN_STATEMENT, "-o", tmp_path / "r.pdf") == 0
    assert saved.read_bytes() == before
    text = pypdf.PdfReader(tmp_path / "r.pdf").pages[0].extract_text()
    assert "Seite 1 von 2" in text
    fingerprint = re.search(r"[0-9A-F]{4}(-[0-9A-F]{4}){5}", text)[0]
    assert command.run("verify", saved, "--fingerprint", fingerprint.lower()) == 0
    assert "The fingerprint matches" in command.out
    file.save(edited(file.open_study(saved), basis="plain"), saved)
    assert command.run("verify", saved, "--fingerprint", fingerprint) == 0
    assert "an earlier state" in command.out
    file.save(computed(lab.document(basis="plain")), saved)
    assert command.run("verify", saved, "--fingerprint", fingerprint) == 1


def test_a_case_that_can_have_no_lr_gets_a_report_that_says_why(command, lab, tmp_path):
    file.save(lab.document(sources=(), typed_scores=(("alpha", 3.0),)), tmp_path / "s.fvw")
    assert command.run("report", tmp_path / "s.fvw", "-o", tmp_path / "r.pdf") == 0
    first, *rest = (
        " ".join(page.extract_text().split()) for page in pypdf.PdfReader(tmp_path / "r.pdf").pages
    )
    assert "No LR can be given" in first and "DRAFT" in first
    assert "needs 90% of the scores" in " ".join(rest)
