"""`workbench measure` and its function."""

import numpy as np
import pandas as pd
import pytest

import workbench
from tests.voices import FAULTS, encode, save, talk, textgrid, vowel


def test_what_is_known_of_a_marked_channel(command, tmp_path, write):
    voices = np.transpose([talk(), talk(vowels=[(500, 1400, 2400)], snr=30)])
    path = encode(tmp_path / "a.m4a", voices, "aac")
    write("a.txt", "0\t3\tcaller\n3\t5\tofficer\n")
    assert command.refusal("measure", path).endswith("Use --channel N.")
    assert command.refusal("measure", path, "--channel", 2).endswith("Use --label TEXT.")
    (values,) = command.json("measure", path, "--channel", 2, "--label", "caller")["recordings"]
    assert workbench.measure(path, channel=2, label="caller").recordings == [values]
    assert [values[key] for key in ("name", "codec", "rate", "notices")] == [
        "a.m4a",
        "aac",
        16_000,
        [],
    ]
    numbers = [values[key] for key in ("seconds", "snr_db", "f0_hz")]
    assert numbers == pytest.approx([5, 30, 112], rel=0.05)
    assert values["speech_s"] == pytest.approx(1.8, abs=0.25)
    assert values["formants_hz"] == pytest.approx([500, 1400, 2400], rel=0.05)


@pytest.mark.parametrize(("pitch", "setting"), [(80, "male"), (150, "male"), (240, "female")])
def test_the_median_f0_chooses_the_setting(tmp_path, pitch, setting):
    syllable = np.append(vowel((500, 1400, 2400), pitch=pitch), np.zeros(3200))
    samples = np.tile(syllable, 6) + np.random.default_rng(0).normal(0, 1e-3, 48_000)
    (values,) = workbench.measure(save(tmp_path / "a.wav", samples)).recordings
    assert (values["f0_hz"], values["setting"]) == (pytest.approx(pitch, rel=0.02), setting)


def test_one_bad_file_loses_no_other_and_all_that_is_amiss_is_told(command, tmp_path, write):
    files = [
        write("bad.wav", "no sound"),
        save(tmp_path / "silent.wav", np.zeros(32_000)),
        FAULTS / "sound/truncated.wav",
    ]
    write("marks.TextGrid", textgrid({"speech": [(0, 1, "A")]}, 2))
    result = command.json("measure", *files)
    silent, cut = result["recordings"]
    assert [one["name"] for one in result["unusable"]] == ["bad.wav"]
    assert (silent["seconds"], silent["speech_s"]) == (2, None)
    assert "marks.TextGrid" in silent["notices"][0]
    assert "promises 9.0 s" in cut["notices"][0]
    assert command.run("measure", *files) == 0
    assert ("promises 9.0 s" in command.out, "bad.wav" in command.err) == (True, True)
    assert "bad.wav cannot be read" in command.refusal("measure", files[0])


@pytest.mark.parametrize("sex", ["female", "male"])
@pytest.mark.parametrize("folder", ["audio", "speech"])
def test_f0_and_formants_agree_with_praat(speech, folder, sex):
    praat = pd.read_csv(FAULTS.parent / "reference-praat.csv").query("sex == @sex")
    praat = praat[praat.recording.str.startswith(folder)][::3]
    paths = [speech.parent / name for name in praat.recording]
    if not all(path.exists() for path in paths):
        pytest.skip(f"there is no folder {folder} beside WORKBENCH_PUBLIC_AUDIO")
    ours = [
        [values["f0_hz"], *values["formants_hz"]]
        for values in workbench.measure(*paths, sex=sex).recordings
    ]
    assert np.mean(ours, axis=0) == pytest.approx(praat[["f0", "F1", "F2", "F3"]].mean(), rel=0.05)


def test_a_channel_that_the_file_lacks_is_named(command, tmp_path):
    path = save(tmp_path / "a.wav", np.transpose([talk(), talk(snr=30)]))
    copies = (
        "copies",
        tmp_path,
        "--recordings",
        "table.csv",
        "--side",
        "known",
        "-o",
        tmp_path / "x",
    )
    for line in (("measure", path), (*copies, "--like", path)):
        refusal = command.refusal(*line, "--channel", 3)
        assert "a.wav has 2 channels, so there is no channel 3. Choose one from 1 to 2." in refusal
