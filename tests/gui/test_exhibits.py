"""Marking and describing a case's sound files, by clicks and keys."""

import threading
from dataclasses import replace

import miniaudio
import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from tests.gui.user import LEFT
from tests.voices import RATE, save, talk, textgrid
from workbench.audio import playing
from workbench.audio.marks import Mark
from workbench.audio.playing import Player
from workbench.audio.recipes.recipe import PINK_NOISE, Recipe
from workbench.audio.recording import Part
from workbench.gui.audio.folders import remember_folder
from workbench.gui.exhibits.recipes_dialog import RecipesDialog
from workbench.pages.recipes import RecipeOffer
from workbench.study.history.runs import runs_in
from workbench.study.importing.linking import linked_file
from workbench.study.model.audio import Audio
from workbench.study.storage import file

Key = Qt.Key
TURN = 2.5


@pytest.fixture
def view(user, tmp_path):
    """Four turns of 1.8 s, with pauses between them."""
    turn = np.concatenate([talk(1)[: round(0.3 * RATE)]] * 6)
    pause = np.random.default_rng(0).normal(0, 5e-4, round(TURN * RATE) - len(turn))
    user.drop(save(tmp_path / "call.wav", np.tile(np.append(turn, pause), 4)))
    assert user.front is user.window
    view = user.panels.views.open("Exhibits")
    view.marking.player = Player([miniaudio.Backend.NULL])
    return view


def test_playing_stops_and_says_so_when_the_device_goes(user, view, monkeypatch):
    monkeypatch.setattr(playing, "_SECONDS_UNTIL_GONE", 0.5)
    user.press("F6")
    user.qtbot.waitUntil(lambda: view.marking.player.position > 0)
    view.marking.player._device.stop()  # it asks for no more samples
    user.qtbot.waitUntil(lambda: view.marking.play.text() == "Play")
    assert "The sound device has gone" in user.window.status.currentMessage()


def keys(user, view, *pressed, modifier=Qt.KeyboardModifier.NoModifier):
    for key in pressed:
        user.qtbot.keyClick(view.marking.timeline, key, modifier)
        user.wait()


def turns(exhibit):
    return [(round(mark.start / TURN), mark.label) for mark in exhibit.marks]


def drag(user, view, start, end, voice=None):
    timeline = view.marking.timeline
    places = timeline.places
    y = (places.sound if voice is None else places.row(voice)).center().y()
    first, last = (QPoint(round(places.x(seconds)), round(y)) for seconds in (start, end))
    user.qtbot.mousePress(timeline, LEFT, pos=first)
    user.qtbot.mouseMove(timeline, last)
    user.qtbot.mouseRelease(timeline, LEFT, pos=last)
    user.wait()


def test_the_button_that_splits_takes_the_keys_from_a_field(user, view):
    user.type("Reference", "A")
    user.click("Split at pauses")
    assert user.window.focusWidget() is view.marking.timeline


def test_a_call_is_marked_by_keyboard_and_undone(user, view):
    keys(user, view, Key.Key_S)
    assert view.marking.player.is_playing
    keys(user, view, Key.Key_1, Key.Key_2, Key.Key_Right, Key.Key_1)
    assert turns(view.current.exhibit) == [(0, "Voice 1"), (1, "Voice 2"), (3, "Voice 1")]
    assert not view.current.exhibit.is_declared
    keys(user, view, Key.Key_Left, Key.Key_Left, Key.Key_1, Key.Key_Right, Key.Key_Delete)
    assert turns(view.current.exhibit) == [(0, "Voice 1"), (1, "Voice 1")]
    user.press("Ctrl+Z")
    assert turns(view.current.exhibit)[-1] == (3, "Voice 1")
    assert [run.steps for run in runs_in(user.session.document.history)] == [1, 6]
    speech = view.voices.rows[0].speech
    user.qtbot.waitUntil(lambda: speech.text().endswith(" s"))
    assert float(speech.text()[:-2]) == pytest.approx(3 * 1.8, abs=0.2)


def test_marks_are_drawn_moved_and_cut_and_a_voice_plays_alone(user, view):
    drag(user, view, 1, 4)
    user.click("Give the selection to voice 1")
    drag(user, view, 4, 5, voice=0)
    drag(user, view, 2, 3, voice=0)
    drag(user, view, 7, 5)
    keys(user, view, Key.Key_2)
    exhibit = view.current.exhibit
    assert np.ravel(exhibit.stretches_of("Voice 1")) == pytest.approx([2, 6], abs=0.03)
    assert np.ravel(exhibit.alone("Voice 1")) == pytest.approx([2, 5], abs=0.03)
    keys(user, view, Key.Key_Right, modifier=Qt.KeyboardModifier.ShiftModifier)
    assert view.current.exhibit.marks[1].end == pytest.approx(exhibit.marks[1].end + 0.02)
    drag(user, view, 3, 3)
    keys(user, view, Key.Key_C)
    assert view.current.exhibit.marks[0].end == pytest.approx(3, abs=0.03)
    played = []
    view.marking.player.play = lambda recording, *_: played.append(recording.marked)
    user.click("Play voice 2 alone")
    assert played == [view.current.exhibit.alone("Voice 2")]


def test_marks_go_out_as_a_textgrid_and_come_back(user, view, tmp_path):
    marks = [Mark(0.5, 3, 'the "caller"'), Mark(2, 4.25, "côté")]
    view.current.edit(view.current.exhibit.with_mark(marks[0]).with_mark(marks[1]))
    menu = user.find("Marks").menu()
    user.menu(menu, "Export")
    user.give_files(tmp_path / "out.TextGrid")
    tiers = {"words": [(0, 1, "yes")], "who": [(0, 1, "A"), (1, 2, "a"), (2, 3, "B")]}
    (tmp_path / "in.TextGrid").write_text(textgrid(tiers, 10), "utf-8")
    user.menu(menu, "Import")
    user.give_files(tmp_path / "in.TextGrid")
    user.choose("Tier", "who")
    user.click("Import")
    assert view.current.exhibit.marks == [Mark(0, 2, "A"), Mark(2, 3, "B")]
    user.choose("Voice compared", "Only “A”")
    user.menu(menu, "Import")
    user.give_files(tmp_path / "out.TextGrid")
    assert view.current.exhibit.marks == marks
    assert not view.current.exhibit.is_declared


def test_notes_that_are_still_being_typed_are_saved(user, view, tmp_path):
    user.type("Listening notes", "Creaky.")
    user.press("Ctrl+S")
    user.give_files(tmp_path / "a.fvw")
    assert file.open_study(tmp_path / "a.fvw").case.exhibit("call.wav").notes == "Creaky."


def test_another_file_of_one_name_replaces_an_exhibit_only_when_asked(user, view, tmp_path):
    user.choose("Voice compared", "It has one voice")
    earlier = view.current.exhibit
    (tmp_path / "other").mkdir()
    other = save(tmp_path / "other/call.wav", talk(5))
    user.drop(other)
    user.click("Cancel")
    assert view.current.exhibit == earlier
    user.drop(other)
    user.click("Replace")
    assert (view.current.exhibit.seconds, view.current.exhibit.is_declared) == (2.5, False)
    assert view.current.sound.path == other


def test_a_dropped_table_fills_in_what_is_known(user, lab, tmp_path):
    user.session.start(lab.bare_document())
    folder = tmp_path / "police"
    folder.mkdir()
    save(folder / "q.wav", np.transpose([talk(5), talk(5, size=1.1)]))
    save(folder / "k.wav", talk(5))
    (folder / "k.rttm").write_text("SPEAKER k 1 0.5 2 <NA> <NA> Caller <NA> <NA>\n", "utf-8")
    (folder / "table.csv").write_text(
        "recording,speaker,role,sex,voice\nq.wav,,questioned,,all\nk.wav,Caller,known,female,caller",
        "utf-8",
    )
    user.drop(folder)
    case = user.session.case
    assert (case.questioned.name, case.suspect.speaker) == ("q.wav", "Caller")
    assert user.find("sex").currentText() == "female"
    assert case.exhibit("k.wav").times_used == ((0.5, 2.5),)
    assert case.exhibit("q.wav").lacks_channel
    assert not user.find("Measure the exhibits").isEnabled()


def test_a_review_finds_the_exhibit_and_a_changed_one_stops_the_sign_off(user, view, tmp_path):
    user.press("Ctrl+S")
    (tmp_path / "studies").mkdir()
    user.give_files(path := tmp_path / "studies/a.fvw")
    user.window.studies.open_for_review(path)
    user.wait()
    assert (user.session.review.sound.intact, user.session.review.differences) == (1, ())
    (tmp_path / "moved").mkdir()
    (tmp_path / "call.wav").unlink()
    user.window.studies.open_for_review(path)
    user.wait()
    assert user.session.review.sound.absent == ("call.wav",)
    save(tmp_path / "moved/call.wav", talk(5))
    user.click("Link the sound…")
    user.give_files(tmp_path / "moved")
    assert len(user.session.review.differences) == 1
    assert not user.window.menus.actions["sign_off"].isEnabled()


def test_the_sound_of_an_older_case_becomes_exhibits_without_a_voice(user, lab, tmp_path):
    paths = [save(tmp_path / name, talk(5)) for name in ("trace.wav", "suspect.wav")]
    audio = Audio(tuple(linked_file(path.name, path, Part()) for path in paths))
    document = lab.document(audio=audio, rules=2)
    remember_folder(document.study, document.study, tmp_path)
    user.session.start(document)
    user.press("F5")
    user.click("Open Exhibits")
    user.click("Open the linked sound as exhibits")
    case = user.session.case
    assert [one.is_declared for one in case.exhibits] == [False, False]
    assert (case.rules, case.sources) == (2, document.case.sources)


def test_the_list_says_what_is_not_compared_and_what_cannot_be_opened(user, view, tmp_path):
    assert view.description.role.currentText() == "Not compared"
    assert "Not compared" in view.list.item(0).text()
    document, path = user.session.document, tmp_path / "call.wav"
    original = path.read_bytes()
    save(path, talk(1))
    user.session.start(document)
    view = user.view("Exhibits")
    assert view.list.item(0).text().endswith("cannot be opened")
    path.write_bytes(original)
    user.session.forget_library()
    user.wait()
    assert view.list.item(0).text().endswith("whose voice?")


def test_the_choice_to_combine_says_that_it_declares_one_speaker(user, view, tmp_path):
    user.choose("Role", "Questioned")
    user.drop(save(tmp_path / "second.wav", talk(1)))
    user.choose("Role", "Questioned")
    user.choose("Combine", "Yes, same speaker as call.wav")
    assert user.session.case.questioned.names == ("call.wav", "second.wav")


def test_a_shared_recipe_says_in_its_fields_what_the_copies_get(user):
    def offer(name, snr, seconds):
        recipe = Recipe(noise=replace(PINK_NOISE, snr_db=snr), speech_seconds=seconds)
        return RecipeOffer(
            name, "questioned", None, None, recipe, recipe, (None,), None, {}, None, ()
        )

    offers = [offer("a.wav", 25, 8.7), offer("b.wav", 23, 7.3)]
    dialog = RecipesDialog(user.window, user.session, offers, "Score", print)
    assert dialog.snr.text() == "25 dB under the speech, but 23 dB in the shared copies"
    assert dialog.seconds.text() == "8.7 s at most, but 7.3 s in the shared copies"
    dialog.snr.setValue(10)
    assert dialog.seconds.text() == "8.7 s at most"


def test_an_exhibit_with_notes_is_removed_only_after_a_question(user, view):
    user.type("Listening notes", "Creaky.")
    user.click(view.remove)
    assert "What you wrote about it goes with it" in user.text()
    assert user.session.case.exhibits
    user.click("Remove")
    assert not user.session.case.exhibits


def test_no_step_is_offered_while_sound_is_being_measured(user, view):
    user.view("Congruence")
    release, step = threading.Event(), user.panels.next_step.button
    user.window.audio.jobs.submit(lambda _: release.wait(60), bool, "Measuring")
    try:
        user.qtbot.waitUntil(step.isHidden)
        assert "Wait for the work on the sound" in user.text()
    finally:
        release.set()
    user.wait()
    assert step.isVisible()
    assert "Add the validation scores" in user.text()
