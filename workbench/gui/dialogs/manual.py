"""The manual, read from the files that ship with the program."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from workbench.core.shipped import shipped
from workbench.gui.theme import theme
from workbench.gui.widgets.layouts import row


class Manual(QDialog):
    """Stays open beside the window, so that the tutorial can be followed."""

    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        index = shipped("docs/index.md").read_text(encoding="utf-8")
        titles, self._pages = zip(
            ("Contents", "index.md"), *re.findall(r"\[(.+?)\]\((\w+\.md)\)", index), strict=True
        )
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems(titles)
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 30)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Page")
        self.text.document().setDocumentMargin(18)
        self.text.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(self._show)
        self.contents.setCurrentRow(self._pages.index(page))
        self.setLayout(row(self.contents, self.text, margin=8))
        self.resize(940, 640)
        self.show()

    def _follow(self, link: QUrl) -> None:
        if link.fileName() in self._pages:
            self.contents.setCurrentRow(self._pages.index(link.fileName()))

    def _show(self, number: int) -> None:
        self.text.setMarkdown(shipped(f"docs/{self._pages[number]}").read_text(encoding="utf-8"))
        document = self.text.document()
        block = document.begin()
        while block.isValid():  # Qt sets Markdown with no room above a heading
            style = block.blockFormat()
            if style.headingLevel():
                style.setTopMargin(18)
                style.setBottomMargin(6)
                QTextCursor(block).setBlockFormat(style)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setBorderCollapse(False)
                table.setCellSpacing(0)
                table.setBorderStyle(table.BorderStyle.BorderStyle_Solid)
                table.setBorderBrush(theme().colour("line"))
                table.setBottomMargin(8)
                frame.setFormat(table)
