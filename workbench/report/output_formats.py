"""Writing a Report in the format that its file name asks for."""

import hashlib
from pathlib import Path

from workbench.charts.fonts import font_warning
from workbench.core.errors import UserError
from workbench.core.progress import Progress, part, silent
from workbench.core.writing import write_file
from workbench.report.blocks import Figure, Report
from workbench.report.pdf import pdf_bytes


def require_report_name(path: Path) -> None:
    if path.suffix.lower() not in (".pdf", ".docx"):
        raise UserError(f"{path.name} must end in .pdf or .docx.")


def write_report(report: Report, path: Path, progress: Progress = silent) -> str:
    """Return the SHA-256 of what was written."""
    from workbench.report.word import word_bytes

    require_report_name(path)
    writer = pdf_bytes if path.suffix.lower() == ".pdf" else word_bytes
    content = writer(report, part(progress, 0, 1, f"Writing {path.name}"))
    write_file(path, content)
    return hashlib.sha256(content).hexdigest()


def missing_fonts(report: Report, path: Path) -> str:
    """Warn of text that cannot be printed. Word finds its own fonts, but not for the figures."""
    words = [block.chart.words() for block in report.blocks if isinstance(block, Figure)]
    if path.suffix.lower() == ".pdf":
        words += [str(block) for block in report.blocks if not isinstance(block, Figure)]
        words += [str(report.front), report.letterhead.lab]
    return font_warning(" ".join(words))
