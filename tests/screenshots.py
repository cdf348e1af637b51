"""Renew docs/images by following the two tutorials in the real window.

    xvfb-run -a -s "-screen 0 1920x1080x24" python -m tests.screenshots [example] [sound]

The pictures show only the example and made-up sound. What each step says is printed, so that
the tutorials' figures can be read against it.
"""

import gc
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import miniaudio
import numpy as np
import pypdf
from PIL import Image, ImageQt
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QSpinBox
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from tests.gui.user import User
from tests.voices import RATE, VOWELS, save, talk, vowel
from workbench.audio.playing import Player
from workbench.gui import places

IMAGES = Path(__file__).parents[1] / "docs/images"
SPEAKERS, BACKGROUND = 24, 8


def say(user, step, within=None):
    summaries = [
        one.toPlainText() for one in user.front.findChildren(QPlainTextEdit) if one.isVisible()
    ]
    print(f"\n== {step}", user.text(within), *summaries, sep="\n", flush=True)


def shoot(user, name):
    user.qtbot.wait(400)
    user.wait()
    user.window.status.clearMessage()
    picture = ImageQt.fromqpixmap(user.front.grab()).convert("RGB")
    in_256_colours(picture).save(IMAGES / f"{name}.png", optimize=True)


def in_256_colours(picture):
    """This makes the file a third of the size. Taking means keeps the large areas true."""
    reduced = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    entries = np.asarray(reduced).ravel()
    sums = [np.bincount(entries, np.asarray(band).ravel()) for band in picture.split()]
    means = np.transpose(sums / np.bincount(entries).clip(1))
    reduced.putpalette(np.uint8(means.round()).tobytes())
    return reduced


def compute(user, case):
    user.choose("Active case", case)
    user.menu("Case", "Compute")
    say(user, case, user.panels.case)
    say(user, "Its line-up", user.view("Line-up"))
    user.click("Other calculations…")
    say(user, "Its other calculations")
    user.click("Close")


def example(user, folder):
    user.click("Open the example")
    compute(user, "Case 1")
    shoot(user, "lineup")
    user.view("Congruence")
    shoot(user, "congruence")
    for case in ("Case 2", "Case 3", "Case 4"):
        compute(user, case)
    unfair_lineup(user)
    validation(user)
    user.view("Learn")
    shoot(user, "learn")
    user.view("Congruence")
    from_files_to_a_review(user, folder)


def unfair_lineup(user):
    user.click("Edit…")
    user.type("Suspect recording", "K4_phone.wav")
    user.click("OK")
    user.click("Do not match on channel")
    user.click("Stop matching")
    say(user, "No longer matched", user.panels.conditions)
    compute(user, "Case 4")
    shoot(user, "checks")
    for _ in range(2):
        user.menu("Edit", "Undo")
    say(user, "Undone", user.panels.case)


def validation(user):
    user.choose("Active case", "Case 1")
    user.view("Validation")
    shoot(user, "validation")
    user.view("Speakers")
    shoot(user, "speakers")


def from_files_to_a_review(user, folder):
    user.menu("Help", "Write the example")
    user.give_files(folder)
    user.menu("File", "New study with the same")
    say(user, "A new study")
    user.click("Discard")
    user.click("Next step")
    shoot(user, "new_case")
    user.click("Score files…")
    user.give_files(*sorted(next(folder.rglob("case-5")).iterdir()))
    shoot(user, "import")
    user.click("Import")
    user.type("Name of the case", "Case 5")
    shoot(user, "case")
    user.click("OK")
    for _ in range(2):
        say(user, "A further system")
        user.click("Import")
    user.click("Compute line-up LRs")
    user.view("Line-up")
    shoot(user, "grid")
    code = write_the_report(user, folder / "report.pdf")
    user.menu("File", "Save")
    user.give_files(folder / "Case 5.fvw")
    user.menu("File", "Verify and review")
    user.give_files(folder / "Case 5.fvw")
    user.click("What was verified…")
    user.type("Fingerprint", code)
    user.click("Check it")
    say(user, "The review")
    user.click("Close")
    user.click("Sign off…")
    user.type("Reviewer", "Second reader")
    user.click("Sign off and save")
    say(user, "Signed off", user.window.banner)


def write_the_report(user, path):
    """Return its document code."""
    user.click("Details…")
    for field in ("Examiner", "Relevant population", "Why the validation data are representative"):
        user.type(field, "For practice")
    user.click("OK")
    if "versions" in user.find("Next step").text():
        user.click("Next step")
        for name in user.session.study.system_names:
            user.type(f"Version of {name}", "1")
        user.click("OK")
    user.click("Responses…")
    for field in user.front.findChildren(QPlainTextEdit):
        field.setPlainText("For practice")
    user.click("OK")
    user.click("Write the case report…")
    user.choose("Parts", "The statement for")
    say(user, "The report")
    user.click("Write…")
    user.give_files(path)
    text = pypdf.PdfReader(path).pages[0].extract_text()
    assert "DRAFT" not in text
    return re.search(r"document code ((?:[\dA-F]{4}-?)+)", text)[1]


def write_lab(folder):
    """Each speaker has vowels of their own, which vary a little between recordings."""
    folder.mkdir()
    random, rows = np.random.default_rng(0), ["recording,speaker,role,sex"]
    for at in range(SPEAKERS + BACKGROUND):
        own = VOWELS * random.normal(1, 0.04, (4, 3))
        for take, (kind, role) in enumerate((("call", "questioned"), ("interview", "known"))):
            name, vowels = f"S{at + 1:02}_{kind}.wav", own * random.normal(1, 0.02, (4, 3))
            save(folder / name, talk(8 * (take + 1), vowels=vowels, seed=2 * at + take))
            rows.append(f"{name},S{at + 1:02},{role if at < SPEAKERS else 'background'},male")
    (folder / "recordings.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder


def write_case(folder):
    """In the interview, a higher voice asks and the caller's voice answers."""
    random = np.random.default_rng(1)
    own = VOWELS * random.normal(1, 0.04, (4, 3))
    parts = []
    for vowels, pitch, count in [(np.multiply(VOWELS, 1.15), 190, 4), (own, 110, 8)] * 2:
        parts += [
            np.zeros(RATE * 3 // 4),
            *(vowel(vowels[at % 4], pitch=pitch) for at in range(count)),
        ]
    interview = np.concatenate([*parts, np.zeros(RATE // 2)])
    interview += random.normal(0, 5e-4, len(interview))
    call = talk(8, vowels=own * random.normal(1, 0.02, (4, 3)), seed=100)
    return save(folder / "call.wav", call), save(folder / "interview.wav", interview)


def sound(user, folder):
    user.click("Link recordings…")
    user.give_files(write_lab(folder / "lab"))
    say(user, "The table")
    user.click("Import")
    say(user, "Linked")
    user.click("OK")
    user.click("Next step")
    user.choose("System", "formants")
    say(user, "Scoring")
    user.click("Score…")
    user.give_files(folder / "formants.csv")
    say(user, "Scored")
    user.click("OK")
    user.click("Next step")
    user.click("Sound files…")
    user.give_files(*write_case(folder))
    prepare_exhibits(user)
    shoot(user, "exhibits")
    user.view("Line-up")
    say(user, "Before there are scores")
    user.click("Next step")
    shoot(user, "recipes")
    user.click("Score")
    if user.front is not user.window:
        say(user, "The case is scored")
        user.click("OK")
    user.click("Compute line-up LR")
    shoot(user, "sound_result")
    write_the_report(user, folder / "statement.pdf")
    listening_test(user)


def prepare_exhibits(user):
    view = user.panels.views.open("Exhibits")
    view.marking.player = Player([miniaudio.Backend.NULL])
    user.click_row(view.list, 0)
    user.choose("Role", "Questioned")
    user.type("sex", "male")
    user.choose("Voice compared", "It has one voice")
    user.click_row(view.list, 1)
    user.choose("Role", "Suspect")
    user.type("Speaker", "Suspect A")
    user.type("sex", "male")
    user.click_row(view.list, 1)
    for key in "s2121":
        user.qtbot.keyClick(user.window.focusWidget(), key)
        user.wait()
    view.marking.player.stop()
    for number, name in enumerate(("Suspect", "Interviewer"), start=1):
        user.type(f"Name of voice {number}", name)
        user.qtbot.keyClick(user.find(f"Name of voice {number}"), Qt.Key.Key_Return)
    user.choose("Voice compared", "Only “Suspect”")


def listening_test(user):
    user.window.listening_tests.player = Player([miniaudio.Backend.NULL])
    user.menu("Sound", "Blind listening test")
    user.click("New test…")
    user.find("Seconds of each voice", QSpinBox).setValue(1)
    user.click("Make the test")
    user.click("Begin as a new listener")
    user.qtbot.keyClick(user.front.focusWidget(), Qt.Key.Key_Return)
    user.qtbot.waitUntil(lambda: "Your answer" in user.text(), timeout=20_000)
    user.qtbot.keyClicks(user.front.focusWidget() or user.front, "s4")
    shoot(user, "listening")
    user.click("Pause (Esc)")
    user.click("Back to the examiner's window")
    user.click("Close")


def main(routes):
    qt_api.set_qt_api("pyside6")
    application = QApplication([])
    application.setOrganizationName("Workbench screenshots")
    application.setStyle("Fusion")
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    gc.disable()  # as in the program: Qt objects must not die on a worker thread
    with TemporaryDirectory() as temporary:
        root, ini = Path(temporary), QSettings.Format.IniFormat
        QSettings.setDefaultFormat(ini)
        QSettings.setPath(ini, QSettings.Scope.UserScope, temporary)
        places.data_folder = lambda: root
        for route in (example, sound):
            if route.__name__ in routes or not routes:
                (folder := root / route.__name__).mkdir()
                user = User(QtBot(None))
                try:
                    route(user, folder)
                finally:
                    user.window.close_without_asking()
                assert not user.faults, user.faults


if __name__ == "__main__":
    main(sys.argv[1:])
