"""A Report as PDF, through Typst. Text travels as JSON, so it can never be taken for markup."""

import json
from typing import Any

from workbench.charts.fonts import fonts_for
from workbench.charts.printing import Style, render, typeset, typst_options
from workbench.core.progress import Progress, silent, steps
from workbench.core.shipped import shipped
from workbench.report.blocks import TEXT_WIDTH_INCHES, Block, Figure, Front, Report


def pdf_bytes(report: Report, progress: Progress) -> bytes:
    return typeset(_template(), report=_as_json(report, progress, with_figures=True))


def page_count(report: Report) -> int:
    """Lay the report out, with blank space for its figures."""
    import typst

    options = typst_options({"report": _as_json(report, silent, with_figures=False)})
    return int(typst.query(_template(), "<pages>", field="value", one=True, **options))


def _template() -> bytes:
    return shipped("resources/report.typ").read_bytes()


def _as_json(report: Report, progress: Progress, *, with_figures: bool) -> str:
    parts: list[dict[str, Any]] = []
    for block, _ in steps([report.front, *report.blocks], progress):
        if isinstance(block, Front):
            parts.append({**vars(block), "blocks": []})
        else:
            parts[-1]["blocks"].append(_plain(block, with_figures))
    head = report.letterhead
    content = {
        "parts": parts,
        "is_compact": report.is_compact,
        "lab": head.lab,
        "paper": head.paper,
        "logo": list(head.logo.data) if head.logo else None,
    }
    text = json.dumps(content, ensure_ascii=False)
    return text.translate(dict.fromkeys(map(ord, fonts_for(text)[1]), "□"))


def _plain(block: Block, with_figures: bool) -> dict[str, object]:
    if isinstance(block, Figure):
        style = Style((TEXT_WIDTH_INCHES, block.height_inches), titled=False)
        return {
            "kind": "Figure",
            "svg": render(block.chart, "svg", style).decode() if with_figures else None,
            "height": block.height_inches,
            "caption": block.caption,
            "title": block.chart.title,
        }
    return {"kind": type(block).__name__, **vars(block)}
