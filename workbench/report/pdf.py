"""A Report as PDF, through Typst. Text travels as JSON, so it can never be taken for markup."""

import json
import re
from pathlib import Path
from typing import Any

from workbench.charts.printing import render
from workbench.core.progress import Progress, steps
from workbench.core.shipped import shipped
from workbench.report.blocks import TEXT_WIDTH_INCHES, Block, Figure, Report

_OTHER_SCRIPTS = re.compile("[^\\0-\\u045f\\u2000-\\u22ff]")


def pdf_bytes(report: Report, progress: Progress) -> bytes:
    import matplotlib
    import typst

    head = report.letterhead
    content = vars(report) | {
        "blocks": [_plain(block) for block, _ in steps(report.blocks, progress)],
        "letterhead": vars(head) | {"logo": list(head.logo.data) if head.logo else None},
    }
    text = json.dumps(content, ensure_ascii=False)
    template: Any = shipped("resources/report.typ").read_bytes()
    return typst.compile(
        template,
        font_paths=[str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        # Searching the computer's fonts is slow, and only other scripts need them.
        ignore_system_fonts=not _OTHER_SCRIPTS.search(text),
        sys_inputs={"report": text},
    )


def _plain(block: Block) -> dict[str, object]:
    if isinstance(block, Figure):
        svg = render(block.chart, "svg", (TEXT_WIDTH_INCHES, block.height_inches), titled=False)
        return {
            "kind": "Figure",
            "svg": svg.decode(),
            "caption": block.caption,
            "title": block.chart.title,
        }
    return {"kind": type(block).__name__, **vars(block)}
