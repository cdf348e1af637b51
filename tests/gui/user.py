"""Drives the window with real clicks and keys, finding things by what a user reads on them."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)

from workbench.core.errors import UserError
from workbench.core.progress import Cancelled
from workbench.gui.window import Window

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 60_000


class User:
    def __init__(self, qtbot):
        self.qtbot, self.faults = qtbot, []
        self.window = Window()
        self.session = self.window.session
        self.session.failed.connect(
            lambda error: isinstance(error, UserError | Cancelled) or self.faults.append(error)
        )
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 768)
        self.window.show()
        qtbot.waitExposed(self.window)

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def panels(self):
        return self.window.workspace

    def wait(self):
        """Wait until the worker has nothing left to do."""
        self.qtbot.wait(1)
        self.qtbot.waitUntil(lambda: not self.session.worker.jobs, timeout=PATIENCE)
        self.qtbot.wait(1)

    def find(self, name, kind=QWidget):
        matches = [
            widget
            for widget in self.front.findChildren(kind)
            if widget.isVisible()
            and name
            in (
                widget.accessibleName(),
                isinstance(widget, QAbstractButton) and widget.text().replace("&", "").strip(),
            )
        ]
        assert matches, f"nothing called {name} in: {self.text()}"
        return matches[0]

    def text(self, within=None):
        return "\n".join(
            one.text() for one in (within or self.front).findChildren(QLabel) if one.isVisible()
        )

    def click(self, name, *, wait=True):
        button = self.find(name, QAbstractButton) if isinstance(name, str) else name
        assert button.isEnabled(), f"{name} is disabled: {self.text()}"
        at = (
            QPoint(8, button.height() // 2)
            if isinstance(button, QCheckBox)
            else button.rect().center()
        )
        self.qtbot.mouseClick(button, LEFT, pos=at)
        if wait:
            self.wait()

    def type(self, name, text):
        field = self.find(name)
        field = field.lineEdit() if isinstance(field, QComboBox) else field
        field.setFocus()
        self.qtbot.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        self.qtbot.keyClick(field, Qt.Key.Key_Backspace)
        self.qtbot.keyClicks(field, text)
        if popup := QApplication.activePopupWidget():
            popup.hide()
        self.wait()

    def choose(self, name, option):
        box = self.find(name, QComboBox)
        wanted = (
            box.findText(option, Qt.MatchFlag.MatchStartsWith)
            if box.findText(option) < 0
            else box.findText(option)
        )
        assert wanted >= 0, f"{name} has no {option}"
        box.showPopup()
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Home)
        for _ in range(wanted):
            self.qtbot.keyClick(box.view(), Qt.Key.Key_Down)
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        self.wait()

    def press(self, keys):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.qtbot.keySequence(self.window, keys)
        self.wait()

    def menu(self, menu, entry):
        """`menu` is a title in the menu bar, or a menu."""
        if isinstance(menu, str):
            menu = next(
                one
                for one in self.window.menuBar().findChildren(QMenu)
                if one.title().replace("&", "") == menu
            )
        menu.popup(QPoint())
        action = next(
            one for one in menu.actions() if one.text().replace("&", "").startswith(entry)
        )
        assert action.isEnabled()
        self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.wait()

    def tab(self, title):
        for bar in self.front.findChildren(QTabBar):
            for at in range(bar.count()):
                if bar.isVisible() and bar.tabText(at) == title:
                    self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(at).center())
                    self.wait()
                    return
        raise AssertionError(f"no tab {title}")

    def view(self, title):
        self.tab(title)
        return self.panels.views.open(title)

    def give_files(self, *paths):
        """Answer the file dialog that is open."""
        dialog = self.front
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(paths[0]) if len(paths) == 1 else " ".join(f'"{path}"' for path in paths))
        self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.wait()

    def drop(self, *paths):
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        keys = Qt.KeyboardModifier.NoModifier
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, LEFT, keys))
        self.wait()

    def add_scores(self, *paths):
        self.menu("File", "Add scores")
        self.give_files(*paths)

    def tick(self, listing, row):
        at = listing.visualRect(listing.model().index(row, 0))
        self.qtbot.mouseClick(listing.viewport(), LEFT, pos=QPoint(at.left() + 9, at.center().y()))
        self.wait()

    def click_row(self, table, row, modifier=Qt.KeyboardModifier.NoModifier):
        index = table.model().index(row, 0)
        table.scrollTo(index)
        self.qtbot.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())
        self.wait()

    def move_to(self, canvas, at):
        self.qtbot.wait(15)  # pyqtgraph drops moves that follow each other faster than a hand's
        self.qtbot.mouseMove(canvas.viewport(), at)

    def click_plot(self, canvas, at, *, double=False):
        self.move_to(canvas, at)
        (self.qtbot.mouseDClick if double else self.qtbot.mouseClick)(
            canvas.viewport(), LEFT, pos=at
        )
        if double:
            self.qtbot.mouseRelease(canvas.viewport(), LEFT, pos=at)
        self.wait()

    def drag(self, canvas, start, end):
        self.move_to(canvas, start)
        self.qtbot.mousePress(canvas.viewport(), LEFT, pos=start)
        for at in ((start + end) / 2, end):
            self.move_to(canvas, at)
        self.qtbot.mouseRelease(canvas.viewport(), LEFT, pos=end)
        self.wait()


def pixel(canvas, x, y):
    return canvas.mapFromScene(canvas.box.mapViewToScene(QPointF(x, y)))


def cells(table):
    model = table.model()
    return [
        [model.index(row, at).data() for at in range(model.columnCount())]
        for row in range(min(model.rowCount(), 200))
    ]
