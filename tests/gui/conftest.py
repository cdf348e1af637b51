import gc
import threading

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from tests.gui.user import User
from workbench.gui import places
from workbench.gui.theme import theme


@pytest.fixture(scope="session")
def application(qapp):
    qapp.setOrganizationName("Workbench tests")
    qapp.setStyle("Fusion")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    return qapp


@pytest.fixture
def users(application, qtbot, tmp_path, monkeypatch):
    """Opens windows with settings of their own, and checks that none leaves a thread behind."""
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings")
    )
    monkeypatch.setattr(places, "data_folder", lambda: tmp_path)
    opened = []

    def open_window():
        opened.append(User(qtbot))
        return opened[-1]

    gc.disable()  # as in the program: Qt objects must not die on a worker thread
    yield open_window
    for user in opened:
        while dialog := QApplication.activeModalWidget():
            dialog.blockSignals(True)
            dialog.hide()
        user.window.close_without_asking()
        user.window.deleteLater()
    qtbot.wait(1)
    theme.cache_clear()
    gc.collect(1)
    gc.enable()
    assert [thread.name for thread in threading.enumerate() if "workbench" in thread.name] == []
    assert [error for user in opened for error in user.faults] == []


@pytest.fixture
def user(users):
    return users()


@pytest.fixture
def casework(user, lab):
    """A user with the simulated lab's study open, and its case ready to compute."""
    user.session.start(lab.document())
    user.wait()
    return user
