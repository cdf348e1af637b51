"""Tabs whose pages are built when they are first seen, so that the window opens at once."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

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


class LazyTabs(QStackedWidget):
    """The owner places the `bar`, so that it can stay put while the pages change their width."""

    def __init__(self, pages: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.bar = QTabBar(drawBase=False, expanding=False)
        self._pages = {title: _LazyPage(build) for title, build in pages.items()}
        for title, page in self._pages.items():
            self.bar.addTab(title)
            self.addWidget(page)
        self.bar.currentChanged.connect(self.setCurrentIndex)

    @property
    def current(self) -> str:
        return self.bar.tabText(self.currentIndex())

    def build(self, title: str) -> None:
        self._pages[title].content()

    def open(self, title: str) -> Any:
        """Show a page, and return it."""
        self.bar.setCurrentIndex(list(self._pages).index(title))
        return self._pages[title].content()

    def minimumSizeHint(self) -> QSize:
        """A page that is out of sight must not widen the window."""
        return self._pages[self.current].minimumSizeHint()
