"""Scoring with a speaker network, by clicks and keys."""

import miniaudio
import numpy as np

from tests.gui.test_sound import add_case, prepare_case
from tests.lab import result_of
from tests.networks import tiny_network
from tests.voices import VOWELS, save, talk, write_lab
from workbench.audio.playing import Player
from workbench.audio.recipes.recipe import LANDLINE
from workbench.audio.recognisers.model import Model


def test_the_network_is_chosen_once_for_the_lab_and_a_case(user, tmp_path):
    user.click("Link recordings…")
    user.give_files(write_lab(tmp_path) / "lab")
    user.click("Import")
    user.click("OK")
    user.menu("Sound", "Score the recordings")
    user.choose("System", "neural")
    assert "downloads nothing" in user.text()
    user.click("Score…")
    user.give_files(tiny_network(tmp_path / "tiny.onnx", ""))
    user.click("From WeSpeaker")
    user.give_files(tmp_path / "neural.csv")
    user.click("OK")
    add_case(user, tmp_path / "case")
    user.press("F5")
    assert result_of(user.session.document).setup.reported.systems == ("neural",)
    model = Model.of(user.session.study.system("neural").model)
    assert (model.network.family, len(model.parameters["embeddings"])) == ("wespeaker", 36)
    assert model.network.sha256 in user.session.study.note_on("neural").settings


def test_recipes_are_heard_changed_and_written_and_a_moved_network_is_asked_for(user, tmp_path):
    folder, network = write_lab(tmp_path, speakers=10), tiny_network(tmp_path / "tiny.onnx")
    user.drop(folder / "lab")
    user.click("Import")
    user.click("OK")
    user.menu("Sound", "Score the recordings")
    user.choose("System", "neural")
    user.click("Score…")
    user.give_files(network)
    user.give_files(tmp_path / "neural.csv")
    user.click("OK")
    user.session.networks.clear()  # as in a later sitting
    moved = network.rename(tmp_path / "moved.onnx")
    prepare_case(user, folder / "case")
    assert "There is no speaker network at" in user.text()
    user.click("Choose the file…")
    user.give_files(moved)

    dialog = user.front
    dialog.player = Player([miniaudio.Backend.NULL])
    user.click_row(dialog.list, 0)
    user.choose("Channel", "A landline")
    user.click("Play a copy")
    assert dialog.player.is_playing
    assert "changed by you" in dialog.list.item(0).text()
    user.click("Score")
    assert dict(user.session.case.copies.recipes)["trace.wav"].channel == LANDLINE

    view = user.view("Exhibits")
    user.click_row(view.list, 0)
    user.menu("Sound", "Write copies")
    user.click("Write…")
    (tmp_path / "copies").mkdir()
    user.give_files(tmp_path / "copies")
    assert "Copied 20 recordings" in user.text()
    user.click("OK")

    two = np.concatenate([talk(10, size=0.8), talk(10, size=1.2, vowels=VOWELS[1:2])])
    user.drop(save(tmp_path / "two.wav", two))
    user.click_row(view.list, 2)
    user.click("Suggest turns")
    exhibit = user.session.case.exhibit("two.wav")
    assert [voice.name for voice in exhibit.marked_voices] == ["Voice 1", "Voice 2"]
    assert not exhibit.is_declared
    assert view.marking.timeline.tracks.analysis.formants.ceiling == 4000
    user.choose("Formant ceiling", "Ceiling 3,500")
    assert view.marking.timeline.tracks.analysis.formants.ceiling == 3500
    assert user.session.case.has_scores  # none of them rests on formants
