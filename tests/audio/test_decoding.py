"""Every format is read whole and from any place, and what is amiss is a notice."""

import tracemalloc

import numpy as np
import pytest

from tests.voices import FAULTS, RATE, encode, save, talk
from workbench.audio import decoding
from workbench.audio.decoding import open_sound
from workbench.audio.recording import Unusable

SPEECH = talk(18)
CODECS = {
    "wav": "pcm_alaw",
    "flac": "flac",
    "aiff": "pcm_s24be",
    "mp3": "mp3",
    "opus": "libopus",
    "webm": "libopus",
    "aac": "aac",
    "m4a": "aac",
    "wma": "wmav2",
    "ts": "aac",
}


def samples_of(sound, start=0, stop=None, channel=0):
    return np.concatenate(list(sound.read(channel, start, stop or sound.frames)))


def kinds(sound):
    return [notice.kind for notice in sound.notices]


@pytest.mark.parametrize(
    ("name", "seconds"),
    [
        ("vbr.mp3", 12.04),
        ("joined.mp3", 7.21),
        ("chained.ogg", 7.03),
        ("long.opus", 46.0),
        ("stream.flac", 3.0),
        ("size_zero.wav", 3.0),
    ],
)
def test_samples_are_counted_whatever_the_header_says(name, seconds):
    sound = open_sound(FAULTS / "sound" / name)
    assert len(samples_of(sound)) / sound.rate == pytest.approx(seconds, abs=0.005)
    assert sound.notices == ()


@pytest.mark.parametrize("name", ["truncated.mp3", "truncated.wav"])
def test_a_header_that_promises_more_is_noticed(name):
    (notice,) = open_sound(FAULTS / "sound" / name).notices
    assert (notice.kind, notice.stated) == ("cut_short", 9)
    assert notice.seconds == pytest.approx(3, abs=0.3)


@pytest.mark.parametrize("suffix", ["wav", "flac", "aiff", "mp3", "webm", "m4a", "wma"])
def test_other_files_that_are_cut_short(tmp_path, suffix):
    path = encode(tmp_path / f"a.{suffix}", SPEECH, CODECS[suffix])
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    (notice,) = open_sound(path).notices
    assert (notice.kind, notice.stated) == ("cut_short", pytest.approx(9, abs=0.1))


@pytest.mark.parametrize("suffix", CODECS)
def test_a_long_file_gives_the_same_samples_from_any_place(tmp_path, monkeypatch, suffix):
    path = encode(tmp_path / f"a.{suffix}", np.transpose([SPEECH[::-1], SPEECH]), CODECS[suffix])
    whole = samples_of(open_sound(path), channel=1)
    monkeypatch.setattr(decoding, "_MOST_SAMPLES_HELD", 0)
    sound = open_sound(path)
    assert (sound.rate, sound.distinct_channels, sound.notices) == (RATE, 2, ())
    assert sound.original.seconds == pytest.approx(9, abs=0.15)
    assert np.array_equal(samples_of(sound, channel=1), whole)
    for start in (7 * RATE + 13, 5 * RATE, 100, len(whole) - RATE):
        stretch = samples_of(sound, start, start + RATE, channel=1)
        # A shift by one sample would give 0.3. AAC fills some bands with random noise.
        assert np.std(stretch - whole[start : start + RATE]) < 0.05 * whole.std()


@pytest.mark.parametrize("name", ["vbr.mp3", "joined.mp3", "chained.ogg", "long.opus"])
def test_the_end_of_a_long_joined_file_is_reached(monkeypatch, name):
    whole = samples_of(open_sound(FAULTS / "sound" / name))
    monkeypatch.setattr(decoding, "_MOST_SAMPLES_HELD", 0)
    end = samples_of(open_sound(FAULTS / "sound" / name), len(whole) - 8000)
    assert end == pytest.approx(whole[-8000:], abs=1e-3)


def test_a_long_file_is_not_held_in_memory(tmp_path):
    path = save(tmp_path / "a.wav", np.resize(SPEECH, 15_000_000))
    tracemalloc.start()
    sound = open_sound(path)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert sound.frames == 15_000_000
    assert (held < 1e6, peak < 25e6) == (True, True)


def test_a_video_gives_its_sound(tmp_path):
    sound = open_sound(encode(tmp_path / "a.mp4", SPEECH, "aac", with_video=True))
    assert (sound.original.codec, sound.notices) == ("aac", ())
    assert np.corrcoef(samples_of(sound, 0, len(SPEECH)), SPEECH)[0, 1] > 0.95


def test_amr_is_read(tmp_path):
    (tmp_path / "a.amr").write_bytes(b"#!AMR\n" + (b"\x3c" + bytes(range(31))) * 150)
    original = open_sound(tmp_path / "a.amr").original
    assert (original.codec, original.rate, original.seconds) == ("amr_nb", 8000, 3)


def test_a_wav_is_read_past_a_stale_size_but_not_into_its_tags(tmp_path):
    data = save(tmp_path / "a.wav", SPEECH).read_bytes()
    (tmp_path / "tags.wav").write_bytes(
        data + b"LIST" + (32_000).to_bytes(4, "little") + b"a" * 32_000
    )
    (tmp_path / "stale.wav").write_bytes(data[:40] + (32_000).to_bytes(4, "little") + data[44:])
    tagged, stale = open_sound(tmp_path / "tags.wav"), open_sound(tmp_path / "stale.wav")
    assert (tagged.frames, stale.frames) == (len(SPEECH), len(SPEECH))
    assert (kinds(tagged), kinds(stale)) == ([], ["longer"])


def joined(path):
    mono = save(path, SPEECH).read_bytes()
    stereo = save(path, np.transpose([SPEECH, -SPEECH]), 32_000).read_bytes()
    path.write_bytes(mono + stereo)
    return path


def test_joined_files_of_two_formats_keep_their_times_and_channels(tmp_path):
    sound = open_sound(joined(tmp_path / "a.mp3"))
    assert (sound.original.seconds, sound.distinct_channels) == (pytest.approx(13.5, abs=0.2), 2)
    assert kinds(sound) == ["format_changes"]
    assert np.corrcoef(samples_of(sound, 0, RATE, channel=1), SPEECH[:RATE])[0, 1] > 0.95


@pytest.mark.parametrize("suffix", ["opus", "flac", "mp3"])
def test_damage_in_the_middle_is_noticed(tmp_path, suffix):
    path = encode(tmp_path / f"a.{suffix}", SPEECH, CODECS[suffix])
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) * 5 // 8] = bytes(len(data) * 5 // 8 - len(data) // 2)
    path.write_bytes(data)
    assert "damaged" in kinds(open_sound(path))


@pytest.mark.parametrize("name", ["list.wav", "list.m3u8", "list.ffconcat"])
@pytest.mark.parametrize(
    "text",
    [
        "ffconcat version 1.0\nfile other.aac\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\nother.aac\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_followed(tmp_path, name, text):
    encode(tmp_path / "other.aac", SPEECH[:RATE], "aac")
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(Unusable, match=f"{name} cannot be read"):
        open_sound(tmp_path / name)


def test_files_that_cannot_be_read_whole_are_refused(tmp_path):
    joined(tmp_path / "a.ogg"), joined(tmp_path / "a.flac")
    (tmp_path / "a.wav").write_bytes(save(tmp_path / "b.wav", SPEECH).read_bytes() * 2)
    (tmp_path / "a.mp3").write_bytes(b"")
    save(tmp_path / "g721.wav", SPEECH, subtype="G721_32")
    causes = {
        "g721.wav": "codec",
        "a.ogg": "joins",
        "a.flac": "joins",
        "a.wav": "joined",
        "a.mp3": "cannot be",
        "gone.wav": "be opened",
    }
    for name, cause in causes.items():
        with pytest.raises(Unusable, match=f"{name}.*{cause}"):
            open_sound(tmp_path / name)
