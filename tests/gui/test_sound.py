"""From a folder of sound files to a report, by clicks and keys."""

import shutil
import threading
import zipfile
from dataclasses import replace

import miniaudio
import numpy as np
import pytest
import scipy.signal

from tests.audio.toy_recogniser import TOY
from tests.lab import result_of
from tests.voices import FAULTS, RATE, save, talk, write_lab
from workbench.audio.playing import Player
from workbench.audio.recognisers.model import Model
from workbench.audio.recognisers.registry import RECOGNISERS
from workbench.core.errors import Undefined
from workbench.gui.audio.folders import remember_folder
from workbench.study.casework.checks.listing import run_checks
from workbench.study.casework.setup import set_up
from workbench.study.storage import file
from workbench.study.storage.selection import Selection


def score_the_lab(user, folder, system):
    user.click("Link recordings…")
    user.give_files(write_lab(folder) / "lab")
    user.click("Import")
    assert "36 recordings linked and measured" in user.text()
    user.click("OK")
    user.menu("Sound", "Score the recordings")
    user.choose("System", system)
    user.click("Score…")
    user.give_files(folder / f"{system}.csv")


@pytest.fixture(scope="module")
def scored_before():
    return []


@pytest.fixture
def scored(user, tmp_path, scored_before):
    """A user who has linked and scored the lab. The same files need that done only once."""
    if scored_before:
        study = scored_before[0].study
        remember_folder(study, study, write_lab(tmp_path) / "lab")
        user.session.start(scored_before[0])
        user.wait()
    else:
        score_the_lab(user, tmp_path, "formants")
        assert "weaker than current neural systems" in user.text()
        user.click("OK")
        scored_before.append(user.session.document)
    user.panels.listening.player = Player([miniaudio.Backend.NULL])
    return user


def prepare(user, name, role, voice="It has one voice", channel=None):
    view = user.view("Exhibits")
    user.click_row(view.list, [one.name for one in user.session.case.exhibits].index(name))
    user.choose("Role", role)
    if role == "Suspect":
        user.type("Speaker", "X")
    if channel:
        user.choose("Channel compared", f"Channel {channel}")
    user.choose("Voice compared", voice)


def add_case(user, folder, channel=None):
    prepare_case(user, folder, channel)
    user.click("Score")


def prepare_case(user, folder, channel=None):
    user.drop(folder / "trace.wav", folder / "suspect.wav")
    prepare(user, "trace.wav", "Questioned", channel=channel)
    prepare(user, "suspect.wav", "Suspect", channel=channel)
    user.click("Score the case")


def sound_check(user):
    document = user.session.document
    checks = run_checks(document.study, document.case, result_of(document))
    return next(check for check in checks if check.id == "sound")


def test_a_case_is_scored_heard_and_saved_without_its_sound(scored, tmp_path):
    add_case(scored, tmp_path / "case")
    scored.press("F5")
    assert "times as probable" in scored.text()
    assert sound_check(scored).status == "passed"

    panel = scored.panels.listening
    scored.view("Line-up")
    assert [strip.heard.name for strip in panel.strips] == ["trace.wav", "suspect.wav"]
    scored.click_row(scored.panels.cohort.foils, 0)
    scored.press("F6")
    assert panel.player.is_playing
    assert "listen" not in scored.session.document.history[-1].text.lower()
    scored.press("F7")
    assert "P00x_room.wav" in scored.session.document.history[-1].text
    scored.press("F6")
    assert not panel.player.is_playing

    scored.press("Ctrl+S")
    scored.give_files(tmp_path / "a.fvw")
    with zipfile.ZipFile(tmp_path / "a.fvw") as study:
        stored = b"".join(map(study.read, study.namelist()))
    assert b"RIFF" not in stored
    assert str(tmp_path).encode() not in stored
    assert file.open_study(tmp_path / "a.fvw") == scored.session.document

    scored.drop(save(tmp_path / "later.wav", talk(1)))
    scored.choose("Role", "Questioned")
    assert scored.panels.next_step.why.text() == "Say whose voice is compared in later.wav."


def test_a_suspect_with_another_bandwidth_fails_a_check(scored, tmp_path):
    muffled = scipy.signal.fftconvolve(talk(5), scipy.signal.firwin(801, 2600, fs=RATE), "same")
    save(tmp_path / "case/suspect.wav", muffled)
    add_case(scored, tmp_path / "case")
    scored.press("F5")
    check = sound_check(scored)
    assert check.status == "attention"
    assert "bandwidth of the suspect's recording" in check.text


def test_errors_are_walked_by_key_and_a_changed_file_is_noticed(scored, tmp_path):
    scored.choose("y axis", "formants, linear")
    scored.press("F8")
    strip = scored.panels.listening.strips[0]
    first = scored.session.document.view.selection.pairs
    assert strip.heard.name == first[0][0]
    scored.press("F8")
    assert scored.session.document.view.selection.pairs != first
    shutil.copy(tmp_path / "case/trace.wav", tmp_path / "lab" / first[0][0])
    scored.session.look(selection=Selection())
    scored.wait()
    scored.press("F8")
    assert strip.heard is None
    assert "has changed since it was linked" in strip.problem


def test_another_channel_ends_the_scores_and_is_a_late_change(scored, tmp_path):
    voices = np.transpose([talk(5, size=0.86), talk(5, size=0.98)])
    for name, order in (("trace", [0, 1]), ("suspect", [1, 0])):
        save(tmp_path / f"case/{name}.wav", voices[:, order] * (1 + order[0]))
    add_case(scored, tmp_path / "case", channel=1)
    scored.press("F5")
    first = result_of(scored.session.document).lr
    prepare(scored, "trace.wav", "Questioned", channel=2)
    assert not scored.session.case.has_scores
    assert scored.panels.next_step.button.text() == "Next: Score the case"
    scored.click("Score the case")
    scored.click("Score")
    scored.press("F5")
    document = scored.session.document
    assert first <= 1 < result_of(document).lr
    checks = run_checks(
        document.study, document.case, result_of(document), document.past(document.case)
    )
    late = next(check for check in checks if check.id == "chosen_beforehand")
    findings = {one.id: dict(one.values) for one in late.findings}
    assert findings["speech_changed"]["recording"] == "trace.wav"
    assert findings["other_speech_earlier"]["lr"] == first


def test_a_band_that_no_foil_has_is_settled_before_scoring(scored, tmp_path):
    noise = np.random.default_rng(0).normal(0, 0.05, 40_000) * (np.arange(40_000) % 8000 < 4800)
    save(tmp_path / "case/suspect.wav", talk(5, size=0.98) + 0.3 * noise)
    prepare_case(scored, tmp_path / "case")
    assert "leaves no speakers as foils" in scored.text()
    assert not scored.session.case.has_scores
    scored.click("Do not match on the band")
    scored.click("Score")
    scored.press("F5")
    document = scored.session.document
    checks = run_checks(
        document.study, document.case, result_of(document), document.past(document.case)
    )
    assert document.case.unmatched == ("measured_band",)
    statuses = {check.id: check.status for check in checks}
    assert (statuses["foils_matched"], statuses["chosen_beforehand"]) == ("attention", "passed")


def test_linking_a_folder_leaves_a_running_scoring_alone(scored, tmp_path):
    release, finished = threading.Event(), []
    scored.window.audio.jobs.submit(lambda _: release.wait(60), finished.append, "Scoring")
    scored.window.take_files([tmp_path / "lab"])
    told = scored.text()
    release.set()
    scored.click("OK")
    assert "Other work is running: Scoring" in told
    assert finished == [True]


def test_a_changed_file_of_the_lab_cannot_be_linked_under_its_old_scores(scored, tmp_path):
    study = scored.session.study
    shutil.copy(tmp_path / "case/trace.wav", tmp_path / "lab/P00x_room.wav")
    scored.menu("Sound", "Link a folder")
    scored.give_files(tmp_path / "lab")
    assert "P00x_room.wav is not what formants scored" in scored.text()
    assert scored.session.study == study


def test_a_case_file_with_a_lab_name_or_a_background_speaker_is_refused(scored, tmp_path):
    scored.drop(shutil.copy(tmp_path / "case/suspect.wav", tmp_path / "P00x_room.flac"))
    assert "The lab has another recording called P00x_room.wav" in scored.text()
    scored.click("OK")
    add_case(scored, tmp_path / "case")
    scored.menu("Case", "Edit the case")
    scored.type("Suspect speaker", "P01x")
    scored.click("OK")
    with pytest.raises(Undefined, match="in the background of formants"):
        set_up(scored.session.study, scored.session.case)


def test_a_toy_recogniser_scores_a_lab_and_a_case(user, tmp_path, monkeypatch):
    monkeypatch.setitem(RECOGNISERS, TOY.key, TOY)
    score_the_lab(user, tmp_path, "toy")
    user.click("OK")
    add_case(user, tmp_path / "case")
    user.press("F5")
    assert result_of(user.session.document).setup.reported.systems == ("toy",)
    assert user.session.study.note_on("toy").settings.endswith("32 bands")
    assert [source.answers for source in user.session.study.sources()] == [()]


def test_a_bad_file_loses_no_other_and_a_short_one_is_told_and_stored(scored, tmp_path):
    case = tmp_path / "case"
    shutil.copy(FAULTS / "sound/truncated.wav", case / "trace.wav")
    (case / "bad.m4a").write_bytes(b"no sound")
    scored.menu("Case", "New case")
    scored.click("Sound files…")
    scored.give_files(case / "bad.m4a", case / "trace.wav", case / "suspect.wav")
    assert "bad.m4a cannot be read" in scored.text()
    scored.click("OK")
    assert "Its header promises 9.0 s" in scored.text()
    file.save(scored.session.document, tmp_path / "a.fvw")
    trace = file.open_study(tmp_path / "a.fvw").case.exhibit("trace.wav")
    assert [(notice.kind, notice.stated) for notice in trace.notices] == [("cut_short", 9)]
    assert (trace.original.codec, trace.original.rate) == ("pcm_s16le", 8000)


def test_after_a_new_revision_the_lab_is_scored_again_in_one_step(scored, tmp_path, monkeypatch):
    add_case(scored, tmp_path / "case")
    study, old = scored.session.study, RECOGNISERS["formants"]
    as_in_format_2 = tuple(replace(one, original=None) for one in study.audio.recordings)
    scored.session.edit(replace(study, audio=replace(study.audio, recordings=as_in_format_2)))
    revised = replace(old, revision=9, compare=lambda *arguments: 2 * old.compare(*arguments))
    monkeypatch.setitem(RECOGNISERS, "formants", revised)
    scored.press("F5")
    before = result_of(scored.session.document)
    scored.menu("Sound", "Score the case")
    scored.click("Score the lab again")
    scored.click("Score")
    scored.click("OK")
    scored.press("F5")
    renewed = scored.session.study
    assert Model.of(renewed.system("formants").model).revision == 9
    assert renewed.audio == study.audio
    assert not set(renewed.sources()) & set(study.sources())
    assert result_of(scored.session.document).lr == pytest.approx(before.lr, rel=0.01)


def test_the_next_step_names_selects_and_focuses_what_an_exhibit_lacks(scored, tmp_path):
    def led_to():
        why = scored.panels.next_step.why.text()
        scored.click("Next step")
        return why, view.current.exhibit.name, scored.window.focusWidget().accessibleName()

    scored.drop(tmp_path / "case/trace.wav", tmp_path / "case/suspect.wav")
    view = scored.view("Exhibits")
    prepare(scored, "trace.wav", "Questioned")
    assert led_to() == ("Choose the role of suspect.wav.", "suspect.wav", "Role")
    scored.choose("Role", "Suspect")
    assert led_to()[1:] == ("suspect.wav", "Voice compared")
    scored.choose("Voice compared", "It has one voice")
    scored.click("Score the case")
    scored.click("Close")
    scored.click_row(view.list, 1 - view.list.currentRow())
    assert led_to() == ("Name the speaker of suspect.wav.", "suspect.wav", "Speaker")
