"""Scoring with a speaker network, by command."""

import pandas as pd

from tests.networks import tiny_network
from tests.voices import write_lab
from workbench.audio.network.network import Network


def test_a_lab_is_stopped_goes_on_and_scores_a_case(command, tmp_path, monkeypatch):
    lab, runs, run = write_lab(tmp_path, speakers=10) / "lab", [], Network.unit_vector
    network = tiny_network(tmp_path / "tiny.onnx", "")
    score = "score", lab, "--recordings", lab / "recordings.csv", "--system", "neural", "-o"
    assert "--network FILE" in command.refusal(*score, tmp_path / "s.csv")
    of_lab = *score, tmp_path / "s.csv", "--network", network
    assert "--answer family=wespeaker" in command.refusal(*of_lab)
    of_lab += ("--answer", "family=wespeaker")

    def stopping_once(self, bands):
        if len(bands) != 100:  # not the trial of a network that is being opened
            runs.append(len(bands))
            if len(runs) == 12:
                raise KeyboardInterrupt
        return run(self, bands)

    monkeypatch.setattr(Network, "unit_vector", stopping_once)
    assert command.run(*of_lab) != 0
    assert "so the plain cosine" in " ".join(command.json(*of_lab)["summary"])
    assert (len(runs), list(tmp_path.glob("*unfinished*"))) == (30 + 1, [])
    of_case = *score, tmp_path / "c.csv", tmp_path / "case", "--model", tmp_path / "s.model.npz"
    of_case += ("--case-recordings", tmp_path / "case/table.csv", "--network")
    assert "has changed" in command.refusal(*of_case, tiny_network(tmp_path / "b.onnx", scale=2))
    command.json(*of_case, network.rename(tmp_path / "moved.onnx"))
    assert (len(runs), len(pd.read_csv(tmp_path / "c.csv"))) == (31 + 2, 21)


def test_the_eer_on_real_speech_within_one_sex(command, speech, network, tmp_path):
    table = "--recordings", speech / "recordings.csv"
    system = "--system", "neural", "--network", network / "campplus.onnx"
    command.json("score", speech, *table, *system, "-o", tmp_path / "s.csv")
    metrics = command.json("metrics", tmp_path / "s.csv", *table)
    assert (metrics["same_speaker"], metrics["different_speaker"]) == (80, 1520)
    assert metrics["eer"] <= 0.05
