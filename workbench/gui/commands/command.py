"""How a command is declared. The menus and the keys are made from that."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from PySide6.QtGui import QKeySequence

from workbench.gui.session import Session

Need = Callable[[Session], bool]


@dataclass(frozen=True)
class Command:
    """A button anywhere in the window runs a command by `session.requested.emit(id)`."""

    id: str
    text: str
    run: Callable[[], object]
    _: KW_ONLY
    key: QKeySequence.StandardKey | str = ""
    mac_key: str = ""  # where macOS takes `key` for itself
    needs: Sequence[Need] = ()
    # A command that is listed "always" is greyed while it lacks what it needs.
    listed: Literal["always", "when available", "never"] = "always"
    detail: Callable[[], str] | None = None  # follows the text in the menu
    ticked: bool | None = None  # the first state of a command that has a tick

    def is_available(self, session: Session) -> bool:
        return all(need(session) for need in self.needs)

    def shortcuts(self) -> list[QKeySequence]:
        key = self.mac_key if self.mac_key and sys.platform == "darwin" else self.key
        if isinstance(key, QKeySequence.StandardKey):
            return QKeySequence.keyBindings(key)
        return [QKeySequence(key)] if key else []


@dataclass(frozen=True)
class Separator:
    pass


@dataclass(frozen=True)
class ChangingMenu:
    """A menu that asks for its lines, and what each does, whenever it opens."""

    title: str
    lines: Callable[[], dict[str, Callable[[], object]]]


@dataclass(frozen=True)
class Menu:
    title: str
    entries: "Sequence[Command | Separator | Menu | ChangingMenu]"
    one_ticked: bool = False

    def commands(self) -> Iterator[Command]:
        for entry in self.entries:
            if isinstance(entry, Command):
                yield entry
            elif isinstance(entry, Menu):
                yield from entry.commands()
