"""Scoring with a speaker network, by clicks and keys."""

from tests.gui.test_sound import add_case
from tests.lab import result_of
from tests.networks import tiny_network
from tests.voices import write_lab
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
