"""A blind listening test, by clicks and keys."""

import re
import shutil
from dataclasses import replace

import miniaudio
import numpy as np
import pytest
import scipy.signal
import soundfile
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox, QWidget

from tests.gui.user import cells
from tests.heard_lab import answered
from workbench.audio import playing
from workbench.audio.playing import Player
from workbench.gui.audio.folders import remember_folder
from workbench.study.model.choices import as_given
from workbench.study.storage.selection import Selection

RATE = 48_000


class Listening(Player):
    """Keeps the samples that a device would be given. It plays at once unless `in_real_time`."""

    def __init__(self):
        super().__init__([miniaudio.Backend.NULL])
        self.played, self.in_real_time = [], False

    def stream(self, recording, start, gain):
        stream, blocks = super().stream(recording, start, gain), []
        self.played.append(blocks)
        wanted = yield next(stream)
        while True:
            blocks.append(stream.send(wanted))
            wanted = yield blocks[-1]

    def _open_device(self, rate):
        assert rate == RATE
        if self.in_real_time:
            super()._open_device(rate)
        while not self.in_real_time and self.is_playing:
            self._stream.send(RATE // 10)

    def samples(self, at):
        return np.frombuffer(b"".join(self.played[at]), np.float32)


def opened(user, lab, document):
    remember_folder(document.study, document.study, lab.folder)
    user.session.start(document)
    user.window.listening_tests.player = Listening()
    user.wait()
    user.menu("Sound", "Blind listening test")
    return user


def keys(user, *pressed):
    for key in pressed:
        user.qtbot.keyClick(user.front.focusWidget() or user.front, key)
    user.wait()


def hear(user):
    user.qtbot.waitUntil(lambda: "Your answer" in user.text(), timeout=20_000)


def answer(user, judgement, confidence):
    hear(user)
    keys(user, judgement, confidence, Qt.Key.Key_Return)


def begin(user):
    user.click("Begin as a new listener")
    keys(user, Qt.Key.Key_Return)


def all_that_shows():
    """Return every word of every window that shows, for the eye or for a screen reader."""
    (window,) = [one for one in QApplication.topLevelWidgets() if one.isVisible()]
    words = [window.windowTitle()]
    for widget in (window, *filter(QWidget.isVisible, window.findChildren(QWidget))):
        words += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        words += [widget.statusTip(), widget.whatsThis(), widget.property("text") or ""]
    return "\n".join(filter(None, words))


def picture_without_the_count(booth):
    (count,) = [one for one in booth.findChildren(QLabel) if one.text().startswith("Pair ")]
    text = count.text()
    count.setText("")
    picture = booth.grab().toImage()
    count.setText(text)
    return picture


def likeness(played, path):
    """Return how well the middle of an excerpt matches any stretch of a file, from 0 to 1."""
    samples, rate = soundfile.read(path)
    piece = played[RATE // 50 : -RATE // 50][:: RATE // 8000]
    samples = samples[:: rate // 8000]
    energy = scipy.signal.correlate(samples**2, np.ones(len(piece)), "valid")
    return np.max(
        scipy.signal.correlate(samples, piece, "valid") / np.sqrt(energy * (piece @ piece))
    )


def test_the_samples_are_the_pairs_and_the_screen_gives_nothing_away(user, heard_lab):
    opened(user, heard_lab, heard_lab.with_test(heard_lab.with_case(), each=2))
    player = user.window.listening_tests.player
    player.in_real_time = True
    user.click("Begin as a new listener")
    screens, pictures = [all_that_shows()], []
    keys(user, Qt.Key.Key_Return)
    assert "First voice" in user.text()
    screens.append(all_that_shows())
    keys(user, "s", "3", Qt.Key.Key_Return)  # too early
    for _ in range(4):
        hear(user)
        player.in_real_time = False
        screens.append(all_that_shows())
        pictures.append(picture_without_the_count(user.front))
        keys(user, "s", "d", "2", Qt.Key.Key_Return)

    assert len({re.sub(r"Pair \d", "", screen) for screen in screens[2:]}) == 1
    assert all(picture == pictures[0] for picture in pictures)
    assert not re.search(r"P\d\dx|\.wav|alpha|beta|Case|Suspect|\d\.\d|%", "".join(screens))

    (test,) = user.session.document.listening_tests
    answers, levels = test.listeners[0].answers, []
    assert [answer.score for answer in answers] == [-2] * 4
    assert len(player.played) == 4
    for at, given in enumerate(answers):
        first, gap, second, rest = np.split(player.samples(at), [48_000, 86_400, 134_400])
        assert not gap.any()
        assert not rest.any()
        for played, excerpt in zip((first, second), test.pairs[given.pair].excerpts, strict=True):
            likenesses = {path.name: likeness(played, path) for path in heard_lab.folder.iterdir()}
            assert likenesses.pop(excerpt.recording) > 0.99 > max(likenesses.values())
            levels.append(20 * np.log10(played.std()))
    assert np.ptp(levels) < 1


def test_from_the_draw_to_two_listeners_on_the_plot(user, heard_lab, tmp_path):
    study = heard_lab.linked.study
    opened(user, heard_lab, heard_lab.linked.edited(replace(study, systems=study.systems[:1])))
    user.click("New test…")
    user.find("Pairs of each kind", QSpinBox).setValue(5)
    user.click("Make the test")
    assert "too few pairs" in user.text()
    user.click("New test…")
    user.find("Pairs of each kind", QSpinBox).setValue(5)
    user.find("Seconds of each voice", QSpinBox).setValue(1)
    user.click("Make the test")
    for name, judgements in (("", "ssssssssss"), ("Zoe", "sdsdsdsdsd")):
        user.click("Begin as a new listener")
        user.type("Your name", name)
        keys(user, Qt.Key.Key_Return)
        for at, judgement in enumerate(judgements):
            answer(user, judgement, str(at % 5 + 1))
        own, machine = cells(user.find("Listening results"))
        assert machine[0] == "Machine: alpha"
        user.click("Back to the examiner's window")
    rows = cells(user.find("Listening results"))
    shares = ["50.0%  (18.7–81.3%)", "100.0%  (47.8–100.0%)", "0.0%  (0.0–52.2%)"]
    assert rows[0] == ["Listener 1", "5", *shares]
    assert (rows[1], own[0], rows[3]) == (own, "Listener 2 (Zoe)", machine)
    assert [entry.kind for entry in user.session.document.history].count("listening test") == 5

    user.click("Export the answers…")
    user.give_files(tmp_path / "answers.csv")
    assert len((tmp_path / "answers.csv").read_text("utf-8").splitlines()) == 21
    user.click("Show on the plot")
    view = user.view("Congruence")
    assert view.page.congruence.pairing.axes == (as_given("alpha"), as_given("listeners"))
    assert "414 comparisons that only alpha has" in view.plot.note.text()
    user.choose("x axis", "alpha + listeners, fusion")
    assert view.page.congruence.comparisons == 10

    user.press("Ctrl+Z")
    assert user.session.study.system_names == ("alpha",)
    assert len(user.session.document.listening_tests[0].finished) == 2


def test_a_pause_uncovers_nothing_and_a_crash_loses_no_answer(users, heard_lab, tmp_path):
    crashed = opened(users(), heard_lab, heard_lab.with_test(each=2))
    begin(crashed)
    answer(crashed, "s", "5")
    (folder,) = (tmp_path / "recovery").glob("*/")
    shutil.copytree(folder, folder.with_name("left"))
    keys(crashed, Qt.Key.Key_Escape, Qt.Key.Key_Escape)
    assert "You have answered 1 of 4" in all_that_shows()
    crashed.click("Back to the examiner's window")
    assert cells(crashed.find("Listening results"))[0][1] == "Not finished: 1 of 4 answered."
    crashed.click("Close")
    crashed.window.hide()

    user = users()
    user.window.recovery.offer()
    user.click("Recover")
    user.window.listening_tests.player = player = Listening()
    user.menu("Sound", "Blind listening test")
    user.menu(user.front.unfinished, "Listener 1")
    keys(user, Qt.Key.Key_Return)
    assert "Pair 2 of 4" in user.text()
    assert player.played[0] == crashed.window.listening_tests.player.played[1]
    answer(user, "d", "1")
    (listener,) = user.session.document.listening_tests[0].listeners
    assert [one.score for one in listener.answers] == [5, -1]


def test_points_of_the_plot_make_a_test_that_is_no_fair_sample(user, heard_lab):
    view = replace(heard_lab.linked.view, selection=Selection(speakers=("P01x",)))
    opened(user, heard_lab, replace(heard_lab.linked, view=view))
    user.click("New test…")
    user.choose("Pairs", "The points selected")
    assert "no fair sample" in user.text()
    user.find("Seconds of each voice", QSpinBox).setValue(1)
    user.click("Make the test")
    assert "no fair sample" in user.text()
    assert len(user.session.document.listening_tests[0].pairs) == 14


@pytest.mark.parametrize("lacking", ["files", "device", "a lasting device"])
def test_only_the_examiner_is_told_why_nothing_can_be_heard(user, heard_lab, lacking, monkeypatch):
    def no_device(*_, **__):
        raise miniaudio.MiniaudioError

    opened(user, heard_lab, heard_lab.with_test(each=1))
    if lacking == "files":
        QSettings().clear()  # as on another computer
        user.session.forget_library()
        user.wait()
        user.click("Begin as a new listener")
    elif lacking == "a lasting device":
        monkeypatch.setattr(playing, "_SECONDS_UNTIL_GONE", 0.2)
        monkeypatch.setattr(miniaudio.PlaybackDevice, "start", lambda *_: None)
        user.window.listening_tests.player.in_real_time = True
        begin(user)
        user.qtbot.waitUntil(lambda: "cannot go on" in all_that_shows())
    else:
        monkeypatch.setattr(miniaudio, "PlaybackDevice", no_device)
        user.window.listening_tests.player.in_real_time = True
        begin(user)
    assert "cannot go on" in all_that_shows()
    assert ".wav" not in all_that_shows()
    user.click("Back to the examiner's window")
    assert user.window.isVisible()
    reasons = {"files": ".wav is not where", "device": "No sound device"}
    assert reasons.get(lacking, "device has gone") in user.text()


def test_a_case_is_not_unsettled_without_a_warning(user, heard_lab):
    opened(user, heard_lab, answered(heard_lab.with_test(heard_lab.with_case(), each=1), [1, 2]))
    user.click("Show on the plot")
    assert "must then be computed again" in user.text()
    user.click("Cancel")
    assert user.session.study.system_names == ("alpha", "beta")
