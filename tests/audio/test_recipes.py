from dataclasses import replace

import numpy as np
import pytest
import scipy.signal
from pydantic import TypeAdapter

from tests.networks import runs_of, tiny_network
from tests.voices import RATE, encode, held, save, talk, write_lab
from workbench.audio.folder import recordings_in
from workbench.audio.measures import Measures, measure_recording
from workbench.audio.network.embedder import Embedder
from workbench.audio.network.network import open_network
from workbench.audio.opening import ChosenFile
from workbench.audio.recipes.copied_scores import CopiedScores
from workbench.audio.recipes.copies import copy_of
from workbench.audio.recipes.noise import noise_of
from workbench.audio.recipes.proposing import better_than_lab, measured_recipe, proposed_recipe
from workbench.audio.recipes.recipe import (
    CHANNELS,
    LANDLINE,
    LARGE_ROOM,
    MOBILE,
    NOISE_HERTZ,
    PINK_NOISE,
    Channel,
    Recipe,
    recipe_text,
    shared,
)
from workbench.audio.recipes.scoring import CaseAndLab, scores_on_copies
from workbench.audio.recognisers.neural import back_end_text, network_of, neural
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.audio.recognisers.roles import readable_background
from workbench.audio.recording import Part
from workbench.core.progress import silent
from workbench.scores.parsed_files import ParsedFiles
from workbench.scores.source import RecordingsSource
from workbench.scores.tables.files import InputFile

VOICE = talk(10, snr=60)


def samples_of(recording, start=0, stop=None):
    return np.concatenate(list(recording.blocks(RATE, start, stop)))


def band_power(samples, low=300, high=3400):
    hertz, power = scipy.signal.welch(samples, RATE, nperseg=512)
    return power[(hertz >= low) & (hertz <= high)].sum()


def noisy(snr):
    return replace(PINK_NOISE, snr_db=snr)


@pytest.mark.parametrize("source_snr", [60, 12])
def test_noise_is_filled_up_to_the_snr(source_snr):
    copy = copy_of(held(talk(10, snr=source_snr)), Recipe(noise=noisy(10.0)))
    syllables = samples_of(copy).reshape(10, -1)
    noise = band_power(syllables[:, 5200:7600].ravel())
    assert 10 * np.log10(band_power(syllables.ravel()) / noise - 1) == pytest.approx(10, abs=1)


def test_a_cases_noise_is_measured_without_its_other_voice():
    sound = samples_of(copy_of(held(VOICE), Recipe(noise=PINK_NOISE)))
    noise = noise_of(held(np.append(sound, sound + 3 * VOICE), marked=((0, 5),)))
    levels = np.interp([500, 5000], NOISE_HERTZ, noise.spectrum_db)
    assert (noise.snr_db, levels[0] - levels[1]) == pytest.approx((15, 10), abs=2)
    assert noise_of(held(talk(10, snr=90))) is None


def test_a_room_decays_by_60_db_in_its_time():
    copy = samples_of(copy_of(held(np.append(talk(4, snr=99), np.zeros(RATE))), Recipe(LARGE_ROOM)))
    early, late = (np.var(copy[at : at + 1600]) for at in (29_000, 29_000 + 5600))
    assert 10 * np.log10(early / late) == pytest.approx(30, abs=5)


@pytest.mark.parametrize("channel", [*CHANNELS[1:], Channel("aac", RATE, 24_000)])
def test_a_channel_keeps_the_times(channel):
    copy = copy_of(held(VOICE), Recipe(channel=channel))
    ours = scipy.signal.resample_poly(samples_of(copy), RATE, copy.rate)
    assert len(ours) == len(VOICE)
    assert abs(scipy.signal.correlate(ours, VOICE, "same").argmax() - len(VOICE) // 2) < 40
    assert (band_power(ours, 60, 150) < band_power(VOICE, 60, 150) / 30) == bool(channel.band)


def test_copies_follow_from_the_name_wherever_they_are_read():
    long, recipe = np.tile(VOICE[::2], 13), Recipe(LARGE_ROOM, PINK_NOISE, LANDLINE)

    def copy(name):
        return copy_of(held(long, name, rate=8000), recipe)

    whole, stretch = samples_of(copy("a")), slice(59 * 8000, 61 * 8000)
    assert len(whole) == len(long)
    assert np.array_equal(samples_of(copy("a"), stretch.start, stretch.stop), whole[stretch])
    assert not np.allclose(samples_of(copy("b"), 0, 8000), whole[:8000])


def test_net_speech_is_only_ever_cut():
    short, whole = (
        copy_of(held(VOICE, marked=((1, 5),)), Recipe(noise=noisy(25.0), speech_seconds=seconds))
        for seconds in (1.5, 60.0)
    )
    assert measure_recording(short).speech == pytest.approx(1.5, abs=0.1)
    assert (whole.seconds, whole.marked) == (5, ((1, 5),))


def test_without_a_network_the_band_and_the_codec_decide(tmp_path):
    def channel(path, **options):
        return measured_recipe(ChosenFile(path, Part()).open(), **options).channel

    narrow = scipy.signal.resample_poly(talk(10), 1, 2)
    call = save(tmp_path / "call.wav", narrow, 8000, subtype="GSM610")
    assert (channel(call), channel(call, lab_is_narrow=True)) == (MOBILE, None)
    assert channel(save(tmp_path / "up.wav", scipy.signal.resample(narrow, len(VOICE)))) == LANDLINE
    assert channel(save(tmp_path / "wide.wav", talk(10))) is None
    message = encode(tmp_path / "message.mp3", talk(10), "libmp3lame")
    assert channel(message) == Channel("mp3", RATE, 64_000)


def test_near_recipes_share_the_harder_one_and_do_not_chain():
    def recipe(snr, seconds, channel=MOBILE):
        return Recipe(None, noisy(snr), channel, seconds)

    far = {"c": recipe(18, 20), "d": recipe(10, 50), "e": recipe(10, 20, LANDLINE)}
    assert shared({"a": recipe(10, 28), "b": recipe(14, 20), **far}) == {
        "a": recipe(10, 20),
        "b": recipe(10, 20),
        **far,
    }


def test_a_recipe_is_stored_as_numbers_and_worded_last():
    recipe, stored = Recipe(LARGE_ROOM, PINK_NOISE, MOBILE, 8.0), TypeAdapter(Recipe)
    assert repr(stored.validate_json(stored.dump_json(recipe))) == repr(recipe)
    assert "a mobile call (280 to 3,500 Hz, GSM); at most 8 s" in recipe_text(recipe)


def test_a_case_that_is_better_than_the_lab():
    call, interview = Measures(10, 20, 3400, 0, -26, -6), Measures(60, 40, 7600, 0, -26, -6)
    assert better_than_lab(interview, [call, call, interview]) == ("band", "noise", "length")
    assert better_than_lab(call, [call, interview]) == ()


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = write_lab(tmp_path_factory.mktemp("copies"), speakers=10)
    table = ParsedFiles().recordings(
        RecordingsSource(InputFile.read(folder / "lab/recordings.csv"))
    )
    of_lab, of_case = (
        {name: ChosenFile(path, Part()) for name, path in recordings_in([folder / one]).items()}
        for one in ("lab", "case")
    )
    return table, of_lab, of_case, open_network(tiny_network(folder / "tiny.onnx"))


def test_the_search_finds_the_channel(lab):
    table, of_lab, _, network = lab
    exhibit = copy_of(held(talk(5, seed=77)), Recipe(None, noisy(30.0), LANDLINE))
    recipe = proposed_recipe(exhibit, Embedder(network), readable_background(table, of_lab))
    assert (recipe.room, recipe.channel.band) == (None, LANDLINE.band)


@pytest.mark.parametrize("system", ["neural", "dot"])
def test_each_side_is_validated_under_its_own_recipe(system, lab, monkeypatch):
    table, of_lab, of_case, network = lab
    recogniser = neural(Embedder(network)) if system == "neural" else RECOGNISERS[system]
    call = Recipe(None, noisy(25.0), LANDLINE)
    sides = [{name: of_case[name]} for name in ("trace.wav", "suspect.wav")]
    material = CaseAndLab(table, of_lab, *sides, {"trace.wav": call, "suspect.wav": Recipe()})
    scores, _ = scores_on_copies(recogniser, material)
    rows = {one.name: row for one, row in CopiedScores.of(scores.file("a")).rows.items()}
    assert [len(row) for row in rows.values()] == [11] * 11
    parameters, column = (
        scores.model.parameters,
        [one.name for one in scores.known].index("P02x_room.wav"),
    )
    enrolled = recogniser.enrol(parameters, of_lab["P02x_room.wav"].open(), silent)
    for name, recording in (
        ("P00x_call.wav", copy_of(of_lab["P00x_call.wav"].open(), call)),
        ("trace.wav", of_case["trace.wav"].open()),
    ):
        (score,) = recogniser.compare(parameters, recording, enrolled[None], silent)
        assert rows[name][column] == pytest.approx(score, rel=1e-5)
    if system == "neural":
        assert network_of(parameters) == network.file
        assert "has 5, so the plain cosine" in back_end_text(parameters)
        runs = runs_of(network, monkeypatch)
        assert scores_on_copies(recogniser, material)[0].file("a") == scores.file("a")
        assert not runs
