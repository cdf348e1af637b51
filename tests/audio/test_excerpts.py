"""Excerpts for a listening test: their length, their place and their loudness."""

import numpy as np
import pytest
import scipy.signal

from tests.voices import RATE, held, talk
from workbench.audio import excerpts
from workbench.audio.recording import NoSpeech


@pytest.mark.parametrize("rate", [8000, 11_025, 44_100])
def test_an_excerpt_has_its_length_at_any_rate_and_keeps_to_the_marks(rate):
    marked = ((0.5, 1.9), (3.0, 4.9))
    recording = held(scipy.signal.resample_poly(talk(12), rate, RATE), marked=marked, rate=rate)
    stretches = excerpts.middle_of_the_speech(recording, 2)
    assert len(excerpts.joined(recording, stretches)) == 2 * 48_000
    assert all(any(a <= start < end <= b for a, b in marked) for start, end in stretches)
    with pytest.raises(NoSpeech):
        excerpts.middle_of_the_speech(recording, 4)


def test_a_long_pause_is_cut_short_and_the_opening_is_avoided():
    silence = np.random.default_rng(0).normal(0, 0.0005, 3 * RATE)
    recording = held(np.concatenate([talk(4), silence, talk(4), silence, talk(4)]))
    first, second = excerpts.middle_of_the_speech(recording, 3)
    assert first == pytest.approx((4.9, 6.9), abs=0.05)
    assert second[0] == pytest.approx(9.9, abs=0.05)


def test_loudness_is_that_of_broadcasting_and_a_peak_lowers_every_excerpt():
    def tone(hertz):
        return np.sin(2 * np.pi * hertz * np.arange(48_000) / 48_000)

    assert excerpts.loudness_and_peak(tone(997)) == pytest.approx((-3.01, 0), abs=0.01)
    assert excerpts.loudness_and_peak(tone(20))[0] < -15
    assert excerpts.gains_for_one_loudness([(-3, 0), (-43, -30)]) == pytest.approx([0.1, 10])
    gains = excerpts.gains_for_one_loudness([(-3, 0), (-40, -0.5)])
    assert gains == pytest.approx([10 ** (-37 / 20), 1], rel=1e-4)
