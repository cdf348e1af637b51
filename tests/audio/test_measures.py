"""Formants and the four measures, on signals whose values are known."""

import numpy as np
import pytest
import scipy.signal

from tests.voices import FAULTS, RATE, VOWELS, held, save, talk, textgrid
from workbench.audio.measures import measure_recording
from workbench.audio.opening import ChosenFile
from workbench.audio.phonetics.analysis import SETTINGS
from workbench.audio.phonetics.formants import voiced_formants
from workbench.audio.recording import Part, Unusable


@pytest.fixture
def measure(tmp_path):
    def of(samples, part=Part(), name="a.wav", **options):
        return measure_recording(ChosenFile(save(tmp_path / name, samples, **options), part).open())

    return of


@pytest.mark.parametrize("formants", VOWELS)
@pytest.mark.parametrize("rate", [8000, 44_100])
def test_the_formants_of_synthetic_vowels(tmp_path, formants, rate):
    samples = scipy.signal.resample_poly(talk(6, vowels=[formants], snr=60), rate, RATE)
    recording = ChosenFile(save(tmp_path / "a.wav", samples, rate), Part()).open()
    measured = voiced_formants(recording, SETTINGS["male"].narrow)
    # Linear prediction draws a low F1 towards the nearest harmonic, here up to 55 Hz away.
    assert np.median(measured, axis=0) == pytest.approx(formants, rel=0.05, abs=20)


@pytest.mark.parametrize("snr", [12, 20, 35])
def test_net_speech_and_snr(measure, snr):
    measures = measure(talk(10, snr=snr))
    assert measures.speech == pytest.approx(3, abs=0.25)
    assert measures.snr == pytest.approx(snr, abs=1)
    assert measures.clipping == 0


@pytest.mark.parametrize("top", [3400, 5500, 7000])
def test_bandwidth(measure, top):
    samples = talk(10, snr=90)
    breath = np.random.default_rng(0).normal(0, 0.01, len(samples)) * (
        np.arange(len(samples)) % 8000 < 4800
    )
    filtered = scipy.signal.fftconvolve(
        samples + breath, scipy.signal.firwin(801, top, fs=RATE), "same"
    )
    assert measure(filtered).bandwidth == pytest.approx(top, abs=150)


@pytest.mark.parametrize("ceiling", [1, 0.4])
def test_clipping_at_full_scale_or_below(measure, ceiling):
    loud = 12 * talk(10)
    measures = measure(np.clip(loud, -1, 1) * ceiling)
    assert measures.clipping == pytest.approx(100 * np.mean(np.abs(loud) >= 1), rel=0.15)


def test_a_dial_tone_is_no_speech(measure):
    tone = 0.2 * np.sin(2 * np.pi * 425 * np.arange(3 * RATE) / RATE)
    assert measure(np.append(tone, talk(10))).speech == pytest.approx(3, abs=0.3)


@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        (np.zeros(3 * RATE), "is silent"),
        (talk(1), "too short"),
        (np.random.default_rng(0).normal(0, 0.1, 3 * RATE), "0.0 s of speech"),
    ],
)
def test_an_unusable_recording_is_named_with_its_cause(measure, samples, cause):
    with pytest.raises(Unusable, match=f"a.wav.*{cause}"):
        measure(samples)


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.flac", {}), ("a.wav", {"subtype": "ULAW"}), ("a.sph", {"format": "NIST"})],
)
def test_other_formats_measure_alike(measure, name, options):
    measures = measure(talk(10, snr=20), name=name, **options)
    assert (measures.speech, measures.snr) == pytest.approx((3, 20), rel=0.08)


def test_a_stereo_file_needs_its_channel_unless_both_are_alike(measure):
    with pytest.raises(Unusable, match="Choose the channel"):
        measure(both := np.transpose([talk(snr=15), talk(snr=30)]))
    assert measure(both, Part(channel=2)).snr == pytest.approx(30, abs=1)
    assert measure(both[:, [0, 0]]).snr == pytest.approx(15, abs=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_textgrid_limits_the_speech(measure, tmp_path, encoding):
    tiers = {"turns": [(0, 2, "A"), (2, 5, "Bé")], "notes": [(0, 5, "door")]}
    (tmp_path / "a.TextGrid").write_text(textgrid(tiers, 5), encoding=encoding)
    with pytest.raises(Unusable, match="has the tiers"):
        measure(talk())
    with pytest.raises(Unusable, match="has the labels"):
        measure(talk(), Part(tier="turns"))
    assert measure(talk(), Part(tier="turns", label="bé")).speech == pytest.approx(1.8, abs=0.2)


def test_the_noise_of_adpcm_does_not_make_a_call_wide():
    recording = ChosenFile(FAULTS / "sound/narrow_as_adpcm.wav", Part()).open()
    assert measure_recording(recording).bandwidth == pytest.approx(3400, abs=100)


@pytest.mark.parametrize("subtype", ["IMA_ADPCM", "MS_ADPCM", "ALAW", "PCM_U8"])
@pytest.mark.parametrize("rate", [11_025, 16_000, 44_100])
def test_nor_does_that_of_other_quantisers(measure, subtype, rate):
    call = scipy.signal.fftconvolve(3 * talk(), scipy.signal.firwin(801, 3500, fs=RATE), "same")
    measures = measure(scipy.signal.resample_poly(call, rate, RATE), rate=rate, subtype=subtype)
    assert measures.bandwidth == pytest.approx(3400, abs=450)


def test_digital_silence_is_no_noise_floor():
    speech = talk(10, snr=20)
    padded = measure_recording(held(np.append(np.zeros(3 * len(speech)), speech)))
    assert padded.snr == pytest.approx(measure_recording(held(speech)).snr, abs=1)
