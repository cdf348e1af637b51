"""A Report as an editable Word document, with real styles, tables and page fields."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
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
    Facts,
    Figure,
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


def _write(paragraph: Any, text: str, style: str | None = None) -> Any:
    if style:
        paragraph.style = style
    return paragraph.add_run(_NOT_IN_XML.sub("\ufffd", text))


class _Writer:
    def __init__(self, report: Report) -> None:
        self.document = docx.Document()
        self._sections, self._figures = count(1), count(1)
        self._previous: Block | None = None
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = report.title, PRODUCT, ""
        properties.created = properties.modified = datetime.now(UTC)
        self._define_styles()
        self._lay_out_pages(report)
        self._add_letterhead(report.letterhead)
        self._paragraph(report.title, "Title")
        self._paragraph(report.subtitle, "Subtitle")

    def _define_styles(self) -> None:
        styles = self.document.styles
        for name, (size, colour, bold, before, after) in _STYLES.items():
            style: Any = (
                styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            )
            # The template's own fonts and spacing would outrank these.
            for setting in style.element.xpath(
                "w:rPr/w:rFonts | w:rPr/w:spacing | w:pPr/w:contextualSpacing"
            ):
                setting.getparent().remove(setting)
            style.font.name, style.font.size = "Cambria", Pt(size)
            style.font.bold, style.font.italic = bold, False
            style.font.color.rgb = RGBColor.from_string(colour)
            spacing = style.paragraph_format
            spacing.space_before, spacing.space_after, spacing.line_spacing = (
                Pt(before),
                Pt(after),
                1.05,
            )

    def _lay_out_pages(self, report: Report) -> None:
        page = self.document.sections[0]
        width, height = _PAPER_CENTIMETRES[report.letterhead.paper]
        page.page_width, page.page_height = Cm(width), Cm(height)
        page.left_margin = page.right_margin = Cm((width - 2.54 * TEXT_WIDTH_INCHES) / 2)
        page.top_margin = page.bottom_margin = Cm(2.3)
        header, footer = page.header.paragraphs[0], page.footer.paragraphs[0]
        _write(header, report.notice)
        header.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer.paragraph_format.tab_stops.add_tab_stop(
            Inches(TEXT_WIDTH_INCHES), WD_TAB_ALIGNMENT.RIGHT
        )
        for words, field in ((f"{report.running_title}\tPage ", "PAGE"), (" of ", "NUMPAGES")):
            _write(footer, words, "Page Line")
            footer._p.append(_element("fldSimple", footer.add_run("1")._r, instr=field))

    def _paragraph(self, text: str, style: str) -> Any:
        paragraph = self.document.add_paragraph()
        _write(paragraph, text, style)
        return paragraph

    def add(self, block: Block) -> None:
        match block:
            case Heading(text, new_page):
                heading = self._paragraph(f"{next(self._sections)}  {text}", "Heading 1")
                heading.paragraph_format.page_break_before = new_page
            case Subheading(text):
                self._paragraph(text, "Heading 2")
            case Paragraph(text, small, indented):
                introduces = isinstance(self._previous, Heading | Subheading)
                paragraph = self._paragraph(text, "Small Print" if small else "Normal")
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

    def _grid(self, rows: int, widths: Sequence[float], *, header: bool = False) -> list[Any]:
        """Add a table, and return its rows of cells."""
        table = self.document.add_table(0, len(widths))
        table.autofit = False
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
        (cells,) = self._grid(1, [1] * len(block.people))
        for cell, (role, name) in zip(cells, block.people, strict=True):
            _write(cell.paragraphs[0], "_" * 38, "Value")
            cell.paragraphs[0].paragraph_format.space_before = Cm(0.9)
            _write(cell.add_paragraph(), f"{role}: signature and date", "Page Line")
            _write(cell.add_paragraph(), name, "Value")

    def _add_headline(self, headline: Headline) -> None:
        ((cell,),) = self._grid(1, (1,))
        edge = _element("tcBorders", _element("left", val="single", sz="24", color=_ACCENT))
        margins = [
            _element(side, w="200", type="dxa") for side in ("top", "left", "bottom", "right")
        ]
        shade = _element("shd", val="clear", fill="EEF3F9")
        cell._tc.get_or_add_tcPr().extend((edge, shade, _element("tcMar", *margins)))
        for text, size in ((f"{headline.label}   ", 13), (headline.value, 24)):
            font = _write(cell.paragraphs[0], text).font
            font.size, font.bold, font.color.rgb = (
                Pt(size),
                size > 13,
                RGBColor.from_string(_ACCENT),
            )
        for line in headline.lines:
            _write(cell.add_paragraph(), line)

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
                _write(paragraph, text).bold = number == 0
                paragraph.paragraph_format.keep_with_next = (
                    number == 0 or number < len(rows) - 1 <= 10
                )
                if column >= table.numeric_from:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
