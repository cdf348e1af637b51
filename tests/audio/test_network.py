import json
import os

import kaldi_native_fbank as kaldi
import numpy as np
import pytest
import soundfile

from tests.networks import runs_of, tiny_network
from tests.voices import RATE, held, talk
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.front_end import log_mel_bands
from workbench.audio.network.network import open_network
from workbench.core.errors import InputError
from workbench.core.progress import Cancelled
from workbench.scores.doubts.questions import Question


def framed(samples):
    return np.lib.stride_tricks.sliding_window_view(samples, 400)[::160]


@pytest.fixture
def tiny(tmp_path):
    return open_network(tiny_network(tmp_path / "tiny.onnx"))


@pytest.mark.parametrize(
    ("family", "window", "scale"), [("wespeaker", "hamming", 32768), ("3d-speaker", "povey", 1)]
)
def test_front_ends_are_kaldis(family, window, scale):
    samples, options = np.append(talk(2), np.zeros(800)), kaldi.FbankOptions()
    options.mel_opts.num_bins = 80
    options.frame_opts.window_type, options.frame_opts.dither = window, 0
    bank = kaldi.OnlineFbank(options)
    bank.accept_waveform(RATE, (samples * scale).tolist())
    expected = np.array([bank.get_frame(at) for at in range(bank.num_frames_ready)])
    assert log_mel_bands(framed(samples), family) == pytest.approx(expected, abs=5e-3)


def test_the_real_network_gives_what_pytorch_gives(network):
    expected = np.array(json.loads((network / "probe.json").read_text("utf-8"))["embedding"])
    real = open_network(network / "campplus.onnx")
    bands = log_mel_bands(framed(soundfile.read(network / "probe.wav")[0]), real.file.family)
    assert real.unit_vector(bands) @ expected / np.linalg.norm(expected) > 0.9999
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_the_family_is_read_or_asked_for(tmp_path):
    def family(framework, takes, answer=""):
        path = tiny_network(tmp_path / "n.onnx", framework, takes=takes)
        return open_network(path, answer).file.family

    assert family("wespeaker", "x") == family("", "feats") == "wespeaker"
    assert family("3d-speaker", "feats", "wespeaker") == "3d-speaker"
    assert family("", "x", "wespeaker") == "wespeaker"
    with pytest.raises(Question) as asked:
        family("", "x")
    assert list(asked.value.options) == ["wespeaker", "3d-speaker"]


APART = {"save_as_external_data": True, "location": "weights.bin", "size_threshold": 0}
FAULTS = {
    "There is no speaker network": lambda path: None,
    "damaged or incomplete": lambda path: path.write_bytes(tiny_network(path).read_bytes()[:999]),
    "no neural network": lambda path: path.write_text("version https://git-lfs", "utf-8"),
    "can run here": lambda path: path.write_text("", "utf-8"),
    r"takes \(N, T, 40\)": lambda path: tiny_network(path, bands=40),
    "network of nemo": lambda path: tiny_network(path, "nemo"),
    "in other files": lambda path: tiny_network(path, **APART),
    "gives no embedding": lambda path: tiny_network(path, scale=np.nan),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_refusals_name_the_file(cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FAULTS[cause](path := tmp_path / "mine.onnx")
    with pytest.raises(InputError, match=cause) as refusal:
        open_network(path)
    assert "mine.onnx" in str(refusal.value)


def test_a_network_is_known_by_its_hash(tiny, tmp_path):
    assert open_network(tiny_network(tmp_path / "moved.onnx"), expected=tiny.file)
    with pytest.raises(InputError, match=tiny.file.sha256):
        open_network(tiny_network(tmp_path / "tiny.onnx", scale=2), expected=tiny.file)


def test_level_and_unmarked_sound_change_nothing(tiny):
    voice, embed = talk(6), Embedder(tiny).embed
    assert embed(held(voice / 30)) @ embed(held(voice)) > 0.9999
    first, second = (
        embed(held(np.append(voice, talk(6, size=size)), marked=((0, 2.9),))) for size in (0.7, 1.3)
    )
    assert first @ second > 0.9999


def test_long_speech_is_cut_into_equal_pieces(tiny, monkeypatch):
    runs = runs_of(tiny, monkeypatch)
    pause = np.random.default_rng(0).normal(0, 5e-4, 20 * RATE)
    Embedder(tiny).embed(held(np.append(np.tile(talk(10), 9), pause)))
    assert runs == pytest.approx([1500] * 3, abs=10)


def test_nothing_is_embedded_twice(tiny, tmp_path, monkeypatch):
    reopened, runs = open_network(tmp_path / "tiny.onnx"), runs_of(tiny, monkeypatch)
    voice, first, second = talk(6), Embedder(tiny), Embedder(tiny)
    vector = first.embed(held(voice))

    def cancel(share, text):
        raise Cancelled

    with pytest.raises(Cancelled):
        first.embed(held(voice, marked=((0, 2),)), cancel)
    first.embed(held(voice, marked=((0, 2),)))
    assert np.array_equal(second.embed(held(voice.copy(), "renamed.wav")), vector)
    assert len(second.arrays()["embeddings"]) == 1
    Embedder(reopened).restore(second.arrays())
    assert np.array_equal(Embedder(reopened).embed(held(voice)), vector)
    assert len(runs) == 2
