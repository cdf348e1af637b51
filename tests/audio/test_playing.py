"""What goes to the sound device."""

import time

import miniaudio
import numpy as np
import pytest

from tests.voices import RATE, save, talk, textgrid
from workbench.audio.measures import measure_recording
from workbench.audio.opening import ChosenFile
from workbench.audio.pictures import picture
from workbench.audio.playing import Player, equal_gains
from workbench.audio.recording import Part, Recording, Samples


def open_recording(path):
    return ChosenFile(path, Part()).open()


def played(recording, start, gain, count):
    stream = Player().stream(recording, start, gain)
    next(stream)
    return np.frombuffer(b"".join(stream.send(100) for _ in range(count // 100)), np.float32)


def test_the_marked_samples_are_played_from_the_place_sought(tmp_path):
    samples = talk(6).astype(np.float32)
    (tmp_path / "a.TextGrid").write_text(
        textgrid({"speech": [(0.5, 1, "x"), (2, 2.5, "x")]}, 3), "utf-8"
    )
    recording = open_recording(save(tmp_path / "a.wav", samples, subtype="FLOAT"))
    expected = np.concatenate([samples[12_000:16_000], samples[32_000:40_000], np.zeros(4000)])
    assert played(recording, 0.75, 2, RATE) == pytest.approx(2 * expected)


def test_two_recordings_are_played_equally_loud(tmp_path):
    pair = [open_recording(save(tmp_path / f"{size}.wav", size * talk())) for size in (0.1, 3)]
    gains = equal_gains([measure_recording(one) for one in pair])
    quiet, loud = (played(one, 0, gain, 5 * RATE) for one, gain in zip(pair, gains, strict=True))
    assert quiet.std() == pytest.approx(loud.std(), rel=0.02)
    assert np.abs(loud).max() < 1


def test_the_null_device_plays_to_the_end(tmp_path):
    recording = open_recording(save(tmp_path / "a.wav", talk(4)))
    player, deadline = Player([miniaudio.Backend.NULL]), time.monotonic() + 30
    player.play(recording, 1.8, 1)
    while player.is_playing and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (player.is_playing, player.position) == (False, pytest.approx(2))
    player.stop()


def test_a_picture_shows_a_tone_where_it_is(tmp_path):
    times = np.arange(4 * RATE) / RATE
    path = save(tmp_path / "a.wav", 0.5 * np.sin(2 * np.pi * 1000 * times) * (times > 2))
    drawn = picture(open_recording(path), 0, 4)
    hertz = np.linspace(drawn.top, 0, len(drawn.darkness))
    assert np.average(hertz, weights=drawn.darkness[:, 750]) == pytest.approx(1000, abs=60)
    assert drawn.extremes[[250, 750], 1] == pytest.approx([0, 0.5], abs=0.01)


def test_stretches_may_be_given_in_any_order_and_overlap():
    samples = talk(6).astype(np.float32)
    marked = ((2, 2.25), (0.5, 0.8), (0.7, 1))
    recording = Recording("a", Samples(samples[:, None], RATE), marked=marked)
    assert played(recording, 0, 1, 12_000).tolist() == [
        *samples[8000:16_000],
        *samples[32_000:36_000],
    ]


def test_a_long_stretch_is_cut_from_the_overview_at_the_right_time():
    samples = np.zeros((600 * 8000, 1), np.float32)
    samples[300 * 8000 : 320 * 8000] = 0.5
    drawn = picture(Recording("a", Samples(samples, 8000)), 280, 380)
    loud = np.flatnonzero(drawn.extremes[:, 1]) / len(drawn.extremes)
    assert (loud.min(), loud.max()) == pytest.approx((0.2, 0.4), abs=0.002)
