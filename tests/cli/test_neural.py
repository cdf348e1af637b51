"""Scoring with a speaker network, by command."""

import pandas as pd
import soundfile

from tests.networks import tiny_network
from tests.voices import save, write_lab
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


def test_a_real_network_matches_calls_to_interviews(command, speech, network, tmp_path):
    """The benchmark `neural` measures the EER on all of the speech."""
    table = pd.read_csv(speech / "recordings.csv").query("sex == 'female'")
    table = table.groupby(["speaker", "role"]).head(1).groupby("role").head(5)
    for name in table.recording:
        samples, rate = soundfile.read(speech / name)
        save(tmp_path / name.replace(".opus", ".wav"), samples[: 6 * rate], rate)
    table.replace(r"\.opus", ".wav", regex=True).to_csv(tmp_path / "table.csv", index=False)
    system = "--system", "neural", "--network", network / "campplus.onnx"
    files = "--recordings", tmp_path / "table.csv", "-o", tmp_path / "s.csv"
    command.json("score", tmp_path, *system, *files)
    best = pd.read_csv(tmp_path / "s.csv", index_col=0).idxmax(axis=1)
    assert len(best) == 5
    # Six seconds of a call are hard. Chance gets four of five right once in 150 tries.
    assert sum(best.str[:5] == best.index.str[:5]) >= 4
