"""The manual, read from the files that ship with the program."""

from collections.abc import Iterator

from PySide6.QtCore import QRegularExpression, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QShortcut,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QTextEdit, QWidget

from workbench.core.shipped import shipped
from workbench.gui.dialogs.base import resize_within_screen
from workbench.gui.theme import theme
from workbench.gui.widgets.layouts import column, holding, row
from workbench.gui.widgets.parts import label, line_edit, set_text
from workbench.pages.manual import (
    Section,
    anchor_of,
    markdown_of,
    page_titles,
    search,
    word_patterns,
)

_MARGIN = 18
_LETTERS_ACROSS_THE_LIST = 34
_FEWEST_LETTERS_SOUGHT = 2
_OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"


class PageView(QTextBrowser):
    """One page, with its pictures no wider than the view."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page = ""
        self._pictures: list[tuple[QTextCursor, QImage]] = []
        self.setAccessibleName("Page")
        self.document().setDocumentMargin(_MARGIN)
        # A bar that came and went would change the pictures' size, and so its own reason.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def open(self, page: str, anchor: str = "") -> None:
        self.setExtraSelections([])
        if page != self.page:
            self.page = page
            self.setMarkdown(markdown_of(page))
            self._style_headings()
            self._style_tables()
            self._load_pictures()
        start = next(
            (one for one in self._headings() if anchor_of(one.text()) == anchor),
            self.document().begin(),
        )
        self.setTextCursor(QTextCursor(start))
        layout = self.document().documentLayout()
        layout.documentSize()  # finishes the layout, and with it the scroll bar's range
        self.verticalScrollBar().setValue(round(layout.blockBoundingRect(start).top()) - _MARGIN)

    def mark(self, query: str) -> None:
        """Mark the words, and bring the first one after the cursor into sight."""
        pattern = QRegularExpression(
            "|".join(word_patterns(query)),
            QRegularExpression.PatternOption.UseUnicodePropertiesOption,
        )
        marks, found = [], self.document().find(pattern)
        while not found.isNull():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = found
            mark.format.setBackground(theme().colour("accent", 0.3))
            marks.append(mark)
            found = self.document().find(pattern, found)
        self.setExtraSelections(marks)
        if not (first := self.document().find(pattern, self.textCursor())).isNull():
            first.clearSelection()
            self.setTextCursor(first)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def _headings(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()

    def _style_headings(self) -> None:
        """Qt sets Markdown with no room above a heading."""
        for block in self._headings():
            style = block.blockFormat()
            style.setTopMargin(_MARGIN)
            style.setBottomMargin(6)
            QTextCursor(block).setBlockFormat(style)

    def _style_tables(self) -> None:
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setCellPadding(5)
                table.setBorderCollapse(False)
                table.setCellSpacing(0)
                table.setBorderStyle(table.BorderStyle.BorderStyle_Solid)
                table.setBorderBrush(theme().colour("line"))
                table.setTopMargin(8)
                table.setBottomMargin(8)
                frame.setFormat(table)

    def _load_pictures(self) -> None:
        self._pictures = []
        place = self.document().find(_OBJECT)
        while not place.isNull():
            name = place.charFormat().toImageFormat().name()
            picture = QImage(str(shipped(f"docs/{name}")))
            self._pictures.append((place, picture.convertToFormat(QImage.Format.Format_RGB32)))
            place = self.document().find(_OBJECT, place)
        self._fit_pictures()

    def _fit_pictures(self) -> None:
        """Qt's own scaling drops pixels, which makes the small type in a picture unreadable."""
        room = max(self.viewport().width() - 2 * _MARGIN, 1)
        for place, picture in self._pictures:
            style, width = place.charFormat().toImageFormat(), min(picture.width(), room)
            scaled = picture.scaledToWidth(
                round(width * self.devicePixelRatio()), Qt.TransformationMode.SmoothTransformation
            )
            with QPainter(scaled) as painter:  # else a picture's text runs into the page's
                painter.setPen(theme().colour("muted"))
                painter.drawRect(scaled.rect().adjusted(0, 0, -1, -1))
            self.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(style.name()), scaled
            )
            style.setWidth(width)
            style.setHeight(round(width * picture.height() / picture.width()))
            place.setCharFormat(style)


class Manual(QDialog):
    """Stays open beside the window, so that the tutorial can be followed."""

    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = list(page_titles())
        self._found: list[Section] = []
        self.query = line_edit("Search", hint="Search the manual")
        self.query.setClearButtonEnabled(True)
        self.query.textChanged.connect(self._search)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._begin_a_search)
        self.count = label(role="muted")
        self.text = PageView()
        self.contents, self.results = QListWidget(), QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems(list(page_titles().values()))
        self.contents.currentRowChanged.connect(lambda at: self.text.open(self._pages[at]))
        self.results.setAccessibleName("Sections found")
        self.results.setWordWrap(True)
        self.results.setSpacing(2)
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results.currentRowChanged.connect(self._show_found)
        self.text.anchorClicked.connect(self._follow)
        side = holding(column(self.query, self.count, self.contents, self.results))
        side.setFixedWidth(_LETTERS_ACROSS_THE_LIST * self.fontMetrics().averageCharWidth())
        self.setLayout(row(side, self.text, margin=8))
        self._search("")
        resize_within_screen(self, 1100, 680)
        self.show()
        self._open(page)
        self.query.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field passes these keys on, so the hands need not leave it."""
        key = Qt.Key(event.key())
        steps = {Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
        if key == Qt.Key.Key_Escape and self.query.text():
            self.query.clear()
        elif key in steps and self.query.hasFocus():
            listing = self.results if self.results.isVisible() else self.contents
            if listing.count():
                listing.setCurrentRow((listing.currentRow() + steps[key]) % listing.count())
        else:
            super().keyPressEvent(event)

    def _begin_a_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def _search(self, query: str) -> None:
        is_searching = len(query.strip()) >= _FEWEST_LETTERS_SOUGHT
        self.results.clear()
        self.text.setExtraSelections([])
        self._found = search(query) if is_searching else []
        self.results.addItems([section.place for section in self._found])
        self.results.setCurrentRow(0)
        self.results.setVisible(is_searching)
        self.contents.setVisible(not is_searching)
        count = f"Sections found: {len(self._found)}" if self._found else "Nothing was found."
        set_text(self.count, count if is_searching else "")

    def _show_found(self, at: int) -> None:
        if at >= 0:
            section = self._found[at]
            self._open(section.page, anchor_of(section.heading))
            self.text.mark(self.query.text())

    def _follow(self, link: QUrl) -> None:
        if (page := link.path() or self.text.page) in self._pages:
            self._open(page, link.fragment())

    def _open(self, page: str, anchor: str = "") -> None:
        self.contents.setCurrentRow(self._pages.index(page))
        self.text.open(page, anchor)
