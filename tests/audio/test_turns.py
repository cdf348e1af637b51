import numpy as np
import pytest
import soundfile

from tests.networks import tiny_network
from tests.voices import RATE, VOWELS, encode, held, talk
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import open_network
from workbench.audio.opening import ChosenFile
from workbench.audio.recording import Part
from workbench.audio.same_sound import duplicates_in_lab, shared_sound
from workbench.audio.turns import suggested_turns, two_voices


def opened(path):
    return ChosenFile(path, Part()).open()


def test_turns_of_two_made_up_voices_stay_within_the_marks(tmp_path):
    network = open_network(tiny_network(tmp_path / "tiny.onnx"))
    sound = np.concatenate([talk(10, vowels=[VOWELS[at % 2]], seed=at) for at in range(3)])
    first, second = suggested_turns(network, held(sound, marked=((0, 2), (2.2, 15))))
    assert np.ravel(first) == pytest.approx([0, 2, 2.2, 5, 10, 15], abs=0.6)
    assert np.ravel(second) == pytest.approx([5, 10], abs=0.6)
    assert two_voices(network, held(talk(4))) is None


def test_a_meeting_has_two_voices_and_an_interview_shows_none(network, wide_band):
    real, meeting = open_network(network / "campplus.onnx"), wide_band / "meeting/dev00.wav"
    result = two_voices(real, held(soundfile.read(meeting)[0]))
    times, truth = np.arange(0, 30, 0.01), {}
    for line in meeting.with_suffix(".rttm").read_text("utf-8").splitlines():
        _, _, _, start, length, _, _, speaker, *_ = line.split()
        speaks = (times >= float(start)) & (times < float(start) + float(length))
        truth[speaker] = truth.get(speaker, False) | speaks
    one, other = truth.values()
    first, second = (held([0], marked=turns).is_marked(times) for turns in result.voices)
    agreement = np.mean((first == one)[(one ^ other) & (first | second)])
    assert max(agreement, 1 - agreement) > 0.9
    assert result.are_shown
    assert not two_voices(real, opened(wide_band / "lab/S0036_known.opus")).are_shown


def test_a_trimmed_and_encoded_duplicate_is_found_and_the_same_voice_is_not(wide_band, tmp_path):
    paths = sorted((wide_band / "lab").iterdir())[:24]
    of_lab = {path.name: ChosenFile(path, Part()) for path in paths}
    samples = np.concatenate(list(of_lab["S0036_known.opus"].open().blocks(RATE)))
    clip = opened(encode(tmp_path / "clip.mp3", samples[51_234:150_000] / 3, "libmp3lame"))
    for embedder in (None, Embedder(open_network(tiny_network(tmp_path / "tiny.onnx")))):
        ((name, sound),) = duplicates_in_lab(clip, of_lab, embedder).items()
        assert (name, sound.offset) == ("S0036_known.opus", 3.2)


def test_only_the_marked_speech_counts_as_shared():
    jingle = talk(8, seed=9)
    case, other = (np.append(jingle, talk(8, seed=seed)) for seed in (1, 2))
    assert shared_sound(held(case, marked=((0, 4),)), held(other[RATE:])).offset == -1
    assert shared_sound(held(case, marked=((4, 8),)), held(other)) is None
