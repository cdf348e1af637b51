"""The table of commands: its keys, and when each command is available."""

import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.core.shipped import shipped
from workbench.gui import remedies
from workbench.gui.commands.command import Command
from workbench.pages import next_step


def available(user):
    return {name for name, action in user.window.menus.actions.items() if action.isEnabled()}


def keys_of(user):
    return [key.toString() for command in user.window.menus.commands for key in command.shortcuts()]


def repeated(values):
    return [value for value, times in Counter(values).items() if times > 1]


def test_no_two_commands_share_an_id_or_a_key(user):
    bar = user.window.menuBar()
    assert repeated(command.id for command in user.window.menus.commands) == []
    titles = [QKeySequence.mnemonic(title.text()).toString() for title in bar.actions()]
    assert repeated(keys_of(user) + titles) == []
    for menu in bar.findChildren(QMenu):
        letters = re.findall(r"&(\w)", " ".join(line.text().lower() for line in menu.actions()))
        assert repeated(letters) == [], menu.title()


def test_every_button_asks_for_a_command_that_exists(user):
    files = [*Path(remedies.__file__).parent.rglob("*.py"), Path(next_step.__file__)]
    code = " ".join(file.read_text(encoding="utf-8") for file in files)
    requested = set(re.findall(r'request(?:ed\.emit)?(?:\(|, )"(\w+)"', code))
    next_steps = set(re.findall(r'\bNextStep\(\s*"[^"]+",\s*"(\w+)"', code))
    offered = {command for buttons in remedies._REMEDIES.values() for command in buttons.values()}
    assert "compute" in requested & next_steps & offered
    asked_for = requested | next_steps | offered | set(user.window.welcome.buttons)
    assert asked_for <= set(user.window.menus.actions)


def test_every_key_in_the_manual_runs_a_command(user):
    manual = " ".join(page.read_text(encoding="utf-8") for page in shipped("docs").glob("*.md"))
    documented = set(re.findall(r"\b(?:Ctrl|Alt)\+(?:Shift\+)?[A-Z\d.](?!\w)", manual))
    assert len(documented) > 10
    documented |= {"F1", "F4", "F5", "F6", "F7", "F8", "Shift+F8", "F9", "F11"}
    taken_by_macos = {"Ctrl+H", "F11"} if sys.platform == "darwin" else set()
    assert documented - taken_by_macos <= set(keys_of(user))


@pytest.mark.parametrize(("platform", "key"), [("darwin", "Ctrl+Y"), ("win32", "Ctrl+H")])
def test_macos_keeps_its_own_keys(application, monkeypatch, platform, key):
    history = Command("history", "History", print, key="Ctrl+H", mac_key="Ctrl+Y")
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", platform)
        assert history.shortcuts() == [QKeySequence(key)]


def test_keys_do_nothing_until_their_commands_can_work(user):
    for key in ("F5", "F6", "F8", "Ctrl+E", "Ctrl+D", "Ctrl+R", "Ctrl+S", "Ctrl+H", "F4"):
        user.press(key)
        assert (user.front, user.session.has_content) == (user.window, False), key
    user.press("Ctrl+I")
    assert user.front is not user.window


def test_menus_and_keys_follow_an_edit_and_its_undoing(casework):
    undo, redo = (casework.window.menus.actions[name] for name in ("undo", "redo"))
    with_case = available(casework)
    assert not undo.isEnabled()
    casework.menu("Case", "Remove the case")
    assert available(casework) - with_case == {"undo"}
    assert {"compute", "edit_case", "case_report"} <= with_case - available(casework)
    history = casework.session.document.history
    casework.press("F5")
    assert casework.session.document.history is history

    casework.press("Ctrl+Z")
    assert available(casework) == with_case | {"redo"}
    assert not undo.isEnabled()
    casework.press(redo.shortcut())
    assert casework.session.case is None
    casework.menu("Edit", "Undo: ")
    casework.menu("Case", "Compute")
    assert casework.session.document.results.of(casework.session.study, casework.session.cell)


def test_a_review_takes_away_the_edits_and_adds_the_sign_off(user, saved):
    actions = user.window.menus.actions
    user.press("Ctrl+O")
    user.give_files(saved)
    editing = available(user)
    assert not actions["sign_off"].isVisible()
    user.menu("File", "Verify and review")
    user.give_files(saved)
    assert available(user) - editing == {"verification", "sign_off", "send_back"}
    assert {"compute", "add_scores", "new_case", "remove_case"} <= editing - available(user)
    assert actions["sign_off"].isVisible()
    assert not user.panels.next_step.button.isVisible()
    user.press("Ctrl+I")
    assert user.front is user.window

    user.press("Ctrl+N")
    user.menu("File", "Open recent")
    user.menu(
        next(menu for menu in user.window.findChildren(QMenu) if "recent" in menu.title()),
        str(saved),
    )
    assert available(user) == editing
