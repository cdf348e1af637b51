"""Turns the table of commands into Qt's actions and menus, and keeps them up to date."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from workbench.gui.commands.command import ChangingMenu, Command, Menu, Separator
from workbench.gui.session import Session
from workbench.gui.widgets.parts import literal

_LONGEST_DETAIL = 48


class Menus(QObject):
    def __init__(self, window: QMainWindow, session: Session, table: list[Menu]) -> None:
        super().__init__(window)
        self._session = session
        self.commands = [command for menu in table for command in menu.commands()]
        self.actions = {command.id: self._action(command) for command in self.commands}
        window.addActions(list(self.actions.values()))  # keys must work without the menu bar
        for menu in table:
            self._fill(window.menuBar().addMenu(menu.title), menu)
        session.requested.connect(self.run)
        session.changed.connect(self._enable)
        # The stack moves on only after the session has told of the edit. This is queued because
        # the stack also signals while it is being destroyed.
        session.undo_stack.indexChanged.connect(self._enable, Qt.ConnectionType.QueuedConnection)
        self._enable()

    def run(self, command_id: str) -> None:
        """Nothing happens while the command lacks what it needs."""
        self.actions[command_id].trigger()

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self)
        action.setShortcuts(command.shortcuts())
        action.setCheckable(command.ticked is not None)
        action.setChecked(bool(command.ticked))
        action.triggered.connect(self._session.settle)
        action.triggered.connect(lambda: command.run())
        return action

    def _fill(self, widget: QMenu, menu: Menu) -> None:
        for entry in menu.entries:
            match entry:
                case Command() if entry.listed != "never":
                    widget.addAction(self.actions[entry.id])
                case Separator():
                    widget.addSeparator()
                case Menu():
                    self._fill(widget.addMenu(entry.title), entry)
                case ChangingMenu():
                    submenu = widget.addMenu(entry.title)
                    submenu.aboutToShow.connect(partial(_refill, submenu, entry))
        if menu.one_ticked:
            group = QActionGroup(widget)
            for action in widget.actions():
                group.addAction(action)
        widget.aboutToShow.connect(self._add_details)

    def _add_details(self) -> None:
        for command in self.commands:
            if command.detail:
                detail = literal(shorten(command.detail(), _LONGEST_DETAIL, placeholder="…"))
                text = f"{command.text}: {detail}" if detail else command.text
                self.actions[command.id].setText(text)

    def _enable(self) -> None:
        for command in self.commands:
            action, is_available = self.actions[command.id], command.is_available(self._session)
            action.setEnabled(is_available)
            action.setVisible(is_available or command.listed != "when available")


def _refill(widget: QMenu, menu: ChangingMenu) -> None:
    widget.clear()
    for text, run in menu.lines().items():
        widget.addAction(literal(text), run)
    if widget.isEmpty():
        widget.addAction("None yet").setEnabled(False)
