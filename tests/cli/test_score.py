"""From sound files to score files, and on to a case's LR."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.audio.toy_recogniser import TOY
from tests.voices import FAULTS, save, talk, textgrid, write_lab
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.cli.main import main
from workbench.stats.metrics import measure


@pytest.fixture(scope="module")
def sounds(tmp_path_factory):
    return write_lab(tmp_path_factory.mktemp("sounds"))


def score(command, folder, system, output, *options):
    table = folder / "recordings.csv"
    return command.json(
        "score", folder, "--recordings", table, "--system", system, "-o", output, *options
    )


@pytest.mark.parametrize(("system", "highest"), [("dot", 0.14), ("formants", 0.29)])
def test_the_eer_on_real_speech_within_one_sex(command, speech, tmp_path, system, highest):
    score(command, speech, system, tmp_path / "scores.csv")
    scores = pd.read_csv(tmp_path / "scores.csv", index_col=0)
    table = pd.read_csv(speech / "recordings.csv", index_col="recording")
    rows, columns = table.loc[scores.index], table.loc[scores.columns]
    same, one_sex = (
        rows[key].to_numpy()[:, None] == columns[key].to_numpy() for key in ("speaker", "sex")
    )
    classes = scores.to_numpy()[same], scores.to_numpy()[one_sex & ~same]
    assert list(map(len, classes)) == [80, 1520]
    assert measure(*classes, are_lrs=False).eer <= highest


@pytest.mark.usefixtures("unshared")
def test_scores_are_repeatable_and_lack_the_background(command, sounds, tmp_path):
    for name in ("a.csv", "b.csv"):
        result = score(command, sounds / "lab", "formants", tmp_path / name)
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    assert "weaker than current neural systems" in result["summary"][0]
    assert "P01x" not in (tmp_path / "a.csv").read_text("utf-8")
    metrics = command.json("metrics", tmp_path / "a.csv", "--speaker-field", "1")
    assert "swap" not in command.err
    assert metrics["same_speaker"] == 13
    assert metrics["eer"] < 0.2


def test_a_later_case_is_scored_as_the_lab_was(command, sounds, tmp_path):
    lab, case = sounds / "lab", shutil.copytree(sounds / "case", tmp_path / "case")
    shutil.copy(lab / "P02x_call.wav", case / "trace.wav")
    score(command, lab, "formants", tmp_path / "lab.csv")
    options = [case, "--model", tmp_path / "lab.model.npz", "--case-recordings", case / "table.csv"]
    score(command, lab, "formants", tmp_path / "case.csv", *options)
    later = pd.read_csv(tmp_path / "case.csv", index_col=[0, 1]).score["trace.wav"]
    earlier = pd.read_csv(tmp_path / "lab.csv", index_col=0).loc["P02x_call.wav"]
    assert later[earlier.index].tolist() == earlier.tolist()
    assert "suspect.wav" in later


def test_a_recording_that_trained_the_model_cannot_be_a_case(command, sounds, tmp_path):
    lab, case = sounds / "lab", shutil.copytree(sounds / "case", tmp_path / "case")
    shutil.copy(lab / "P01x_room.wav", case / "suspect.wav")
    score(command, lab, "formants", tmp_path / "lab.csv")
    line = ["score", lab, case, "--recordings", lab / "recordings.csv", "--system", "formants"]
    line += ["--model", tmp_path / "lab.model.npz", "--case-recordings", case / "table.csv"]
    assert "trained the model" in command.refusal(*line, "-o", tmp_path / "case.csv")


def test_bad_files_are_named_and_the_rest_go_on(command, sounds, tmp_path):
    lab = shutil.copytree(sounds / "lab", tmp_path / "lab")
    (lab / "P00x_call.wav").write_bytes(b"no sound")
    save(lab / "P02x_call.wav", np.zeros(40_000))
    (lab / "P03x_call.wav").rename(lab / "P03x_call.m4a").write_bytes(b"\0\0\0 ftypM4A ")
    shutil.copy(FAULTS / "sound/truncated.wav", lab / "P05x_call.wav")
    (lab / "lost.TextGrid").write_text(textgrid({"speech": [(0, 1, "A")]}, 2), "utf-8")
    summary = " ".join(score(command, lab, "formants", tmp_path / "a.csv")["summary"])
    assert "Scored 10 questioned recordings" in summary
    for problem in (
        "P00x_call.wav cannot be read",
        "P02x_call.wav is silent",
        "P05x_call.wav: Its header promises 9.0 s",
        "lost.TextGrid",
        "P03x_call.m4a cannot be read",
    ):
        assert problem in summary


@pytest.mark.parametrize("name", ["P02x_room.wav", "P02x_room.flac"])
def test_a_case_file_named_like_one_of_the_lab_is_refused(command, sounds, tmp_path, name):
    lab, case = sounds / "lab", shutil.copytree(sounds / "case", tmp_path / "case")
    (case / "suspect.wav").rename(case / name)
    (case / "table.csv").write_text(
        f"recording,speaker,role,voice\ntrace.wav,,questioned,all\n{name},X,known,all", "utf-8"
    )
    score(command, lab, "formants", tmp_path / "lab.csv")
    line = ["score", lab, case, "--recordings", lab / "recordings.csv", "--system", "formants"]
    line += ["--model", tmp_path / "lab.model.npz", "--case-recordings", case / "table.csv"]
    assert "Rename" in command.refusal(*line, "-o", tmp_path / "case.csv")


def test_a_toy_recogniser_scores_a_lab_and_a_case(command, sounds, tmp_path, monkeypatch):
    monkeypatch.setitem(RECOGNISERS, TOY.key, TOY)
    lab, case = sounds / "lab", sounds / "case"
    assert "classical" not in score(command, lab, "toy", tmp_path / "toy.csv")["summary"][0]
    options = [case, "--model", tmp_path / "toy.model.npz", "--case-recordings", case / "table.csv"]
    score(command, lab, "toy", tmp_path / "case.csv", *options)
    scores = pd.read_csv(tmp_path / "case.csv", index_col=[0, 1]).score["trace.wav"]
    assert scores.idxmax() in ("suspect.wav", "P09x_room.wav")  # the two of the trace's size
    metrics = command.json("metrics", tmp_path / "toy.csv", "--recordings", lab / "recordings.csv")
    assert (metrics["same_speaker"], metrics["different_speaker"]) == (13, 156)


def test_a_model_of_an_earlier_revision_scores_nothing(command, sounds, tmp_path):
    lab, case, model = sounds / "lab", sounds / "case", tmp_path / "lab.model.npz"
    score(command, lab, "formants", tmp_path / "lab.csv")
    np.savez(model, **{**np.load(model), "revision": 1})
    line = ["score", lab, case, "--recordings", lab / "recordings.csv", "--system", "formants"]
    line += ["--model", model, "--case-recordings", case / "table.csv", "-o", tmp_path / "case.csv"]
    assert "Score the lab's recordings again" in command.refusal(*line)


def test_the_cases_channel_leaves_the_lab_as_its_model_read_it(command, sounds, tmp_path):
    lab, case = (shutil.copytree(sounds / name, tmp_path / name) for name in ("lab", "case"))
    voices = np.transpose([talk(5, size=0.9), talk(5, size=1.1)])
    save(lab / "P02x_room.wav", voices)
    save(case / "trace.wav", voices[:, ::-1])
    score(command, lab, "formants", tmp_path / "lab.csv", "--channel", 1)
    options = [case, "--model", tmp_path / "lab.model.npz", "--case-recordings", case / "table.csv"]
    score(command, lab, "formants", tmp_path / "case.csv", *options, "--channel", 2)
    scores = pd.read_csv(tmp_path / "case.csv", index_col=[0, 1]).score["trace.wav"]
    assert scores.idxmax() == "P02x_room.wav"


def test_a_label_that_no_file_can_have_is_refused(command, sounds, tmp_path):
    line = ["score", sounds / "lab", "--recordings", sounds / "lab/recordings.csv", "--label", "A"]
    assert "no such tier or label" in command.refusal(
        *line, "--system", "dot", "-o", tmp_path / "a"
    )


@pytest.fixture(scope="module")
def model(sounds):
    lab = sounds / "lab"
    line = ["score", lab, "--recordings", lab / "recordings.csv", "--system", "formants"]
    with pytest.raises(SystemExit, match="0"):
        main([*map(str, line), "-o", str(sounds / "lab.csv")])
    return sounds / "lab.model.npz"


@pytest.fixture
def case_line(sounds, model, tmp_path):
    """Two men talk in turn in Q.wav, and each has a channel in K.wav."""
    one, other = talk(5, size=0.85), talk(5, size=1.1)
    save(tmp_path / "Q.wav", np.append(one, other))
    save(tmp_path / "K.wav", np.transpose([other, one]))
    (tmp_path / "turns.txt").write_text("0\t2.5\tA\n2.5\t5\tB\n", "utf-8")

    def line(questioned, known="K.wav,X,known,all,,2"):
        table = tmp_path / "table.csv"
        table.write_text(
            f"recording,speaker,role,voice,marks,track\n{questioned}\n{known}", "utf-8"
        )
        lab = sounds / "lab"
        arguments = ["score", lab, tmp_path, "--recordings", lab / "recordings.csv"]
        arguments += ["--system", "formants", "--model", model, "--case-recordings", table]
        return [*arguments, "-o", tmp_path / "case.csv"]

    return line


def test_the_table_says_whose_voice_is_scored(command, case_line, tmp_path):
    scores = {}
    for voice in "aB":
        command.json(*case_line(f"Q.wav,,questioned,{voice},turns.txt,"))
        scores[voice] = pd.read_csv(tmp_path / "case.csv", index_col=[0, 1]).score["Q.wav", "K.wav"]
    assert scores["a"] > 0 > scores["B"]


@pytest.mark.parametrize(
    ("questioned", "known", "cause"),
    [
        ("Q.wav,,questioned,,,", "K.wav,X,known,all,,2", "whose voice is compared in Q.wav"),
        ("Q.wav,,questioned,all,,", "K.wav,X,known,all,,", "K.wav has 2 channels"),
        ("Q.wav,,questioned,all,,", "K.wav,X,known,all,,3", "no track “3”"),
        ("Q.wav,,questioned,A,,", "K.wav,X,known,all,,2", "has no file of marks"),
        ("Q.wav,,questioned,C,turns.txt,", "K.wav,X,known,all,,2", "marks nothing as “C”"),
        ("Q.wav,,questioned,all,turns.txt,", "K.wav,X,known,all,,2", "would not be used"),
        ("Q_edited.wav,,questioned,all,,", "K_edited.wav,X,known,all,,2", "No folder has"),
        ("Q.mp3,,questioned,all,,", "K.wav,X,known,all,,2", "No folder has Q.mp3"),
    ],
)
def test_no_case_is_scored_on_a_guess(command, case_line, tmp_path, questioned, known, cause):
    assert cause in command.refusal(*case_line(questioned, known))
    assert not (tmp_path / "case.csv").exists()


def test_a_file_that_is_replaced_during_scoring_is_refused(
    command, case_line, tmp_path, monkeypatch
):
    formants = RECOGNISERS["formants"]

    def compare(*arguments):
        save(tmp_path / "Q.wav", talk(5))
        return formants.compare(*arguments)

    monkeypatch.setitem(RECOGNISERS, "formants", replace(formants, compare=compare))
    assert "changed during the work" in command.refusal(*case_line("Q.wav,,questioned,all,,"))
