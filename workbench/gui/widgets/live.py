"""A widget that shows one result of the document, and never shows a stale one as current."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from workbench.core.errors import UserError
from workbench.core.progress import Cancelled, Progress
from workbench.gui.remedies import remedies_for
from workbench.gui.session import Session
from workbench.gui.widgets.layouts import STRETCH, column, holding, refill, row
from workbench.gui.widgets.parts import button, label
from workbench.study.storage.document import Document

Inputs = TypeVarTuple("Inputs")
Page = TypeVar("Page")

_UNNOTICED_MILLISECONDS = 80
_NOTHING = object()
_SOUND_MAY_SETTLE = ("scores", "unscored", "unmeasured", "case_scores")


class Live(QWidget):
    """Computes on the worker whenever its inputs change while it is in view.

    `work` runs on the worker, and is given what `inputs` returns and a progress callback. It sees
    nothing else, so it cannot depend on something that is not watched. Stale content is veiled;
    with `shows_lrs` it goes at once when the study or the case changes.
    """

    def __init__(
        self,
        session: Session,
        name: str,
        content: QLayout,
        work: Callable[[*Inputs, Progress], Page],
        inputs: Callable[[Document], tuple[*Inputs]],
        present: Callable[[Page], None],
        *,
        shows_lrs: bool = False,
    ) -> None:
        super().__init__()
        self.is_current = False
        self._error: BaseException | None = None
        self._session, self._name, self._shows_lrs = session, name, shows_lrs

        def show(page: Page) -> None:
            self._error = None
            present(page)
            self._settle(problem=False)

        def submit(arguments: tuple[*Inputs]) -> None:
            session.worker.submit(
                name,
                lambda progress: work(*arguments, progress),
                show,
                self._explain,
                text=f"Updating the {name}",
            )

        self._inputs, self._submit = inputs, submit
        self._requested: object = _NOTHING
        self._subject: object = _NOTHING

        self.content = holding(content)
        self.message = label()
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._remedies = column()
        self._problem = holding(
            column(STRETCH, self.message, row(STRETCH, self._remedies, STRETCH), STRETCH, margin=8)
        )
        self.setLayout(column(self.content, self._problem))
        self.content.hide()
        self._problem.hide()
        self._veil = label("Updating…", "updating", wrap=False)
        self._veil.setParent(self)
        self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._veil.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._veil.hide()
        self._veiling = QTimer(self, singleShot=True, interval=_UNNOTICED_MILLISECONDS)
        self._veiling.timeout.connect(self._veil.show)
        session.changed.connect(self.refresh)
        session.sound_work_changed.connect(self._word_the_problem)

    def refresh(self) -> None:
        document = self._session.document
        inputs = self._inputs(document)
        if inputs == self._requested:
            return
        self.is_current, self._requested = False, _NOTHING
        subject, self._subject = self._subject, self._subject_of(document)
        if (self._shows_lrs and subject != self._subject) or not self.isVisible():
            self.content.hide()
            self._problem.hide()
        if self.isVisible():
            self._requested = inputs
            if not self._veiling.isActive():
                self._veiling.start()
            self._submit(inputs)

    def _subject_of(self, document: Document) -> object:
        return document.study, document.cell

    def retry(self) -> None:
        self._requested = _NOTHING
        self.refresh()

    def _settle(self, *, problem: bool) -> None:
        self.is_current = True
        self._veiling.stop()
        self._veil.hide()
        self._problem.setVisible(problem)
        self.content.setVisible(not problem)

    def _explain(self, error: BaseException) -> None:
        if not isinstance(error, UserError | Cancelled):
            self._session.failed.emit(error)
        # Its traceback would keep the arrays of the work alive.
        self._error = error.with_traceback(None)
        self._word_the_problem()
        self._settle(problem=True)

    def _word_the_problem(self) -> None:
        remedies: dict[str, Callable[[], object]]
        if (error := self._error) is None:
            return
        if self._session.sound_work and getattr(error, "setting", "") in _SOUND_MAY_SETTLE:
            text, remedies = "Wait for the work on the sound to finish.", {}
        elif isinstance(error, UserError):
            text, remedies = str(error), remedies_for(error, self._session)
            remedies.pop("Compute", None)  # the window has one such button
        elif isinstance(error, Cancelled):
            text, remedies = "Cancelled.", {"Try again": self.retry}
        else:
            text, remedies = "This could not be computed.", {"Try again": self.retry}
        self.message.setText(text)
        refill(self._remedies, [button(offer, remedy) for offer, remedy in remedies.items()])

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.is_current and not event.spontaneous():
            self._session.worker.withdraw(self._name)
            self._requested = _NOTHING

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.setGeometry(self.rect())
