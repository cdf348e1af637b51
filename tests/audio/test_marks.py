"""Labelled stretches from each kind of file."""

import pytest

from tests.voices import FAULTS, textgrid
from workbench.audio.marks import Mark, read_marks, textgrid_text
from workbench.audio.recording import Unusable

FORMS = FAULTS / "praat/forms"


@pytest.mark.parametrize("name", ["exponent", "word_item", "point_time"])
def test_textgrids_as_praat_reads_them(name):
    assert read_marks(FORMS / f"{name}.TextGrid").speech_of("a.wav", 6) == ((1, 4), (5, 6))


def test_the_last_interval_needs_no_line_end_and_latin_1_is_read():
    assert read_marks(FORMS / "short_no_newline.TextGrid").speech_of("a.wav", 9) == ((0, 2), (6, 9))
    assert read_marks(FORMS / "latin1.TextGrid").speech_of("a.wav", 6) == ((1, 4), (5, 6))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("cut_short", "cut short"), ("binary", "text file"), ("chronological", "text file")],
)
def test_textgrids_that_are_refused(name, cause):
    with pytest.raises(Unusable, match=f"{name}.TextGrid.*{cause}"):
        read_marks(FORMS / f"{name}.TextGrid")


def test_a_textgrid_cut_anywhere_is_refused(write):
    text = textgrid_text({"A": [Mark(1, 2, "one")], "B": [Mark(2, 3, "two")]}, 3).rstrip()
    for length in range(0, len(text), 7):
        with pytest.raises(Unusable):
            read_marks(write("a.TextGrid", text[:length]))


def test_a_written_textgrid_is_read_back(write):
    tiers = {'say "B"': [Mark(5e-05, 1 / 3, 'Zoë: "x = 1"\n! 2'), Mark(1, 4, "B")], "empty": []}
    file = read_marks(write("a.TextGrid", textgrid_text(tiers, 4)))
    assert (file.tiers, file.time_axis) == (tiers, (0, 4))


@pytest.mark.parametrize("seconds", [3, 20])
def test_a_textgrid_of_another_length_is_refused(write, seconds):
    file = read_marks(write("a.TextGrid", textgrid({"speech": [(1, 2, "A")]}, 9)))
    with pytest.raises(Unusable, match=r"runs from 0\.0 to 9\.0 s"):
        file.speech_of("a.wav", seconds)


def test_rttm_gives_this_recordings_turns_without_overlaps(write):
    turns = [("a", 4, 2, "B"), ("a", 0.5, 4, "A"), ("a", 5.5, 2, "A"), ("other", 0, 60, "A")]
    lines = [
        f"SPEAKER {name} 1 {at} {span} <NA> <NA> {who} <NA> <NA>" for name, at, span, who in turns
    ]
    file = read_marks(write("a.rttm", "\n".join([";; by hand", *lines])))
    assert file.speech_of("a.wav", 8, label="a") == ((0.5, 4), (6, 7.5))
    assert file.speech_of("a.wav", 8, label="*") == ((0.5, 7.5),)
    for choice, setting in (({}, "label"), ({"label": "C"}, "label"), ({"tier": "x"}, "tier")):
        with pytest.raises(Unusable) as refusal:
            file.speech_of("a.wav", 8, **choice)
        assert refusal.value.setting == setting


def test_audacity_labels_with_commas_points_and_frequencies(write):
    text = "0,5\t2,0\tthe caller\r\n\\\t100\t3000\r\n3,0\t3,0\tdoor\r\n4,0\t5,0\t\r\n"
    (marks,) = read_marks(write("a.txt", text)).tiers.values()
    assert marks == [Mark(0.5, 2, "the caller"), Mark(4, 5, "unnamed")]
    with pytest.raises(Unusable, match=r"Line 5 of a\.txt"):
        read_marks(write("a.txt", text + "7\t6\tbackwards"))
