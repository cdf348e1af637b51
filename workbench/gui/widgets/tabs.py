"""Tabs whose pages are built when they are first seen, so that the window opens at once."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.gui.widgets.layouts import column


class _LazyPage(QWidget):
    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build = build
        self._built: QWidget | None = None
        self._box = column()
        self.setLayout(self._box)

    def content(self) -> QWidget:
        if self._built is None:
            self._built = self._build()
            self._box.addWidget(self._built)
            self._built.show()
            self._box.activate()
        return self._built

    def showEvent(self, event: QShowEvent) -> None:
        self.content()


class LazyTabs(QTabWidget):
    def __init__(self, pages: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self._pages = {title: _LazyPage(build) for title, build in pages.items()}
        for title, page in self._pages.items():
            self.addTab(page, title)

    @property
    def current(self) -> str:
        return self.tabText(self.currentIndex())

    def build(self, title: str) -> None:
        self._pages[title].content()

    def open(self, title: str) -> Any:
        """Show a page, and return it."""
        self.setCurrentWidget(self._pages[title])
        return self._pages[title].content()
