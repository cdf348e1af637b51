"""Marks and corrected formants beside a recording are used, named or refused, and never ignored."""

import numpy as np
import pytest

from tests.voices import FAULTS, save, talk, textgrid
from workbench.audio.companions import companions_of
from workbench.audio.opening import ChosenFile
from workbench.audio.phonetics.analysis import SETTINGS
from workbench.audio.phonetics.formants import voiced_formants
from workbench.audio.recording import Part, Unusable

PRAAT = FAULTS / "praat"
GRID = textgrid({"speech": [(0, 2.5, "A"), (2.5, 5, "B")]}, 5)


def formants(path, part=Part()):
    return voiced_formants(ChosenFile(path, part).open(), SETTINGS["male"].narrow)


def table(rows, header="time(s)\tF1(Hz)\tF2(Hz)\tF3(Hz)"):
    return "\n".join([header, *("\t".join(map(str, row)) for row in rows)])


def test_a_grid_under_praats_own_name_limits_the_speech():
    recording = ChosenFile(PRAAT / "own-name/call 12.3.wav", Part()).open()
    assert recording.marked == ((0, 3),)
    assert np.median(voiced_formants(recording, SETTINGS["male"].narrow), axis=0) == pytest.approx(
        [500, 1400, 2400], rel=0.03
    )


@pytest.mark.parametrize("name", ["part", "short"])
def test_another_time_axis_is_refused(name):
    with pytest.raises(Unusable, match=rf"{name}\.\w+ runs from"):
        formants(PRAAT / f"other-times/{name}.wav")


@pytest.mark.parametrize(
    ("name", "medians"),
    [
        ("table-as-text/r.wav", [555, 1666, 2777]),
        ("tables/titled.wav", [500, 1500, 2500]),
        ("tables/upper.wav", [500, 1500, 2500]),
    ],
)
def test_corrected_formants_in_each_form(name, medians):
    assert np.median(formants(PRAAT / name), axis=0) == pytest.approx(medians)


def test_a_table_counts_on_voiced_marked_frames_by_its_headers(tmp_path, write):
    path = save(tmp_path / "a.wav", talk())
    write("a.TextGrid", GRID)

    def f1(time):
        return 700 if time >= 2.5 else 900 if 0.33 < time % 0.5 < 0.47 else 500

    rows = [(2500, 80, f1(at / 100), at / 100, 1500) for at in range(500)]
    write("a.tsv", table(rows, "Corrected F1 F2 F3\nF3_Hz\tB1\tF1_Hz\tTime_s\tF2_Hz"))
    assert np.unique(formants(path, Part(label="A")), axis=0).tolist() == [[500, 1500, 2500]]
    write("a.tsv", table([(500, 1500, 2500)] * 80, "F1\tF2\tF3"))
    with pytest.raises(Unusable, match="no column of times"):
        formants(path, Part(label="A"))
    write("a.tsv", table([(at / 10, 500, 1500, 2500) for at in range(80)]))
    with pytest.raises(Unusable, match=r"runs from 0\.0 to 7\.9 s"):
        formants(path, Part(label="A"))


@pytest.mark.parametrize(
    ("sound", "grid"),
    [
        ("Call (2) [a].wav", "Call__2___a_.TextGrid"),
        ("a.WAV", "A.TEXTGRID"),
        ("a.wav", "a.wav.TextGrid"),
        ("Zoe\u0308 1.wav", "Zo\u00eb_1.txt"),
    ],
)
def test_other_names_of_a_grid(write, sound, grid):
    assert companions_of(write(sound, "")).marks is None
    assert write(grid, GRID) == companions_of(write(sound, "")).marks


def test_lookalikes_are_named_and_another_recordings_are_not(write):
    sound, grid = write("a.wav", ""), write("a.TextGrid", GRID)
    unused = [write("a_ch1.TextGrid", GRID), write("a.rttm", ""), write("a.csv", "F1,F2\n1,2")]
    write("a.txt", "Hello, who is it?"), write("a_2.wav", ""), write("a_2.TextGrid", GRID)
    beside = companions_of(sound)
    assert (beside.marks, beside.tracks, set(beside.unused)) == (grid, None, set(unused))


def test_a_grid_that_could_be_either_recordings_is_refused(write):
    write("a.b.wav", ""), write("a_b.TextGrid", GRID)
    with pytest.raises(Unusable, match="could belong"):
        companions_of(write("a b.wav", ""))


@pytest.mark.parametrize("part", [Part(tier="speech"), Part(label="A")])
def test_a_tier_or_label_without_marks_is_refused(tmp_path, part):
    with pytest.raises(Unusable, match="no file of marks"):
        ChosenFile(save(tmp_path / "a.wav", talk()), part).open()
