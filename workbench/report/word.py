"""A Report as an editable Word document, with real styles, tables and page fields."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Inches, Pt, RGBColor

from workbench import PRODUCT
from workbench.charts.printing import Style, render
from workbench.core.progress import Progress, steps
from workbench.report.blocks import (
    TEXT_WIDTH_INCHES,
    Block,
    Bullets,
    Contents,
    Facts,
    Figure,
    Front,
    Heading,
    Headline,
    Paragraph,
    Report,
    SignatureLines,
    Subheading,
    Table,
)
from workbench.study.model.study import Letterhead

_ACCENT, _MUTED, _WARNING, _INK = "17406D", "55606E", "A85400", "000000"
_TONES = {
    "plain": (_ACCENT, "EEF3F9"),
    "warning": (_WARNING, "FDF3E7"),
    "failure": ("B00020", "FBDDDD"),
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PAPER_CENTIMETRES = {"A4": (21, 29.7), "Letter": (21.59, 27.94)}
_LOGO_BOX = Cm(5), Cm(1.3)
# Size, colour, bold, and the space before and after, in points.
_STYLES = {
    "Normal": (10.5, _INK, False, 0, 6),
    "Title": (22, _ACCENT, True, 0, 2),
    "Subtitle": (10.5, _MUTED, False, 0, 8),
    "Heading 1": (14, _ACCENT, True, 16, 6),
    "Heading 2": (11.5, _ACCENT, True, 10, 4),
    "List Bullet": (10.5, _INK, False, 0, 4),
    "Caption": (9, _INK, False, 2, 10),
    "Header": (9.5, _WARNING, True, 0, 0),
    "Page Line": (9, _MUTED, False, 0, 0),
    "Small Print": (8.5, _MUTED, False, 0, 4),
    "Label": (10.5, _MUTED, False, 1.5, 1.5),
    "Value": (10.5, _INK, False, 1.5, 1.5),
    "Cell": (9.5, _INK, False, 2, 2),
    "Small Cell": (8, _INK, False, 2, 2),
    "Gap": (4, _INK, False, 0, 2),
}
# In a compact report: the size, and the space before and after.
_COMPACT = {
    "Normal": (10, 0, 4),
    "Title": (17, 0, 1),
    "Subtitle": (10, 0, 5),
    "Heading 1": (13, 12, 4),
    "Heading 2": (11, 6, 2),
    "List Bullet": (10, 0, 2),
    "Label": (10, 1, 1),
    "Value": (10, 1, 1),
    "Cell": (9.5, 1.5, 1.5),
    "Small Cell": (8.5, 1, 1),
    "Gap": (2, 0, 1),
}
_PAGE_FIELDS = {"{page}": "PAGE", "{pages}": "NUMPAGES"}
_LOCALES = {"en": "en-GB", "de": "de-DE", "nl": "nl-NL"}


def word_bytes(report: Report, progress: Progress) -> bytes:
    writer = _Writer(report)
    for block, _ in steps(report.blocks, progress):
        writer.add(block)
    output = io.BytesIO()
    writer.document.save(output)
    return output.getvalue()


def _element(tag: str, *children: Any, **attributes: str) -> Any:
    element = OxmlElement(
        f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()}
    )
    element.extend(children)
    return element


def _field(paragraph: Any, instruction: str, shown: str, **attributes: str) -> None:
    run = paragraph.add_run(shown)._r
    paragraph._p.append(_element("fldSimple", run, instr=instruction, **attributes))


def _bookmark(number: int) -> str:
    return f"section_{number}"


def _write(paragraph: Any, text: str, style: str | None = None) -> Any:
    if style:
        paragraph.style = style
    return paragraph.add_run(_NOT_IN_XML.sub("\ufffd", text))


class _Writer:
    def __init__(self, report: Report) -> None:
        self.document, self._report = docx.Document(), report
        self._sections, self._figures = count(1), count(1)
        self._previous: Block | None = None
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = report.front.title, PRODUCT, ""
        properties.created = properties.modified = datetime.now(UTC)
        self._define_styles()
        self._begin(report.front, self.document.sections[0])

    def _define_styles(self) -> None:
        styles, is_compact = self.document.styles, self._report.is_compact
        for name, (size, colour, bold, before, after) in _STYLES.items():
            if is_compact:
                size, before, after = _COMPACT.get(name, (size, before, after))
            style: Any = (
                styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            )
            # The template's own fonts and spacing would outrank these.
            for setting in style.element.xpath(
                "w:rPr/w:rFonts | w:rPr/w:spacing | w:pPr/w:contextualSpacing"
            ):
                setting.getparent().remove(setting)
            # Every word processor has this font or one of its widths, so pages break alike.
            style.font.name, style.font.size = "Times New Roman", Pt(size)
            style.font.bold, style.font.italic = bold, False
            style.font.color.rgb = RGBColor.from_string(colour)
            spacing = style.paragraph_format
            spacing.space_before, spacing.space_after = Pt(before), Pt(after)
            spacing.line_spacing = 1 if is_compact else 1.05
        for language in styles.element.xpath("w:docDefaults//w:lang"):
            language.set(qn("w:val"), _LOCALES[self._report.front.language])

    def _begin(self, front: Front, page: Any) -> None:
        width, height = _PAPER_CENTIMETRES[self._report.letterhead.paper]
        page.page_width, page.page_height = Cm(width), Cm(height)
        page.left_margin = page.right_margin = Cm((width - 2.54 * TEXT_WIDTH_INCHES) / 2)
        page.top_margin = page.bottom_margin = Cm(1.7 if self._report.is_compact else 2.3)
        page.header_distance = page.footer_distance = Cm(0.9)
        page.header.is_linked_to_previous = page.footer.is_linked_to_previous = False
        header, footer = page.header.paragraphs[0], page.footer.paragraphs[0]
        _write(header, front.notice)
        header.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer.paragraph_format.tab_stops.add_tab_stop(
            Inches(TEXT_WIDTH_INCHES), WD_TAB_ALIGNMENT.RIGHT
        )
        _write(footer, f"{front.running_title}\t", "Page Line")
        for piece in re.split(r"(\{pages?\})", front.page_number):
            if piece in _PAGE_FIELDS:
                _field(footer, _PAGE_FIELDS[piece], "1")
            else:
                _write(footer, piece)
        self._add_letterhead(self._report.letterhead)
        self._paragraph(front.title, "Title")
        self._paragraph(front.subtitle, "Subtitle")

    def _paragraph(self, text: str, style: str) -> Any:
        paragraph = self.document.add_paragraph()
        _write(paragraph, text, style)
        return paragraph

    def add(self, block: Block) -> None:
        match block:
            case Front():
                self._begin(block, self.document.add_section(WD_SECTION.NEW_PAGE))
            case Contents():
                self._add_contents()
            case Heading(text):
                number = next(self._sections)
                heading = self._paragraph(f"{number}  {text}", "Heading 1")._p
                heading.append(_element("bookmarkStart", id=str(number), name=_bookmark(number)))
                heading.append(_element("bookmarkEnd", id=str(number)))
            case Subheading(text):
                self._paragraph(text, "Heading 2")
            case Paragraph(text, small, indented, lead):
                introduces = isinstance(self._previous, Heading | Subheading)
                paragraph = self.document.add_paragraph(style="Small Print" if small else "Normal")
                if lead:
                    _write(paragraph, f"{lead} ").bold = True
                _write(paragraph, text)
                paragraph.paragraph_format.keep_with_next = introduces
                paragraph.paragraph_format.left_indent = Cm(0.63) if indented else None
            case Bullets(items):
                for item in items:
                    self._paragraph(item, "List Bullet")
            case Facts(rows):
                for cells, texts in zip(self._grid(len(rows), (1, 2.8)), rows, strict=True):
                    for cell, text, style in zip(cells, texts, ("Label", "Value"), strict=True):
                        _write(cell.paragraphs[0], text, style)
            case Headline():
                self._add_headline(block)
            case SignatureLines():
                self._add_signatures(block)
            case Table():
                self._add_table(block)
            case Figure(chart, caption, height):
                png = render(chart, "png", Style((TEXT_WIDTH_INCHES, height), titled=False))
                picture = self.document.add_picture(io.BytesIO(png), Inches(TEXT_WIDTH_INCHES))
                picture._inline.docPr.set("descr", chart.title)
                picture._inline.attrib.update({"distL": "0", "distR": "0"})
                self.document.paragraphs[-1].paragraph_format.keep_with_next = True
                self._paragraph(f"Figure {next(self._figures)}: {caption}", "Caption")
        self._previous = block

    def _add_contents(self) -> None:
        """Only the word processor knows the pages, so it is asked to fill them in."""
        headings = [block for block in self._report.blocks if isinstance(block, Heading)]
        for number, heading in enumerate(headings, start=1):
            line = self._paragraph(f"{number}  {heading.text}\t", "Value")
            line.paragraph_format.tab_stops.add_tab_stop(
                Inches(TEXT_WIDTH_INCHES), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS
            )
            _field(line, f"PAGEREF {_bookmark(number)} \\h", "", dirty="true")

    def _grid(self, rows: int, widths: Sequence[float], *, header: bool = False) -> list[Any]:
        """Add a table, and return its rows of cells."""
        table = self.document.add_table(0, len(widths))
        table.autofit = False
        margins = (_element(side, w="55", type="dxa") for side in ("left", "right"))
        table._tbl.tblPr.find(qn("w:tblLook")).addprevious(_element("tblCellMar", *margins))
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Inches(TEXT_WIDTH_INCHES * width / sum(widths))
        added = [table.add_row() for _ in range(rows)]
        for number, row in enumerate(added):
            marks = ["cantSplit", "tblHeader"] if header and number == 0 else ["cantSplit"]
            row._tr.get_or_add_trPr().extend(map(_element, marks))
        self._paragraph("", "Gap")
        return [row.cells for row in added]

    def _add_letterhead(self, head: Letterhead) -> None:
        if not head.lab and not head.logo:
            return
        ((name, logo),) = self._grid(1, (2, 1))
        _write(name.paragraphs[0], head.lab).bold = True
        if head.logo:
            logo.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
            picture = logo.paragraphs[0].add_run().add_picture(io.BytesIO(head.logo.data))
            scale = min(_LOGO_BOX[0] / picture.width, _LOGO_BOX[1] / picture.height)
            picture.width, picture.height = int(picture.width * scale), int(picture.height * scale)

    def _add_signatures(self, block: SignatureLines) -> None:
        self.document.paragraphs[-1].paragraph_format.keep_with_next = True
        (cells,) = self._grid(1, [1] * len(block.people))
        for cell, (caption, name) in zip(cells, block.people, strict=True):
            _write(cell.paragraphs[0], "_" * 38, "Value")
            cell.paragraphs[0].paragraph_format.space_before = Cm(0.9)
            _write(cell.add_paragraph(), caption, "Page Line")
            _write(cell.add_paragraph(), name, "Value")

    def _add_headline(self, headline: Headline) -> None:
        ((cell,),) = self._grid(1, (1,))
        colour, fill = _TONES[headline.tone]
        edge = _element("tcBorders", _element("left", val="single", sz="24", color=colour))
        inset = "90" if self._report.is_compact else "160"
        margins = [
            _element(side, w=inset, type="dxa") for side in ("top", "left", "bottom", "right")
        ]
        shade = _element("shd", val="clear", fill=fill)
        cell._tc.get_or_add_tcPr().extend((edge, shade, _element("tcMar", *margins)))
        for text, size in ((f"{headline.label}   ", 11), (headline.value, 18)):
            if text:
                font = _write(cell.paragraphs[0], text).font
                font.size, font.bold, font.color.rgb = Pt(size), True, RGBColor.from_string(colour)
        for line in headline.lines:
            _write(cell.add_paragraph(), line, "Value")

    def _add_table(self, table: Table) -> None:
        rows = (table.titles, *table.rows)
        style = self.document.styles["Small Cell" if table.small else "Cell"].style_id
        for number, cells in enumerate(self._grid(len(rows), table.widths, header=True)):
            weight, colour = ("4", "C5CCD6") if number else ("8", _ACCENT)
            for column, (cell, text) in enumerate(zip(cells, rows[number], strict=True)):
                rule = _element("bottom", val="single", sz=weight, color=colour)
                cell._tc.get_or_add_tcPr().append(_element("tcBorders", rule))
                paragraph = cell.paragraphs[0]
                paragraph._p.style = style  # by name, each cell would search all the styles
                if number and column in table.strong:
                    first, line_break, rest = text.partition("\n")
                    _write(paragraph, first).bold = True
                    _write(paragraph, line_break + rest)
                else:
                    _write(paragraph, text).bold = number == 0
                paragraph.paragraph_format.keep_with_next = (
                    table.has_caveats or number == 0 or number < len(rows) - 1 <= 10
                )
                if column >= table.numeric_from:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        if table.has_caveats:
            self.document.paragraphs[-1].paragraph_format.keep_with_next = True
