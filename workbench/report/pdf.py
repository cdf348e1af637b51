"""A Report as PDF, through Typst. Text travels as JSON, so it can never be taken for markup."""

import json
from pathlib import Path
from typing import Any

from workbench.charts.printing import render
from workbench.core.progress import Progress, steps
from workbench.core.shipped import shipped
from workbench.report.blocks import TEXT_WIDTH_INCHES, Block, Figure, Report


def pdf_bytes(report: Report, progress: Progress) -> bytes:
    import matplotlib
    import typst

    content = vars(report) | {
        "blocks": [_plain(block) for block, _ in steps(report.blocks, progress)]
    }
    template: Any = shipped("resources/report.typ").read_bytes()
    return typst.compile(
        template,
        font_paths=[str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        sys_inputs={"report": json.dumps(content)},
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
