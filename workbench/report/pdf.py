"""A Report as PDF, through Typst. Text travels as JSON, so it can never be taken for markup."""

import json

from workbench.charts.fonts import fonts_for
from workbench.charts.printing import Style, render, typeset
from workbench.core.progress import Progress, steps
from workbench.core.shipped import shipped
from workbench.report.blocks import TEXT_WIDTH_INCHES, Block, Figure, Report


def pdf_bytes(report: Report, progress: Progress) -> bytes:
    head = report.letterhead
    content = vars(report) | {
        "blocks": [_plain(block) for block, _ in steps(report.blocks, progress)],
        "letterhead": vars(head) | {"logo": list(head.logo.data) if head.logo else None},
    }
    text = json.dumps(content, ensure_ascii=False)
    text = text.translate(dict.fromkeys(map(ord, fonts_for(text)[1]), "□"))
    return typeset(shipped("resources/report.typ").read_bytes(), report=text)


def _plain(block: Block) -> dict[str, object]:
    if isinstance(block, Figure):
        svg = render(
            block.chart, "svg", Style((TEXT_WIDTH_INCHES, block.height_inches), titled=False)
        )
        return {
            "kind": "Figure",
            "svg": svg.decode(),
            "caption": block.caption,
            "title": block.chart.title,
        }
    return {"kind": type(block).__name__, **vars(block)}
