"""Mistakes that mypy must reject. It reports an `ignore` that is no longer needed."""

from PySide6.QtWidgets import QLayout

from workbench.core.progress import Progress
from workbench.gui.session import Session
from workbench.gui.widgets.live import Live
from workbench.study.model.case import Case
from workbench.study.model.study import Study
from workbench.study.storage.document import Document


def page(study: Study, case: Case | None, progress: Progress) -> str:
    return ""


def in_order(document: Document) -> tuple[Study, Case | None]:
    return document.study, document.cell


def swapped(document: Document) -> tuple[Case | None, Study]:
    return document.cell, document.study


def show_text(text: str) -> None: ...


def show_number(number: int) -> None: ...


def live_widgets(session: Session, box: QLayout) -> None:
    Live(session, "", box, page, in_order, show_text)
    Live(session, "", box, page, lambda d: (d.study, d.cell), show_text)
    Live(session, "", box, page, swapped, show_text)  # type: ignore[misc, arg-type]
    Live(session, "", box, page, lambda d: (d.cell, d.study), show_text)  # type: ignore[misc, arg-type]
    Live(session, "", box, page, lambda d: (d.study,), show_text)  # type: ignore[misc, arg-type]
    Live(session, "", box, page, in_order, show_number)  # type: ignore[misc, arg-type]
